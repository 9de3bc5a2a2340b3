"""A table of the host with its bots seated. It does no I/O, and is told the time."""

from collections import deque
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

import attrs

from .... import Sentence, bots, find_definition, host, narration, records
from ...._core.english import SAY

_REMEMBERED = 40
_TIE_MS = 20
"""Where shouts can tie, the first key must not close the window on one that came with it."""


class Told(NamedTuple):
    """A move in the log."""

    sentences: tuple[Sentence, ...]
    is_call: bool


class Session:
    def __init__(
        self, record: records.Record, seated: Mapping[int, str], *, seed: str, pace_ms: int
    ) -> None:
        self.definition, self.names = find_definition(record.game), record.names
        self.people = tuple(seat for seat in range(record.players) if seat not in seated)
        self.updates: dict[int | None, host.Update[Any, Any]] = {}
        """The last update of each seat, and of the spectators. Screens are drawn from these."""
        self.actions: list[Any] = []
        """This game's actions. The list only grows: an undo or a new deal starts another."""
        self.log: deque[Told] = deque(maxlen=_REMEMBERED)
        self.answers: list[host.Judged | host.Refused] = []
        """What the host has told the people of their own messages, until a client takes it."""
        self.now = self.shown_at = 0
        self._seated, self._seed, self._pace_ms = seated, seed, pace_ms
        self._unsent: dict[int, list[tuple[int, host.Act]]] = {}
        self._earlier: host.Totals | None = None
        """The totals of the games before this one."""
        race = self.definition.race
        ties = race is not None and race.tie_ms(records.replay(record, 0)) is not None
        react_ms = max(2 * pace_ms, host.Timing().react_ms)
        self._timing = host.Timing(window_ms=_TIE_MS * ties, react_ms=react_ms)
        self._open(record)

    @property
    def record(self) -> records.Record:
        return host.to_record(self._table)

    @property
    def position(self) -> int:
        return self._table.position

    @property
    def over(self) -> bool:
        return not any(update.legal for update in self.updates.values())

    @property
    def ending(self) -> str:
        """How the game ended, once it has."""
        return self.updates[None].story[-1]

    @property
    def due(self) -> int | None:
        """When :meth:`advance` next has something to do."""
        times = [queue[0][0] for queue in self._unsent.values() if queue]
        return min(times if self._deadline is None else [*times, self._deadline], default=None)

    def send(self, seat: int | None, message: host.Join | host.Act | host.Rematch) -> None:
        self._take(host.receive(self._table, seat, message, now_ms=self.now))

    def advance(self) -> bool:
        """Do the first thing that is due, if any is. One at a time, so that each is seen."""
        due = self.due
        if due is None or due > self.now:
            return False
        for seat, queue in self._unsent.items():
            if queue and queue[0][0] == due:
                self.send(seat, queue.pop(0)[1])
                return True
        self._take(host.tick(self._table, now_ms=self.now))
        return True

    def undo(self) -> bool:
        """Go back to just before the last move that a person made, if there is one."""
        theirs = [at for at, action in enumerate(self.actions) if action.seat in self.people]
        if theirs:
            self._open(attrs.evolve(self.record, actions=self.actions[: theirs[-1]]))
        return bool(theirs)

    def deal_again(self) -> None:
        self.log.clear()
        self.actions, self._earlier = [], self.updates[None].totals
        self.send(self.people[0], host.Rematch(self.position))

    def is_call(self, action: Any) -> bool:
        """Whether an action comes of a race: a seat's call, or the judge's own, such as a tie."""
        race = self.definition.race
        return race is not None and (race.word(action) is not None or not hasattr(action, "seat"))

    def _open(self, record: records.Record) -> None:
        self._table = host.from_record(
            record, totals=self._earlier, timing=self._timing, secret=self._seed
        )
        self.actions, start = list(record.actions), max(0, len(record.actions) - _REMEMBERED)
        self.log.clear()
        self._tell(records.replay(record, start), record.actions[start:])
        for seat in (None, *range(record.players)):
            self.send(seat, host.Join())

    def _take(self, step: host.Step) -> None:
        before, self._table, self._deadline = self._table.state, step.table, step.deadline_ms
        updates, played = {}, []
        for mail in step.mail:
            if isinstance(mail.message, host.Update):
                updates[mail.seat] = mail.message
                played += [one.action for one in mail.message.played if mail.seat is None]
            elif mail.seat in self.people:
                self.answers.append(mail.message)
        self.actions += played
        self.updates |= updates
        self._tell(before, played)
        for seat, update in updates.items():
            self.shown_at = self.now
            if seat is not None and seat in self._seated:
                self._ask_bot(seat, update)

    def _tell(self, state: Any, actions: Iterable[Any]) -> None:
        game, layout = self.definition.game, self.definition.layout
        for action in actions:
            before, (state, events) = game.view(state, None), game.step(state, action)
            out = {*layout(game.view(state, None)).out} - {*layout(before).out}
            told = narration.step_sentences(action, events, before)
            told += tuple(SAY("story.out", seat=seat) for seat in sorted(out))
            self.log.append(Told(told, self.is_call(action)))

    def _ask_bot(self, seat: int, update: host.Update[Any, Any]) -> None:
        """After a call a bot waits twice as long, so that people can see what came of it."""
        pause = self._pace_ms * (2 if any(self.is_call(p.action) for p in update.played) else 1)
        acts = bots.answer(self._seated[seat], update, seed=self._seed, pause_ms=pause)
        self._unsent[seat] = [(self.now + delay, act) for delay, act in acts]
