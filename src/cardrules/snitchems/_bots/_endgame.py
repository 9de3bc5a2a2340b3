"""Exact play of Snitch'ems once no card is hidden."""

from math import inf

from ..._core.values import side_of
from .. import Play, State, View, apply, legal_actions, outcome
from ._worth import lead, share

_Worth = tuple[float, float]
_WORST, _BEST = (-inf, -inf), (inf, inf)
MAX_PLAYS = 50_000
"""How many plays the search lists before it gives up. Only a very crowded table has so many."""


class _TooLarge(Exception):
    pass


def all_known(view: View) -> bool:
    """Whether the unseen cards can lie in only one place: the hand of a single other seat."""
    holders = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    return not view.stock_size and len(holders) < 2


def solve(state: State, seat: int) -> Play | None:
    """The play with the best result against any defence, and then with the widest margin."""
    listed, side = 0, side_of(seat, state._rules.sides)

    def worth(state: State, floor: _Worth, ceiling: _Worth) -> _Worth:  # alpha-beta
        nonlocal listed
        if end := outcome(state):
            return share(end, seat), lead(end.scores, seat)
        plays = _largest_first(state)
        listed += len(plays)
        if listed > MAX_PLAYS:
            raise _TooLarge
        for play in plays:
            found = worth(apply(state, play), floor, ceiling)
            if state.turn in side:
                floor = max(floor, found)
            else:
                ceiling = min(ceiling, found)
            if floor >= ceiling:
                break
        return floor if state.turn in side else ceiling

    best, chosen = _WORST, None
    try:
        for play in _largest_first(state):
            if (found := worth(apply(state, play), best, _BEST)) > best:
                best, chosen = found, play
    except _TooLarge:
        return None
    return chosen


def _largest_first(state: State) -> list[Play]:
    return sorted(legal_actions(state), key=lambda play: -len(play.taken))
