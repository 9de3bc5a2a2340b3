"""The ways to a state: a deal, a rematch, a made-up state, or a sample of a view."""

from collections.abc import Iterable, Sequence
from types import MappingProxyType
from typing import cast

import attrs

from cardrules import Card, Cards, CardSet, Rank, SetupError, kit
from cardrules._core.cards import cards_of, from_mask, mask_of
from cardrules.kit import rule

from . import _rules as rulebook
from ._answers import ANSWERS
from ._engine import settle, unseen
from ._generator import generator
from ._state import Hooks, SnitchemsRules, State, Stock, Variant, View, build_state, with_hidden
from .invariants import OF_STATE, OF_STEP
from .variants import AnyPairs, FreeTrail, Groups

MAX_TABLE = 20
"""The most table cards in a made-up state. The built-in rules cannot put more than 18 there."""
MAX_CATCHES = 5_000
"""The most catches that one card may have in a made-up state."""
_ATTEMPTS = 50  # at drawing a sample's hands apart


def _prepare(rules: kit.RuleSet[Hooks]) -> SnitchemsRules:
    hooks, players = rules.hooks, rules.players
    hand_size, laid = hooks.dealt_to_hand(players), hooks.dealt_to_table(players)
    stock_size = len(rules.pack) - laid - players * hand_size
    over = stock_size % (players * hand_size)
    if stock_size < 0 or over:
        fault = f"it is {-stock_size} short" if stock_size < 0 else f"it has {over} left over"
        raise SetupError(
            f"a pack of {len(rules.pack)} does not deal out to {players} players: with {laid} on "
            f"the table and {hand_size} to each hand at a deal, {fault}"
        )
    outsiders = {
        hook: variant
        for hook, variants in rules.changed_by.items()
        for variant in variants
        if type(variant) not in CATALOG.built_in
    }
    return SnitchemsRules(
        **attrs.asdict(rules, recurse=False),
        hand_size=hand_size,
        first_stock_size=stock_size,
        may_end_early="ending" in rules.changed_by,
        pack_mask=mask_of(rules.pack),
        outsiders=MappingProxyType(outsiders),
        **generator(rules, outsiders),
    )


