"""One game on the page: playing it at a host's table, and moving back and forth through it."""

from itertools import count
from typing import Any, TypeAlias

import attrs

from cardrules import analysis, find_definition, host, narration, records

from . import links
from .setups import Sitting, say, until

Reply: TypeAlias = dict[str, Any]

_HEARD_MS = 150
"""How long after the first shout others are still heard."""
_MATCH_MS = 1_650
"""The least time for which a match shows before a flip covers it."""
_REACH_MS = 600
"""How long the element gives a person between the word and the touch."""
_TABLES = count(1)


@attrs.define
class Pace:
    pause_ms: int = 1_000
    auto_move: bool = False
    """Whether, in a race, people's moves are made for them."""


class Session:
    """The record may run on past the place on show. The host's table starts at that place."""

    _table: host.Table[Any, Any, Any]

    def __init__(self, sitting: Sitting, pace: Pace) -> None:
        self.sitting, self._pace = sitting, pace
        self._definition = find_definition(sitting.record.game)
        self._people = [seat for seat, bot in enumerate(sitting.bots or ()) if bot is None]
        self._viewers: list[int | None] = [*self._people] or [None]
        self._finished = host.from_record(sitting.record).outcome is not None
        self._running = self._undone = False
        self._number = 0

    def to_save(self) -> Sitting:
        """What has been undone is no part of the game. What is only being looked back on is."""
        record, bots, at = self.sitting
        return Sitting(until(record, at) if self._undone else record, bots, at)

    # The host's table

    def send(self, table: int, seat: int, message: dict[str, Any], now_ms: float) -> Reply:
        if table != self._number or not self._running:
            return {}
        return self._after(host.receive(self._table, seat, message, now_ms=now_ms))

    def tick(self, table: int, now_ms: float) -> Reply:
        if table != self._number or not self._running:
            return {}
        return self._after(host.tick(self._table, now_ms=now_ms))

    def repace(self) -> Reply:
        self._table = host.change(self._table, timing=self._timing(self._table.state))
        return {"deadline_ms": 0}

    def hint(self, seat: int) -> Reply:
        hint = analysis.hint(self._definition.game.view(self._table.state, seat))
        return {"action": str(hint.action), "reason": say(hint.reason, self.sitting.record)}

    def _after(self, step: host.Step[Any, Any, Any]) -> Reply:
        before, self._table = self._table, step.table
        mail = [_letter(m.seat, m.message) for m in step.mail if m.seat in self._viewers]
        reply: Reply = {"mail": mail, "deadline_ms": step.deadline_ms}
        if step.table.position == before.position:
            return reply
        line, made = self.sitting.record, host.to_record(step.table)
        at = len(made.actions)
        shared = min(at, len(line.actions))
        copy = until(made, shared) != until(line, shared) and self.sitting.at < len(line.actions)
        if copy or at > len(line.actions):
            line, self._finished, self._undone = made, step.table.outcome is not None, False
        self.sitting = Sitting(line, self.sitting.bots, at)
        log = [told for m in step.mail if m.seat is None for told in _story(m.message)]
        return reply | self._news() | {"copy": copy, "log": log}

    def _timing(self, state: Any) -> host.Timing:
        """A hand on the pile is a whole call, but a grab may have to wait for its word."""
        race, view = self._definition.race, self._definition.game.view(state, None)
        grabs = race and race.needs_touch(view) and not self._definition.layout(view).slapped
        pause_ms, window_ms = self._pace.pause_ms, _HEARD_MS + (_REACH_MS if grabs else 0)
        timing = host.Timing(window_ms=window_ms, react_ms=_MATCH_MS - window_ms)
        turn_ms = pause_ms if race and self._pace.auto_move else None
        return attrs.evolve(timing, turn_ms=turn_ms, pause_ms=pause_ms)

    # Moving through the game. None of this drops an action.

    def pause(self) -> Reply:
        return self._show(self.sitting.at, running=False)

    def resume(self) -> Reply:
        return self._show(self.sitting.at, running=True)

    def seek(self, to: int, seat: int | None = None) -> Reply:
        """Go to a place, and see it as ``seat`` did, if one is given."""
        length, self._undone = len(self.sitting.record.actions), False
        running = to >= length and not self._definition.race
        return self._show(max(0, min(to, length)), running=running, seat=seat)

    def step(self, by: int) -> Reply:
        return self.seek(self.sitting.at + by)

    def undo(self) -> Reply:
        return self._return_to(len(host.to_record(host.take_back(self._table)).actions))

    def redo(self) -> Reply:
        """Go on to just before a person's next action, or else to the end."""
        actions, at = self.sitting.record.actions, self.sitting.at
        later = (place for place in range(at + 1, len(actions)) if self._is_theirs(place))
        return self._return_to(next(later, len(actions) if self._people else at + 1))

    def _is_theirs(self, place: int) -> bool:
        """An action with no seat, such as a tie, may be anybody's."""
        action = self.sitting.record.actions[place]
        return any(getattr(action, "seat", seat) == seat for seat in self._people)

    def _return_to(self, place: int) -> Reply:
        length, self._undone = len(self.sitting.record.actions), True
        waits = place >= length or self._is_theirs(place)
        return self._show(min(place, length), running=waits and not self._definition.race)

    def _show(self, at: int, *, running: bool, seat: int | None = None) -> Reply:
        """Open a new table. Its clock starts with the first tick, once the page shows it."""
        record, bots, was = self.sitting
        seating = dict(enumerate(bots or ()))
        table = host.from_record(until(record, at), bots=seating, scenes=True, secret=0)
        self._table = table = host.change(table, timing=self._timing(table.state))
        self.sitting, self._number = Sitting(record, bots, at), next(_TABLES)
        self._running = running and bots is not None

        def joined(seat: int | None) -> Any:
            return host.receive(table, seat, host.Join(recap=True), now_ms=0).mail[-1].message

        seats = self._viewers if seat is None else [seat]
        updates = [self._stepped(joined(one)) if at == was + 1 else joined(one) for one in seats]
        mail = [_letter(update.view.seat, update) for update in updates]
        return self._news() | {"mail": mail, "deadline_ms": 0, "log": _story(joined(None))}

    def _stepped(self, update: Any) -> Any:
        """The update as if the action before it had just been made, so that its cards fly."""
        record, _, at = self.sitting
        game, action = self._definition.game, record.actions[at - 1]
        before = records.replay(record, at - 1)
        events = game.step(before, action)[1]
        told = narration.step_sentences(action, events, game.view(before, None))
        seen = host.Played(self._definition.seen(action, events, update.view.seat), events)
        scene = host.scene(attrs.evolve(update, played=(seen,)))
        return attrs.evolve(update, scene=scene | {"story": [say(told, record)]})

    def _news(self) -> Reply:
        record, bots, at = self.sitting
        over = self._table.status not in (host.Status.PLAYING, host.Status.RESTING)
        game = {
            "name": record.game,
            "title": self._definition.title,
            "variants": [variant.name for variant in record.variants],
            "seed": None if record.seed is None else str(record.seed),
            "names": [narration.seat_name(seat, record.names) for seat in range(record.players)],
            "bots": bots,
            "race": self._definition.race is not None,
            "deciding": self._definition.game.to_act(self._table.state),
            "at": at,
            "length": len(record.actions),
            "running": self._running and not over,
            "over": over,
            "finished": self._finished,
            "table": self._number,
        }
        return {"game": game, "token": links.pack(self.sitting)}


def _letter(seat: int | None, message: Any) -> dict[str, object]:
    """Of an update the element needs little, so a game plays even if its views have no JSON."""
    if not isinstance(message, host.Update):
        return {"seat": seat, "message": message.to_dict()}
    needed = {key: getattr(message, key) for key in ("position", "status", "scene")}
    return {"seat": seat, "message": {"type": "host.update", **needed}}


def _story(message: Any) -> list[str]:
    return [*message.scene["story"], *message.scene["result"]]
