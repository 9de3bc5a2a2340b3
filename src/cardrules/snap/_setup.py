"""The ways to a state: a deal, a rematch, a made-up state, or a sample of a view."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

import attrs

from cardrules import Cards, HookError, SetupError, kit

from . import _rules as rulebook
from ._answers import ANSWERS
from ._engine import settle
from ._state import PILES, Board, Hooks, Pile, SnapRules, State, Variant, View, board_of
from .invariants import OF_STATE, OF_STEP, layout, violations
from .variants import Animals, Grab, OnePile, Owners, Slap, Tie


def _prepare(rules: kit.RuleSet[Hooks]) -> SnapRules:
    hooks, players = rules.hooks, rules.players
    if len(rules.pack) < players:
        raise SetupError(f"a pack of {len(rules.pack)} does not deal out to {players} players")
    zones = []
    for zone in map(hooks.flip_zone, range(players)):
        if zone.index is not None and not -players <= zone.index < players:
            fault = f"gave {zone}, which a table of {players} does not have"
            raise HookError(rules.changed_by["flip_zone"][-1].name, "flip_zone", fault)
        zones.append(zone if zone.index is None else PILES[zone.index % players])
    return SnapRules(
        **attrs.asdict(rules, recurse=False),
        words=hooks.words(players),
        flip_zones=tuple(zones),
        clockwise=tuple(kit.clockwise(seat, players) for seat in range(players)),
        flips_put_nobody_out=rules.changed_by.keys().isdisjoint(
            ["flip_zone", "seats_in", "ending"]
        ),
        collect=lru_cache(maxsize=256)(rulebook.collect),
    )


CATALOG = kit.Catalog(
    Variant.game,
    (OnePile, Slap, Grab, Tie, Owners, Animals),
    title="Snap",
    hooks=rulebook.STANDARD,
    answers=ANSWERS,
    state_invariants=OF_STATE,
    step_invariants=OF_STEP,
    prepare=_prepare,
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
    variants: Iterable[kit.VariantSpec] = (),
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
    rules, cards, dealer = CATALOG.set_up(players, variants, dealer, seed, deck)
    stocks, piles = rulebook.deal(cards, rules.players, dealer), ((),) * rules.players
    sizes = tuple(map(len, stocks))
    board = board_of(rules, dealer, sizes, piles, (), (), (), None, rules.first_tallies)
    return settle(board, stocks, 0, ())


def rematch(state: State, *, seed: int | str | None = None, deck: Cards | None = None) -> State:
    """Deal the next game under the same rules, with the deal passed to the left."""
    return kit.rematch(new, state, seed=seed, deck=deck)


def sample_state(view: View, *, seed: int | str) -> State:
    """A state that gives this view, with the face-down cards shuffled among the stocks.

    The result depends on the view and the seed alone.

    >>> view = snap.view(snap.new(seed=7), 0)
    >>> snap.view(snap.sample_state(view, seed=1), 0) == view
    True
    """
    public = view._board, view.quiet_flips, view._matches, view._seats_in, view.turn, view._outcome
    return State(*public, sample_stocks(view._board, seed))


def sample_stocks(board: Board, seed: int | str) -> tuple[Pile, ...]:
    hidden, size = (
        board.rules.unseen(*board.piles, board.shared, *board.pools),
        sum(board.stock_sizes),
    )
    if size != len(hidden):
        raise SetupError(f"impossible view: {size} cards are hidden, but {len(hidden)} are unseen")
    cards = iter(kit.drawn(hidden, size, seed, "stocks:sample"))
    return tuple(tuple(islice(cards, size)) for size in board.stock_sizes)


def checked(
    board: Board, stocks: tuple[Pile, ...], quiet_flips: int, last_in: tuple[int, ...]
) -> State:
    """Settle made-up cards, refusing them if they break an invariant."""
    # Matches can be looked for only where the cards lie properly.
    if not layout(State(board, quiet_flips, (), (), None, None, stocks)):
        board.rules.require(["snap.layout"])
    state = settle(board, stocks, quiet_flips, last_in)
    board.rules.require(violations(state))
    if state.quiet_flips != quiet_flips:
        board.rules.require(["snap.quiet-flips"])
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
    variants: Iterable[kit.VariantSpec] = (),
    last_flipper: int | None = None,
    quiet_flips: int = 0,
) -> State:
    """Build a state for a puzzle or a test, or raise :class:`~cardrules.SetupError`.

    The cards not named are dealt in sorted order, from the lowest seat up, under the stocks left
    open (``None``, or all if there is no ``stocks``). If none is open they go under the oldest
    pool, or failing that, under the stocks that are not empty.

    Unless the state could be a fresh deal, ``last_flipper`` defaults to the first of
    ``shared_by``, or the seat on the right of ``turn``, or the dealer. ``shared_by`` defaults to
    the last flipper and then the seats with cards, anticlockwise.

    >>> snap.position(stocks=["2C 3C", None], piles=["7H", "7D"], turn=0).stock_sizes
    (2, 48)
    """
    given = None if stocks is None else kit.check_list(stocks, "stocks")
    laid = None if piles is None else kit.check_list(piles, "piles")
    rules = CATALOG.rules(variants, len(given or laid or (0, 0)) if players is None else players)
    players = rules.players
    dealer = kit.check_seat(dealer, players, "dealer")
    turn = None if turn is None else kit.check_seat(turn, players, "turn")
    flipper = (
        None if last_flipper is None else kit.check_seat(last_flipper, players, "last_flipper")
    )
    given = kit.check_list([None] * players if given is None else given, "stocks", seats=players)
    laid = kit.check_list([()] * players if laid is None else laid, "piles", seats=players)
    down = [None if stock is None else kit.check_cards(stock, "stocks") for stock in given]
    up = tuple(kit.check_cards(pile, "piles") for pile in laid)
    middle = kit.check_cards(shared, "shared")
    pooled = tuple(kit.check_cards(pool, "pools") for pool in kit.check_list(pools, "pools"))
    filled, pooled = _place(rules.unseen(*filter(None, down), *up, middle, *pooled), down, pooled)

    seats = [] if shared_by is None else kit.check_list(shared_by, "shared_by")
    flippers = tuple(kit.check_seat(seat, players, "shared_by") for seat in seats)
    quiet = kit.as_int(quiet_flips)
    if quiet is None:
        raise SetupError(f"quiet_flips is a whole number, not {kit.show(quiet_flips)}")
    begun = any(up) or middle or pooled or quiet or turn not in (None, (dealer + 1) % players)
    if flipper is None and begun:
        flipper = (*flippers, dealer if turn is None else (turn - 1) % players)[0]
    if shared_by is None:
        flippers = _flippers(len(middle), flipper or 0, filled)

    sizes = tuple(map(len, filled))
    board = board_of(
        rules, dealer, sizes, up, middle, flippers, pooled, flipper, rules.first_tallies
    )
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
    order = [
        seat for seat in kit.clockwise(last, len(stocks))[::-1] if stocks[seat] or seat == last
    ]
    return tuple(order[place % len(order)] for place in range(count))
