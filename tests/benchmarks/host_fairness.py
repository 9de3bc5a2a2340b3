"""How often the quicker player wins a race at Snap, over lines that delay each message at random.

Run: python tests/benchmarks/host_fairness.py [--races N]
The simulation is seeded and reads no clock, so its figures are the same on every machine.
"""

import argparse
import random
import sys

from cardrules import host, records, snap

DELAYS_MS = (10, 250)
REACTIONS_MS = (200, 700)
LEAD_MS = 20
TARGET = 0.99


def before_a_match(players, timing):
    """A table at which the next flip shows a match."""
    state, actions = snap.new(players=players, seed=7), []
    while not snap.matches(after := snap.apply(state, snap.Flip(state.turn))):
        state, actions = after, [*actions, snap.Flip(state.turn)]
    record = records.Record("snap", players=players, seed=7, actions=actions)
    return host.from_record(record, timing=timing)


def race(table, rng, hasty):
    """Whether the quickest player wins at the host, and whether its message arrives first.

    Every rival is 20 ms slower. If ``hasty``, the next to flip does so on seeing the match.
    """
    flip = host.Act(table.position, snap.Flip(table.state.turn))
    table = host.receive(table, flip.action.seat, flip, now_ms=0).table
    seats = range(table.state.players)
    quickest, reaction = rng.choice(seats), rng.randint(*REACTIONS_MS)
    posts = []
    for seat in seats:
        shown, at = rng.randint(*DELAYS_MS), reaction + LEAD_MS * (seat != quickest)
        call = host.Act(table.position, snap.Call(seat, "snap"), at_ms=at)
        posts.append((shown + at + rng.randint(*DELAYS_MS), rng.random(), call))
        if hasty and seat == table.state.turn:
            flip = host.Act(table.position, snap.Flip(seat))
            posts.append((shown + rng.randint(*DELAYS_MS), rng.random(), flip))
    posts.sort(key=lambda post: post[:2])
    mail = []
    for arrival, _, act in posts:
        step = host.receive(table, act.action.seat, act, now_ms=arrival)
        table, mail = step.table, [*mail, *step.mail]
    if step.deadline_ms is not None:
        mail += host.tick(table, now_ms=step.deadline_ms).mail
    results = {m.seat: m.message.result for m in mail if isinstance(m.message, host.Judged)}
    assert results.keys() == set(seats)
    return results[quickest] == "won", posts[0][2].action == snap.Call(quickest, "snap")


def shares(races, players, hasty=False, window_ms=500):
    """The quickest player's share of the races: at the host, and if the first to arrive wins."""
    table = before_a_match(players, host.Timing(window_ms=window_ms))
    rng = random.Random(f"{players} {hasty}")
    wins = [race(table, rng, hasty) for _ in range(races)]
    return tuple(sum(column) / races for column in zip(*wins, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--races", type=int, default=10_000)
    races, met = parser.parse_args().races, True
    print("players  hasty flip  window     host  first to arrive")
    cases = [(2, False, 500), (6, False, 500), (2, True, 500), (2, False, 400), (2, False, 250)]
    for players, hasty, window in cases:
        fair, naive = shares(races, players, hasty, window)
        print(f"{players:7}  {hasty!s:>10}  {window:6}  {fair:7.2%}  {naive:15.2%}")
        met &= fair >= TARGET or window != host.Timing().window_ms
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
