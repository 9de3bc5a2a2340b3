"""States and views, and the hooks that they carry. Sets of cards are kept as bit masks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, ClassVar, TypeAlias

import attrs

import cardrules
from cardrules import Card, CardRulesError, CardSet, Ending, Event, Outcome, Sentence, kit
from cardrules._core.cards import from_mask
from cardrules._core.speed import builder

from ._actions import Explanation, Play, Trail

Stock: TypeAlias = tuple[Card, ...]
Places: TypeAlias = tuple[tuple[int, int], ...]
"""For each card of a deal, the zone that gets it and its place from the top of the stock."""
Captures: TypeAlias = tuple[tuple[CardSet, Explanation], ...]
"""A card's catches in order, each with its first explanation."""


@attrs.frozen(kw_only=True)
class Hooks:
    """The rules of Snitch'ems that a variant may change, with :func:`attrs.evolve`.

    A hook is pure, since its answers are cached, and returns data: the engine moves the cards.
    It is never told who holds a hidden card. But ``captures``, ``forbids_trail`` and ``value`` are
    asked about single cards, and those may come from a hand. A hook reaches the others in play
    through :attr:`View.hooks`. Later releases may add hooks, so never build this class yourself.
    """

    pairings: Callable[[CardSet], Iterable[CardSet]]
    """Given the table's cards of one rank (at least one), each choice that pairing may take."""
    captures: Callable[[Hooks, Card, CardSet], Iterable[Explanation]]
    """Given the hooks in play, a card and the table, every capture by that card. Of two with the
    same catch, :func:`explain` gives the first."""
    forbids_trail: Callable[[Card, Card], bool]
    """Given a card to trail and a card in the hand that can capture (maybe the same), whether
    the trail is refused."""
    scores: Callable[[View], tuple[int, ...]]
    """Each seat's own score, given a spectator's view. After the last card the best wins.
    Frontends and bots also ask during play, and count cards if it has no answer yet."""
    lowest_wins: bool
    """Whether the best score is the lowest."""
    pack: Sequence[Card]
    """The cards that are dealt: any of the 52, once each. They must deal out with none over."""
    table_sizes: Sequence[int]
    """The numbers of players allowed, from 2 to 16."""
    dealt_to_hand: Callable[[int], int]
    """How many cards each seat gets at every deal, given the number of players."""
    dealt_to_table: Callable[[int], int]
    """How many cards the table gets at the first deal, up to 20, given the number of players."""
    value: Callable[[Card], int | None]
    """What a card counts in a sum, from 1 to 1,000, in the hand or on the table; ``None`` if it
    is in no sum."""
    totals: Sequence[int]
    """The totals, from 2 to 1,000, that a card may make."""
    ending: Callable[[View, Ending | None], Ending | None]
    """How the game ends, or ``None`` if it goes on, given a spectator's view and what the other
    rules say. After the last card it must end. If it ends sooner, the cards stay where they lie."""
    sides: Callable[[int], tuple[tuple[int, ...], ...]]
    """The seats that add their scores and win together, given the number of players; or none."""
    tell: Callable[[View, Play, tuple[Event, ...]], tuple[Sentence, ...]]
    """What to say of a step, given a spectator's view before it."""
    status: Callable[[View], tuple[Sentence, ...]]
    """Lines for a frontend to keep on show, given a spectator's view."""


@attrs.frozen
class Variant(cardrules.Variant):
    """The base of every Snitch'ems variant. Override the methods that you need."""

    game = "snitchems"

    def replace(self, hooks: Hooks) -> Hooks:
        """Return the standard hooks with some replaced. Two variants that replace one conflict."""
        return hooks

    def wrap(self, inner: Hooks) -> Hooks:
        """Return the hooks with some wrapped. Wraps follow all replacements, in order of id."""
        return inner

    def next_tally(self, tally: tuple[int, ...], before: View, action: Play) -> tuple[int, ...]:
        """The variant's tally after a legal action, given a spectator's view before it."""
        return tally


