import attrs

from cardrules import Event, Sentence, snitchems
from cardrules.snitchems import Hooks, Play, View


@attrs.frozen
class Sweep(snitchems.Variant):
    """A capture that clears the table scores a point."""

    name = "sweep"
    points: int = 1
    sentences = {
        "snitchems.sweep.help": "A capture that clears the table scores {points}.",
        "snitchems.sweep.scored": "A sweep: {points:# point|# points}.",
    }

    def start_tally(self, players: int) -> tuple[int, ...]:
        return (0,) * players

    def next_tally(self, tally: tuple[int, ...], before: View, action: Play) -> tuple[int, ...]:
        scorer = action.seat if is_sweep(before, action) else None
        return tuple(sweeps + (seat == scorer) for seat, sweeps in enumerate(tally))

    def wrap(self, inner: Hooks) -> Hooks:
        def scores(view: View) -> tuple[int, ...]:
            both = zip(inner.scores(view), view.tally(self), strict=True)
            return tuple(score + self.points * sweeps for score, sweeps in both)

        def tell(before: View, play: Play, events: tuple[Event, ...]) -> tuple[Sentence, ...]:
            played, *rest = told = inner.tell(before, play, events)
            scored = self.say("snitchems.sweep.scored", points=self.points)
            return (played, scored, *rest) if is_sweep(before, play) else told

        return attrs.evolve(inner, scores=scores, tell=tell)


def is_sweep(before: View, play: Play) -> bool:
    return bool(play.taken) and play.taken == before.table
