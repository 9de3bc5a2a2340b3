"""States and views, the public board that they share, and the hooks that the board carries."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Sequence
from operator import add
from typing import Any, ClassVar, TypeAlias, cast

import attrs

import cardrules
from cardrules import Card, Ending, Event, Outcome, Sentence, Zone, kit
from cardrules.kit import Shout

from ._actions import Action, Call, Match, Move, Verdict

Pile: TypeAlias = tuple[Card, ...]
Seats: TypeAlias = tuple[int, ...]
Matches: TypeAlias = tuple[Match, ...]

STOCKS = tuple(Zone("stocks", seat) for seat in range(kit.MAX_PLAYERS))
PILES = tuple(Zone("piles", seat) for seat in range(kit.MAX_PLAYERS))
SHARED = Zone("shared")


@attrs.frozen(kw_only=True)
class Hooks:
    """The rules of Snap that a variant may change, with :func:`attrs.evolve`.

    A hook is pure. It sees only what is public, and returns data: the engine moves the cards.
    It reaches the other hooks in play through :attr:`Board.hooks`. Later releases may add hooks,
    so never build this class yourself.
    """

    match_key: Callable[[Card], Hashable]
    """What two cards must share to match."""
    flip_zone: Callable[[int], Zone]
    """Where a seat's flips go: its own pile, or ``Zone("shared")``."""
    pile_matches: Callable[[Board], tuple[Match, ...]]
    """The pile matches that show, newest first."""
    words: Callable[[int], tuple[str, ...]]
    """The calls, in lower case, given the number of players."""
    may_win: Callable[[int, Match], bool]
    """Whether a seat may win a match."""
    verdict: Callable[[Board, tuple[Match, ...], Call], Verdict]
    """What a call comes to, given the matches that show."""
    penalty: Callable[[Board, Call], tuple[Move, ...]]
    """What a wrong call moves, in order."""
    seats_in: Callable[[Board, tuple[Match, ...]], tuple[int, ...]]
    """The seats still in, ascending, given the matches that show."""
    stalemate: Callable[[Board, int], bool]
    """Whether it is stalemate, given how many flips in a row have shown no match."""
    winning_time: Callable[[Shout], int | None]
    """The time that counts for a winning shout; ``None`` makes the shout void."""
    tie_window: int | None
    """How many milliseconds apart winning shouts still tie; ``None`` allows no ties."""
    scores: Callable[[Board], tuple[int, ...]]
    """Each seat's score, at the end and so far. In a stalemate the best of those still in wins."""
    lowest_wins: bool
    """Whether the best score is the lowest."""
    pack: Sequence[Card]
    """The cards that are dealt: any of the 52, with repeats if you like."""
    table_sizes: Sequence[int]
    """The numbers of players allowed, from 2 to 16."""
    taker: Callable[[Board, tuple[Shout, ...], tuple[int, ...]], int | None]
    """Who gets the match that shows, given the winning shouts, quickest first, and the seats in
    that made none, from the flipper's left. ``None`` leaves it to the quickest. It is also asked
    with no shouts. If it names a seat even then, a race waits for everybody, and is won by those
    who were before that seat. Otherwise the seat that it names wins the race."""
    ending: Callable[[Board, tuple[Match, ...], Ending | None], Ending | None]
    """How the game ends, or ``None`` if it goes on, given the matches that show and what the
    other rules say."""
    sides: Callable[[int], tuple[tuple[int, ...], ...]]
    """The seats that add their scores and win together, given the number of players; or none."""
    seat_words: Callable[[int], tuple[str, ...]]
    """The word by which the others call each seat, given the number of players; or none."""
    slapped: Zone | None
    """The pile that a caller touches. Without one, a touch is the grab of an object."""
    tell: Callable[[View, Action, tuple[Event, ...]], tuple[Sentence, ...]]
    """What to say of a step, given a spectator's view before it."""
    status: Callable[[Board], tuple[Sentence, ...]]
    """Lines for a frontend to keep on show."""


@attrs.frozen
class Variant(cardrules.Variant):
    """The base of every Snap variant. Override the methods that you need."""

    game = "snap"

    def replace(self, hooks: Hooks) -> Hooks:
        """Return the standard hooks with some replaced. Two variants that replace one conflict."""
        return hooks

    def wrap(self, inner: Hooks) -> Hooks:
        """Return the hooks with some wrapped. Wraps follow all replacements, in order of id."""
        return inner

    def next_tally(self, tally: tuple[int, ...], before: View, action: Action) -> tuple[int, ...]:
        """The variant's tally after a legal action, given a spectator's view before it."""
        return tally


@attrs.frozen(kw_only=True, cache_hash=True)
class SnapRules(kit.RuleSet[Hooks]):
    """A rule set, with what its hooks say of this table, asked once."""

    variants: tuple[Variant, ...]
    words: tuple[str, ...] = attrs.field(eq=False, repr=False)
    flip_zones: tuple[Zone, ...] = attrs.field(eq=False, repr=False)
    clockwise: tuple[Seats, ...] = attrs.field(eq=False, repr=False)
    """For each seat, every seat from its left round to itself."""
    flips_put_nobody_out: bool = attrs.field(eq=False, repr=False)
    """Whether a flip stays with its seat, and the standard rules say who is in and who wins."""
    collect: Callable[[tuple[Zone, ...], Zone], Iterable[Move]] = attrs.field(eq=False, repr=False)
    """The rule of that name, remembered."""


