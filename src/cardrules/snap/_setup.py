"""The ways to a first state: a deal, a rematch or a made-up position."""

from collections.abc import Iterable
from itertools import chain

from .._core import checks as setup
from .._core.cards import Cards
from .._core.catalog import Catalog
from .._core.errors import SetupError, show
from .._core.old_hooks import require, start_tallies
from .._core.seats import as_int, clockwise
from .._core.shuffle import deck_and_dealer
from .._core.variants import VariantSpec
from . import _rules as rules
from ._hooks import Variant
from ._rules import Pile
from ._state import Board, RuleSet, State, rule_set, settle
from .invariants import OF_STATE, OF_STEP, layout, violations
from .variants import Animals, Grab, OnePile, Owners, Slap, Tie

CATALOG = Catalog(
    Variant.game,
    (OnePile, Slap, Grab, Tie, Owners, Animals),
    state_invariants=OF_STATE,
    step_invariants=OF_STEP,
)


def variant_names() -> tuple[str, ...]:
    """The names of the built-in variants, then of those installed. No plug-in is imported."""
    return CATALOG.names()


def find_variant(name: str) -> type[Variant]:
    """The class of a built-in or installed variant, or :class:`~cardrules.SetupError`."""
    return CATALOG.find(name)


def new(
    *,
    players: int = 2,
    variants: Iterable[VariantSpec] = (),
    dealer: int | None = None,
    seed: int | str | None = None,
    deck: Cards | None = None,
) -> State:
    """Deal a game for 2 to 6, or raise :class:`~cardrules.SetupError`.

    Give exactly one of ``seed`` and ``deck`` (the whole pack, top first). ``variants`` holds rule
    objects, names, or mappings of a name and options. Without ``dealer``, the seed draws one;
    with a deck it is seat 0.

    >>> snap.new(players=3, variants=["one-pile", "tie"], dealer=2, seed=7).stock_sizes
    (18, 17, 17)
    """
    chosen, players = _rules_for(variants, players)
    cards, dealer = deck_and_dealer(chosen.hooks.pack, players, dealer, seed, deck)
    stocks = rules.deal(cards, players, dealer)
    return settle(_board(chosen, dealer, stocks, ((),) * players), stocks, 0, ())


def rematch(state: State, *, seed: int | str | None = None, deck: Cards | None = None) -> State:
    """Deal the next game under the same rules, with the deal passed to the left."""
    dealer = clockwise(state.dealer, state.players)[0]
    return new(players=state.players, variants=state.variants, dealer=dealer, seed=seed, deck=deck)


def _rules_for(variants: Iterable[VariantSpec], players: int) -> tuple[RuleSet, int]:
    count = as_int(players)
    if count is None:
        setup.check_players(players, rules.TITLE, rules.STANDARD.table_sizes)
    return rule_set(CATALOG.resolve(variants), count), count or 0


def _board(
    chosen: RuleSet,
    dealer: int,
    stocks: tuple[Pile, ...],
    piles: tuple[Pile, ...],
    shared: Pile = (),
    shared_by: tuple[int, ...] = (),
    pools: tuple[Pile, ...] = (),
    last_flipper: int | None = None,
) -> Board:
    players = len(stocks)
    sizes, tallies = tuple(map(len, stocks)), start_tallies(chosen.variants, players)
    return Board(
        chosen, players, dealer, sizes, piles, shared, shared_by, pools, last_flipper, tallies
    )


def checked(
    board: Board, stocks: tuple[Pile, ...], quiet_flips: int, last_in: tuple[int, ...]
) -> State:
    """Settle made-up cards, refusing them if they break an invariant."""
    # Matches can be looked for only where the cards lie properly.
    if not layout(State(board, quiet_flips, (), (), None, None, stocks)):
        require(["snap.layout"], OF_STATE)
    state = settle(board, stocks, quiet_flips, last_in)
    require(violations(state), OF_STATE)
    if state.quiet_flips != quiet_flips:
        require(["snap.quiet-flips"], OF_STATE)
    return state


