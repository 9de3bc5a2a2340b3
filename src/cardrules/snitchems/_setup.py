"""The ways to a first state: a deal, a rematch or a made-up position."""

from collections.abc import Iterable, Sequence
from itertools import chain

from .._core import setup
from .._core.cards import DECK, Cards
from .._core.cardset import mask_of
from .._core.catalog import Catalog
from .._core.errors import SetupError
from .._core.hooks import start_tallies
from .._core.invariants import require
from .._core.seats import clockwise, replaced
from .._core.variant import VariantSpec
from . import _rules as rules
from ._hooks import Variant
from ._limits import check_table
from ._rules import Hands, Stock
from ._state import State, build_state, finished, progress, rule_set
from .invariants import OF_STATE, OF_STEP, violations
from .variants import AnyPairs, FreeTrail, Groups

CATALOG = Catalog(Variant.game, (AnyPairs, FreeTrail, Groups), invariants=(*OF_STATE, *OF_STEP))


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
    """Deal a game for 2 to 4, or raise :class:`~cardrules.SetupError`.

    Give exactly one of ``seed`` and ``deck`` (52 cards, top first). ``variants`` holds rule
    objects, names, or mappings of a name and options. Without ``dealer``, the seed draws one;
    with a deck it is seat 0.

    >>> snitchems.new(seed=7, variants=["free-trail"]).hand_sizes
    (3, 3)
    """
    players = setup.check_players(players, rules.TITLE, tuple(rules.TABLE_SIZE))
    cards, dealer = setup.deck_and_dealer(DECK, players, dealer, seed, deck)
    hands, table, stock = rules.deal(cards, players, dealer)
    return _assemble(variants, dealer, hands, table, (0,) * players, stock)


def rematch(state: State, *, seed: int | str | None = None, deck: Cards | None = None) -> State:
    """Deal the next game under the same rules, with the deal passed to the left."""
    dealer = rules.next_dealer(state.dealer, state.players)
    return new(players=state.players, variants=state.variants, dealer=dealer, seed=seed, deck=deck)


def _assemble(
    variants: Iterable[VariantSpec],
    dealer: int,
    hands: Hands,
    table: int,
    captured: tuple[int, ...],
    stock: Stock,
    capturer: int | None = None,
) -> State:
    chosen = rule_set(CATALOG.resolve(variants))
    so_far = progress(dealer, tuple(map(int.bit_count, hands)), len(stock))
    tallies = start_tallies(chosen.variants, len(hands))
    return build_state(
        chosen, so_far, table, captured, capturer, (), tallies, None, hands, stock, ()
    )


def checked(state: State) -> State:
    """Refuse a made-up state if it breaks an invariant, and work out its outcome."""
    require(violations(state), OF_STATE)
    return finished(state) if state.turn is None else state


def position(
    *,
    hands: Iterable[Cards],
    table: Cards = (),
    captured: Iterable[Cards] | None = None,
    stock: Cards | None = None,
    turn: int | None = None,
    players: int | None = None,
    dealer: int | None = None,
    variants: Iterable[VariantSpec] = (),
    last_capturer: int | None = None,
) -> State:
    """Build a state for a puzzle or a test, or raise :class:`~cardrules.SetupError`.

    Without ``stock``, the cards not named fill it in sorted order, with as many whole deals as
    a game can have left. The rest count as captured by ``last_capturer``, which defaults to the
    last seat from the dealer's left that has captured cards, or else to the dealer. ``dealer``
    defaults to the first seat that fits ``turn`` and the sizes of the hands.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> state.dealer, state.stock_size, state.cards
    (1, 42, (0, 2))
    """
    held = [setup.check_cards(hand, "hands") for hand in setup.check_list(hands, "hands")]
    players = len(held) if players is None else players
    players = setup.check_players(players, rules.TITLE, tuple(rules.TABLE_SIZE))
    setup.check_per_seat(held, players, "hands")
    given = [()] * players if captured is None else setup.check_list(captured, "captured")
    won = [
        setup.check_cards(p, "captured") for p in setup.check_per_seat(given, players, "captured")
    ]
    laid = setup.check_cards(table, "table")
    undealt = () if stock is None else setup.check_cards(stock, "stock")
    rest = setup.unnamed(chain(*held, *won, laid, undealt))

    dealer = _dealer(tuple(map(len, held)), dealer, turn)
    capturer = setup.check_optional_seat(last_capturer, players, "last_capturer")
    if stock is None and any(held):
        needs_cards = capturer is not None and not won[capturer]
        count = _stock_size(len(rest) - needs_cards, players)
        undealt, rest = rest[:count], rest[count:]
    if capturer is None and (rest or any(won)):
        capturer = [dealer, *(seat for seat in clockwise(dealer, players) if won[seat])][-1]
    piles = tuple(map(mask_of, won))
    if capturer is not None:
        piles = replaced(piles, capturer, piles[capturer] | mask_of(rest))

    in_hand = tuple(map(mask_of, held))
    state = _assemble(variants, dealer, in_hand, mask_of(laid), piles, undealt, capturer)
    check_table(state)
    return checked(state)


def _dealer(sizes: tuple[int, ...], dealer: int | None, turn: int | None) -> int:
    """The first dealer with whom the hands have these sizes and it is this seat's turn."""
    players = len(sizes)
    turn = setup.check_optional_seat(turn, players, "turn")
    seats: Sequence[int] = range(players)
    if dealer is not None:
        seats = [setup.check_seat(dealer, players, "dealer")]
    for seat in seats:
        in_order = [sizes[other] for other in clockwise(seat, players)]
        if in_order == sorted(in_order) and turn in (None, rules.turn(sizes, seat)):
            return seat
    raise SetupError(
        f"impossible position: hands of {list(sizes)} cards do not fit turn={turn} and "
        f"dealer={dealer}, since seats play one card each from the dealer's left"
    )


def _stock_size(available: int, players: int) -> int:
    one_deal = rules.HAND_SIZE * players
    most = len(DECK) - rules.TABLE_SIZE[players] - one_deal
    return max(0, min(available, most)) // one_deal * one_deal
