"""Steps a second through each adapter, beside the bare engine's. ``adapters.py`` prints them too.

A step is one action of the engine. Whole games of two players are timed, deals included, on the
CPU clock, and the contestants take turns. Snitch'ems is played at random. In Snap every match is
called, and nothing else. Every agent that acts in PettingZoo gets its observation first.
"""

import itertools
import random
import statistics
from time import process_time

import pyspiel

import cardrules.adapters.openspiel  # noqa: F401
from cardrules import snap, snitchems
from cardrules.adapters.pettingzoo import env, parallel_env

WAIT, FLIP, SNAP = range(3)
SNITCHEMS_AEC, SNAP_AEC, SNAP_PARALLEL = env("snitchems"), env("snap"), parallel_env("snap")
SPIEL = pyspiel.load_game("python_snitchems")


def snitchems_engine(rng, seed):
    state, steps = snitchems.new(seed=seed), 0
    while legal := snitchems.legal_actions(state):
        state, steps = snitchems.apply(state, rng.choice(legal)), steps + 1
    return steps


def snitchems_aec(rng, seed):
    aec, steps = SNITCHEMS_AEC, 0
    aec.reset(seed=seed)
    for _ in aec.agent_iter():
        observation, _, done, _, _ = aec.last()
        aec.step(None if done else rng.choice(observation["action_mask"].nonzero()[0].tolist()))
        steps += not done
    return steps


def snitchems_openspiel(rng, seed):
    state, steps = SPIEL.new_initial_state(), 0
    while not state.is_terminal():
        steps += not state.is_chance_node()
        state.apply_action(rng.choice(state.legal_actions()))
    return steps


def snap_engine(rng, seed):
    state, steps = snap.new(seed=seed), 0
    while (turn := state.turn) is not None:
        action = snap.Call(turn, "snap") if snap.matches(state) else snap.Flip(turn)
        state, steps = snap.apply(state, action), steps + 1
    return steps


def snap_number(view):
    return WAIT if view.turn != view.seat else SNAP if snap.matches(view) else FLIP


def snap_aec(rng, seed):
    aec, steps = SNAP_AEC, 0
    aec.reset(seed=seed)
    for agent in aec.agent_iter():
        _, _, terminated, truncated, _ = aec.last()
        number = None if terminated or truncated else snap_number(aec.view(agent))
        aec.step(number)
        steps += number in (FLIP, SNAP)
    return steps


def snap_parallel(rng, seed):
    par, steps = SNAP_PARALLEL, 0
    par.reset(seed=seed)
    while par.agents:
        par.step({agent: snap_number(par.view(agent)) for agent in par.agents})
        steps += 1
    return steps


def rate(play, rng, seeds, seconds):
    steps, start = 0, process_time()
    while (spent := process_time() - start) < seconds:
        steps += play(rng, next(seeds))
    return steps / spent


def main(rounds=7, seconds=0.3):
    rng, seeds = random.Random(0), itertools.count()
    for plays in (
        (snitchems_engine, snitchems_aec, snitchems_openspiel),
        (snap_engine, snap_aec, snap_parallel),
    ):
        rows = [[rate(play, rng, seeds, seconds) for play in plays] for _ in range(rounds)]
        for column, play in enumerate(plays):
            speed = statistics.median(row[column] for row in rows)
            ratio = statistics.median(row[column] / row[0] for row in rows)
            print(f"{play.__name__.replace('_', ', '):22}{speed:9,.0f} steps/s  {ratio:.3f}x")


if __name__ == "__main__":
    main()
