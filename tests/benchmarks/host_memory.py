"""The memory that each of 1,000 live tables takes, by tracemalloc.

Run: python tests/benchmarks/host_memory.py [--tables N]
Short games are each played through the host. A long one is played once, and each table is a copy
of it by way of pickle, which shares nothing with the others.
"""

import argparse
import gc
import pickle
import random
import sys
import tracemalloc

from cardrules import host, records, snap

TARGET = 50_000


def lively_action(state, rng):
    """An action of a game that goes on and on: the poorest wins each match, the richest errs."""
    seats = sorted(snap.to_act(state), key=lambda seat: state.cards[seat] + rng.uniform(0, 6))
    if snap.matches(state):
        for call in (snap.Call(seat, word) for seat in seats for word in state.words):
            if snap.verdict(state, call).kind == "wins":
                return call
    elif rng.random() < 0.1 and state.piles[seats[-1]] and state.stock_sizes[seats[-1]] > 3:
        return snap.Call(seats[-1], rng.choice(state.words))
    return snap.Flip(state.turn)


def long_game(length, variants=()):
    """A table of six after so many actions. Play backs up whenever a seat would go out."""
    rng, actions = random.Random(1), []
    states = [snap.new(players=6, variants=variants, seed=1)]
    for _ in range(100 * length + 1):
        if len(actions) == length:
            break
        actions.append(lively_action(states[-1], rng))
        states.append(snap.apply(states[-1], actions[-1]))
        if len(snap.to_act(states[-1])) < 6:
            keep = max(0, len(actions) - int(rng.expovariate(1 / 20)) - 1)
            del actions[keep:], states[keep + 1 :]
    assert len(actions) == length, "play kept backing up"
    record = records.Record("snap", players=6, variants=variants, seed=1, actions=actions)
    return host.from_record(record)


def played(game, players, length):
    def make(number):
        names = [f"Player {number}.{seat}" for seat in range(players)]
        table = host.new(game, players=players, names=names, timing=host.Timing(turn_ms=1))
        for turn in range(length + 1):
            table = host.tick(table, now_ms=turn * 2_000).table
        assert table.position == length
        if game == "snap":  # leave a window open
            for seat in snap.to_act(table.state)[1:]:
                shout = host.Act(length, snap.Call(seat, "snap"), at_ms=300)
                table = host.receive(table, seat, shout, now_ms=length * 2_000).table
        return table

    return make


def copied(table):
    data = pickle.dumps(table)
    return lambda number: pickle.loads(data)


def bytes_each(make, count):
    """All that stays allocated, the engine's shared caches included, over the count of tables."""
    gc.collect()
    tracemalloc.start()
    try:
        tables = [make(number) for number in range(count)]
        gc.collect()
        return tracemalloc.get_traced_memory()[0] / len(tables)
    finally:
        tracemalloc.stop()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1_000)
    count = parser.parse_args().tables
    cases = {
        "Snitch'ems for 2, before the last card": played("snitchems", 2, 47),
        "Snap for 6, 20 flips, a window open": played("snap", 6, 20),
        "Snap for 6, 1,000 actions": copied(long_game(1_000)),
        "Snap for 6, 10,000 actions": copied(long_game(10_000)),
        "Snap for 6, 30,000 actions (the limit)": copied(long_game(30_000)),
        "the same with animals": copied(long_game(30_000, ["animals"])),
    }
    sizes = []
    for title, make in cases.items():
        sizes.append(bytes_each(make, count))
        print(f"{title:42}{sizes[-1] / 1000:6.1f} KB a table", flush=True)
    return 0 if max(sizes) < TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
