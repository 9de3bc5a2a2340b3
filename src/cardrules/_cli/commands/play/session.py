"""A table of the host with its bots seated. It does no I/O, and is told the time."""

from collections import deque
from collections.abc import Mapping

import attrs

from .... import bots, find_game, host, narration, records, snap

_REMEMBERED = 40
_TIE_MS = 20
"""Under ``tie``, the first key must not close the window on one that came with it."""


class Session:
    def __init__(
        self, record: records.Record, seated: Mapping[int, str], *, seed: str, pace_ms: int
    ) -> None:
        self.game, self.names, self.variants = record.game, record.names, record.variants
        self.people = tuple(seat for seat in range(record.players) if seat not in seated)
        self.updates: dict[int | None, host.Update] = {}
        """The last update of each seat, and of the spectators. Screens are drawn from these."""
        self.log: deque[str] = deque(maxlen=_REMEMBERED)
        """The last moves. Players are called ``Seat 0`` and so on, for the screen to name."""
        self.answers: list[host.Mail] = []
        """What the host has told the people of their own messages, until a client takes it."""
        self.now = self.shown_at = 0
        self._seated, self._seed, self._pace_ms = seated, seed, pace_ms
        self._unsent: dict[int, list[tuple[int, host.Act]]] = {}
        ties = any(isinstance(variant, snap.variants.Tie) for variant in record.variants)
        self._timing = host.Timing(window_ms=_TIE_MS * ties, react_ms=2 * pace_ms)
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
        record = self.record
        theirs = [at for at, action in enumerate(record.actions) if action.seat in self.people]
        if theirs:
            self._open(attrs.evolve(record, actions=record.actions[: theirs[-1]]))
        return bool(theirs)

    def deal_again(self) -> None:
        self.log.clear()
        self.send(self.people[0], host.Rematch(self.position))

    def _open(self, record: records.Record) -> None:
        self._table = host.from_record(record, timing=self._timing, secret=self._seed)
        self.log.clear()
        game, start = find_game(record.game), max(0, len(record.actions) - _REMEMBERED)
        state = records.replay(record, start)
        for action in record.actions[start:]:
            state, events = game.step(state, action)
            self.log.append(narration.tell(action, events))
        for seat in (None, *range(record.players)):
            self.send(seat, host.Join())

    def _take(self, step: host.Step) -> None:
        self._table, self._deadline = step.table, step.deadline_ms
        updates = {}
        for mail in step.mail:
            if isinstance(mail.message, host.Update):
                updates[mail.seat] = mail.message
                if mail.seat is None:
                    self.log += (narration.tell(p.action, p.events) for p in mail.message.played)
            elif mail.seat in self.people:
                self.answers.append(mail)
        self.updates |= updates
        for seat, update in updates.items():
            self.shown_at = self.now
            if seat is not None and seat in self._seated:
                self._ask_bot(seat, update)

    def _ask_bot(self, seat: int, update: host.Update) -> None:
        """After a call a bot waits twice as long, so that people can see what came of it."""
        called = any(isinstance(step.action, snap.Call | snap.Tied) for step in update.played)
        pause = self._pace_ms * (2 if called else 1)
        acts = bots.answer(self._seated[seat], update, seed=self._seed, pause_ms=pause)
        self._unsent[seat] = [(self.now + delay, act) for delay, act in acts]
