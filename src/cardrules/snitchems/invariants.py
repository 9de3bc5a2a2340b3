"""What is true of every state and every step of Snitch'ems.

The invariants of a step do their own arithmetic on ranks. They share no code with the move
generator, so that the two can disagree.
"""

from collections.abc import Callable, Mapping
from itertools import combinations
from types import MappingProxyType

from .._core.cards import DECK
from .._core.hooks import tallies_fit
from .._core.invariants import broken
from .._core.seats import clockwise
from .._core.setup import deck_fault
from . import _rules as rules
from ._actions import Play
from ._state import State
from .variants import AnyPairs, FreeTrail, Groups

__all__ = [
    "OF_STATE",
    "OF_STEP",
    "capturer",
    "conservation",
    "courts_by_pairing",
    "hand_sizes",
    "must_capture",
    "one_capture",
    "tallies",
    "trails",
    "whose_turn",
]


def conservation(state: State) -> bool:
    """Each of the 52 cards is in exactly one zone."""
    zones = (*state.hands, state.table, *state.captured, state.stock)
    return deck_fault([card for zone in zones for card in zone]) is None


def hand_sizes(state: State) -> bool:
    """A hand has at most three cards, those who have played this round hold one fewer than the
    rest, and the stock holds whole deals."""
    sizes = [len(state.hands[seat]) for seat in clockwise(state.dealer, state.players)]
    one_deal = rules.HAND_SIZE * state.players
    return (
        state.hand_sizes == tuple(map(len, state.hands))
        and sizes == sorted(sizes)
        and sizes[-1] <= min(rules.HAND_SIZE, sizes[0] + 1)
        and state.stock_size == len(state.stock)
        and state.stock_size % one_deal == 0
        and state.stock_size <= len(DECK) - rules.TABLE_SIZE[state.players] - one_deal
    )


def whose_turn(state: State) -> bool:
    """The turn has gone once to the left for each card played, and ends only with the cards."""
    held = sum(map(len, state.hands))
    if not held:
        return state.turn is None and not state.stock
    return state.turn == (state.dealer + 1 - held) % state.players


def capturer(state: State) -> bool:
    """The last capturer has captured cards, and at the end has cleared the table."""
    if state.last_capturer is None:
        return not any(state.captured) and state.turn is not None
    return bool(state.captured[state.last_capturer]) and not (state.turn is None and state.table)


def trails(state: State) -> bool:
    """A trail on record was played in this deal, from a hand that was allowed to trail."""
    chosen = state._rules
    hidden = {*state.stock, *(card for hand in state.hands for card in hand)}
    for trail in state.trails:
        hand = state.hands[trail.seat]
        if (
            sum(other.seat == trail.seat for other in state.trails) + len(hand) > rules.HAND_SIZE
            or trail.card in trail.table
            or not hidden.isdisjoint((trail.card, *trail.table))
            or any(
                chosen.catches(card, trail.table) and chosen.hooks.forbids_trail(trail.card, card)
                for card in (trail.card, *hand)
            )
        ):
            return False
    return True


def tallies(state: State) -> bool:
    """Each variant's tally is whole numbers, as many as it started with."""
    return tallies_fit(state.variants, state.players, state._tallies)


def must_capture(before: State, action: Play, after: State) -> bool:
    """Nobody trails while holding a card that can capture; under ``free-trail``, that card."""
    if action.taken:
        return True
    table = [card.rank for card in before.table]
    sums = {0}
    for rank in table:
        sums |= {total + rank for total in sums if total + rank < 10}
    cards = [action.card] if FreeTrail() in before.variants else before.hands[action.seat]
    return not any(
        card.rank in table or any(card.rank + total in (8, 10) for total in sums - {0})
        for card in cards
    )


def one_capture(before: State, action: Play, after: State) -> bool:
    """A catch is a pairing, or one sum of 8 or 10 with what the rules in play let it add."""
    table = [int(card.rank) for card in before.table]
    taken = [int(card.rank) for card in action.taken]
    played = int(action.card.rank)

    def paired_fully(rank: int) -> bool:
        return AnyPairs() in before.variants or taken.count(rank) in (0, table.count(rank))

    def makes(total: int) -> bool:
        summed = [rank for rank in taken if rank != total]
        if played >= total or not summed or not paired_fully(total):
            return False
        if Groups() in before.variants:
            return _splits([played, *summed], total)
        return played + sum(summed) == total

    return not taken or (set(taken) == {played} and paired_fully(played)) or makes(8) or makes(10)


def _splits(values: list[int], total: int) -> bool:
    """Whether the values fall into groups that each add up to the total."""
    if not values or sum(values) % total:
        return not values
    *others, largest = sorted(values)
    for size in range(1, total):
        for group in set(combinations(others, size)):
            if largest + sum(group) == total:
                rest = list(others)
                for value in group:
                    rest.remove(value)
                if _splits(rest, total):
                    return True
    return False


def courts_by_pairing(before: State, action: Play, after: State) -> bool:
    """A jack, queen or king takes, and is taken by, its own rank alone; the last sweep aside."""
    gained = after.captured[action.seat] - before.captured[action.seat]
    if after.turn is None:
        gained -= before.table - action.taken
    ranks = {card.rank for card in gained}
    return len(ranks) <= 1 or max(ranks) <= 10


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
    }
)
"""The invariants of a step, by id."""


def violations(state: State) -> tuple[str, ...]:
    """The ids of the invariants that the state breaks: none, for any state reached by play."""
    return broken(OF_STATE, state.variants, state)


def step_violations(before: State, action: Play, after: State) -> tuple[str, ...]:
    """The ids of the invariants that one step breaks: none, for any step of :func:`apply`."""
    return broken(OF_STEP, before.variants, before, action, after)
