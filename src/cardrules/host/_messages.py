"""The four messages of a client, and the three of the host."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import TYPE_CHECKING, Any, Generic, TypeAlias

import attrs

from .._core.actions import Hidden
from .._core.cards import Card, spell
from .._core.checks import MAX_INT, check_count, check_list, check_number
from .._core.game import AnyState, AnyView
from .._core.race import Result, to_ms
from .._core.sentences import Sentence
from .._core.values import Event, Outcome

# The types of a game's state, view and action. Before Python 3.13, only checkers know of defaults.
if TYPE_CHECKING:
    from typing_extensions import TypeVar

    S = TypeVar("S", covariant=True, default=Any)
    V = TypeVar("V", covariant=True, default=Any)
    A = TypeVar("A", covariant=True, default=Any)
    # The same, for a function that takes a game's module. Given its name, they are Any.
    State = TypeVar("State", bound=AnyState, default=Any)
    View = TypeVar("View", bound=AnyView, default=Any)
    Action = TypeVar("Action", default=Any)
else:
    from typing import TypeVar

    State, View, Action = S, V, A = tuple(TypeVar(name, covariant=True) for name in "SVA")


def _position(value: int) -> int:
    return check_count(value, "position", 0)


def _time(value: float | None) -> int | None:
    return None if value is None else max(0, to_ms(value))


class Message:
    """What every message can do."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """The message's JSON as plain data, for a web framework that writes the text itself."""
        from ._json import to_dict  # which is built on these classes

        return to_dict(self)


@attrs.frozen
class Join(Message):
    """Ask for the present position, on connecting or reconnecting."""

    recap: bool = attrs.field(default=False, kw_only=True)
    """Whether the update's story is to tell the last game's result, and this game so far."""


@attrs.frozen
class Act(Message):
    """Take an action: ``Act(update.position, update.legal[0])``.

    A call in a race also gives its reaction time, counted from when the client first showed that
    position. Any finite number of milliseconds will do. A call with no time is timed by its
    arrival, as word and touch alike.
    """

    position: int = attrs.field(converter=_position)
    """The position that it answers."""
    action: Any
    """An action of the sender's own seat, or its notation, with or without the seat."""
    at_ms: int | None = attrs.field(default=None, kw_only=True, converter=_time)
    """When the player called."""
    touch_ms: int | None = attrs.field(default=None, kw_only=True, converter=_time)
    """When the player slapped or grabbed. A client with one button gives ``at_ms`` again: where
    the rules ask for a touch, a timed call without one cannot win."""


@attrs.frozen
class Resign(Message):
    """Leave this game. If one seat or side is left it wins; otherwise the host plays this seat."""

    position: int = attrs.field(converter=_position)
    """The present position."""


@attrs.frozen
class Rematch(Message):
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
    """No person has acted for 200 turns in a row. It goes on when any message comes."""


def _games(games: int) -> int:
    return check_count(games, "games", 0)


def _wins(wins: Iterable[int]) -> tuple[int, ...]:
    return tuple(check_count(one, "wins", 0) for one in check_list(wins, "wins"))


def _scores(scores: Iterable[float]) -> tuple[float, ...]:
    return tuple(
        check_number(one, "a score", -MAX_INT, MAX_INT) for one in check_list(scores, "scores")
    )


@attrs.frozen
class Totals:
    """The running totals of a table's games. A game counts as soon as it has an outcome."""

    games: int = attrs.field(converter=_games)
    """How many games are counted."""
    wins: tuple[int, ...] = attrs.field(converter=_wins)
    """How many each seat has won, alone or with its side. A draw is nobody's win."""
    scores: tuple[float, ...] = attrs.field(converter=_scores)
    """The sum of each seat's scores."""


@attrs.frozen
class Played(Generic[A]):
    """An action that was taken, as the addressee saw it."""

    action: A | Hidden
    """The action, or a :class:`~cardrules.kit.Hidden` if another seat made it face down."""
    events: tuple[Event, ...]
    """The movements of cards that it caused."""


