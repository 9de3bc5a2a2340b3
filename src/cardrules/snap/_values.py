"""The values in which the rules of Snap answer."""

from enum import StrEnum
from typing import SupportsIndex

import attrs

from .._core.building import builder
from .._core.cards import Card, spell
from .._core.errors import SetupError, show
from .._core.seats import to_seat, whole
from .._core.values import Zone
from ._actions import Call, Tied
from ._words import to_word


@attrs.frozen
class Match:
    """Cards that match. A rank may show as a pile match and as a pool match at once."""

    cards: tuple[Card, ...] = attrs.field(repr=lambda cards: repr(spell(cards)))
    """The matching cards: those of piles, newest first, then those of pools."""
    piles: tuple[Zone, ...]
    """The piles that they lie in, in seat order; the shared pile under ``one-pile``."""
    owners: tuple[int, ...]
    """The seats that flipped the piles' matching cards, ascending."""
    pools: tuple[Zone, ...] = ()
    """The pools that they lie on, oldest first. A pile match has none."""


class Kind(StrEnum):
    """What a call comes to."""

    WINS = "wins"
    """It wins cards."""
    WRONG = "wrong"
    """It is penalised."""
    VOID = "void"
    """Nothing moves."""


@attrs.frozen
class Verdict:
    """What a legal call would do."""

    kind: Kind
    """Whether it wins, is wrong or is void."""
    match: Match | None = None
    """The match that it wins."""
    zones: tuple[Zone, ...] = ()
    """The pools and piles that it wins."""


@attrs.frozen
class Move:
    """Cards for the engine to take from the top of one zone to another.

    They go under a stock, or on top of a pile or pool; a target one past the last pool is a new
    pool. Between a stock and a face-up zone they are turned over together.
    """

    source: Zone
    """Where they come from."""
    target: Zone
    """Where they go."""
    count: int | None = None
    """How many at most; ``None`` is all."""


def _milliseconds(time: SupportsIndex) -> int:
    number = whole(time)
    if number is None:
        raise SetupError(f"a shout's time is a whole number of milliseconds, not {show(time)}")
    return number


def _touch(time: SupportsIndex | None) -> int | None:
    return None if time is None else _milliseconds(time)


@attrs.frozen
class Shout:
    """A call with its timing, for :func:`judge`. All shouts share one clock, with any zero."""

    seat: int = attrs.field(converter=to_seat)
    """Who shouted."""
    word: str = attrs.field(converter=to_word)
    """What they shouted."""
    at_ms: int = attrs.field(kw_only=True, converter=_milliseconds)
    """When, in whole milliseconds."""
    touch_ms: int | None = attrs.field(kw_only=True, default=None, converter=_touch)
    """When they slapped the pile or grabbed the object, if they did."""


class Result(StrEnum):
    """What became of a shout."""

    WON = "won"
    """It won cards."""
    TIED = "tied"
    """It tied with others, and the cards became a pool."""
    WRONG = "wrong"
    """It was a wrong call."""
    LATE = "late"
    """Another call came first. It costs nothing."""
    VOID = "void"
    """It could win nothing, and costs nothing."""
    REPEATED = "repeated"
    """An earlier shout of the same seat counts instead."""
    REFUSED = "refused"
    """Its call would be illegal."""


@attrs.frozen
class Judgement:
    """What :func:`judge` makes of the shouts at one position."""

    actions: tuple[Call | Tied, ...]
    """The actions to apply, in order."""
    results: tuple[Result, ...]
    """One result for each shout, in the order given."""


build_match = builder(Match)
build_move = builder(Move)
build_verdict = builder(Verdict)
