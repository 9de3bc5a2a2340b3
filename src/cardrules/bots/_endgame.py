"""Exact play of Snitch'ems once no card is hidden."""

from math import inf

from ..snitchems import Play, State, View, apply, legal_actions, outcome

_Worth = tuple[float, float]
_WORST, _BEST = (-inf, -inf), (inf, inf)
MAX_POSITIONS = 100_000
"""Where the search gives up. Only a made-up, crowded table needs so many."""


class _TooLarge(Exception):
    pass


def all_known(view: View) -> bool:
    """Whether the unseen cards can lie in only one place: the hand of a single other seat."""
    holders = [seat for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    return not view.stock_size and len(holders) < 2


def solve(state: State, seat: int) -> Play | None:
    """The play with the best result against any defence, and then with the widest margin."""
    positions = 0

    def worth(state: State, floor: _Worth, ceiling: _Worth) -> _Worth:  # alpha-beta
        nonlocal positions
        positions += 1
        if positions > MAX_POSITIONS:
            raise _TooLarge
        if end := outcome(state):
            return (seat in end.winners) / len(end.winners), lead(end.scores, seat)
        for play in largest_first(state):
            found = worth(apply(state, play), floor, ceiling)
            if state.turn == seat:
                floor = max(floor, found)
            else:
                ceiling = min(ceiling, found)
            if floor >= ceiling:
                break
        return floor if state.turn == seat else ceiling

    best, chosen = _WORST, None
    try:
        for play in largest_first(state):
            if (found := worth(apply(state, play), best, _BEST)) > best:
                best, chosen = found, play
    except _TooLarge:
        return None
    return chosen


def lead(scores: tuple[int, ...], seat: int) -> int:
    """How far a seat is ahead of the others, summed over them."""
    return len(scores) * scores[seat] - sum(scores)


def largest_first(position: State | View) -> list[Play]:
    return sorted(legal_actions(position), key=lambda play: -len(play.taken))
