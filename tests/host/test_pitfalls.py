"""Other engines' faults, at hosted tables of every kind of game, in format 2.

Run as a module, it prints all that those tables write.
"""

import copy
import json
import os
import pickle
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from more_games import ratscrew, scopa

from cardrules import add_game, dumps, host
from tests.host.driving import SETUPS, replayed, traffic

THROUGH_JAVASCRIPT = """
for (const line of require("fs").readFileSync(0, "utf8").split("\\n"))
  console.log(JSON.stringify(JSON.parse(line)));
"""


def steps(game, players, variants):
    table = host.new(game, players=players, variants=variants, seed=2**53 + 1, secret=1)
    return traffic(table, 5, 15, extras=0.04)


@cache
def written():
    lines = []
    for setup in SETUPS:
        for *_, step in steps(*setup):
            lines += [host.dumps(mail.message) for mail in step.mail]
            lines += [host.save(step.table), host.save_parts(step.table)[0]]
        lines.append(dumps(step.table.state))
    return lines


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=True, **options)
    return done.stdout.splitlines()


def test_another_process_writes_the_same_bytes():
    root = Path(__file__).parents[2]
    examples = [str(root / "docs/examples" / name) for name in ("house_rules", "more_games")]
    path = os.pathsep.join(filter(None, [*examples, os.environ.get("PYTHONPATH")]))
    environment = os.environ | {"PYTHONHASHSEED": "1", "PYTHONPATH": path}
    lines = output_of(sys.executable, "-m", "tests.host.test_pitfalls", cwd=root, env=environment)
    assert lines == written()


@pytest.mark.slow
def test_it_all_means_the_same_after_javascript_has_written_it_again():
    again = output_of("node", "-e", THROUGH_JAVASCRIPT, input="\n".join(written()))
    assert list(map(json.loads, again)) == list(map(json.loads, written()))


@pytest.mark.parametrize(("game", "players", "variants"), SETUPS)
def test_a_copy_or_a_pickle_of_a_table_plays_on_alike(game, players, variants):
    for table, now, seat, message, step in steps(game, players, variants):
        for twin in (copy.deepcopy(table), pickle.loads(pickle.dumps(table))):
            other = replayed(twin, now, seat, message)
            assert other == step
            assert other.mail == pickle.loads(pickle.dumps(step.mail))


if __name__ == "__main__":
    add_game(scopa.DEFINITION)
    add_game(ratscrew.DEFINITION)
    print(*written(), sep="\n")
