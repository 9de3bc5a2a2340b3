"""The seats at one screen, as clients of a host's table. The host alone decides what happens.

The page's clock starts as each scene appears, and stands still while cards fly. The host's clock
is the sum of those spells.
"""

from typing import Any, NamedTuple

import attrs

from cardrules import bots, find_definition, host, kit, records

from .setups import Bots

HEARD_MS = 150
"""How long after the first shout others are still heard."""
REACH_MS = 600
"""How long a person has between the word and the touch, in either order."""
MATCH_MS = 1_650
"""The least time for which a match shows before a flip covers it."""

_NO_WORD = "A touch alone wins nothing here: call a word with it."


@attrs.define
class Pace:
    pause_ms: int = 1_000
    """How long a bot waits before its move in a race; half of that in a game of turns."""
    auto_move: bool = False
    """Whether, in a race, people's moves are made for them."""


class Heard(NamedTuple):
    """A shout, and what became of it once that is known."""

    seat: int
    word: str
    judged: host.Judged | None = None


@attrs.define
class News:
    """What the host has sent since the page was last told."""

    actions: list[Any] = attrs.Factory(list)
    calls: list[Heard] = attrs.Factory(list)
    refusals: list[host.Refused] = attrs.Factory(list)


class Clients:
    """Each ``now_ms`` is by the page's clock, and is for the ``position`` that comes with it."""

    _unsent: list[tuple[int, int, host.Act]] | None
    """When, from which seat and what the bots will send; ``None`` until they have been asked."""
    _said: dict[int, tuple[str, int]]
    _touched: dict[int, int]
    _held: dict[int, tuple[int, Heard]]
    """By seat, a result that is not to be told yet, and until when."""

    def __init__(self, record: records.Record, seated: Bots, pace: Pace) -> None:
        self._definition = find_definition(record.game)
        self._race = self._definition.race
        self._bots, self._pace, self._seed = seated, pace, str(record.seed)[:100]
        self._table = host.from_record(record, timing=self._timing(record), secret=0)
        self._clock = self._shown_at = 0
        self._deadline: int | None = None
        self._news = News()
        self._updates: dict[int, host.Update] = {}
        self._begin_position()
        for seat in range(record.players):
            self._send(seat, host.Join())

    @property
    def position(self) -> int:
        return self._table.position

    @property
    def ending(self) -> str | None:
        """The host's last word, once the game is over or as long as it may be."""
        update = self._updates[0]
        return None if update.status is host.Status.PLAYING else update.story[-1]

    @property
    def wake_ms(self) -> int | None:
        """Bots think only once the scene is on show, so that the cards move without delay."""
        if self._unsent is None:
            return None if self.ending else 0
        times = [*(at for at, _, _ in self._unsent), *(at for at, _ in self._held.values())]
        if self._deadline is not None:
            times.append(self._deadline - self._shown_at)
        return min(times, default=None)

    def news(self) -> News:
        news, self._news = self._news, News()
        return news

    def wake(self, position: int, now_ms: int) -> None:
        """Do in order all that is due by now, until the position passes."""
        if position == self.position and self._unsent is None:
            self._unsent = sorted(self._plans(), key=lambda plan: plan[0])
        while position == self.position and (due := self.wake_ms) is not None and due <= now_ms:
            self._clock = max(self._clock, self._shown_at + due)
            self._release(due)
            if self._unsent and self._unsent[0][0] == due:
                _, seat, act = self._unsent.pop(0)
                if word := self._race and self._race.word(act.action):
                    self._news.calls.append(Heard(seat, word))
                self._send(seat, act)
            else:
                self._read(host.tick(self._table, now_ms=self._clock))
        if position == self.position:
            self._clock = max(self._clock, self._shown_at + now_ms)

    def act(self, position: int, seat: int, action: Any, now_ms: int) -> None:
        self.wake(position, now_ms)
        self._send(seat, host.Act(position, action))

    def shout(self, position: int, seat: int, word: str, now_ms: int) -> None:
        self.wake(position, now_ms)
        touch_ms = self._touched.get(seat)
        if touch_ms is not None and now_ms - touch_ms > REACH_MS:
            touch_ms = None
        if position == self.position:
            self._said[seat] = word, now_ms
        self._call(position, seat, word, now_ms, touch_ms)

    def touch(self, position: int, seat: int, now_ms: int) -> None:
        """A touch goes with the word just said, or else says the game's usual one."""
        self.wake(position, now_ms)
        word, at_ms = self._said.get(seat, (None, now_ms))
        if word is None or now_ms - at_ms > REACH_MS:
            word, at_ms = self._usual_word(self._table.state), now_ms
        if position == self.position:
            self._touched[seat] = now_ms
        if word:
            self._call(position, seat, word, at_ms, now_ms)
        elif position == self.position:
            unsaid = host.Judged(position, "", kit.Result.VOID, message=_NO_WORD)
            self._held[seat] = now_ms + REACH_MS, Heard(seat, "", unsaid)

    def _call(self, position: int, seat: int, word: str, at_ms: int, touch_ms: int | None) -> None:
        assert self._race
        self._held.pop(seat, None)
        call = self._race.call(seat, word)
        self._send(seat, host.Act(position, call, at_ms=at_ms, touch_ms=touch_ms))

    def _usual_word(self, state: Any) -> str | None:
        """The game's first word, if it is one that every seat may call."""
        assert self._race
        for word in self._race.words(state, None)[:1]:
            if all(word in self._race.words(state, seat) for seat in range(state.players)):
                return word
        return None

    def _timing(self, record: records.Record) -> host.Timing:
        """A hand on the pile is a whole call, but a grab may have to wait for its word."""
        start, window_ms = records.replay(record, 0), HEARD_MS
        if self._race and self._race.needs_touch(start):
            layout = self._definition.layout(self._definition.game.view(start, None))
            if not (layout.slapped and self._usual_word(start)):
                window_ms += REACH_MS
        return host.Timing(window_ms=window_ms, react_ms=MATCH_MS - window_ms)

    def _plans(self) -> list[tuple[int, int, host.Act]]:
        pause_ms = self._pace.pause_ms if self._race else self._pace.pause_ms // 2
        plans = []
        for seat, update in self._updates.items():
            if bot := self._bots[seat]:
                answer = bots.answer(bot, update, seed=self._seed, pause_ms=pause_ms)
                plans += [(at_ms, seat, act) for at_ms, act in answer]
            elif self._race and self._pace.auto_move and update.view.turn == seat and update.legal:
                plans.append((pause_ms, seat, host.Act(update.position, update.legal[0])))
        return plans

    def _begin_position(self) -> None:
        self._shown_at = self._clock
        self._unsent, self._said, self._touched, self._held = None, {}, {}, {}

    def _release(self, now_ms: int | None = None) -> None:
        for seat, (until_ms, heard) in [*self._held.items()]:
            if now_ms is None or until_ms <= now_ms:
                self._news.calls.append(heard)
                del self._held[seat]

    def _send(self, seat: int, message: host.Join | host.Act) -> None:
        self._read(host.receive(self._table, seat, message, now_ms=self._clock))

    def _read(self, step: host.Step) -> None:
        before, self._table, self._deadline = self._table, step.table, step.deadline_ms
        for mail in step.mail:
            seat, message = mail.seat, mail.message
            if isinstance(message, host.Update):
                if seat is None:
                    self._news.actions += [played.action for played in message.played]
                else:
                    self._updates[seat] = message
            elif seat is None:
                continue
            elif isinstance(message, host.Judged):
                self._judged(seat, message, before.state)
            elif self._bots[seat] is None and message.rule not in ("host.stale", "host.repeated"):
                self._news.refusals.append(message)
        if self.position != before.position:
            self._release()
            self._begin_position()

    def _judged(self, seat: int, judged: host.Judged, state: Any) -> None:
        """Half a call is void. Its maker is told so only once the other half is overdue."""
        assert self._race
        heard = Heard(seat, judged.word, judged)
        is_half = (seat in self._said) != (seat in self._touched) and self._race.needs_touch(state)
        if judged.result is kit.Result.VOID and is_half:
            self._held[seat] = self._clock - self._shown_at + REACH_MS, heard
        elif judged.result is not kit.Result.REPEATED:
            self._news.calls.append(heard)
