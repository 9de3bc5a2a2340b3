"""The Snitch'ems bot that looks ahead, and its budget."""

from time import perf_counter

import attrs

from ..._core.checks import check_count, check_number
from ..._core.shuffle import derive
from .. import Play, View, sample_state
from ._endgame import all_known, solve
from ._lookahead import Lookahead
from ._simple import choices

_ITERATIONS = 400


def _iterations(value: int | None) -> int | None:
    return None if value is None else check_count(value, "iterations")


def _seconds(value: float | None) -> float | None:
    return None if value is None else check_number(value, "seconds", 0, 3_600)


@attrs.frozen(kw_only=True)
class Search:
    """A Snitch'ems bot that tries its plays on states drawn by ``sample_state``.

    It goes by the scores of the rules in play, and helps its own side. It stops at whichever limit
    comes first. With neither it makes 400 iterations.
    """

    iterations: int | None = attrs.field(default=None, converter=_iterations)
    """The most states to sample for one play."""
    seconds: float | None = attrs.field(default=None, converter=_seconds)
    """The most time to spend on one play. Its plays then depend on the machine's speed."""

    def __call__(self, view: View, *, seed: int | str) -> Play:
        deadline = None if self.seconds is None else perf_counter() + self.seconds
        plays, key = choices(view), derive(seed)
        seat = plays[0].seat
        if len(plays) == 1:
            return plays[0]
        if all_known(view) and (exact := solve(sample_state(view, seed=key), seat)):
            return exact
        most = self.iterations or (_ITERATIONS if deadline is None else None)
        first = sample_state(view, seed=f"{key}1")
        lookahead, drawn = Lookahead(first, seat, key), 1
        lookahead.add(first)
        while drawn != most and len(lookahead.lines) > 1:
            if deadline is not None and perf_counter() >= deadline:
                break
            drawn += 1
            lookahead.add(sample_state(view, seed=f"{key}{drawn}"))
        return lookahead.best()
