"""The Snitch'ems bots that do not look ahead."""

from collections.abc import Sequence

import attrs

from ..._core.checks import check_turn
from ..._core.shuffle import fractions
from .. import Play, View, legal_actions, sample_state
from ._worth import best, by_cards, gains


@attrs.frozen
class Random:
    """Makes any legal play, each as likely as another."""

    def __call__(self, view: View, *, seed: int | str) -> Play:
        return _any_of(choices(view), view, seed)


@attrs.frozen
class Greedy:
    """Scores as much as it can at once, and leaves the rest to chance."""

    def __call__(self, view: View, *, seed: int | str) -> Play:
        plays = choices(view)
        if by_cards(view):
            return _any_of(best(plays, [len(play.taken) for play in plays]), view, seed)
        # A score goes by what is public, so any state that gives the view will do.
        return _any_of(best(plays, gains(sample_state(view, seed=0), plays)), view, seed)


def choices(view: View) -> tuple[Play, ...]:
    """The legal plays of a seat that must play."""
    check_turn(view, View)
    return legal_actions(view)


def _any_of(plays: Sequence[Play], view: View, seed: int | str) -> Play:
    return plays[int(fractions(seed, view.stock_size, view.hand_sizes)[0] * len(plays))]
