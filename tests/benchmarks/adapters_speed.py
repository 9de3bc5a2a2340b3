"""Steps a second through each adapter, as a ratio to one of the toolkit's own games.

Run ``python tests/benchmarks/adapters_speed.py`` with both adapters' extras and ``pygame-ce``,
which PettingZoo's tic-tac-toe imports. The games take turns in one process, on the CPU clock.
Whole games of two players are played at random, deals included, and no seed is played twice.
"""

import argparse
import itertools
import platform
import random
import statistics
import sys
from functools import partial
from time import process_time

import pyspiel
from pettingzoo.classic import tictactoe_v3

import cardrules.adapters.openspiel  # noqa: F401
from cardrules import snap
from cardrules.adapters.pettingzoo import env

WAIT, FLIP, SNAP = range(3)


def at_random(aec, observation, agent, rng):
    return rng.choice(observation["action_mask"].nonzero()[0].tolist())


def faultless(aec, observation, agent, rng):
    """Flip in turn, and mostly call a match. Unlike random play, this builds up piles."""
    if snap.matches(aec.view(agent)) and rng.random() < 0.9:
        return SNAP
    return FLIP if observation["action_mask"][FLIP] else WAIT


def pettingzoo_game(aec, choose, rng, seed):
    """A step is ``last``, a choice and ``step``, by an agent that is not done."""
    steps = 0
    aec.reset(seed=seed)
    for agent in aec.agent_iter():
        observation, _, terminated, truncated, _ = aec.last()
        done = terminated or truncated
        aec.step(None if done else choose(aec, observation, agent, rng))
        steps += not done
    return steps


def openspiel_game(game, rng, seed):
    """A step is a player's, with its information state. Chance counts only towards the time."""
    state, steps = game.new_initial_state(), 0
    while not state.is_terminal():
        if not state.is_chance_node():
            state.information_state_tensor()
            steps += 1
        state.apply_action(rng.choice(state.legal_actions()))
    return steps


def contests():
    """Each peer, and then our games with the least ratio that each must reach."""
    yield [
        ("PettingZoo, tictactoe_v3", partial(pettingzoo_game, tictactoe_v3.env(), at_random), 1),
        ("PettingZoo, Snitch'ems", partial(pettingzoo_game, env("snitchems"), at_random), 1.5),
        ("PettingZoo, Snap", partial(pettingzoo_game, env("snap"), at_random), 1.5),
        (
            "PettingZoo, Snap played well",
            partial(pettingzoo_game, env("snap", max_cycles=500), faultless),
            1.5,
        ),
    ]
    yield [
        ("OpenSpiel, hearts", partial(openspiel_game, pyspiel.load_game("hearts")), 1),
        (
            "OpenSpiel, Snitch'ems",
            partial(openspiel_game, pyspiel.load_game("python_snitchems")),
            1,
        ),
    ]


def rate(play, rng, seeds, seconds):
    steps, start = 0, process_time()
    while (spent := process_time() - start) < seconds:
        steps += play(rng, next(seeds))
    return steps / spent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.3, help="for each game in a round")
    options = parser.parse_args()
    rng, seeds, missed = random.Random(0), itertools.count(), []
    print(f"Python {platform.python_version()}, {platform.machine()}, {options.rounds} rounds")
    for contest in contests():
        rounds = [
            [rate(play, rng, seeds, options.seconds) for _, play, _ in contest]
            for _ in range(options.rounds)
        ]
        for column, (name, _, target) in enumerate(contest):
            speed = statistics.median(row[column] for row in rounds)
            ratio = statistics.median(row[column] / row[0] for row in rounds)
            print(f"{name:30}{speed:9,.0f} steps/s  median {ratio:.2f}x")
            missed += [f"{name} is below {target}x"] * (ratio < target)
    return "; ".join(missed) or 0


if __name__ == "__main__":
    sys.exit(main())
