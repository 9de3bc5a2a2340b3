"""The default ``search`` bot against weaker ones, and its time for a move.

Run ``python tests/benchmarks/bots_strength.py``, with ``--game scopa`` for the search that
suits any game (the example package ``more_games`` must be installed). Every deal is played from
both seats. The budget is not one of time, so the shares do not depend on the machine or its load;
times are CPU times.
"""

import argparse
import statistics
import time

from cardrules import bots, find_game, simulate


def times_of_moves(game, games):
    """Milliseconds for each of search's moves at which it has a choice."""
    search, times = bots.find_bot(game, "search"), []

    def timed(view, *, seed):
        started = time.process_time()
        play = search(view, seed=seed)
        if len(game.legal_actions(view)) > 1:
            times.append(1000 * (time.process_time() - started))
        return play

    simulate.run(game, [timed, bots.bot_names(game)[-2]], games=games, seed="times", workers=1)
    return times


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", type=find_game, default="snitchems")
    parser.add_argument("--games", type=int, default=600, help="against the next best bot")
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()

    times = times_of_moves(options.game, 20)
    print(
        f"{len(times)} moves with a choice: mean {statistics.mean(times):.0f} ms, "
        f"longest {max(times):.0f} ms",
        flush=True,
    )
    ahead = True
    for place, rival in enumerate(bots.bot_names(options.game)[-2::-1]):
        games = max(2, options.games // 3) if place else options.games
        summary = simulate.run(
            options.game, ["search", rival], games=games, seed=1, workers=options.workers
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
