"""States and views."""

from __future__ import annotations

from functools import lru_cache
from typing import ClassVar

import attrs

from .._core import variant
from .._core.building import builder
from .._core.cards import Card
from .._core.cardset import CardSet, from_mask
from .._core.hooks import compose_checked
from .._core.reprs import describe
from .._core.seats import replaced
from .._core.values import Outcome
from . import _rules as rules
from ._actions import Play, Trail
from ._captures import Catches, Plays, generators
from ._hooks import Hooks, Variant


@attrs.frozen
class RuleSet:
    """Variants, composed. It compares and pickles by the variants alone."""

    variants: tuple[Variant, ...]
    hooks: Hooks = attrs.field(eq=False, repr=False)
    catches: Catches = attrs.field(eq=False, repr=False)
    plays: Plays = attrs.field(eq=False, repr=False)

    def __reduce__(self) -> tuple[object, tuple[object]]:
        return rule_set, (self.variants,)


@lru_cache(maxsize=32)
def rule_set(variants: tuple[Variant, ...]) -> RuleSet:
    hooks = compose_checked(rules.STANDARD, variants, {})[0]
    return RuleSet(variants, hooks, *generators(hooks))


@attrs.frozen
class Progress:
    """How far a game has come. Every game of one size and dealer passes through the same few."""

    players: int
    dealer: int
    hand_sizes: tuple[int, ...]
    stock_size: int
    turn: int | None = attrs.field(eq=False)
    ends_deal: bool = attrs.field(eq=False)
    following: tuple[int, tuple[int, ...], int] = attrs.field(eq=False)
    """The arguments of ``progress`` once the next card is played."""


@lru_cache(maxsize=1 << 10)
def progress(dealer: int, hand_sizes: tuple[int, ...], stock_size: int) -> Progress:
    players, turn = len(hand_sizes), rules.turn(hand_sizes, dealer)
    ends_deal, following = sum(hand_sizes) == 1, (dealer, hand_sizes, stock_size)
    if ends_deal and stock_size:
        following = dealer, (rules.HAND_SIZE,) * players, stock_size - rules.HAND_SIZE * players
    elif turn is not None:
        following = dealer, replaced(hand_sizes, turn, hand_sizes[turn] - 1), stock_size
    return Progress(players, dealer, hand_sizes, stock_size, turn, ends_deal, following)


@attrs.frozen(repr=False)
class Position:
    """What states and views share: all that is public. Sets of cards are kept as bit masks."""

    game: ClassVar[str] = "snitchems"
    """The game's name."""

    _rules: RuleSet
    _progress: Progress
    _table: int
    _captured: tuple[int, ...]
    _last_capturer: int | None
    _trails: tuple[tuple[int, Card, int], ...]
    _tallies: variant.Tallies
    _outcome: Outcome | None = attrs.field(eq=False)

    @property
    def turn(self) -> int | None:
        """The seat to play; ``None`` once the game is over."""
        return self._progress.turn

    @property
    def players(self) -> int:
        """How many seats were dealt in."""
        return self._progress.players

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._progress.dealer

    @property
    def variants(self) -> tuple[Variant, ...]:
        """The variants in play, with those that they include, sorted by id."""
        return self._rules.variants

    @property
    def table(self) -> CardSet:
        """The cards face up on the table."""
        return from_mask(self._table)

    @property
    def captured(self) -> tuple[CardSet, ...]:
        """Each seat's captured cards. All saw them taken."""
        return tuple(map(from_mask, self._captured))

    @property
    def cards(self) -> tuple[int, ...]:
        """How many cards each seat has captured."""
        return tuple(map(int.bit_count, self._captured))

    @property
    def hand_sizes(self) -> tuple[int, ...]:
        """How many cards each seat holds."""
        return self._progress.hand_sizes

    @property
    def stock_size(self) -> int:
        """How many cards are still to be dealt."""
        return self._progress.stock_size

    @property
    def last_capturer(self) -> int | None:
        """Who captured last, if anybody has."""
        return self._last_capturer

    @property
    def trails(self) -> tuple[Trail, ...]:
        """The trails of this deal, oldest first."""
        return tuple(Trail(seat, card, from_mask(table)) for seat, card, table in self._trails)

    def tally(self, variant: Variant) -> tuple[int, ...]:
        """A variant's own state; empty if it keeps none."""
        return dict(self._tallies).get(variant.name, ())

    def _describe(self, **hidden: object) -> str:
        return describe(
            f"snitchems.{type(self).__name__}",
            self.variants,
            dealer=self.dealer,
            turn=self.turn,
            table=self.table,
            **hidden,
            cards=self.cards,
        )


@attrs.frozen(repr=False)
class State(Position):
    """A whole game of Snitch'ems at one moment, hidden cards and rules included.

    Get one from :func:`new` or :func:`position`; the constructor is private.
    """

    _hands: tuple[int, ...]
    _stock: tuple[Card, ...]
    _plays: tuple[Play, ...] = attrs.field(default=(), eq=False)  # the legal ones, if worked out

    @property
    def hands(self) -> tuple[CardSet, ...]:
        """Each seat's hand."""
        return tuple(map(from_mask, self._hands))

    @property
    def stock(self) -> tuple[Card, ...]:
        """The cards still to be dealt, top first."""
        return self._stock

    def __repr__(self) -> str:
        return self._describe(hands=self.hands, stock_size=self.stock_size)


@attrs.frozen(repr=False)
class View(Position):
    """All that one seat, or a spectator, may know. Get one from :func:`view`."""

    _seat: int | None
    _hand: int

    @property
    def seat(self) -> int | None:
        """Whose view it is; ``None`` for a spectator's."""
        return self._seat

    @property
    def hand(self) -> CardSet:
        """That seat's hand; empty for a spectator."""
        return from_mask(self._hand)

    def _repr_svg_(self) -> str:
        """The picture that Jupyter shows."""
        from ..svg import draw

        return draw(self)

    def __repr__(self) -> str:
        return self._describe(
            seat=self.seat, hand=self.hand, hand_sizes=self.hand_sizes, stock_size=self.stock_size
        )


build_state = builder(State)
_build_view = builder(View)


def seen_by(public: Position, seat: int | None, hand: int = 0) -> View:
    return _build_view(
        public._rules,
        public._progress,
        public._table,
        public._captured,
        public._last_capturer,
        public._trails,
        public._tallies,
        public._outcome,
        seat,
        hand,
    )


def with_hidden(public: Position, hands: tuple[int, ...], stock: tuple[Card, ...]) -> State:
    return build_state(
        public._rules,
        public._progress,
        public._table,
        public._captured,
        public._last_capturer,
        public._trails,
        public._tallies,
        public._outcome,
        hands,
        stock,
        (),
    )


def finished(state: State) -> State:
    """The state after the last card, with its outcome worked out."""
    outcome = rules.win(state.cards, state._rules.hooks.scores(seen_by(state, None)))
    return attrs.evolve(state, outcome=outcome)
