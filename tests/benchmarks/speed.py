"""Steps a second through the public, checked API, as a ratio to OpenSpiel's C++ go_fish.

Run ``python tests/benchmarks/speed.py`` with the ``openspiel`` extra. The three take turns in
one process, so that each round's ratio sees the same machine. Whole games are timed, deals
included, and no seed is played twice.
"""

import argparse
import gc
import itertools
import platform
import random
import statistics
import sys
import time
import types

import pyspiel

from cardrules import snap, snitchems

GO_FISH = pyspiel.load_game("go_fish")
TARGETS = {"snitchems": 1.0, "snap": 1.0}


def go_fish_game(rng, seed, keep=None):
    state, steps = GO_FISH.new_initial_state(), 0
    while not state.is_terminal():
        steps += not state.is_chance_node()
        state = state.child(rng.choice(state.legal_actions()))
    return steps


def snitchems_game(rng, seed, keep=None):
    state, steps = snitchems.new(seed=seed), 0
    while snitchems.outcome(state) is None:
        state = snitchems.apply(state, rng.choice(snitchems.legal_actions(state)))
        steps += 1
        if keep is not None:
            keep.append(state)
    return steps


def snap_game(rng, seed, keep=None):
    state, steps = snap.new(players=4, seed=seed), 0
    while snap.outcome(state) is None and steps < 10_000:  # Snap need not end
        if snap.matches(state):
            state = snap.apply(state, snap.Call(rng.choice(snap.to_act(state)), "snap"))
        else:
            state = snap.apply(state, snap.Flip(state.turn))
        steps += 1
        if keep is not None:
            keep.append(state)
    return steps


def rate(play, rng, seeds, seconds):
    steps, start = 0, time.process_time()
    while (spent := time.process_time() - start) < seconds:
        steps += play(rng, next(seeds))
    return steps / spent


def reachable(root):
    """The size of each object that a value holds, by id, short of classes and functions."""
    sizes, queue = {}, [root]
    while queue:
        value = queue.pop()
        if id(value) not in sizes and not isinstance(value, type | types.FunctionType):
            sizes[id(value)] = sys.getsizeof(value)
            queue += gc.get_referents(value)
    return sizes


def bytes_per_state(play):
    """What each state of some games holds that no state of some other games does."""
    other, states = [], []
    for number in range(6):  # enough for each seat of Snitch'ems to deal
        play(random.Random(0), f"other{number}", other)
    shared = reachable(other)
    for seed in range(5):
        play(random.Random(seed), seed, states)
    return [
        sum(size for key, size in reachable(state).items() if key not in shared) for state in states
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=15)
    parser.add_argument("--seconds", type=float, default=0.4, help="for each game in a round")
    options = parser.parse_args()
    games = {"go_fish": go_fish_game, "snitchems": snitchems_game, "snap": snap_game}
    rng, seeds = random.Random(1), itertools.count()
    rounds = [
        {name: rate(play, rng, seeds, options.seconds) for name, play in games.items()}
        for _ in range(options.rounds)
    ]
    print(f"Python {platform.python_version()}, {platform.machine()}, {options.rounds} rounds")
    missed = False
    for name, play in games.items():
        line = f"{name:10} {statistics.median(r[name] for r in rounds):9,.0f} steps/s"
        if name != "go_fish":
            ratios = [r[name] / r["go_fish"] for r in rounds]
            sizes = bytes_per_state(play)
            missed |= statistics.median(ratios) < TARGETS[name]
            line += (
                f"  median {statistics.median(ratios):.2f}x, first round {ratios[0]:.2f}x"
                f"  {statistics.mean(sizes):,.0f} bytes a state (at most {max(sizes):,})"
            )
        print(line)
    return f"below a target of {TARGETS}" if missed else 0


if __name__ == "__main__":
    sys.exit(main())
