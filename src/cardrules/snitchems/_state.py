"""States and views."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from types import MappingProxyType
from typing import Any, ClassVar

import attrs

from .._core import variants as variant
from .._core.cards import DECK, Card, CardSet, from_mask, mask_of
from .._core.checks import check_players
from .._core.errors import CardRulesError, SetupError
from .._core.game import is_ours
from .._core.old_hooks import Authors, compose_checked
from .._core.reprs import describe, pictured
from .._core.seats import replaced
from .._core.speed import builder
from .._core.values import Outcome, Sides, outcome_of, side_totals
from . import _rules as rules
from ._actions import Explanation, Play, Trail
from ._answers import CHECKS
from ._generator import Captures, Places, generator, places
from ._hooks import Hooks, Variant


@attrs.frozen
class RuleSet:
    """Variants, composed for a table of one size. It compares and pickles by those two."""

    variants: tuple[Variant, ...]
    players: int
    hooks: Hooks = attrs.field(eq=False, repr=False)
    authors: Authors = attrs.field(eq=False, repr=False)
    outsiders: Authors = attrs.field(eq=False, repr=False)
    """The last variant from outside the library to change each hook."""
    # What the hooks say of this table, asked once.
    pack: CardSet = attrs.field(eq=False, repr=False)
    hand_size: int = attrs.field(eq=False, repr=False)
    first_stock_size: int = attrs.field(eq=False, repr=False)
    sides: Sides = attrs.field(eq=False, repr=False)
    may_end_early: bool = attrs.field(eq=False, repr=False)
    # The move generator.
    first_deal: Callable[[int], Places] = attrs.field(eq=False, repr=False)
    captures: Callable[[Card, int], Captures] = attrs.field(eq=False, repr=False)
    plays: Callable[[int, int, int], tuple[Play, ...]] = attrs.field(eq=False, repr=False)
    ruled_out: Callable[[Card, int], int] = attrs.field(eq=False, repr=False)

    def __reduce__(self) -> tuple[object, tuple[object, int]]:
        return rule_set, (self.variants, self.players)


@lru_cache(maxsize=32, typed=True)
def rule_set(variants: tuple[Variant, ...], players: int) -> RuleSet:
    """The rules for a table, or ``SetupError`` if they do not allow it."""
    hooks, authors = compose_checked(rules.STANDARD, variants, CHECKS)
    under = f" under {authors['table_sizes'].name!r}" if "table_sizes" in authors else ""
    players = check_players(players, rules.TITLE + under, hooks.table_sizes)
    hand_size, laid = hooks.dealt_to_hand(players), hooks.dealt_to_table(players)
    stock_size = len(hooks.pack) - laid - players * hand_size
    over = stock_size % (players * hand_size)
    if stock_size < 0 or over:
        fault = f"it is {-stock_size} short" if stock_size < 0 else f"it has {over} left over"
        raise SetupError(
            f"a pack of {len(hooks.pack)} does not deal out to {players} players: with {laid} on "
            f"the table and {hand_size} to each hand at a deal, {fault}"
        )
    outsiders = _outsiders(variants, authors)
    return RuleSet(
        variants,
        players,
        hooks,
        authors,
        outsiders,
        from_mask(mask_of(hooks.pack)),
        hand_size,
        stock_size,
        hooks.sides(players),
        "ending" in authors,
        *generator(hooks, players, outsiders),
    )


def _outsiders(variants: tuple[Variant, ...], authors: Authors) -> Authors:
    """Where a built-in variant came last, it may hide one from outside."""
    found = {hook: author for hook, author in authors.items() if not is_ours(type(author))}
    if len(found) < len(authors):
        others = tuple(one for one in variants if not is_ours(type(one)))
        found = {**compose_checked(rules.STANDARD, others, CHECKS)[1], **found}
    return MappingProxyType(found)


@attrs.frozen
class Progress:
    """How far a game has come. Every game of one size and dealer passes through the same few, so
    each is worked out once, and linked to the next."""

    dealer: int
    hand_sizes: tuple[int, ...]
    stock_size: int
    hand_size: int = attrs.field(eq=False)
    turn: int | None = attrs.field(eq=False)
    redeal: Places | None = attrs.field(eq=False)
    """If the next card is the last of its deal, where the stock's top cards then go."""
    following: Progress = attrs.field(eq=False, repr=False)
    """The progress once the next card is played. Without a ``turn`` it is never read."""

    def stopped(self) -> Progress:
        """The same cards, in a game that is over."""
        return attrs.evolve(self, turn=None)

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        cards = self.dealer, self.hand_sizes, self.stock_size, self.hand_size
        return (progress, cards) if self.turn is not None else (Progress, (*cards, *[None] * 3))


