"""What is true of every state and every step of Snap."""

from collections import Counter
from collections.abc import Callable, Mapping
from itertools import chain
from types import MappingProxyType

from cardrules import Card, Zone

from ._actions import Action, Call, Flip, Kind, Move, Tied
from ._engine import matches, outcome, to_act
from ._state import State

__all__ = [
    "OF_STATE",
    "OF_STEP",
    "conservation",
    "exact_step",
    "gain_needs_match",
    "layout",
    "out_stays_out",
    "quiet_flips",
    "tallies",
    "whose_turn",
]


def conservation(state: State) -> bool:
    """Each card of the pack is in exactly one zone."""
    cards = chain(*state.stocks, *state.piles, state.shared, *state.pools)
    return Counter(cards) == Counter(state._board.rules.pack)


def layout(state: State) -> bool:
    """Piles lie only where the rules in play send flips, no pool is empty, and every face-up
    card has had a flipper."""
    used = {zone.index for zone in state._board.rules.flip_zones}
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
    return state._board.rules.tallies_fit(state._board._tallies)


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


def exact_step(before: State, action: Action, after: State) -> bool:
    """The cards that the rules in play name go where they say, and nothing else changes."""
    zones, moved = _zones(before), False
    for move in _moves(before, action):
        cards = zones[move.source][: move.count]
        zones[move.source] = zones[move.source][len(cards) :]
        if (move.source.name == "stocks") != (move.target.name == "stocks"):
            cards = cards[::-1]
        lying = zones[move.target]
        zones[move.target] = lying + cards if move.target.name == "stocks" else cards + lying
        moved |= bool(cards)
    pools = [cards for zone, cards in zones.items() if zone.name == "pools" and cards]
    if isinstance(action, Flip):
        flipper: int | None = action.seat
        quiet = before.quiet_flips + 1
        owners = (action.seat, *before.shared_by)[len(before.shared) + 1 - len(after.shared) :]
    else:
        flipper, quiet = before.last_flipper, 0 if moved else before.quiet_flips
        owners = before.shared_by[len(before.shared) - len(after.shared) :]
    return (
        (after.players, after.dealer, after.variants)
        == (before.players, before.dealer, before.variants)
        and all(
            zones[zone] == cards for zone, cards in _zones(after).items() if zone.name != "pools"
        )
        and list(after.pools) == pools
        and (after.last_flipper, after.shared_by) == (flipper, owners)
        and after.quiet_flips == (0 if matches(after) else quiet)
    )


def _zones(state: State) -> dict[Zone, tuple[Card, ...]]:
    rows = {"stocks": state.stocks, "piles": state.piles, "pools": (*state.pools, ())}
    found = {Zone(name, at): cards for name, row in rows.items() for at, cards in enumerate(row)}
    return found | {Zone("shared"): state.shared}


def _moves(state: State, action: Action) -> list[Move]:
    """What an action moves. It shares no code with the engine, so that the two can disagree."""
    board = state._board
    if isinstance(action, Flip):
        stock = Zone("stocks", action.seat)
        recycled = [] if state.stocks[action.seat] else [Move(Zone("piles", action.seat), stock)]
        return [*recycled, Move(stock, board.rules.flip_zones[action.seat], 1)]
    calls = action.calls if isinstance(action, Tied) else (action,)
    verdicts = [board.hooks.verdict(board, matches(state), call) for call in calls]
    if isinstance(action, Tied):
        target = Zone("pools", len(state.pools))
    elif verdicts[0].kind is Kind.WRONG:
        return list(board.hooks.penalty(board, action))
    else:
        target = Zone("stocks", action.seat)
    won = {zone for verdict in verdicts for zone in verdict.zones}
    in_order = sorted(won, key=lambda zone: (zone.name != "pools", zone.name, zone.index))
    return [Move(zone, target) for zone in in_order]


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
    {
        "snap.out-stays-out": out_stays_out,
        "snap.gain-needs-match": gain_needs_match,
        "snap.exact-step": exact_step,
    }
)
"""The invariants of a step, by id."""


def violations(state: State) -> tuple[str, ...]:
    """The ids of the invariants that the state breaks: none, for any state reached by play."""
    return state._board.rules.violations(state)


def step_violations(before: State, action: Action, after: State) -> tuple[str, ...]:
    """The ids of the invariants that one step breaks: none, for any step of :func:`apply`."""
    return before._board.rules.step_violations(before, action, after)
