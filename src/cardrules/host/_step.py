"""The host's state machine.

A step has three parts: what fell due before the message arrived is done, the message is taken or
answered, and what the message made due at once is done.
"""

from typing import Any

import attrs

from .._core.errors import FormatError, SetupError, show
from .._core.games import definition_of
from .._core.race import Result, Shout
from .._core.setup import MAX_INT, check_optional_seat
from . import _race as race
from ._json import read_client_text
from ._messages import Act, ClientMessage, HostMessage, Join, Judged, Mail, Refused, Rematch
from ._table import Table, dealt_again
from ._timing import check_number
from ._updates import advance, catch_up, to_everybody

_Change = tuple[Table, list[Mail]]


@attrs.frozen
class Step:
    """What comes of a message, or of the passing of time."""

    table: Table
    """The next table. If it equals the one before, there is nothing new to save."""
    mail: tuple[Mail, ...]
    """The messages to deliver, in order."""
    deadline_ms: int | None
    """When to call :func:`tick`, by the clock of ``now_ms``; ``None`` if there is no need. It
    replaces any earlier deadline."""


def receive(
    table: Table, seat: int | None, message: Join | Act | Rematch | str | bytes, *, now_ms: int
) -> Step:
    """Take a message, or its JSON, from a seat or from a spectator (``None``).

    The frontend vouches for ``seat``. Whatever the message holds, it is answered and nothing is
    raised: at once, or for a shout or a flip that waits in a window, when that closes.

    ``now_ms`` is a steady clock in whole milliseconds, with any zero, such as
    ``time.monotonic_ns() // 1_000_000``. If it goes back, no time has passed.
    """
    return _step(table, now_ms, (seat, message))


def tick(table: Table, *, now_ms: int) -> Step:
    """Do what has fallen due: close a window, or play for a seat that is out of time.

    It does no harm to call this early, late or often.
    """
    return _step(table, now_ms, None)


def _step(table: Table, now_ms: int, post: tuple[int | None, object] | None) -> Step:
    if not isinstance(table, Table):
        raise SetupError(f"expected a host.Table, not {show(table)}")
    now = check_number(now_ms, "now_ms", -MAX_INT)
    then = now if table._now is None else min(now, table._now)
    if then != table._now:
        table = attrs.evolve(table, now=then)
    aged = attrs.evolve(table, now=now, age=min(table._age + now - then, MAX_INT // 2))
    after, mail = _do_what_is_due(aged)
    if post is not None:
        seat = check_optional_seat(post[0], table._state.players, "the sender")
        taken = _take(after, seat, post[1])
        if isinstance(taken, tuple):
            after, closing = _do_what_is_due(taken[0])
            mail += taken[1] + closing
        else:
            mail.append(Mail(seat, taken, reply=True))
    due = _due(after)
    deadline = None if due is None else now + due - after._age
    return Step(table if after is aged else after, tuple(mail), deadline)


def _due(table: Table) -> int | None:
    """The position's age at which the host must act unasked."""
    if table._full:
        return None
    return race.due(table._definition, table._state, table._timing, table._window)


def _do_what_is_due(table: Table) -> _Change:
    due, position, window = _due(table), table._position, table._window
    if due is None or table._age < due:
        return table, []
    closing = race.close(table._definition, table._state, window)
    results = {
        shout.seat: Judged(position, shout.word, result)
        for shout, result in zip(window.shouts if window else (), closing.results, strict=True)
    }
    answers = [Mail(seat, judged) for seat, judged in sorted(results.items())]
    if window and window.move is not None and not closing.moved:
        refused = Refused(position, "host.stale", "A call came before your move.")
        answers.append(Mail(table._state.turn, refused))
    judged = tuple(sorted((dict(table._judged) | results).items()))
    table, updates = advance(attrs.evolve(table, judged=judged), closing.actions)
    return table, answers + updates


def _take(table: Table, seat: int | None, message: object) -> _Change | HostMessage:
    """The change that a message makes, or else the answer to it."""
    if isinstance(message, str | bytes):
        try:
            message = read_client_text(message)
        except FormatError as error:
            return Refused(None, "host.format", f"The message cannot be read: {error}")
    if not isinstance(message, ClientMessage):
        return Refused(None, "host.format", f"A client cannot send a {type(message).__name__}.")
    if isinstance(message, Join):
        return catch_up(table, seat)
    if seat is None:
        return Refused(message.position, "host.seat", "A spectator can only watch.")
    return _act(table, seat, message) if isinstance(message, Act) else _rematch(table, message)


def _act(table: Table, seat: int, act: Act) -> _Change | HostMessage:
    action: Any = act.action
    position, definition = act.position, table._definition
    is_ours = isinstance(action, definition.actions)
    if not is_ours and not isinstance(action, getattr(definition_of(action), "actions", ())):
        return Refused(position, "host.format", f"{show(action)} is not an action.")
    if not hasattr(action, "seat"):
        return Refused(position, "host.tie", "Only the host finds ties: send your own call.")
    if type(action.seat) is not int or action.seat != seat:
        return Refused(position, "host.seat", f"You can act only for your own seat, {seat}.")
    word = definition.race.word(action) if is_ours and definition.race else None
    if position < table._position and word is not None:
        return _late(table, seat, position, word)
    if position != table._position:
        return _stale(table, position)
    if refusal := table._game.why_illegal(table._game.view(table._state, seat), action):
        return Refused(position, refusal.rule, refusal.message)
    if table._full:
        return Refused(position, "host.limit", "The game is too long to go on. Ask for a rematch.")
    here = definition, table._state, table._timing, table._window, table._age
    if word is None:
        if table._window and table._window.move is not None:
            return Refused(position, "host.repeated", "Your move is already waiting.")
        return attrs.evolve(table, window=race.with_move(*here, action)), []
    at, touch = act.at_ms, act.touch_ms
    if at is None:
        at = touch = table._age if touch is None else touch
    heard = race.with_shout(*here, Shout(seat, word, at_ms=at, touch_ms=touch))
    if isinstance(heard, Result):
        return Judged(position, word, heard)
    return attrs.evolve(table, window=heard), []


def _late(table: Table, seat: int, position: int, word: str) -> Judged:
    """Answer a shout whose position has passed. One that was judged gets its result again."""
    before = dict(table._judged).get(seat)
    if before is None or before.position != position:
        return Judged(position, word, Result.LATE)
    return before if before.word == word else Judged(position, word, Result.REPEATED)


def _rematch(table: Table, rematch: Rematch) -> _Change | HostMessage:
    if rematch.position != table._position:
        return _stale(table, rematch.position)
    if table._state.turn is not None and not table._full:
        return Refused(rematch.position, "host.rematch", "The game is not over yet.")
    table = dealt_again(table)
    return table, to_everybody(table)


def _stale(table: Table, position: int) -> Refused:
    cause = f"That answers position {position}, and the table is at {table._position}."
    return Refused(position, "host.stale", cause)
