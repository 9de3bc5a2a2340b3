"""What `cardrules play` pays to save a move late in a long game, beside an early one.

Run it with ``python tests/benchmarks/play_saving.py``.
"""

import statistics
import sys
import tempfile
import time
from pathlib import Path

from cardrules import bots, host
from cardrules._cli.commands.play.saving import Saver
from cardrules._cli.commands.play.session import Session

LENGTHS, MOVES, MOST_RATIO = (100, 10_000), 100, 2


def sitting(length, folder):
    """Two players who never call, and so never finish."""
    silent = [lambda view, seed: None] * 2
    record = bots.play_game("snap", silent, seed=1, names=["A", "B"], max_steps=length)
    session = Session(record, {}, seed="1", pace_ms=0)
    return session, Saver(session, Path(folder, f"{length}.toml"), None)


def seconds_to_save_a_flip(session, saver):
    update = session.updates[session.updates[None].view.turn]
    session.send(update.view.seat, host.Act(update.position, update.legal[0]))
    session.now = session.due or session.now
    session.advance()
    start = time.process_time()
    saver.keep_up()
    return time.process_time() - start


def main():
    with tempfile.TemporaryDirectory() as folder:
        sittings = [sitting(length, folder) for length in LENGTHS]
        rounds = [[seconds_to_save_a_flip(*one) for one in sittings] for _ in range(MOVES)]
    early, late = map(statistics.median, zip(*rounds, strict=True))
    for length, seconds in zip(LENGTHS, (early, late), strict=True):
        print(f"saving a move after {length:,} actions: {seconds * 1000:.2f} ms of CPU")
    print(f"ratio: {late / early:.2f}, which must be under {MOST_RATIO}")
    return late / early >= MOST_RATIO


if __name__ == "__main__":
    sys.exit(main())
