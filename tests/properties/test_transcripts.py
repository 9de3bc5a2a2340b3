"""The same seed gives the same game in another process, and under another Python."""

import os
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import attr
import attrs
import pytest

import cardrules
from tests.properties import transcripts

here = cache(transcripts.lines)


def elsewhere(python, **environment):
    command = [python, "-B", transcripts.__file__]
    done = subprocess.run(command, env=os.environ | environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.splitlines()


def test_the_games_are_those_on_record():
    recorded = Path(__file__).with_name("transcripts.txt").read_text("utf-8").splitlines()
    assert len(recorded) == 8 + 24
    assert [line.partition(" |")[0] for line in here()] == recorded


@pytest.mark.parametrize("hash_seed", ["0", "1", "4294967295"])
def test_another_hash_seed(hash_seed):
    assert elsewhere(sys.executable, PYTHONHASHSEED=hash_seed) == here()


def find_python(version):
    """On the path, or installed by pyenv, whose shims refuse a version that is not selected."""
    pyenv = Path(os.environ.get("PYENV_ROOT", Path.home() / ".pyenv"))
    for python in [
        shutil.which(f"python{version}"),
        *pyenv.glob(f"versions/{version}.*/bin/python"),
    ]:
        if python:
            said = subprocess.run([python, "--version"], capture_output=True, text=True).stdout
            if said.startswith(f"Python {version}."):
                return python
    return None


@pytest.mark.slow
def test_the_other_pythons(tmp_path):
    for package in (attr, attrs, cardrules):  # all are pure Python
        shutil.copytree(Path(package.__file__).parent, tmp_path / package.__name__)
    versions = [f"3.{minor}" for minor in (11, 12, 13, 14) if minor != sys.version_info.minor]
    pythons = list(filter(None, map(find_python, versions)))
    assert pythons, f"install Python {' or '.join(versions)}"
    for python in pythons:
        assert elsewhere(python, PYTHONPATH=str(tmp_path), PYTHONHASHSEED="7") == here(), python
