"""Peak memory of a simulation as its games grow tenfold. Linux or macOS.

Run ``python tests/benchmarks/simulate_memory.py``. A million whole games take about 20 CPU
minutes; ``--max-steps 2`` cuts them short, and still counts and hands out a million.
"""

import argparse
import json
import subprocess
import sys

SIMULATE = """
import json, resource, sys
from cardrules import simulate
games, max_steps = map(int, sys.argv[1:])
summary = simulate.run("snitchems", ["random"] * 2, games=games, max_steps=max_steps, workers=2)
assert summary.games == games
unit = 2**20 if sys.platform == "darwin" else 2**10
whose = resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN
print(json.dumps([resource.getrusage(who).ru_maxrss / unit for who in whose]))
"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--max-steps", type=int, default=48)
    options = parser.parse_args()

    peaks = []
    for games in (options.games // 100, options.games // 10, options.games):
        command = [sys.executable, "-c", SIMULATE, str(games), str(options.max_steps)]
        parent, worker = json.loads(subprocess.check_output(command))
        print(f"{games:>9,} games: parent {parent:.0f} MiB, a worker {worker:.0f} MiB", flush=True)
        peaks.append(parent + worker)
    return 0 if peaks[-1] < 1.2 * peaks[-2] else "memory grew with the games"


if __name__ == "__main__":
    raise SystemExit(main())
