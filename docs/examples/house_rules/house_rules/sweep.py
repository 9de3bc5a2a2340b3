import attrs

from cardrules import snitchems
from cardrules.snitchems import Hooks, Play, View


@attrs.frozen
class Sweep(snitchems.Variant):
    """A capture that clears the table scores a point."""

    name = "sweep"
    points: int = 1
    sentences = {"snitchems.sweep.help": "A capture that clears the table scores {points}."}

    def start_tally(self, players: int) -> tuple[int, ...]:
        return (0,) * players

    def next_tally(self, tally: tuple[int, ...], before: View, action: Play) -> tuple[int, ...]:
        swept = bool(action.taken) and action.taken == before.table
        return tuple(n + (swept and seat == action.seat) for seat, n in enumerate(tally))

    def wrap(self, inner: Hooks) -> Hooks:
        def scores(view: View) -> tuple[int, ...]:
            both = zip(inner.scores(view), view.tally(self), strict=True)
            return tuple(score + self.points * sweeps for score, sweeps in both)

        return attrs.evolve(inner, scores=scores)
