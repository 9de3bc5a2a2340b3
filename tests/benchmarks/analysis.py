"""The time to solve and to review Snitch'ems for two, and how fair it is under perfect open play.

Run ``python tests/benchmarks/analysis.py``. Times are CPU times, and the first deals fill the
engine's caches. Under the standard rules it fails if a median is over its limit.
"""

import argparse
from collections import Counter
from statistics import median
from time import process_time

from cardrules import analysis, bots, snitchems
from cardrules.analysis._solving import Scoring, Solver, game_of_turns
from cardrules.simulate._results import Sums

LIMITS = {"solve": 0.1, "review": 5.0}


def timed(function, value):
    started = process_time()
    return function(value), process_time() - started


def solve(state):
    """As ``analysis.solve``, with the number of actions tried."""
    solver = Solver(Scoring.of(game_of_turns(state), state), state, analysis.BUDGET)
    return solver.solve(state), solver.spent


def print_fairness(solutions):
    names = {(0,): "the first player wins", (1,): "the dealer wins", (0, 1): "drawn"}
    counts, lead = Counter(solution.winners for solution in solutions), Sums()
    for winners, name in names.items():
        sums = Sums()
        for solution in solutions:
            sums.add(1, solution.winners == winners)
        rate = sums.rate()
        print(f"{name}: {counts[winners]}, {rate.value:.1%} ({rate.low:.1%} to {rate.high:.1%})")
    for solution in solutions:
        lead.add(1, solution.scores[1] - solution.scores[0])
    mean = lead.mean()
    print(f"the dealer's mean lead: {mean.value:.2f} ({mean.low:.2f} to {mean.high:.2f})")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=200)
    parser.add_argument("--reviews", type=int, default=200, help="of games between greedy bots")
    parser.add_argument("--variants", nargs="*", default=[])
    options = parser.parse_args()
    setup = {"variants": options.variants, "dealer": 1}

    solved = [timed(solve, snitchems.new(seed=seed, **setup)) for seed in range(options.deals)]
    tried = [spent for (_, spent), _ in solved]
    print(f"actions tried: median {median(tried):,.0f}, most {max(tried):,}")
    print_fairness([solution for (solution, _), _ in solved])
    games = (
        bots.play_game(snitchems, ["greedy"] * 2, seed=seed, **setup)
        for seed in range(options.reviews)
    )
    runs = {"solve": solved, "review": [timed(analysis.review, record) for record in games]}
    slow = []
    for name, results in runs.items():
        if times := [seconds for _, seconds in results]:
            print(f"{name}: median {median(times):.3f} s, most {max(times):.3f} s, of {len(times)}")
            if median(times) > LIMITS[name] and not options.variants:
                slow.append(f"{name} takes more than {LIMITS[name]} s")
    return "; ".join(slow) or 0


if __name__ == "__main__":
    raise SystemExit(main())
