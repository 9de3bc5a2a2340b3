"""Plays steered games in the Python and in the Lean model, and compares every step.

Each game has a module ``<game>_play`` here, and so has the host's window, with:

- ``steer(number, rng)``: the request for one whole game;
- ``answer(request)``: the Python's reply, which must equal the model's;
- ``fired(request, reply)``: the names of the rules, rulings and corners met in it;
- ``MUST_FIRE``: the names that a run must meet.
"""

import argparse
import importlib
import itertools
import math
import random
from collections import Counter

from cardrules import find_game
from tests.spec.disagreement import report
from tests.spec.model import Model, in_parallel
from tests.spec.wire import new_game, record_text

# Rule sets times table sizes.
SETUPS = {"snitchems": 8 * 3, "snap": 24 * 5, "snap_packs": 24 * (5 + 7), "host": 24 * 5}
# What a run without --game compares, and the part of --steps that each takes. A step of the host
# is a position with a whole schedule of messages, and those come on top, as Snap's other packs do.
SHARES = {"snitchems": 1 / 2, "snap": 1 / 2, "snap_packs": 1 / 2, "host": 1 / 20}


def play_module(game):
    return importlib.import_module(f"tests.spec.{game}_play")


def compare(play, model, request):
    """The reply on which both agree. Exits with a record if they do not."""
    model.send(request)
    try:
        python = play.answer(request)
    except Exception as error:
        error.add_note(record_text(request, len(request["steps"])))
        raise
    theirs = model.receive()
    if python != theirs:
        raise SystemExit(report(request, python, theirs))
    return python


def run(game, model, steps, seed):
    """Compares at least ``steps`` actions of one game, and gives a report of what fired."""
    play = play_module(game)
    counts = Counter(dict.fromkeys(play.MUST_FIRE, 0))
    setups = Counter()
    for number in itertools.count():
        if setups.total() >= steps:
            break
        request = play.steer(number, random.Random(f"{game}/{seed}/{number}"))
        counts.update(play.fired(request, compare(play, model, request)))
        variants = new_game(find_game(request["game"]), request).variants
        setups[request["players"], tuple(map(type, variants))] += len(request["steps"]) - 1
    lines = [
        f"{game}: {setups.total():,} steps of {number:,} games agree (seed {seed})",
        f"{len(setups):>12,}  rule sets times table sizes, of {SETUPS[game]}",
        *(f"{count:>12,}  {name}" for name, count in sorted(counts.items())),
    ]
    missed = sorted(name for name, count in counts.items() if not count)
    if len(setups) < SETUPS[game]:
        missed.append("some rule sets or table sizes")
    if missed:
        raise SystemExit("\n".join([*lines, f"{game}: the run never met: {'; '.join(missed)}"]))
    return "\n".join(lines)


def _job(job):
    game, steps, seed = job
    with Model() as model:
        return run(game, model, steps, seed)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--game", choices=SETUPS, help="one comparison only")
    parser.add_argument("--steps", type=int, default=200_000, help="shared among the games")
    parser.add_argument("--seed", default="0")
    options = parser.parse_args()
    shares = {options.game: 1} if options.game else SHARES
    jobs = [(game, math.ceil(options.steps * part), options.seed) for game, part in shares.items()]
    for lines in in_parallel(_job, jobs):
        print(lines, flush=True)


if __name__ == "__main__":
    main()
