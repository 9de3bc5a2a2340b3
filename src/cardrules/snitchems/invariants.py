"""What is true of every state and every step of Snitch'ems.

They take the pack, the values, the totals and the choices of pairing from the rules in play. Those
of a step then do their own arithmetic. They share no code with the move generator or the engine,
so that the two can disagree.
"""

from collections.abc import Callable, Mapping
from itertools import chain
from types import MappingProxyType

from cardrules import Card, CardSet, kit
from cardrules._core.cards import mask_of

from ._actions import Play, Trail
from ._engine import view, why_illegal
from ._state import State

__all__ = [
    "OF_STATE",
    "OF_STEP",
    "capturer",
    "conservation",
    "courts_by_pairing",
    "exact_step",
    "hand_sizes",
    "must_capture",
    "one_capture",
    "tallies",
    "trails",
    "whose_turn",
]


def conservation(state: State) -> bool:
    """Each card of the pack is in exactly one zone."""
    cards = [*chain(*state.hands, state.table, *state.captured, state.stock)]
    return len(cards) == len(state._rules.pack) and mask_of(cards) == state._rules.pack_mask


def hand_sizes(state: State) -> bool:
    """No hand is larger than was dealt, those who have played this round hold one fewer than the
    rest, and the stock holds whole deals."""
    sizes = [len(state.hands[seat]) for seat in kit.clockwise(state.dealer, state.players)]
    chosen = state._rules
    return (
        state.hand_sizes == tuple(map(len, state.hands))
        and sizes == sorted(sizes)
        and sizes[-1] <= min(chosen.hand_size, sizes[0] + 1)
        and state.stock_size == len(state.stock)
        and state.stock_size % (chosen.hand_size * state.players) == 0
        and state.stock_size <= chosen.first_stock_size
    )


def whose_turn(state: State) -> bool:
    """The turn has gone once to the left for each card played, and ends with the cards or
    when the rules in play end the game."""
    held = sum(map(len, state.hands))
    if not held:
        return state.turn is None and not state.stock
    if state._outcome:
        return state.turn is None and state._rules.may_end_early
    return state.turn == (state.dealer + 1 - held) % state.players


def capturer(state: State) -> bool:
    """The last capturer has captured cards, and after the last card has cleared the table."""
    if state.last_capturer is None:
        return not any(state.captured)
    return bool(state.captured[state.last_capturer]) and (any(state.hands) or not state.table)


def trails(state: State) -> bool:
    """A trail on record was played in this deal, from a hand that was allowed to trail."""
    chosen = state._rules
    hidden = {*state.stock, *(card for hand in state.hands for card in hand)}
    for trail in state.trails:
        hand = state.hands[trail.seat]
        if (
            sum(other.seat == trail.seat for other in state.trails) + len(hand) > chosen.hand_size
            or trail.card in trail.table
            or not hidden.isdisjoint((trail.card, *trail.table))
            or chosen.ruled_out(trail.card, trail.table._mask) & (hand | [trail.card])._mask
        ):
            return False
    return True


def tallies(state: State) -> bool:
    """Each variant's tally is whole numbers, as many as it started with."""
    return state._rules.tallies_fit(state._tallies)


def must_capture(before: State, action: Play, after: State) -> bool:
    """Nobody trails a card that can capture, nor while holding one that the rules in play say
    must capture first."""
    if action.taken:
        return True
    hooks, sums = before.hooks, {0}
    for value in filter(None, map(hooks.value, before.table)):
        sums |= {total + value for total in sums}

    def can_capture(card: Card) -> bool:
        alike, value = before.table.of_rank(card.rank), hooks.value(card)
        return bool(alike and list(hooks.pairings(alike))) or (
            value is not None and any(value + total in hooks.totals for total in sums - {0})
        )

    return not any(
        can_capture(card)
        for card in (action.card, *before.hands[action.seat])
        if card == action.card or hooks.forbids_trail(action.card, card)
    )


