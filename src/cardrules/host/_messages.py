"""The four messages of a client, and the three of the host.

What format 2 added to a message of the host takes no part in equality, so that a message equals
itself read back from either format.
"""

from __future__ import annotations

from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

import attrs

from .._core.checks import check_count
from .._core.race import Result
from .._core.sentences import Sentence
from .._core.values import Event, Outcome

# The types of a game's state, view and action. Left out, they are those of the built-in games.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    from .. import snap, snitchems

    S = TypeVar("S", covariant=True, default=snap.State | snitchems.State)
    V = TypeVar("V", covariant=True, default=snap.View | snitchems.View)
    A = TypeVar("A", covariant=True, default=snap.Action | snitchems.Play)
else:
    from typing import TypeVar

    S, V, A = (TypeVar(name, covariant=True) for name in "SVA")


def _position(value: int) -> int:
    return check_count(value, "position", 0)


def _time(value: int | None) -> int | None:
    return None if value is None else check_count(value, "a time in milliseconds", 0)


@attrs.frozen
class Join:
    """Ask for the present position, on connecting or reconnecting."""

    recap: bool = attrs.field(default=False, kw_only=True)
    """Whether the update's story is to tell the last game's result, and this game so far."""


@attrs.frozen
class Act:
    """Take one of an update's legal actions. A call in a race, with its times, is a shout.

    Times run from when the client first showed that position, and matter only for a call. A call
    with neither is timed by its arrival, as word and touch alike.
    """

    position: int = attrs.field(converter=_position)
    """The position that it answers."""
    action: snap.Action | snitchems.Play | Any
    """An action of the sender's own seat, in any game."""
    at_ms: int | None = attrs.field(default=None, kw_only=True, converter=_time)
    """When the player called."""
    touch_ms: int | None = attrs.field(default=None, kw_only=True, converter=_time)
    """When the player slapped or grabbed. A client with one button gives ``at_ms`` again: where
    the rules ask for a touch, a timed call without one cannot win."""


@attrs.frozen
class Resign:
    """Leave this game. If one seat or side is left it wins; otherwise the host plays this seat."""

    position: int = attrs.field(converter=_position)
    """The present position."""


@attrs.frozen
class Rematch:
    """Deal the next game, with the deal passed to the left. Any seat may, once a game has ended."""

    position: int = attrs.field(converter=_position)
    """The position at which the game ended."""


class Status(StrEnum):
    """How a table's game stands."""

    PLAYING = "playing"
    """It goes on."""
    OVER = "over"
    """It has ended by its rules."""
    RESIGNED = "resigned"
    """It has ended because resignations left one seat or side."""
    STOPPED = "stopped"
    """It has ended at the limit of actions, with no outcome."""
    RESTING = "resting"
    """Nobody answered 200 turns in a row. It goes on when any message comes."""


@attrs.frozen
class Totals:
    """The running totals of a table's games. A game counts as soon as it has an outcome."""

    games: int
    """How many games are counted."""
    wins: tuple[int, ...]
    """How many each seat has won, alone or with its side. A draw is nobody's win."""
    scores: tuple[float, ...]
    """The sum of each seat's scores."""


@attrs.frozen
class Played(Generic[A]):
    """An action that was taken, as everybody saw it."""

    action: A
    """The action."""
    events: tuple[Event, ...]
    """The movements of cards that it caused."""


@attrs.frozen
class Update(Generic[V, A]):
    """A position, as one seat or a spectator may know it. It is all that a screen needs."""

    position: int
    """Its number. Numbers never fall at a table, through rematches too."""
    view: V
    """The addressee's view."""
    legal: tuple[A, ...]
    """All that the addressee may do, in the order of ``legal_actions``."""
    played: tuple[Played[A], ...]
    """The actions that led here. There are none after a join, a resignation or a rematch."""
    story: tuple[str, ...]
    """What happened, in words, then how the game ended, if it has. The wording may change. It
    holds the players' names as given, so escape it."""
    names: tuple[str, ...]
    """A name for each seat, or none."""
    status: Status = attrs.field(default=Status.PLAYING, kw_only=True, eq=False)
    """How the game stands."""
    outcome: Outcome | None = attrs.field(default=None, kw_only=True, eq=False)
    """How it ended. After a resignation the reason is ``host.resigned``, the cards and scores are
    as they stood, and the view knows of no outcome."""
    last_outcome: Outcome | None = attrs.field(default=None, kw_only=True, eq=False)
    """How the game before it ended."""
    totals: Totals = attrs.field(default=Totals(0, (), ()), kw_only=True, eq=False)
    """The running totals."""
    status_lines: tuple[str, ...] = attrs.field(default=(), kw_only=True, eq=False)
    """What to keep on show, in words, such as a spoken count or the scores so far."""
    story_details: tuple[Sentence, ...] = attrs.field(
        default=(), kw_only=True, eq=False, repr=False
    )
    """The sentences of ``story``, as data."""
    status_details: tuple[Sentence, ...] = attrs.field(
        default=(), kw_only=True, eq=False, repr=False
    )
    """The sentences of ``status_lines``, as data."""


@attrs.frozen
class Judged:
    """What became of the addressee's shout."""

    position: int
    """The position that the shout answered."""
    word: str
    """Its word."""
    result: Result
    """Its result. An illegal shout is not judged: it gets :class:`Refused`."""
    rule: str | None = attrs.field(default=None, kw_only=True, eq=False)
    """Unless it won or tied, the id of the rule that says why."""
    message: str = attrs.field(default="", kw_only=True, eq=False)
    """Unless it won or tied, a sentence for the player. Its wording may change."""
    details: Sentence | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The same sentence as data."""


@attrs.frozen
class Refused:
    """The addressee's message changed nothing, and why."""

    position: int | None
    """The position that the message named; ``None`` if it could not be read."""
    rule: str
    """The id of a game's rule, or one of the host's own, which begin with ``host.``."""
    message: str
    """A sentence for the player. Its wording may change."""
    details: Sentence | None = attrs.field(default=None, kw_only=True, eq=False, repr=False)
    """The same sentence as data."""


ClientMessage: TypeAlias = Join | Act | Resign | Rematch
"""What a client may send."""
HostMessage: TypeAlias = Update | Judged | Refused
"""What the host sends."""


@attrs.frozen
class Mail(Generic[V, A]):
    """A message, and who alone may see it."""

    seat: int | None
    """The addressee; ``None`` is the spectators."""
    message: Update[V, A] | Judged | Refused
    """What to deliver."""
    reply: bool = False
    """Whether it is just for the connection whose message was received, rather than for every
    connection of that seat, or every spectator."""
