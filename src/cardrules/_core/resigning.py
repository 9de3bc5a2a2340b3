"""Who has resigned, by a record's tags, and what that makes of the game's outcome."""

from collections.abc import Sequence
from typing import Any

from .definition import Definition
from .values import Outcome, side_of


def outcome_with(definition: Definition, state: Any, resigned: Sequence[int]) -> Outcome | None:
    """The rules' outcome, or else a win for the one side that has neither resigned nor gone out."""
    if state.turn is None or not resigned:
        return definition.game.outcome(state)
    layout = definition.layout(definition.game.view(state, None))
    stayed = [seat for seat in range(state.players) if seat not in resigned]
    left = {side_of(seat, layout.sides) for seat in stayed if seat not in layout.out}
    if len(left) > 1:
        return None
    winners = tuple(sorted(left.pop() if left else stayed or resigned))
    scores = state.cards if layout.scores is None else layout.scores
    return Outcome(winners, "host.resigned", state.cards, scores, sides=layout.sides)
