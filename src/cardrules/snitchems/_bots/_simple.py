"""The Snitch'ems bots that do not look ahead."""

from collections.abc import Sequence

import attrs

from ..._core.chance import check_turn, fractions
from .. import Play, View, legal_actions


@attrs.frozen
class Random:
    """Makes any legal play, each as likely as another."""

    def __call__(self, view: View, *, seed: int | str) -> Play:
        return _any_of(choices(view), view, seed)


@attrs.frozen
class Greedy:
    """Takes as many cards as it can, and leaves the rest to chance."""

    def __call__(self, view: View, *, seed: int | str) -> Play:
        return _any_of(largest(choices(view)), view, seed)


def choices(view: View) -> tuple[Play, ...]:
    """The legal plays of a seat that must play."""
    check_turn(view, View)
    return legal_actions(view)


def largest(plays: Sequence[Play]) -> Sequence[Play]:
    """The plays that take the most cards."""
    sizes = [len(play.taken) for play in plays]
    most = max(sizes)
    return [play for play, size in zip(plays, sizes, strict=True) if size == most]


def _any_of(plays: Sequence[Play], view: View, seed: int | str) -> Play:
    return plays[int(fractions(seed, view.stock_size, view.hand_sizes)[0] * len(plays))]