def position(
    *,
    stocks: Iterable[Cards | None] | None = None,
    piles: Iterable[Cards] | None = None,
    shared: Cards = (),
    shared_by: Iterable[int] | None = None,
    pools: Iterable[Cards] = (),
    turn: int | None = None,
    players: int | None = None,
    dealer: int = 0,
    variants: Iterable[VariantSpec] = (),
    last_flipper: int | None = None,
    quiet_flips: int = 0,
) -> State:
    """Build a state for a puzzle or a test, or raise :class:`~cardrules.SetupError`.

    The cards not named are dealt in sorted order, from the lowest seat up, under the stocks left
    open (``None``, or all if there is no ``stocks``). If none is open they go under the oldest
    pool, or failing that, under the stocks that are not empty.

    Unless the position could be a fresh deal, ``last_flipper`` defaults to the first of
    ``shared_by``, or the seat on the right of ``turn``, or the dealer. ``shared_by`` defaults to
    the last flipper and then the seats with cards, anticlockwise.

    >>> snap.position(stocks=["2C 3C", None], piles=["7H", "7D"], turn=0).stock_sizes
    (2, 48)
    """
    given = None if stocks is None else setup.check_list(stocks, "stocks")
    laid = None if piles is None else setup.check_list(piles, "piles")
    players = len(given or laid or (0, 0)) if players is None else players
    chosen, players = _rules_for(variants, players)
    dealer = setup.check_seat(dealer, players, "dealer")
    turn = setup.check_optional_seat(turn, players, "turn")
    flipper = setup.check_optional_seat(last_flipper, players, "last_flipper")

    down = [
        None if stock is None else setup.check_cards(stock, "stocks")
        for stock in setup.check_per_seat(
            [None] * players if given is None else given, players, "stocks"
        )
    ]
    up = tuple(
        setup.check_cards(pile, "piles")
        for pile in setup.check_per_seat([()] * players if laid is None else laid, players, "piles")
    )
    middle = setup.check_cards(shared, "shared")
    pooled = tuple(setup.check_cards(pool, "pools") for pool in setup.check_list(pools, "pools"))
    rest = setup.unnamed(chain(*filter(None, down), *up, middle, *pooled), pack=chosen.hooks.pack)
    filled, pooled = _place(rest, down, pooled)

    seats = [] if shared_by is None else setup.check_list(shared_by, "shared_by")
    flippers = tuple(setup.check_seat(seat, players, "shared_by") for seat in seats)
    quiet = as_int(quiet_flips)
    if quiet is None:
        raise SetupError(f"quiet_flips is a whole number, not {show(quiet_flips)}")
    begun = any(up) or middle or pooled or quiet or turn not in (None, (dealer + 1) % players)
    if flipper is None and begun:
        flipper = (*flippers, dealer if turn is None else (turn - 1) % players)[0]
    if shared_by is None:
        flippers = _flippers(len(middle), flipper or 0, filled)

    board = _board(chosen, dealer, filled, up, middle, flippers, pooled, flipper)
    state = checked(board, filled, quiet, () if flipper is None else (flipper,))
    if turn not in (None, state.turn):
        raise SetupError(f"impossible position: with these cards turn is {state.turn}, not {turn}")
    return state


def _place(
    rest: Pile, stocks: list[Pile | None], pools: tuple[Pile, ...]
) -> tuple[tuple[Pile, ...], tuple[Pile, ...]]:
    """The stocks and the pools, with the cards not named."""
    seats = [seat for seat, stock in enumerate(stocks) if stock is None]
    if pools and not seats:
        pools, rest = (pools[0] + rest, *pools[1:]), ()
    seats = seats or [seat for seat, stock in enumerate(stocks) if stock]
    if rest and not seats:
        raise SetupError(f"{len(rest)} cards are not named, and no stock or pool can take them")
    shares = {seat: rest[place :: len(seats)] for place, seat in enumerate(seats)}
    return tuple((stock or ()) + shares.get(seat, ()) for seat, stock in enumerate(stocks)), pools


def _flippers(count: int, last: int, stocks: tuple[Pile, ...]) -> tuple[int, ...]:
    order = [seat for seat in clockwise(last, len(stocks))[::-1] if stocks[seat] or seat == last]
    return tuple(order[place % len(order)] for place in range(count))
