"""The ways to a first state: a deal, a rematch or a made-up position."""

from collections.abc import Iterable, Sequence
from itertools import chain

from .._core import checks as setup
from .._core.cards import Cards, CardSet, Rank, from_mask, mask_of
from .._core.catalog import Catalog
from .._core.errors import SetupError
from .._core.old_hooks import in_play, require, start_tallies
from .._core.seats import as_int, clockwise, replaced
from .._core.shuffle import deck_and_dealer
from .._core.variants import VariantSpec
from . import _rules as rules
from ._hooks import Variant
from ._rules import Stock
from ._state import RuleSet, State, build_state, progress, rule_set, settle
from .invariants import OF_STATE, OF_STEP
from .variants import AnyPairs, FreeTrail, Groups

CATALOG = Catalog(
    Variant.game, (AnyPairs, FreeTrail, Groups), state_invariants=OF_STATE, step_invariants=OF_STEP
)

MAX_TABLE = 20
"""The most table cards in a made-up position. The built-in rules cannot put more than 18 there."""
MAX_CATCHES = 5_000
"""The most catches that one card may have in a made-up position."""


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

    Give exactly one of ``seed`` and ``deck`` (the whole pack, top first). ``variants`` holds rule
    objects, names, or mappings of a name and options. Without ``dealer``, the seed draws one;
    with a deck it is seat 0.

    >>> snitchems.new(seed=7, variants=["free-trail"]).hand_sizes
    (3, 3)
    """
    chosen = _rules_for(variants, players)
    cards, dealer = deck_and_dealer(chosen.hooks.pack, chosen.players, dealer, seed, deck)
    dealt, zones = chosen.first_deal(dealer), [0] * (chosen.players + 1)
    for zone, place in dealt:
        zones[zone] |= cards[place]._bit
    table, stock = zones.pop(), cards[len(dealt) :]
    if "dealt_to_table" in chosen.authors:
        check_tables(chosen, [from_mask(table)])
    state = _assemble(
        chosen, dealer, tuple(zones), table, (0,) * chosen.players, stock, listed=True
    )
    return settle(state) if chosen.may_end_early else state


def rematch(state: State, *, seed: int | str | None = None, deck: Cards | None = None) -> State:
    """Deal the next game under the same rules, with the deal passed to the left."""
    dealer = rules.next_dealer(state.dealer, state.players)
    return new(players=state.players, variants=state.variants, dealer=dealer, seed=seed, deck=deck)


def _rules_for(variants: Iterable[VariantSpec], players: int) -> RuleSet:
    count = as_int(players)
    if count is None:
        setup.check_players(players, rules.TITLE, rules.STANDARD.table_sizes)
    return rule_set(CATALOG.resolve(variants), count)


def _assemble(
    chosen: RuleSet,
    dealer: int,
    hands: tuple[int, ...],
    table: int,
    captured: tuple[int, ...],
    stock: Stock,
    capturer: int | None = None,
    *,
    listed: bool = False,
) -> State:
    so_far = progress(dealer, tuple(map(int.bit_count, hands)), len(stock), chosen.hand_size)
    tallies = start_tallies(chosen.variants, chosen.players)
    turn = so_far.turn
    plays = chosen.plays(turn, hands[turn], table) if listed and turn is not None else ()
    return build_state(
        chosen, so_far, table, captured, capturer, (), tallies, None, hands, stock, plays
    )


def check_tables(chosen: RuleSet, tables: Iterable[CardSet]) -> None:
    """Refuse a made-up table that has too many catches to list."""
    hooks = chosen.hooks
    most = max(MAX_TABLE, hooks.dealt_to_table(chosen.players) + len(Rank))
    for table in tables:
        if len(table) > most:
            raise SetupError(f"the table has {len(table)} cards, over the limit of {most}")
        if 2 ** len(table) <= MAX_CATCHES:
            continue
        for card in {(c.rank, hooks.value(c)): c for c in hooks.pack if c not in table}.values():
            found = set()
            for capture in hooks.captures(hooks, card, table):
                found.add(capture.taken)
                if len(found) > MAX_CATCHES:
                    raise SetupError(
                        f"the table is too crowded: {card} has more catches than the limit of "
                        f"{MAX_CATCHES:,}"
                    )


def checked(state: State) -> State:
    """Refuse a made-up state if it breaks an invariant, and work out its outcome."""
    invariants = in_play(OF_STATE, state.variants, of_step=False)
    standard = [id for id in invariants if id in OF_STATE]
    require([id for id in standard if not invariants[id](state)], invariants)
    state = settle(state)  # no hook, nor a variant's invariant, is shown cards that lie wrongly
    require(
        [id for id in invariants if id not in standard and not invariants[id](state)], invariants
    )
    return state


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
    chosen = _rules_for(variants, len(held) if players is None else players)
    players = chosen.players
    setup.check_per_seat(held, players, "hands")
    given = [()] * players if captured is None else setup.check_list(captured, "captured")
    won = [
        setup.check_cards(p, "captured") for p in setup.check_per_seat(given, players, "captured")
    ]
    laid = setup.check_cards(table, "table")
    undealt = () if stock is None else setup.check_cards(stock, "stock")
    rest = setup.unnamed(chain(*held, *won, laid, undealt), pack=chosen.hooks.pack)

    dealer = _dealer(tuple(map(len, held)), dealer, turn)
    capturer = setup.check_optional_seat(last_capturer, players, "last_capturer")
    if stock is None and any(held):
        needs_cards = capturer is not None and not won[capturer]
        count = _stock_size(len(rest) - needs_cards, chosen)
        undealt, rest = rest[:count], rest[count:]
    if capturer is None and (rest or any(won)):
        capturer = [dealer, *(seat for seat in clockwise(dealer, players) if won[seat])][-1]
    piles = tuple(map(mask_of, won))
    if capturer is not None:
        piles = replaced(piles, capturer, piles[capturer] | mask_of(rest))

    in_hand = tuple(map(mask_of, held))
    state = _assemble(chosen, dealer, in_hand, mask_of(laid), piles, undealt, capturer)
    check_tables(chosen, [state.table])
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


def _stock_size(available: int, chosen: RuleSet) -> int:
    one_deal = chosen.hand_size * chosen.players
    return max(0, min(available, chosen.first_stock_size)) // one_deal * one_deal