@attrs.frozen(kw_only=True, cache_hash=True)
class SnitchemsRules(kit.RuleSet[Hooks]):
    """A rule set, with what its hooks say of this table, and its move generator."""

    variants: tuple[Variant, ...]
    hand_size: int = attrs.field(eq=False, repr=False)
    first_stock_size: int = attrs.field(eq=False, repr=False)
    may_end_early: bool = attrs.field(eq=False, repr=False)
    pack_mask: int = attrs.field(eq=False, repr=False)
    outsiders: Mapping[str, cardrules.Variant] = attrs.field(eq=False, repr=False)
    """The last variant that is not built in to change each hook."""
    first_deal: Callable[[int], Places] = attrs.field(eq=False, repr=False)
    """Given the dealer, what each seat's hand gets, and last the table."""
    progress: Callable[[int, tuple[int, ...], int], Progress] = attrs.field(eq=False, repr=False)
    """Given the dealer, the sizes of the hands and that of the stock."""
    captures: Callable[[Card, int], Captures] = attrs.field(eq=False, repr=False)
    """Given a card and the table."""
    plays: Callable[[int, int, int], tuple[Play, ...]] = attrs.field(eq=False, repr=False)
    """Given a seat, its hand and the table, every legal play in order."""
    ruled_out: Callable[[Card, int], int] = attrs.field(eq=False, repr=False)
    """Given a card that was trailed and the table before, the cards that the hand cannot hold."""


@attrs.frozen
class Progress:
    """How far a game has come. Every game of one size and dealer passes through the same few, so
    each is worked out once, and linked to the next."""

    dealer: int
    hand_sizes: tuple[int, ...]
    stock_size: int
    turn: int | None = attrs.field(eq=False)
    redeal: Places | None = attrs.field(eq=False)
    """If the next card is the last of its deal, where the stock's top cards then go."""
    following: Progress = attrs.field(eq=False, repr=False)
    """The progress once the next card is played. Without a ``turn`` it is never read."""


@attrs.frozen(repr=False)
class Public:
    """What states and views share: all that is public."""

    game: ClassVar[str] = "snitchems"
    """The game's name."""

    _rules: SnitchemsRules
    _progress: Progress
    _table: int
    _captured: tuple[int, ...]
    _last_capturer: int | None
    _trails: tuple[tuple[int, Card, int], ...]
    _tallies: kit.Tallies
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
        return tuple([Trail(seat, card, from_mask(table)) for seat, card, table in self._trails])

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

    def __reduce__(self) -> tuple[object, ...]:
        """The links of the progress and a state's plays can be worked out again."""
        rules, at, *rest = attrs.astuple(self, recurse=False)[: len(attrs.fields(View))]
        sizes = at.dealer, at.hand_sizes, at.stock_size
        return _unpickled, (type(self), rules, sizes, at.turn, *rest)

    def _describe(self, **hidden: object) -> str:
        return kit.describe(
            f"snitchems.{type(self).__name__}",
            self.variants,
            dealer=self.dealer,
            turn=self.turn,
            table=self.table,
            **hidden,
            cards=self.cards,
        )


def _unpickled(
    cls: type[Public], rules: SnitchemsRules, sizes: Any, turn: int | None, *rest: Any
) -> Public:
    return cls(rules, attrs.evolve(rules.progress(*sizes), turn=turn), *rest)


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

    def __repr__(self) -> str:
        return self._describe(hands=self.hands, stock_size=self.stock_size)


@kit.pictured
@attrs.frozen(repr=False)
class View(Public):
    """All that one seat, or a spectator, may know. Get one from :func:`view`."""

    seat: int | None
    """Whose view it is; ``None`` for a spectator's."""
    _hand: int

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
    public: Public, hands: tuple[int, ...], stock: Stock, outcome: Outcome | None = None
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


def running_scores(public: Public) -> tuple[int, ...] | None:
    """Each seat's score so far, or its side's. A ``scores`` hook need only answer at the end, so
    there may be none."""
    if public._outcome:
        return public._outcome.scores
    with suppress(CardRulesError):
        return public._rules.side_scores(public.hooks.scores(seen_by(public, None)))
    return None
