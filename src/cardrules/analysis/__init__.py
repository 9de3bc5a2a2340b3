"""The best play, the reason for it, and where a game was lost, in any game of turns.

>>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
>>> print(analysis.advise(snitchems.view(state, 0), seed=1)[0].action)
0: AS takes 7H 8D
"""

from .._core.reprs import document_fields
from ._advising import Advice, Hint, advise, hint
from ._reviewing import Hindsight, Leads, Review, ReviewedMove, review
from ._solving import BUDGET, OverBudget, Solution, solve

__all__ = [
    "BUDGET",
    "Advice",
    "Hindsight",
    "Hint",
    "Leads",
    "OverBudget",
    "Review",
    "ReviewedMove",
    "Solution",
    "advise",
    "hint",
    "review",
    "solve",
]

document_fields(globals())
