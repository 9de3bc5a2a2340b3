"""What resignations make of a game's outcome, for the host and for a record alike."""

from collections.abc import Sequence
from typing import Any

import attrs

from .definition import Definition
from .values import Outcome, highest, side_of

RESIGNED = "host.resigned"
"""The reason of an outcome whose winners are not those that the rules would name."""


def lowest_won(outcome: Outcome) -> bool:
    scores = outcome.scores
    return any(scores[seat] == min(scores) < max(scores) for seat in outcome.winners)


def outcome_with(definition: Definition, state: Any, resigned: Sequence[int]) -> Outcome | None:
    """The game's outcome, in which no seat that resigned is a winner.

    An unfinished game ends once just one side has a seat that neither resigned nor went out. If
    only leavers won a finished one, the best of those who stayed win in their place.
    """
    outcome = definition.game.outcome(state)
    if not resigned or (outcome and set(outcome.winners).isdisjoint(resigned)):
        return outcome
    layout = definition.layout(definition.game.view(state, None))
    stayed = [seat for seat in range(state.players) if seat not in resigned]
    if outcome is None:
        left = {side_of(seat, layout.sides) for seat in stayed if seat not in layout.out}
        if len(left) > 1:
            return None
        scores = state.cards if layout.scores is None else layout.scores
        outcome = Outcome(max(left, default=()), RESIGNED, state.cards, scores, sides=layout.sides)
    if winners := tuple(seat for seat in outcome.winners if seat in stayed):
        return attrs.evolve(outcome, winners=winners)
    lowest_wins = lowest_won(outcome) if layout.lowest_wins is None else layout.lowest_wins
    merit = [-score if lowest_wins else score for score in outcome.scores]
    return attrs.evolve(outcome, winners=highest(merit, stayed) if stayed else (), reason=RESIGNED)
