"""What a position or a play is worth to a seat's side, by the scores in play."""

from collections.abc import Sequence

from ..._core.values import Outcome, side_of, side_totals
from .. import Play, State, apply
from .._state import Public, running_scores

_A_CARD = 1e-6  # where scores are level, as under a hook that keeps them for the end
_A_WIN = 1e6


def by_cards(position: Public) -> bool:
    """Whether the most cards win, so that the best play for now is simply the largest."""
    return "scores" not in position._rules.authors and not position._rules.may_end_early


def lead(scores: Sequence[float], seat: int) -> float:
    """How far a seat is ahead of the others, summed over them. Partners have one score."""
    return len(scores) * scores[seat] - sum(scores)


def share(end: Outcome, seat: int) -> float:
    """The seat's side's part of the win."""
    return (seat in end.winners) / len({side_of(winner, end.sides) for winner in end.winners})


def standing(state: State, seat: int) -> float:
    """The lead of the seat's side: in cards, unless the rules in play have a score to give."""
    in_cards = lead(side_totals(state.cards, state._rules.sides), seat)
    if by_cards(state):
        return in_cards
    scores, end = running_scores(state), state._outcome
    worth = in_cards if scores is None else lead(scores, seat) + _A_CARD * in_cards
    if end and state._rules.may_end_early:  # its winner need not have the highest score
        worth += _A_WIN * lead([share(end, one) for one in range(state.players)], seat)
    return worth


def gains(state: State, plays: Sequence[Play]) -> Sequence[float]:
    """For each of a turn's plays, a number that is higher if it leaves its side better off."""
    if by_cards(state):
        return [play.taken._mask.bit_count() for play in plays]
    return [standing(apply(state, play), play.seat) for play in plays]


def best_first(state: State, plays: Sequence[Play]) -> list[tuple[Play, float]]:
    return sorted(zip(plays, gains(state, plays), strict=True), key=lambda pair: -pair[1])


def best(plays: Sequence[Play], gained: Sequence[float]) -> list[Play]:
    """The plays that gain the most."""
    most = max(gained)
    return [play for play, gain in zip(plays, gained, strict=True) if gain == most]
