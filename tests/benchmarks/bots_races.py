"""Whether simulation describes the game that is played at a host, and what it costs.

Run ``python -m tests.benchmarks.bots_races``. Three ``easy`` bots play Snap by ``play_out``, and
at a host through ``answer``: once with the same seeds, and once with other luck on the same deals.
"""

import argparse
import time
from itertools import islice

from cardrules import bots, host, records, snap
from tests.bots.tables import play_at

LINEUP = ["easy"] * 3


def simulated(deal):
    steps = bots.play_out(snap.new(players=3, seed=deal), LINEUP, seed=deal)
    return [action for action, _ in islice(steps, bots.MAX_STEPS)]


def hosted(deal, luck):
    table, _ = play_at(host.new("snap", players=3, seed=deal), LINEUP, bots.MAX_STEPS, seed=luck)
    return list(host.to_record(table).actions)


def penalties(games):
    """In 1,000 flips, with the half-width of a 95% interval."""
    flips = paid = 0
    for deal, actions in enumerate(games):
        state = snap.new(players=3, seed=deal)
        for action in actions:
            flips += isinstance(action, snap.Flip)
            paid += isinstance(action, snap.Call) and snap.verdict(state, action).kind == "wrong"
            state = snap.apply(state, action)
    return 1_000 * paid / flips, 1_000 * 1.96 * paid**0.5 / flips


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    deals = range(parser.parse_args().games)
    roads = {
        "play_out": simulated,
        "the host, same seeds": lambda deal: hosted(deal, deal),
        "the host, other luck": lambda deal: hosted(deal, f"other/{deal}"),
    }
    played, seconds = {name: [] for name in roads}, dict.fromkeys([*roads, "replay"], 0.0)
    for deal in deals:
        for name, road in roads.items():
            started = time.process_time()
            played[name].append(road(deal))
            seconds[name] += time.process_time() - started
        record = records.Record(snap, players=3, seed=deal, actions=played["play_out"][-1])
        started = time.process_time()
        records.replay(record)
        seconds["replay"] += time.process_time() - started

    rates = {name: penalties(games) for name, games in played.items()}
    for name, (rate, margin) in rates.items():
        cost = seconds[name] / seconds["replay"]
        print(f"{name}: {rate:.1f} +- {margin:.1f} penalties in 1,000 flips; {cost:.1f} x a replay")
    (ours, margin), _, (theirs, other_margin) = rates.values()
    if played["play_out"] != played["the host, same seeds"]:
        return "the same seeds gave different games"
    return 0 if abs(ours - theirs) <= (margin**2 + other_margin**2) ** 0.5 else "the rates differ"


if __name__ == "__main__":
    raise SystemExit(main())
