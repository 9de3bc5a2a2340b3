"""What a message costs as a game grows longer, and as a room grows fuller, by CPU time.

Run: python tests/benchmarks/host_speed.py
A stored table is loaded from SQLite in memory, given one flip, and stored again. Each ratio is of
two cases that take turns in this process.
"""

import json
import sqlite3
import sys
import time

import attrs
from host_memory import long_game

from cardrules import host, snap

TARGET = 2.0
ROUNDS = 7


def flips_of(table):
    """Twenty tables, each one action earlier than the last, with the flip that is legal there."""
    record = host.to_record(table)
    for cut in range(20):
        table = host.from_record(
            attrs.evolve(record, actions=record.actions[: len(record.actions) - cut])
        )
        yield table, host.Act(table.position, snap.Flip(table.state.turn))


def stored(cases, in_parts):
    """A function that answers one message at each table, and gives the bytes that it wrote."""
    db = sqlite3.connect(":memory:")
    db.execute("CREATE TABLE parts (name, number, text, PRIMARY KEY (name, number))")

    def store(name, table, since=None):
        parts = host.save_parts(table, since=since) if in_parts else {0: host.save(table)}
        db.executemany("REPLACE INTO parts VALUES (?, ?, ?)", [(name, *p) for p in parts.items()])
        return sum(map(len, parts.values()))

    for name, (table, _) in enumerate(cases):
        store(name, table)
    db.commit()

    def run():
        written = 0
        for name, (_, act) in enumerate(cases):
            rows = db.execute("SELECT number, text FROM parts WHERE name = ?", [name])
            table = host.resume(dict(rows), keep_clock=True)
            written += store(name, host.receive(table, act.action.seat, act, now_ms=0).table, table)
        db.rollback()
        return written

    return run


def room_of(tables):
    """A function that feeds 20 lines to a room in which every table has a deadline."""
    room = host.Room()

    def line(kind, name, **keys):
        return json.dumps({"format": 1, "type": f"room.{kind}", "table": str(name), **keys})

    join = host.dumps(host.Join())
    for name in range(tables):
        room.feed(line("open", name, game="snap", timing={"turn_ms": 10**6}), now_ms=name)
        room.feed(line("receive", name, seat=0, message=join), now_ms=name)
    lines = [line("receive", name % 10, seat=0, message=join) for name in range(20)]

    def run():
        for text in lines:
            assert room.tick(now_ms=tables) == [] and room.deadline_ms == 10**6
            assert "host.update" in room.feed(text, now_ms=tables)
        return 0

    return run


def compare(title, small, large, rounds=ROUNDS):
    best, written = [float("inf")] * 2, [0, 0]
    for _ in range(rounds):
        for side, run in enumerate((small, large)):
            start = time.process_time()
            written[side] = run()
            best[side] = min(best[side], time.process_time() - start)
    times = " and ".join(f"{seconds * 50:.2f}" for seconds in best)
    sizes = " and ".join(f"{size / 20_000:.1f}" for size in written)
    print(f"{title}: {times} ms, {best[1] / best[0]:.2f}x" + f"; {sizes} KB" * all(written))
    return best[1] / best[0]


def main():
    games = [list(flips_of(long_game(length))) for length in (100, 10_000)]
    compare("save, 100 and 10,000 actions", *(stored(game, False) for game in games), rounds=1)
    ratios = [
        compare("save_parts, 100 and 10,000 actions", *(stored(game, True) for game in games)),
        compare("a room's line, 10 and 10,000 tables", room_of(10), room_of(10_000)),
    ]
    return 0 if max(ratios) < TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
