"""States, views, and the public board that they share."""

from __future__ import annotations

from functools import lru_cache
from operator import add
from typing import ClassVar

import attrs

from .._core import variants as variant
from .._core.cards import Card
from .._core.checks import check_players
from .._core.errors import HookError, SetupError
from .._core.old_hooks import Authors, compose_checked
from .._core.reprs import describe, pictured
from .._core.speed import builder
from .._core.values import Outcome, Sides, Zone, outcome_of
from . import _rules as rules
from ._answers import CHECKS
from ._hooks import Hooks, Variant
from ._values import Match, Top


@attrs.frozen
class RuleSet:
    """Variants, composed for a table of one size. It compares and pickles by the variants."""

    variants: tuple[Variant, ...]
    hooks: Hooks = attrs.field(eq=False, repr=False)
    authors: Authors = attrs.field(eq=False, repr=False)
    # What the hooks say of this table, asked once.
    words: tuple[str, ...] = attrs.field(eq=False, repr=False)
    flip_zones: tuple[Zone, ...] = attrs.field(eq=False, repr=False)
    sides: Sides = attrs.field(eq=False, repr=False)

    def __reduce__(self) -> tuple[object, tuple[object, int]]:
        return rule_set, (self.variants, len(self.flip_zones))


@lru_cache(maxsize=256, typed=True)
def rule_set(variants: tuple[Variant, ...], players: int) -> RuleSet:
    """The rules for a table, or ``SetupError`` if they do not allow it."""
    hooks, authors = compose_checked(rules.STANDARD, variants, CHECKS)
    under = f" under {authors['table_sizes'].name!r}" if "table_sizes" in authors else ""
    players = check_players(players, rules.TITLE + under, hooks.table_sizes)
    if len(hooks.pack) < players:
        raise SetupError(f"a pack of {len(hooks.pack)} does not deal out to {players} players")
    zones = []
    for zone in map(hooks.flip_zone, range(players)):
        if zone.index is not None and not -players <= zone.index < players:
            fault = f"gave {zone}, which a table of {players} does not have"
            raise HookError(authors["flip_zone"].name, "flip_zone", fault)
        zones.append(zone if zone.index is None else rules.PILES[zone.index % players])
    return RuleSet(
        variants, hooks, authors, hooks.words(players), tuple(zones), hooks.sides(players)
    )


@attrs.frozen
class Board:
    """What everybody at a Snap table can see. It is all that a hook is shown."""

    _rules: RuleSet = attrs.field(repr=False)
    players: int
    """How many seats were dealt in."""
    dealer: int
    """The dealer's seat."""
    stock_sizes: tuple[int, ...]
    """How many cards are in each seat's stock."""
    piles: tuple[tuple[Card, ...], ...]
    """Each seat's face-up pile, top first."""
    shared: tuple[Card, ...]
    """The shared pile of ``one-pile``, top first."""
    shared_by: tuple[int, ...]
    """Who flipped each card of the shared pile."""
    pools: tuple[tuple[Card, ...], ...]
    """The pools, oldest first, each top first."""
    last_flipper: int | None
    """Who flipped last, if anybody has."""
    _tallies: variant.Tallies

    @property
    def hooks(self) -> Hooks:
        """The hooks in play, with every variant applied."""
        return self._rules.hooks

    @property
    def words(self) -> tuple[str, ...]:
        """The words that may be called."""
        return self._rules.words

    @property
    def cards(self) -> tuple[int, ...]:
        """How many cards each seat holds, in its stock and its pile."""
        return tuple(map(add, self.stock_sizes, map(len, self.piles)))

    def tally(self, variant: Variant) -> tuple[int, ...]:
        """A variant's own state; empty if it keeps none."""
        return dict(self._tallies).get(variant.name, ())

    @property
    def _face_up(self) -> tuple[tuple[Card, ...], ...]:
        return *self.piles, self.shared, *self.pools

    def _tops(self, seats: tuple[int, ...]) -> list[Top]:
        """The top cards of these seats' piles. A shared pile stands in for them all."""
        if self.shared:
            return [(self.shared[0], self.shared_by[0], rules.SHARED)]
        piles = self.piles
        return [(piles[seat][0], seat, rules.PILES[seat]) for seat in seats if piles[seat]]


@attrs.frozen(repr=False)
class Public:
    """What states and views share: all that is public."""

    game: ClassVar[str] = "snap"
    """The game's name."""

    _board: Board
    _quiet_flips: int
    _matches: tuple[Match, ...] = attrs.field(eq=False)
    _seats_in: tuple[int, ...] = attrs.field(eq=False)
    _turn: int | None = attrs.field(eq=False)
    _outcome: Outcome | None  # compared, since the board cannot tell who won if nobody is in

    @property
    def turn(self) -> int | None:
        """The seat to flip; ``None`` once the game is over."""
        return self._turn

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
        return self._board._rules.variants

    @property
    def words(self) -> tuple[str, ...]:
        """The words that may be called: ``snap``, or each seat's animal; then ``snap pool``."""
        return self._board.words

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

    @property
    def quiet_flips(self) -> int:
        """The count towards stalemate: flips in a row after which no match showed."""
        return self._quiet_flips

    def tally(self, variant: Variant) -> tuple[int, ...]:
        """A variant's own state; empty if it keeps none."""
        return self._board.tally(variant)

    def _describe(self, **viewer: object) -> str:
        return describe(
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

    _stocks: tuple[tuple[Card, ...], ...]

    @property
    def stocks(self) -> tuple[tuple[Card, ...], ...]:
        """Each seat's face-down stock, top first."""
        return self._stocks

    def __repr__(self) -> str:
        return self._describe()


@pictured
@attrs.frozen(repr=False)
class View(Public):
    """The table as it lies, with no memory of the stocks' order. Get one from :func:`view`."""

    _seat: int | None

    @property
    def seat(self) -> int | None:
        """Whose view it is; ``None`` for a spectator's."""
        return self._seat

    def __repr__(self) -> str:
        return self._describe(seat=self.seat)


build_board = builder(Board)
build_state = builder(State)
build_view = builder(View)


def settle(
    board: Board, stocks: tuple[tuple[Card, ...], ...], quiet_flips: int, last_in: tuple[int, ...]
) -> State:
    """Work out, once a step, what follows from the cards. A match ends a run of quiet flips."""
    hooks = board._rules.hooks
    matches = hooks.pile_matches(board)
    if board.pools:
        matches += rules.pool_matches(board)
    if matches:
        quiet_flips = 0
    seats = hooks.seats_in(board, matches)
    ending = hooks.ending(board, matches, rules.ending(board, seats, last_in, quiet_flips))
    if ending is None:
        return build_state(
            board, quiet_flips, matches, seats, rules.turn(board, seats), None, stocks
        )
    outcome = outcome_of(ending, board.cards, hooks.scores(board), board._rules.sides)
    return build_state(board, quiet_flips, matches, seats, None, outcome, stocks)
