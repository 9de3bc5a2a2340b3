"""How much faster two workers are than one. It needs two idle cores.

Run ``python tests/benchmarks/simulate_scaling.py``. Each round times the whole command both ways,
start-up included. The CPU figure is the speed-up that two idle cores would allow, given all the
CPU time that the two runs used: it shows the cost of sharing out the work, even under load.
"""

import argparse
import os
import statistics
import subprocess
import sys
import time

TARGET = 1.7


def timed(games, workers):
    command = f"simulate snitchems --bots greedy,random --games {games} --workers {workers} --json"
    started, before = time.perf_counter(), os.times()
    done = subprocess.run(
        [sys.executable, "-m", "cardrules", *command.split()], capture_output=True, check=True
    )
    wall, after = time.perf_counter() - started, os.times()
    return wall, sum(after[2:4]) - sum(before[2:4]), done.stdout


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    ratios = []
    for _ in range(options.rounds):
        one, one_cpu, first = timed(options.games, 1)
        two, two_cpu, second = timed(options.games, 2)
        if first != second:
            return "one worker and two gave different results"
        ratios.append(one / two)
        print(
            f"one worker {one:.1f} s, two {two:.1f} s: {one / two:.2f} times as fast "
            f"(by CPU time, {2 * one_cpu / two_cpu:.2f})",
            flush=True,
        )
    ratio = statistics.median(ratios)
    print(f"median {ratio:.2f}; target {TARGET}")
    return 0 if ratio >= TARGET else 1


if __name__ == "__main__":
    raise SystemExit(main())