@attrs.frozen
class Choice:
    """Many legal actions as one: any so many of some cards.

    >>> choice = host.Choice("0: passes {cards}", tuple(CardSet("3S 4C 4D KH")), (3,))
    >>> choice.action(["3S", "4C", "KH"])
    '0: passes 3S 4C KH'
    """

    notation: str
    """The action's notation, with ``{cards}`` where the chosen cards go."""
    cards: tuple[Card, ...] = attrs.field(repr=lambda cards: repr(spell(cards)))
    """The cards to choose from."""
    sizes: tuple[int, ...]
    """How many may be chosen. To choose none is an action of its own, in ``legal``."""

    def action(self, cards: Iterable[Card | str] | str) -> str:
        """The action to send for these cards."""
        chosen = cards if isinstance(cards, str) else " ".join(map(str, cards))
        return self.notation.replace("{cards}", chosen)


@attrs.frozen
class Update(Message, Generic[V, A]):
    """A position, as one seat or a spectator may know it. It is all that a screen needs."""

    position: int
    """Its number. Numbers never fall at a table, through rematches and moves taken back."""
    view: V
    """The addressee's view."""
    legal: tuple[A, ...]
    """What the addressee may do, in the order of ``legal_actions``, apart from ``choices``."""
    played: tuple[Played[A], ...]
    """The actions that led here. There are none after a join, a resignation or a rematch."""
    story: tuple[str, ...]
    """What happened, in words, then how the game ended, if it has. The wording may change. It
    holds the players' names as given, so escape it."""
    names: tuple[str, ...]
    """A name for each seat, or none."""
    choices: tuple[Choice, ...] = attrs.field(default=(), kw_only=True)
    """The choices of several cards that the addressee may make."""
    status: Status = attrs.field(default=Status.PLAYING, kw_only=True)
    """How the game stands."""
    outcome: Outcome | None = attrs.field(default=None, kw_only=True)
    """How it ended. Use this one: the view's own outcome knows nothing of resignations."""
    last_outcome: Outcome | None = attrs.field(default=None, kw_only=True)
    """How the game before it ended."""
    totals: Totals = attrs.field(default=Totals(0, (), ()), kw_only=True)
    """The running totals."""
    bots: tuple[str | None, ...] = attrs.field(default=(), kw_only=True)
    """For each seat the name of its bot, or ``None`` for a person."""
    resigned: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    """The seats that have resigned from this game, in that order."""
    status_lines: tuple[str, ...] = attrs.field(default=(), kw_only=True)
    """What to keep on show, in words, such as a spoken count or the scores so far."""
    story_details: tuple[Sentence, ...] = attrs.field(default=(), kw_only=True, repr=False)
    """The sentences of ``story``, as data."""
    status_details: tuple[Sentence, ...] = attrs.field(default=(), kw_only=True, repr=False)
    """The sentences of ``status_lines``, as data."""
    scene: dict[str, Any] | None = attrs.field(default=None, kw_only=True, repr=False, hash=False)
    """The update's :func:`scene`, at a table that was opened with ``scenes=True``."""


@attrs.frozen
class Judged(Message):
    """What became of the addressee's call."""

    position: int
    """The position that the call answered."""
    word: str
    """Its word."""
    result: Result
    """Its result. An illegal call is not judged: it gets :class:`Refused`."""
    rule: str | None = attrs.field(default=None, kw_only=True)
    """Unless it won or tied, the id of the rule that says why."""
    message: str = attrs.field(default="", kw_only=True)
    """Unless it won or tied, a sentence for the player. Its wording may change."""
    details: Sentence | None = attrs.field(default=None, kw_only=True, repr=False)
    """The same sentence as data."""
    at_ms: int | None = attrs.field(default=None, kw_only=True)
    """The reaction time that counted: that of the touch, where the rules ask for one."""
    margin_ms: int | None = attrs.field(default=None, kw_only=True)
    """How far a winner was ahead of the next caller or, if negative, how far a late caller was
    behind the winner. ``None`` if there was no rival."""
    timing_line: str = attrs.field(default="", kw_only=True)
    """The reaction time and the margin, in words."""
    timing_details: Sentence | None = attrs.field(default=None, kw_only=True, repr=False)
    """The same sentence as data."""


@attrs.frozen
class Refused(Message):
    """The addressee's message changed nothing, and why."""

    position: int | None
    """The position that the message named; ``None`` if it could not be read."""
    rule: str
    """The id of a game's rule, or one of the host's own, which begin with ``host.``."""
    message: str
    """A sentence for the player. Its wording may change."""
    details: Sentence | None = attrs.field(default=None, kw_only=True, repr=False)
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