@attrs.frozen
class Board:
    """What everybody at a Snap table can see. It is all that a hook is shown."""

    rules: SnapRules = attrs.field(repr=False)
    """The :class:`~cardrules.kit.RuleSet` in play."""
    hooks: Hooks = attrs.field(eq=False, repr=False)
    """Its hooks, with every variant applied."""
    players: int
    """How many seats were dealt in."""
    dealer: int
    """The dealer's seat."""
    stock_sizes: tuple[int, ...]
    """How many cards are in each seat's stock."""
    piles: tuple[tuple[Card, ...], ...]
    """Each seat's face-up pile, top first."""
    shared: tuple[Card, ...] = ()
    """The shared pile of ``one-pile``, top first."""
    shared_by: tuple[int, ...] = ()
    """Who flipped each card of the shared pile."""
    pools: tuple[tuple[Card, ...], ...] = ()
    """The pools, oldest first, each top first."""
    last_flipper: int | None = None
    """Who flipped last, if anybody has."""
    _tallies: kit.Tallies = ()

    @property
    def words(self) -> tuple[str, ...]:
        """The words that may be called."""
        return self.rules.words

    @property
    def cards(self) -> tuple[int, ...]:
        """How many cards each seat holds, in its stock and its pile."""
        return tuple(map(add, self.stock_sizes, map(len, self.piles)))

    def tally(self, variant: Variant) -> tuple[int, ...]:
        """A variant's own state; empty if it keeps none."""
        return dict(self._tallies).get(variant.name, ())

    def __reduce__(self) -> tuple[object, ...]:
        rules, _, _, *rest = attrs.astuple(self, recurse=False)
        return board_of, (rules, *rest)  # hooks may be lambdas, which do not pickle


def board_of(rules: kit.RuleSet[Hooks], *rest: Any) -> Board:
    """A board, given its rules and its fields from ``dealer`` on."""
    return Board(cast(SnapRules, rules), rules.hooks, rules.players, *rest)


@attrs.frozen(repr=False)
class Public:
    """What states and views share: all that is public."""

    game: ClassVar[str] = "snap"
    """The game's name."""

    _board: Board
    quiet_flips: int
    """The count towards stalemate: flips in a row after which no match showed."""
    _matches: tuple[Match, ...] = attrs.field(eq=False)
    _seats_in: tuple[int, ...] = attrs.field(eq=False)
    turn: int | None = attrs.field(eq=False)
    """The seat to flip; ``None`` once the game is over."""
    _outcome: Outcome | None  # compared, since the board cannot tell who won if nobody is in

    @property
    def players(self) -> int:
        """How many seats were dealt in."""
        return self._board.players

    @property
    def dealer(self) -> int:
        """The dealer's seat."""
        return self._board.dealer

    @property
    def variants(self) -> tuple[Variant, ...]:
        """The variants in play, with those that they include, sorted by id."""
        return self._board.rules.variants

    @property
    def words(self) -> tuple[str, ...]:
        """The words that may be called: ``snap``, or each seat's animal; then ``snap pool``."""
        return self._board.rules.words

    @property
    def stock_sizes(self) -> tuple[int, ...]:
        """How many cards are in each seat's stock."""
        return self._board.stock_sizes

    @property
    def piles(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's face-up pile, top first. All are empty under ``one-pile``."""
        return self._board.piles

    @property
    def shared(self) -> tuple[Card, ...]:
        """The shared pile, top first. It is empty without ``one-pile``."""
        return self._board.shared

    @property
    def shared_by(self) -> tuple[int, ...]:
        """Who flipped each card of the shared pile."""
        return self._board.shared_by

    @property
    def pools(self) -> tuple[tuple[Card, ...], ...]:
        """The pools, oldest first, each top first."""
        return self._board.pools

    @property
    def cards(self) -> tuple[int, ...]:
        """How many cards each seat holds, in its stock and its pile."""
        return self._board.cards

    @property
    def last_flipper(self) -> int | None:
        """Who flipped last, if anybody has."""
        return self._board.last_flipper

    def tally(self, variant: Variant) -> tuple[int, ...]:
        """A variant's own state; empty if it keeps none."""
        return self._board.tally(variant)

    def _describe(self, **viewer: object) -> str:
        return kit.describe(
            f"snap.{type(self).__name__}",
            self.variants,
            **viewer,
            dealer=self.dealer,
            turn=self.turn,
            stock_sizes=self.stock_sizes,
            piles=self.piles if any(self.piles) else None,
            shared=self.shared or None,
            pools=self.pools or None,
        )


@attrs.frozen(repr=False)
class State(Public):
    """A whole game of Snap at one moment, hidden cards and rules included.

    Get one from :func:`new` or :func:`position`; the constructor is private.
    """

    stocks: tuple[tuple[Card, ...], ...]
    """Each seat's face-down stock, top first."""

    def __repr__(self) -> str:
        return self._describe()


@kit.pictured
@attrs.frozen(repr=False)
class View(Public):
    """The table as it lies, with no memory of the stocks' order. Get one from :func:`view`."""

    seat: int | None
    """Whose view it is; ``None`` for a spectator's."""

    def __repr__(self) -> str:
        return self._describe(seat=self.seat)
