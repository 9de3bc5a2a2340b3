"""The ``search`` bot against OpenSpiel's Python ISMCTSBot.

Run ``python tests/benchmarks/adapters.py`` with the ``openspiel`` extra. Each deck is
played twice, with the seats swapped. Both sides are held to the same CPU time a move, so a busy
machine slows the run but favours neither. The interval treats a deck, not a game, as one sample.
"""

import argparse
import itertools
import math
import random
import statistics
import sys
from time import process_time
from unittest import mock

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts

import cardrules.adapters.openspiel  # noqa: F401
from cardrules import bots

GAME = pyspiel.load_game("python_snitchems")


class OutOfTime(Exception):
    pass


class Theirs:
    """ISMCTSBot counts simulations, so its resampler watches the clock and stops the search."""

    def __init__(self, seconds, uct_c, rollouts, final_policy):
        self.seconds, self.simulations = seconds, 0
        self.rng = np.random.RandomState(0)
        self.bot = ismcts.ISMCTSBot(
            GAME,
            mcts.RandomRolloutEvaluator(rollouts, self.rng),
            uct_c,
            max_simulations=sys.maxsize,
            random_state=self.rng,
            final_policy_type=ismcts.ISMCTSFinalPolicyType[final_policy],
        )

    def __call__(self, state):
        deadline = process_time() + self.seconds

        def resample(root, player):
            if process_time() >= deadline and self.bot.lookup_node(root).total_visits > 0:
                raise OutOfTime
            self.simulations += 1
            return root.resample_from_infostate(player, self.rng.uniform)

        self.bot.set_resampler(resample)
        try:
            self.bot.run_search(state)
        except OutOfTime:
            policy = self.bot.get_final_policy(state, self.bot.lookup_node(state))
        actions, chances = zip(*policy, strict=True)
        return self.rng.choice(actions, p=chances)


class Ours:
    def __init__(self, seconds):
        self.bot, self.seeds = bots.Search(seconds=seconds), itertools.count()

    def __call__(self, state):
        return state.number(self.bot(state.view(state.current_player()), seed=next(self.seeds)))


def play(deck, players, spent):
    """The returns of one game. A forced move is made for either side, and is not timed."""
    state, cards = GAME.new_initial_state(), iter(deck)
    while not state.is_terminal():
        if state.is_chance_node():
            action = next(cards)
        elif len(legal := state.legal_actions()) == 1:
            [action] = legal
        else:
            player, start = players[state.current_player()], process_time()
            action = player(state)
            spent[player].append(process_time() - start)
        state.apply_action(action)
    return state.returns()


def match(ours, theirs, decks, seed):
    """Print the result, and return the upper end of the interval for our share."""
    rng, spent, returns = random.Random(seed), {ours: [], theirs: []}, []
    with mock.patch("cardrules.analysis._advising.perf_counter", process_time):
        for _ in range(decks):
            deck = rng.sample(range(52), 52)
            returns += play(deck, (ours, theirs), spent)[0], play(deck, (theirs, ours), spent)[1]
    shares = [(2 + a + b) / 4 for a, b in zip(returns[::2], returns[1::2], strict=True)]
    share = statistics.mean(shares)
    margin = 2.05 * statistics.stdev(shares) / math.sqrt(decks)  # Student's t, for 30 decks or more
    won, drawn, lost = map(returns.count, (1, 0, -1))
    print(f"search won {won}, drew {drawn} and lost {lost} of {2 * decks} games")
    print(f"share {share:.1%}, 95% interval {share - margin:.1%} to {min(1, share + margin):.1%}")
    for name, player in (("search", ours), ("ISMCTSBot", theirs)):
        times = spent[player]
        print(f"{name:10}{1000 * statistics.mean(times):6.1f} CPU ms a move, {len(times):,} moves")
    print(f"ISMCTSBot made {theirs.simulations / len(spent[theirs]):.0f} simulations a move")
    return share + margin


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decks", type=int, default=60, help="30 or more")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=0.1, help="CPU time a move")
    parser.add_argument("--odds", type=float, default=1, help="divide our time by this")
    parser.add_argument("--uct-c", type=float, default=1.4)
    parser.add_argument("--rollouts", type=int, default=1)
    parser.add_argument(
        "--final-policy", default="MAX_VALUE", choices=["MAX_VALUE", "MAX_VISIT_COUNT"]
    )
    options = parser.parse_args()
    if options.decks < 30:
        parser.error("the interval needs 30 decks or more")
    theirs = Theirs(options.seconds, options.uct_c, options.rollouts, options.final_policy)
    high = match(Ours(options.seconds / options.odds), theirs, options.decks, options.seed)
    return 0 if high >= 0.5 else "search is weaker: the whole interval lies below an even share"


if __name__ == "__main__":
    sys.exit(main())
