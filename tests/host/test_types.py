"""Given a game's module the host's types are exact, and with none they are Any."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.mark.slow
def test_a_typed_program_passes_mypy():
    paths = os.pathsep.join(["src", "docs/examples/more_games"])
    command = ["-m", "mypy", "--strict", "--follow-imports=silent", "tests/host/typed_program.py"]
    done = subprocess.run(
        [sys.executable, *command],
        cwd=ROOT,
        env=os.environ | {"MYPYPATH": paths},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
