"""The tutorial's frontend plays both games."""

import subprocess
import sys
from pathlib import Path

import pytest

FRONTEND = Path(__file__).parents[2] / "docs/examples/frontend.py"


@pytest.mark.parametrize("arguments", [["snitchems"], ["snap", "one-pile"]])
def test_a_whole_game_after_two_mistakes(arguments):
    typed = "junk\n" + ("5: flip\n" if "snap" in arguments else "5: AS trails\n") + "\n" * 60
    command = [sys.executable, FRONTEND, *arguments]
    output = subprocess.run(command, input=typed, capture_output=True, text=True, check=True).stdout
    assert "must start with a seat" in output
    assert "[game.seat]" in output
    assert "Cards: seat 0 has" in output
