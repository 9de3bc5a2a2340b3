"""The default ``search`` bot against ``greedy`` and ``random``, and its time for a move.

Run ``python tests/benchmarks/bots_strength.py``. Every deal is played from both seats. The budget
is one of iterations, so the shares do not depend on the machine or its load; times are CPU times.
"""

import argparse
import statistics
import time

from cardrules import bots, simulate, snitchems


def times_of_moves(games):
    """Milliseconds for each of search's moves at which it has a choice."""
    search, times = bots.Search(), []

    def timed(view, *, seed):
        started = time.process_time()
        play = search(view, seed=seed)
        if len(snitchems.legal_actions(view)) > 1:
            times.append(1000 * (time.process_time() - started))
        return play

    simulate.run("snitchems", [timed, "greedy"], games=games, seed="times", workers=1)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=600, help="against greedy")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()

    times = times_of_moves(20)
    print(
        f"{len(times)} moves with a choice: mean {statistics.mean(times):.0f} ms, "
        f"longest {max(times):.0f} ms",
        flush=True,
    )
    ahead = True
    for rival, games in (("greedy", options.games), ("random", max(2, options.games // 3))):
        summary = simulate.run(
            "snitchems", ["search", rival], games=games, seed=1, workers=options.workers
        )
        share, cards = summary.by_bot[0].share, summary.by_bot[0].cards
        print(
            f"search against {rival}: {summary.wins[0]} won, {summary.draws} drawn, "
            f"{summary.wins[1]} lost; share {share.value:.1%} ({share.low:.1%} to {share.high:.1%})"
            f"; cards {cards.value:.1f} ({cards.low:.1f} to {cards.high:.1f})",
            flush=True,
        )
        ahead &= share.low > 0.5
    return 0 if ahead else "search is not clearly ahead"


if __name__ == "__main__":
    raise SystemExit(main())
