"""Users' scripts, where workers start afresh: on Windows and macOS, and from Python 3.14."""

import multiprocessing
import os
import subprocess
import sys
from pathlib import Path

import pytest

MORE_GAMES = Path(__file__).parents[2] / "docs/examples/more_games"
METHODS = [method for method in multiprocessing.get_all_start_methods() if method != "fork"]
pytestmark = [pytest.mark.slow, pytest.mark.parametrize("method", METHODS)]

START = """
import multiprocessing, attrs, cardrules
from cardrules import bots, simulate
from more_games import scopa
multiprocessing.set_start_method({method!r}, force=True)

def same(game, lineup):
    one, two = (simulate.run(game, lineup, games=8, workers=n) for n in (1, 2))
    print(one == two)
"""
GUARD = "if __name__ == '__main__':\n    "
OWN_BOTS = "attrs.evolve(scopa.DEFINITION, bots={'first': lambda view, seed: first(view)})"
FIRST = "def first(view): return scopa.GAME.legal_actions(view)[0]\n"


def last_line(folder, method, text):
    (script := folder / "script.py").write_text(START.format(method=method) + text)
    path = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), str(MORE_GAMES)]))
    env = os.environ | {"PYTHONPATH": path}
    done = subprocess.run(
        [sys.executable, script], env=env, capture_output=True, text=True, timeout=120
    )
    return (done.stderr if done.returncode else done.stdout).splitlines()[-1]


def test_a_script_without_a_guard_is_told_the_cause_and_the_cure(tmp_path, method):
    said = last_line(tmp_path, method, "simulate.run('snap', ['easy'] * 2, games=4, workers=2)")
    assert "SetupError: a worker process could not start" in said and repr(method) in said
    assert 'if __name__ == "__main__":' in said and "workers=1" in said


def test_a_bot_that_a_worker_cannot_import_is_named(tmp_path, method):
    text = GUARD + "def mine(view, *, seed): pass\n    same('snap', [mine, 'easy'])"
    said = last_line(tmp_path, method, text)
    assert "cannot be sent to other processes" in said and "'mine'" in said


def test_a_game_that_is_handed_in_reaches_the_workers(tmp_path, method):
    text = GUARD + "cardrules.add_game(scopa.DEFINITION); same(scopa.GAME, ['random'] * 2)"
    assert last_line(tmp_path, method, text) == "True"


def test_so_does_one_that_the_script_defines(tmp_path, method):
    text = f"{FIRST}MINE = {OWN_BOTS}\n{GUARD}"
    text += "cardrules.add_game(MINE); same(scopa.GAME, ['first'] * 2)"
    assert last_line(tmp_path, method, text) == "True"


def test_one_that_cannot_be_imported_says_why(tmp_path, method):
    text = f"{FIRST}{GUARD}cardrules.add_game({OWN_BOTS}); same(scopa.GAME, ['first'] * 2)"
    said = last_line(tmp_path, method, text)
    assert "a worker cannot import the game 'scopa'" in said and "workers=1" in said