def one_capture(before: State, action: Play, after: State) -> bool:
    """A catch is a pairing, or makes one total and may pair the cards of that value. It holds
    further groups of that total only if the rules in play offer them."""
    hooks, taken, played = before.hooks, action.taken, before.hooks.value(action.card)

    def is_pairing(cards: CardSet, among: CardSet) -> bool:
        alike = among.of_rank(cards[0].rank)
        return bool(alike) and cards in hooks.pairings(alike)

    def worth(total: int, cards: CardSet) -> CardSet:
        return CardSet(card for card in cards if hooks.value(card) == total)

    def makes(total: int) -> bool:
        paired = worth(total, taken)
        values = [played or 0, *(hooks.value(card) or 0 for card in taken - paired)]
        if len(values) < 2 or not all(0 < value < total for value in values):
            return False
        if paired and not is_pairing(paired, worth(total, before.table)):
            return False
        return sum(values) == total or (_splits(values, total) and is_offered())

    def is_offered() -> bool:
        return "captures" in before._rules.changed_by and any(
            capture.taken == taken for capture in hooks.captures(hooks, action.card, before.table)
        )

    return (
        not taken
        or (taken[0].rank == action.card.rank and is_pairing(taken, before.table))
        or any(map(makes, hooks.totals))
    )


def _splits(values: list[int], total: int) -> bool:
    """Whether the values fall into groups that each add up to the total."""
    groups, over = divmod(sum(values), total)
    fillings = set() if over else {(0,) * groups}
    for value in sorted(values, reverse=True):
        fillings = {
            tuple(sorted(kit.replaced(filled, place, filled[place] + value)))
            for filled in fillings
            for place in range(groups)
            if filled[place] + value <= total
        }
    return bool(fillings)


def courts_by_pairing(before: State, action: Play, after: State) -> bool:
    """A card with no value, such as a jack, queen or king, takes and is taken by its own rank
    alone; the last sweep aside."""
    gained = after.captured[action.seat] - before.captured[action.seat]
    if after.turn is None:
        gained -= before.table - action.taken
    return len({card.rank for card in gained}) <= 1 or all(map(before.hooks.value, gained))


def exact_step(before: State, action: Play, after: State) -> bool:
    """The card and its catch go to the player's pile, or a trail joins the table. Empty hands are
    dealt the stock's next cards, or else the last capturer takes the table. The turn passes to
    the left, each tally moves on, and nothing else changes."""
    seat, card, players = action.seat, CardSet([action.card]), before.players
    if seat != before.turn or not (card <= before.hands[seat] and action.taken <= before.table):
        return False
    hands, piles, stock = list(before.hands), list(before.captured), before.stock
    table, taker, noted = before.table, before.last_capturer, before.trails
    hands[seat] -= card
    if action.taken:
        piles[seat] |= card | action.taken
        table, taker = table - action.taken, seat
    else:
        table, noted = table | card, (*noted, Trail(seat, action.card, table))
    if not any(hands):
        size, noted = before.hooks.dealt_to_hand(players), ()
        if not stock and taker is not None:
            piles[taker], table = piles[taker] | table, CardSet()
        for place in range(players):
            hands[(before.dealer + 1 + place) % players] = CardSet(stock[size * place :][:size])
        stock = stock[size * players :]
    return (
        (after.players, after.dealer, after.variants) == (players, before.dealer, before.variants)
        and (list(after.hands), after.table, after.stock) == (hands, table, stock)
        and (list(after.captured), after.last_capturer, after.trails) == (piles, taker, noted)
        and after.turn == (None if after._outcome else (seat + 1) % players)
        and _tallies_follow(before, action, after)
    )


def _tallies_follow(before: State, action: Play, after: State) -> bool:
    if not before._tallies or why_illegal(before, action):  # no variant tallies an illegal play
        return after._tallies == before._tallies
    seen = view(before, None)
    return after._tallies == before._rules.next_tallies(before._tallies, seen, action)


OF_STATE: Mapping[str, Callable[[State], bool]] = MappingProxyType(
    {
        "snitchems.conservation": conservation,
        "snitchems.hand-sizes": hand_sizes,
        "snitchems.whose-turn": whose_turn,
        "snitchems.capturer": capturer,
        "snitchems.trails": trails,
        "snitchems.tallies": tallies,
    }
)
"""The invariants of a state, by id."""
OF_STEP: Mapping[str, Callable[[State, Play, State], bool]] = MappingProxyType(
    {
        "snitchems.must-capture": must_capture,
        "snitchems.one-capture": one_capture,
        "snitchems.courts-by-pairing": courts_by_pairing,
        "snitchems.exact-step": exact_step,
    }
)
"""The invariants of a step, by id."""


def violations(state: State) -> tuple[str, ...]:
    """The ids of the invariants that the state breaks: none, for any state reached by play."""
    return state._rules.violations(state)


def step_violations(before: State, action: Play, after: State) -> tuple[str, ...]:
    """The ids of the invariants that one step breaks: none, for any step of :func:`apply`."""
    return before._rules.step_violations(before, action, after)
