"""The three messages of a client, and the three of the host."""

from __future__ import annotations

from typing import TYPE_CHECKING, TypeAlias

import attrs

from .._core.race import Result
from .._core.values import Event
from ._timing import check_number

if TYPE_CHECKING:
    from .. import snap, snitchems

    Action: TypeAlias = snap.Flip | snap.Call | snap.Tied | snitchems.Play


def _position(value: int) -> int:
    return check_number(value, "position")


def _time(value: int | None) -> int | None:
    return None if value is None else check_number(value, "a time in milliseconds")


@attrs.frozen
class Join:
    """Ask for the present position, on connecting or reconnecting. It changes nothing."""


@attrs.frozen
class Act:
    """Take one of an update's legal actions. A Snap call, with its times, is a shout.

    Times run from when the client first showed that position, and matter only for a call. A call
    with neither is timed by its arrival, as word and touch alike.
    """

    position: int = attrs.field(converter=_position)
    """The position that it answers."""
    action: Action
    """An action of the sender's own seat."""
    at_ms: int | None = attrs.field(default=None, kw_only=True, converter=_time)
    """When the player called."""
    touch_ms: int | None = attrs.field(default=None, kw_only=True, converter=_time)
    """When the player slapped or grabbed. A client with one button gives ``at_ms`` again: under
    ``slap`` and ``grab``, a timed call without a touch cannot win."""


@attrs.frozen
class Rematch:
    """Deal the next game, with the deal passed to the left. Any seat may, once a game is over."""

    position: int = attrs.field(converter=_position)
    """The position at which the game ended."""


@attrs.frozen
class Played:
    """An action that was taken, as everybody saw it."""

    action: Action
    """The action."""
    events: tuple[Event, ...]
    """The movements of cards that it caused."""


@attrs.frozen
class Update:
    """A position, as one seat or a spectator may know it. It is all that a screen needs."""

    position: int
    """Its number. Numbers only ever rise at a table, through rematches too."""
    view: snap.View | snitchems.View
    """The addressee's view."""
    legal: tuple[Action, ...]
    """All that the addressee may do, in the order of ``legal_actions``."""
    played: tuple[Played, ...]
    """What led here from the position before. It is empty after a join or a rematch."""
    story: tuple[str, ...]
    """The same in English, then how the game ended, if it has. The wording may change. It holds
    the players' names as given, so escape it."""
    names: tuple[str, ...]
    """A name for each seat, or none."""


@attrs.frozen
class Judged:
    """What became of the addressee's shout."""

    position: int
    """The position that the shout answered."""
    word: str
    """Its word."""
    result: Result
    """Its result. It is never ``refused``: such a shout gets :class:`Refused`, with the reason."""


@attrs.frozen
class Refused:
    """The addressee's message changed nothing, and why."""

    position: int | None
    """The position that the message named; ``None`` if it could not be read."""
    rule: str
    """The id of a game's rule, or ``host.format``, ``host.seat``, ``host.stale``,
    ``host.repeated``, ``host.tie``, ``host.rematch`` or ``host.limit``."""
    message: str
    """A sentence for the player. Its wording may change."""


ClientMessage: TypeAlias = Join | Act | Rematch
"""What a client may send."""
HostMessage: TypeAlias = Update | Judged | Refused
"""What the host sends."""


@attrs.frozen
class Mail:
    """A message, and who alone may see it."""

    seat: int | None
    """The addressee; ``None`` is the spectators."""
    message: Update | Judged | Refused
    """What to deliver."""
    reply: bool = False
    """Whether it is just for the connection whose message was received, rather than for every
    connection of that seat, or every spectator."""
