import attrs

from cardrules import Event, Sentence, snitchems
from cardrules.snitchems import Hooks, Play, View


@attrs.frozen
class Prial(snitchems.Variant):
    """Pairing three or four of a rank, the card played included, scores extra points."""

    name = "prial"
    points: int = 5
    sentences = {
        "snitchems.prial.help": "Pairing three or four of a rank, a prial, scores {points}.",
        "snitchems.prial.scored": "A prial: {points:# point|# points}.",
    }

    def start_tally(self, players: int) -> tuple[int, ...]:
        return (0,) * players

    def next_tally(self, tally: tuple[int, ...], before: View, action: Play) -> tuple[int, ...]:
        scorer = action.seat if is_prial(before, action) else None
        return tuple(prials + (seat == scorer) for seat, prials in enumerate(tally))

    def wrap(self, inner: Hooks) -> Hooks:
        def scores(view: View) -> tuple[int, ...]:
            both = zip(inner.scores(view), view.tally(self), strict=True)
            return tuple(score + self.points * prials for score, prials in both)

        def tell(before: View, play: Play, events: tuple[Event, ...]) -> tuple[Sentence, ...]:
            played, *rest = told = inner.tell(before, play, events)
            scored = self.say("snitchems.prial.scored", points=self.points)
            return (played, scored, *rest) if is_prial(before, play) else told

        return attrs.evolve(inner, scores=scores, tell=tell)


def is_prial(before: View, play: Play) -> bool:
    return len(play.taken) >= 2 and snitchems.explain(before, play).rule == "snitchems.pair"
