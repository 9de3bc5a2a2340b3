"""Many games between bots, to compare the bots or the rules.

>>> summary = simulate.run("snitchems", ["greedy", "random"], games=400, seed=1, workers=1)
>>> summary.games == sum(summary.wins) + summary.draws
True
>>> summary.by_bot[0].share.low > 0.5
True
"""

from ._intervals import Estimate
from ._run import compare, run
from ._summary import Standing, Summary, WorkerError

__all__ = ["Estimate", "Standing", "Summary", "WorkerError", "compare", "run"]
