"""What is true of every state and every step of Snap."""

from collections.abc import Callable, Mapping
from types import MappingProxyType

from .._core.invariants import broken
from .._core.setup import deck_fault
from .._core.variant import tallies_fit
from ._actions import Action, Call
from ._queries import matches, outcome, to_act
from ._state import State

__all__ = [
    "OF_STATE",
    "OF_STEP",
    "conservation",
    "gain_needs_match",
    "layout",
    "out_stays_out",
    "quiet_flips",
    "tallies",
    "whose_turn",
]


def conservation(state: State) -> bool:
    """Each of the 52 cards is in exactly one zone."""
    zones = (*state.stocks, *state.piles, state.shared, *state.pools)
    return deck_fault([card for zone in zones for card in zone]) is None


def layout(state: State) -> bool:
    """Piles lie only where the rules in play send flips, no pool is empty, and every face-up
    card has had a flipper."""
    used = {state._board.hooks.flip_zone(seat).index for seat in range(state.players)}
    return (
        state.stock_sizes == tuple(map(len, state.stocks))
        and all(seat in used for seat, pile in enumerate(state.piles) if pile)
        and (None in used or not state.shared)
        and len(state.shared_by) == len(state.shared)
        and all(state.pools)
        and state.shared_by[:1] in ((), (state.last_flipper,))
        and (state.last_flipper is not None or not (any(state.piles) or state.pools))
    )


def whose_turn(state: State) -> bool:
    """Until the game ends two or more seats are in, and the one to flip holds a card. Then
    nobody may act, and somebody has won."""
    if result := outcome(state):
        return state.turn is None and bool(result.winners)
    seats = to_act(state)
    return (
        len(seats) > 1
        and state.turn is not None
        and state.turn in seats
        and state.cards[state.turn] > 0
    )


def quiet_flips(state: State) -> bool:
    """The count towards stalemate is a whole number: 0 before any flip, and while a match shows."""
    count = state.quiet_flips
    can_count = state.last_flipper is not None and not matches(state)
    return type(count) is int and (count == 0 or (count > 0 and can_count))


def tallies(state: State) -> bool:
    """Each variant's tally is whole numbers, as many as it started with."""
    return tallies_fit(state.variants, state.players, state._board._tallies)


def out_stays_out(before: State, action: Action, after: State) -> bool:
    """A seat that is out never acts or gains a card again."""
    out = set(range(before.players)) - set(to_act(before))
    return out.isdisjoint(to_act(after)) and all(
        after.cards[seat] <= before.cards[seat] for seat in out
    )


def gain_needs_match(before: State, action: Action, after: State) -> bool:
    """A call gains the caller cards only if a match shows."""
    if not isinstance(action, Call):
        return True
    return bool(matches(before)) or after.cards[action.seat] <= before.cards[action.seat]


OF_STATE: Mapping[str, Callable[[State], bool]] = MappingProxyType(
    {
        "snap.conservation": conservation,
        "snap.layout": layout,
        "snap.whose-turn": whose_turn,
        "snap.quiet-flips": quiet_flips,
        "snap.tallies": tallies,
    }
)
"""The invariants of a state, by id."""

OF_STEP: Mapping[str, Callable[[State, Action, State], bool]] = MappingProxyType(
    {"snap.out-stays-out": out_stays_out, "snap.gain-needs-match": gain_needs_match}
)
"""The invariants of a step, by id."""


def violations(state: State) -> tuple[str, ...]:
    """The ids of the invariants that the state breaks: none, for any state reached by play."""
    return broken(OF_STATE, state.variants, state)


def step_violations(before: State, action: Action, after: State) -> tuple[str, ...]:
    """The ids of the invariants that one step breaks: none, for any step of :func:`apply`."""
    return broken(OF_STEP, before.variants, before, action, after)