CATALOG: kit.Catalog[Hooks] = kit.Catalog(
    Variant.game,
    (AnyPairs, FreeTrail, Groups),
    title="Snitch'ems",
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
    """Deal a game for 2 to 4, or raise :class:`~cardrules.SetupError`.

    Give exactly one of ``seed`` and ``deck`` (the whole pack, top first). ``variants`` holds rule
    objects, names, or mappings of a name and options. Without ``dealer``, the seed draws one;
    with a deck it is seat 0.

    >>> snitchems.new(seed=7, variants=["free-trail"]).hand_sizes
    (3, 3)
    """
    chosen, cards, dealer = CATALOG.set_up(players, variants, dealer, seed, deck)
    rules = cast(SnitchemsRules, chosen)
    dealt, zones = rules.first_deal(dealer), [0] * (rules.players + 1)
    for zone, place in dealt:
        zones[zone] |= cards[place]._bit
    table, stock = zones.pop(), cards[len(dealt) :]
    if "dealt_to_table" in rules.changed_by:
        check_table(rules, from_mask(table))
    state = _assemble(rules, dealer, tuple(zones), table, (0,) * rules.players, stock, listed=True)
    return settle(state) if rules.may_end_early else state


@rule("snitchems.next-deal")
def rematch(state: State, *, seed: int | str | None = None, deck: Cards | None = None) -> State:
    """Deal the next game under the same rules, with the deal passed to the left."""
    return kit.rematch(new, state, seed=seed, deck=deck)


def _assemble(
    rules: SnitchemsRules,
    dealer: int,
    hands: tuple[int, ...],
    table: int,
    captured: tuple[int, ...],
    stock: Stock,
    capturer: int | None = None,
    *,
    listed: bool = False,
) -> State:
    so_far = rules.progress(dealer, tuple(map(int.bit_count, hands)), len(stock))
    tallies = rules.first_tallies
    turn = so_far.turn
    plays = rules.plays(turn, hands[turn], table) if listed and turn is not None else ()
    return build_state(
        rules, so_far, table, captured, capturer, (), tallies, None, hands, stock, plays
    )


# Made-up positions


def check_table(rules: SnitchemsRules, table: CardSet) -> None:
    """Refuse a made-up table that has too many catches to list."""
    hooks = rules.hooks
    most = max(MAX_TABLE, hooks.dealt_to_table(rules.players) + len(Rank))
    if len(table) > most:
        raise SetupError(f"the table has {len(table)} cards, over the limit of {most}")
    if 2 ** len(table) <= MAX_CATCHES:
        return
    for card in {(c.rank, hooks.value(c)): c for c in rules.pack if c not in table}.values():
        found = set()
        for capture in hooks.captures(hooks, card, table):
            found.add(capture.taken)
            if len(found) > MAX_CATCHES:
                raise SetupError(
                    f"the table is too crowded: {card} has more catches than the limit of "
                    f"{MAX_CATCHES:,}"
                )


def check_grown_table(rules: SnitchemsRules, table: CardSet) -> None:
    """As ``check_table``, but let the table have grown since by any cards that could be trailed."""
    if 2 ** len(table) > MAX_CATCHES:
        hooks = rules.hooks

        def can_capture(card: Card) -> bool:
            return any(hooks.captures(hooks, card, table - [card]))

        def could_be_trailed(card: Card) -> bool:
            return rulebook.may_trail(hooks, card, CardSet([card]), can_capture)

        while trailed := next(filter(could_be_trailed, table), None):
            table -= [trailed]
        check_table(rules, table)


def checked(state: State) -> State:
    """Refuse a made-up state if it breaks an invariant, and work out its outcome."""
    rules, invariants = state._rules, state._rules.state_invariants.items()
    rules.require(id for id, holds in invariants if id in OF_STATE and not holds(state))
    state = settle(state)  # no hook, nor a variant's invariant, is shown cards that lie wrongly
    rules.require(id for id, holds in invariants if id not in OF_STATE and not holds(state))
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
    variants: Iterable[kit.VariantSpec] = (),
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
    held = [kit.check_cards(hand, "hands") for hand in kit.check_list(hands, "hands")]
    rules = cast(SnitchemsRules, CATALOG.rules(variants, len(held) if players is None else players))
    players = rules.players
    kit.check_list(held, "hands", seats=players)
    given = (
        [()] * players if captured is None else kit.check_list(captured, "captured", seats=players)
    )
    won = [kit.check_cards(pile, "captured") for pile in given]
    laid = kit.check_cards(table, "table")
    undealt = () if stock is None else kit.check_cards(stock, "stock")
    rest = rules.unseen(*held, *won, laid, undealt)

    dealer = _dealer(tuple(map(len, held)), dealer, turn)
    capturer = last_capturer
    if capturer is not None:
        capturer = kit.check_seat(capturer, players, "last_capturer")
    if stock is None and any(held):
        needs_cards = capturer is not None and not won[capturer]
        one_deal = rules.hand_size * players
        count = max(0, min(len(rest) - needs_cards, rules.first_stock_size)) // one_deal * one_deal
        undealt, rest = rest[:count], rest[count:]
    if capturer is None and (rest or any(won)):
        capturer = [dealer, *(seat for seat in kit.clockwise(dealer, players) if won[seat])][-1]
    piles = tuple(map(mask_of, won))
    if capturer is not None:
        piles = kit.replaced(piles, capturer, piles[capturer] | mask_of(rest))

    in_hand = tuple(map(mask_of, held))
    state = _assemble(rules, dealer, in_hand, mask_of(laid), piles, undealt, capturer)
    check_table(rules, state.table)
    return checked(state)


def _dealer(sizes: tuple[int, ...], dealer: int | None, turn: int | None) -> int:
    """The first dealer with whom the hands have these sizes and it is this seat's turn."""
    players = len(sizes)
    turn = None if turn is None else kit.check_seat(turn, players, "turn")
    seats: Sequence[int] = range(players)
    if dealer is not None:
        seats = [kit.check_seat(dealer, players, "dealer")]
    for seat in seats:
        in_order = [sizes[other] for other in kit.clockwise(seat, players)]
        if in_order == sorted(in_order) and turn in (None, rulebook.turn(sizes, seat)):
            return seat
    raise SetupError(
        f"impossible position: hands of {list(sizes)} cards do not fit turn={turn} and "
        f"dealer={dealer}, since seats play one card each from the dealer's left"
    )


# Samples


def sample_state(view: View, *, seed: int | str) -> State:
    """A state that gives this view, with the hidden cards drawn at random.

    No hand gets a card that would have forbidden one of that seat's trails in this deal. The
    result depends on the view and the seed alone.

    >>> view = snitchems.view(snitchems.new(seed=7), 0)
    >>> snitchems.view(snitchems.sample_state(view, seed=1), 0) == view
    True
    """
    if not isinstance(view, View):
        raise TypeError(f"expected a snitchems.View, not {kit.show(view)}")
    hidden = unseen(view)
    sizes = {seat: size for seat, size in enumerate(view.hand_sizes) if seat != view.seat}
    possible = {seat: _possible(view, seat, hidden) for seat in sizes}
    drawn = _draw_apart(possible, sizes, seed) or _match(possible, sizes, seed)
    hands = tuple(drawn.get(seat, view._hand) for seat in range(view.players))
    rest = cards_of(hidden & ~sum(drawn.values()))
    return with_hidden(view, hands, kit.drawn(rest, len(rest), seed, "stock:sample"))


def _possible(view: View, seat: int, hidden: int) -> tuple[Card, ...]:
    """The hidden cards that a seat may hold, given its trails."""
    for trailer, card, table in view._trails:
        if trailer == seat:
            hidden &= ~view._rules.ruled_out(card, table)
    return cards_of(hidden)


def _draw_apart(
    possible: dict[int, tuple[Card, ...]], sizes: dict[int, int], seed: int | str
) -> dict[int, int] | None:
    """Draw each hand alone until none overlap, which makes every layout equally likely."""
    if any(len(possible[seat]) < size for seat, size in sizes.items()):
        return None
    for attempt in range(_ATTEMPTS):
        hands = {
            seat: mask_of(kit.drawn(possible[seat], size, seed, f"{attempt}.{seat}:sample"))
            for seat, size in sizes.items()
        }
        if sum(hands.values()).bit_count() == sum(sizes.values()):  # an overlap would carry
            return hands
    return None


def _match(
    possible: dict[int, tuple[Card, ...]], sizes: dict[int, int], seed: int | str
) -> dict[int, int]:
    """Fill the hands when cards are too scarce to draw apart: a seat may take over another's
    card if that seat can find a new one. This finds a layout whenever there is one."""
    wishes = {
        seat: kit.drawn(cards, len(cards), seed, f"{seat}:sample")
        for seat, cards in possible.items()
    }
    holder: dict[Card, int] = {}

    def find(seat: int, tried: set[Card]) -> bool:
        for card in sorted(wishes[seat], key=holder.__contains__):
            if card not in tried and holder.get(card) != seat:
                tried.add(card)
                if card not in holder or find(holder[card], tried):
                    holder[card] = seat
                    return True
        return False

    if not all(find(seat, set()) for seat, size in sizes.items() for _ in range(size)):
        raise SetupError("impossible position: no hands fit the trails and the unseen cards")
    return {seat: mask_of(card for card in holder if holder[card] == seat) for seat in sizes}