@lru_cache(maxsize=1 << 10)
def progress(dealer: int, hand_sizes: tuple[int, ...], stock_size: int, hand_size: int) -> Progress:
    """The progress of a game that has no more cards than a pack."""
    players, turn = len(hand_sizes), rules.turn(hand_sizes, dealer)
    redeal: Places | None = () if sum(hand_sizes) == 1 else None
    following: Any = None
    if redeal is not None and stock_size >= players * hand_size:
        redeal = places(rules.redeal(DECK, players, dealer, hand_size)[0])
        following = progress(dealer, (hand_size,) * players, stock_size - len(redeal), hand_size)
    elif turn is not None:
        sizes = replaced(hand_sizes, turn, hand_sizes[turn] - 1)
        following = progress(dealer, sizes, stock_size, hand_size)
    return Progress(dealer, hand_sizes, stock_size, hand_size, turn, redeal, following)


@attrs.frozen(repr=False)
class Public:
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
        return self._rules.players

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._progress.dealer

    @property
    def variants(self) -> tuple[Variant, ...]:
        """The variants in play, with those that they include, sorted by id."""
        return self._rules.variants

    @property
    def hooks(self) -> Hooks:
        """The hooks in play, with every variant applied."""
        return self._rules.hooks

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

    def _catches(self, card: Card) -> list[CardSet]:
        """All that a card can take from the table, in order."""
        return [catch for catch, _ in self._rules.captures(card, self._table)]

    def _explanation(self, play: Play) -> Explanation | None:
        """How a play captures, if it does."""
        for catch, capture in self._rules.captures(play.card, self._table):
            if catch._mask == play.taken._mask:
                return capture
        return None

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
class State(Public):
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

    def __reduce__(self) -> tuple[object, tuple[object, ...]]:
        return State, attrs.astuple(self, recurse=False)[:-1]  # the plays can be listed again

    def __repr__(self) -> str:
        return self._describe(hands=self.hands, stock_size=self.stock_size)


@pictured
@attrs.frozen(repr=False)
class View(Public):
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

    def __repr__(self) -> str:
        return self._describe(
            seat=self.seat, hand=self.hand, hand_sizes=self.hand_sizes, stock_size=self.stock_size
        )


build_state = builder(State)
_build_view = builder(View)


def seen_by(public: Public, seat: int | None, hand: int = 0) -> View:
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


def with_hidden(
    public: Public, hands: tuple[int, ...], stock: tuple[Card, ...], outcome: Outcome | None = None
) -> State:
    return build_state(
        public._rules,
        public._progress,
        public._table,
        public._captured,
        public._last_capturer,
        public._trails,
        public._tallies,
        outcome or public._outcome,
        hands,
        stock,
        (),
    )


def settle(state: State) -> State:
    """The state with its outcome, if the rules in play say that the game is over."""
    hooks, sides, view = state.hooks, state._rules.sides, seen_by(state, None)
    if view.turn is None:
        scores = hooks.scores(view)
        ending = hooks.ending(view, rules.win(scores, sides))
    elif ending := hooks.ending(view, None):
        state = attrs.evolve(state, progress=state._progress.stopped(), plays=())
        scores = hooks.scores(seen_by(state, None))
    if ending is None:
        return state
    outcome = outcome_of(ending, state.cards, scores, sides)
    return with_hidden(state, state._hands, state._stock, outcome)


def running_scores(public: Public) -> tuple[int, ...] | None:
    """Each seat's score so far, or its side's. A ``scores`` hook need only answer at the end, so
    there may be none."""
    if public._outcome:
        return public._outcome.scores
    with suppress(CardRulesError):
        return side_totals(public.hooks.scores(seen_by(public, None)), public._rules.sides)
    return None
