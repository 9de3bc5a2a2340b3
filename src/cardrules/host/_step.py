"""The host's state machine.

A step has three parts: what fell due before the message arrived is done, the message is taken or
answered, and what the message made due at once is done. Tables are immutable, so if a rule raises
in mid-step, the caller still has the table as it was.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Generic

import attrs

from .._core.checks import MAX_INT, check_count, check_optional_seat
from .._core.english import SAY
from .._core.errors import FormatError, SetupError, show
from .._core.race import Closing, Result, Shout
from .._core.registry import definition_of
from .._core.sentences import Sentence, Templates, say
from . import _race as race
from . import _telling as telling
from ._json import read_client_text
from ._messages import (
    A,
    Act,
    ClientMessage,
    Join,
    Judged,
    Mail,
    Played,
    Refused,
    Rematch,
    Resign,
    S,
    Status,
    V,
)
from ._table import AnyTable, Table, check_table, dealt_again, with_resignation
from ._telling import Story, refused


@attrs.frozen
class Step(Generic[S, V, A]):
    """What comes of a message, or of the passing of time."""

    table: Table[S, V, A]
    """The next table. If it is the one before, there is nothing new to save."""
    mail: tuple[Mail[V, A], ...]
    """The messages to deliver, in order."""
    deadline_ms: int | None
    """When to call :func:`tick`, by the clock of ``now_ms``; ``None`` if there is no need. It
    replaces any earlier deadline."""


def receive(
    table: Table[S, V, A],
    seat: int | None,
    message: Join | Act | Resign | Rematch | str | bytes,
    *,
    now_ms: int,
    templates: Templates | None = None,
) -> Step[S, V, A]:
    """Take a message, or its JSON in either format, from a seat or from a spectator (``None``).

    The frontend vouches for ``seat``. Whatever the message holds, it is answered and nothing is
    raised: at once, or for a shout or a move that waits in a window, when that closes.

    ``now_ms`` is a steady clock in whole milliseconds, with any zero, such as
    ``time.monotonic_ns() // 1_000_000``. If it goes back, no time has passed. ``templates``
    overrule the English of the mail, as in :mod:`cardrules.narration`.
    """
    stepper = _Stepper(table, now_ms, templates)
    stepper.take(check_optional_seat(seat, table._setup.players, "the sender"), message)
    return stepper.finish()


def tick(
    table: Table[S, V, A], *, now_ms: int, templates: Templates | None = None
) -> Step[S, V, A]:
    """Do what has fallen due: close a window, or play for a seat that is out of time.

    It does no harm to call this early, late or often. The arguments are as for :func:`receive`.
    """
    return _Stepper(table, now_ms, templates).finish()


def check_templates(templates: Templates | None) -> Templates | None:
    if not isinstance(templates, Mapping | None):
        raise SetupError(f"templates must be a mapping from ids to texts, not {show(templates)}")
    return templates


class _Stepper:
    """One step in the making: the table as it stands, and the mail so far."""

    def __init__(self, table: AnyTable, now_ms: int, templates: Templates | None) -> None:
        self.now = now = check_count(now_ms, "now_ms", -MAX_INT)
        then = check_table(table)._now
        if then is None or then > now or table._new_clock:
            table, then = attrs.evolve(table, now=now, new_clock=False), now
        age = min(table._age + now - then, MAX_INT // 2)
        self.before = table
        self.table = self.aged = attrs.evolve(table, now=now, age=age)
        self.mail: list[Mail[Any, Any]] = []
        self.templates = check_templates(templates)

    def finish(self) -> Step[Any, Any, Any]:
        due = self.do_what_is_due()
        deadline = None if due is None else self.now + due - self.table._age
        table = self.before if self.table is self.aged else self.table
        return Step(table, tuple(self.mail), deadline)

    def do_what_is_due(self) -> int | None:
        """Give the age at which the host must next act unasked. A table that nobody answers
        comes to rest, so the loop ends."""
        while (table := self.table).status is Status.PLAYING:
            here = table._definition, table._state, table._timing
            if table._window is None and table._state.turn in table._resigned:
                due: int | None = race.move_due(*here, 0)
            else:
                due = race.due(*here, table._window)
            if due is None or table._age < due:
                return due
            self.close(race.close(table._definition, table._state, table._window))
        return None

    def close(self, closing: Closing, *first: Sentence) -> None:
        """Answer all that waited, and go to the next position, however many actions lead there."""
        table, window = self.table, self.table._window
        shouts = zip(window.shouts if window else (), closing.results, strict=True)
        results = {shout.seat: telling.judged(table, shout, result) for shout, result in shouts}
        for seat in sorted(results):
            self.answer(seat, results[seat])
        if window and window.move is not None and not closing.moved:
            self.answer(table._state.turn, refused(table._position, "host.stale.move"))
        state, played, story = telling.play(table, table._state, closing.actions)
        self.table = attrs.evolve(
            table,
            state=state,
            log=table._log.plus(closing.actions),
            position=table._position + 1,
            window=None,
            judged=tuple(sorted((dict(table._judged) | results).items())),
            unanswered=0 if window else table._unanswered + 1,
            age=0,
        )
        self.tell_everybody(played, [first, *story] if first else story)

    def take(self, seat: int | None, message: object) -> None:
        self.do_what_is_due()
        if self.table.status is Status.RESTING:
            self.table = attrs.evolve(self.table, unanswered=0, age=0)
            self.tell_everybody((), [(SAY("host.wakes"),)])
        if answer := self.read(seat, message):
            self.answer(seat, answer, reply=True)

    def read(self, seat: int | None, message: object) -> Judged | Refused | None:
        """Make the change that a message asks for, or else give the answer to it."""
        if isinstance(message, str | bytes):
            try:
                message = read_client_text(message)
            except FormatError as error:
                return refused(None, "host.format", cause=str(error))
        if not isinstance(message, ClientMessage):
            return refused(None, "host.format.type", type=type(message).__name__)
        if isinstance(message, Join):
            story = telling.recap(self.table) if message.recap else []
            [(_, update)] = telling.updates(self.table, [seat], (), story, self.templates)
            self.mail.append(Mail(seat, update, reply=True))
            return None
        if seat is None:
            return refused(message.position, "host.seat.spectator")
        if isinstance(message, Act):
            return self.act(seat, message)
        if message.position != self.table._position:
            return self.stale(message.position)
        return self.resign(seat) if isinstance(message, Resign) else self.rematch()

    def act(self, seat: int, act: Act) -> Judged | Refused | None:
        table, action, position = self.table, act.action, act.position
        definition, window = table._definition, table._window
        is_ours = isinstance(action, definition.actions)
        if not is_ours and not isinstance(action, getattr(definition_of(action), "actions", ())):
            return refused(position, "host.format.action", action=show(action))
        if not hasattr(action, "seat"):
            return refused(position, "host.tie")
        if type(action.seat) is not int or action.seat != seat:
            return refused(position, "host.seat", seat=seat)
        word = definition.race.word(action) if is_ours and definition.race else None
        if position < table._position and word is not None:
            return telling.passed(table, seat, position, word)
        if position != table._position:
            return self.stale(position)
        if closed := self.why_closed(seat):
            return closed
        if why := table._game.why_illegal(table._game.view(table._state, seat), action):
            return Refused(position, why.rule, "", details=telling.details_of(why))
        here = definition, table._state, table._timing, window, table._age
        if word is None:
            if window and window.move is not None:
                return refused(position, "host.repeated")
            self.table = attrs.evolve(table, window=race.with_move(*here, action))
            return None
        at, touch = act.at_ms, act.touch_ms
        if at is None:
            at = touch = table._age if touch is None else touch
        shout = Shout(seat, word, at_ms=at, touch_ms=touch)
        heard = race.with_shout(*here, shout)
        if isinstance(heard, Result):
            return telling.judged(table, shout, heard)
        self.table = attrs.evolve(table, window=heard)
        return None

    def resign(self, seat: int) -> Refused | None:
        """If the game goes on, so does the position, and nobody's shout or move is spoilt."""
        if closed := self.why_closed(seat):
            return closed
        self.table, told = with_resignation(self.table, seat), SAY("host.resigns", seat=seat)
        if self.table.status is Status.PLAYING:
            self.tell_everybody((), [(told,)])
        else:
            waiting = self.table._window.shouts if self.table._window else ()
            self.close(Closing((), (Result.LATE,) * len(waiting), moved=False), told)
        return None

    def rematch(self) -> Refused | None:
        if not self.table._ended:
            return refused(self.table._position, "host.rematch")
        self.table = dealt_again(self.table)
        self.tell_everybody((), [])
        return None

    def why_closed(self, seat: int) -> Refused | None:
        """Why a seat can take no further part in this game."""
        table = self.table
        if table._ended:
            id = "host.limit" if table.status is Status.STOPPED else "game.over"
            return refused(table._position, id)
        return refused(table._position, "host.resigned") if seat in table._resigned else None

    def stale(self, position: int) -> Refused:
        return refused(position, "host.stale", position=position, present=self.table._position)

    def answer(self, seat: int | None, answer: Judged | Refused, *, reply: bool = False) -> None:
        if answer.details:
            words = say(answer.details, self.table.names, self.templates)
            answer = attrs.evolve(answer, message=words)
        self.mail.append(Mail(seat, answer, reply))

    def tell_everybody(self, played: Sequence[Played[Any]], story: Story) -> None:
        seats = (*range(self.table._setup.players), None)
        updates = telling.updates(self.table, seats, played, story, self.templates)
        self.mail += [Mail(seat, update) for seat, update in updates]
