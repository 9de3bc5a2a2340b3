"""A hosted move of Snitch'ems, as a ratio to boardgame.io's ``Master`` in Node, by CPU time.

Run ``npm install --prefix build/peer boardgame.io``, then ``python tests/benchmarks/host_move.py``.
JSON text goes in, and the mail for two seats and the spectators comes out as text. The two take
turns, after a round each to warm up, and no game is played twice.
"""

import argparse
import os
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

from cardrules import host, snitchems

TARGET = 0.45


def random_game(rng, scenes):
    """A new table, and the seat and text of each message of a whole game at it."""
    table = host.new(snitchems, names=["Anna", "Ben"], scenes=scenes, secret=rng.getrandbits(48))
    state, messages = table.state, []
    while state.turn is not None:
        play = rng.choice(snitchems.legal_actions(state))
        messages.append((play.seat, host.dumps(host.Act(len(messages), play))))
        state = snitchems.apply(state, play)
    return table, messages


def ours(rng, count, scenes=False):
    games, moves, sent = [random_game(rng, scenes) for _ in range(count)], 0, 0
    start = time.process_time()
    for table, messages in games:
        for seat, text in messages:
            step = host.receive(table, seat, text, now_ms=moves)
            table, moves = step.table, moves + 1
            for mail in step.mail:
                sent += len(host.dumps(mail.message))
        assert table.status == "over"
    return moves, time.process_time() - start, sent


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--games", type=int, default=60)
    parser.add_argument("--modules", default="build/peer/node_modules")
    options, rng = parser.parse_args(), random.Random(1)
    env = os.environ | {"NODE_ENV": "production", "NODE_PATH": os.path.abspath(options.modules)}
    command = ["node", Path(__file__).with_name("host_peer.cjs")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=env, **pipes) as node:

        def peer(count):
            print(count, file=node.stdin, flush=True)
            return tuple(map(float, node.stdout.readline().split()))

        peer(5 * options.games), ours(rng, options.games)
        rounds = [
            (ours(rng, options.games), peer(options.games), ours(rng, options.games // 4, True))
            for _ in range(options.rounds)
        ]
    costs = [[seconds / moves for moves, seconds, _ in one] for one in rounds]
    for side, name in enumerate(["cardrules", "boardgame.io", "cardrules with scenes"]):
        moves, _, sent = rounds[-1][side]
        cost = statistics.median(one[side] for one in costs)
        print(f"{name}: {cost * 1e6:.0f} us and {sent / moves:,.0f} bytes a move")
    ratios = sorted(theirs / mine for mine, theirs, _ in costs)
    ratio = statistics.median(ratios)
    print(f"{ratio:.2f}x boardgame.io ({ratios[0]:.2f} to {ratios[-1]:.2f}); target {TARGET}x")
    print(f"scenes: {statistics.median(one[2] / one[0] for one in costs):.1f} times the cost")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    sys.exit(main())
