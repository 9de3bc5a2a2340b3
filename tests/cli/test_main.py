"""What all commands share: help, the version, and how they fail."""

import errno
import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import attr
import attrs
import pytest

import cardrules
from cardrules._cli import console
from cardrules._cli.main import main

MORE_GAMES = Path(__file__).parents[2] / "docs/examples/more_games"
ENTRY_POINTS = """
[cardrules.games]
scopa = more_games.scopa:DEFINITION
ratscrew = more_games.ratscrew:DEFINITION
faulty = faulty:DEFINITION
[cardrules.snitchems]
moody = moody:Moody
"""
MOODY = """
import attrs
from cardrules import snitchems

@attrs.frozen
class Moody(snitchems.Variant):
    name = "moody"

    def replace(self, hooks):
        def scores(board):
            raise ValueError("not\\ntoday")

        return attrs.evolve(hooks, scores=scores)
"""


@pytest.fixture(scope="module")
def command(tmp_path_factory):
    """Run the command from a source tree that is not installed, beside some plug-ins."""
    site = tmp_path_factory.mktemp("site")
    for package in (cardrules, attr, attrs):
        shutil.copytree(Path(package.__file__).parent, site / package.__name__)
    (info := site / "plugins-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: plugins\nVersion: 1\n")
    (info / "entry_points.txt").write_text(ENTRY_POINTS)
    (site / "faulty.py").write_text("open('imported', 'w').close()\n1 / 0")
    (site / "moody.py").write_text(MOODY)

    def run(line, status=0):
        (site / "imported").unlink(missing_ok=True)
        done = subprocess.run(
            [sys.executable, "-S", "-m", "cardrules", *line.split()],
            cwd=site,
            env=os.environ | {"PYTHONPATH": str(MORE_GAMES), "PYTHONDONTWRITEBYTECODE": ""},
            capture_output=True,
            text=True,
        )
        assert done.returncode == status, done.stderr
        done.imported = (site / "imported").exists()
        return done

    return run


def test_the_version_needs_no_installation(command):
    assert command("--version").stdout == f"cardrules {cardrules.__version__}\n"


def test_games_are_listed_without_being_imported(command):
    done = command("demo --help")
    assert done.stdout.endswith("games:\n  snap, snitchems, faulty, ratscrew, scopa\n")
    assert not done.imported and not command("--help").imported


def test_bots_are_listed_and_a_broken_game_spoils_only_its_own_line(command):
    *_, snap, snitchems, faulty, ratscrew, scopa = command("simulate --help").stdout.splitlines()
    assert snap.split()[1:] == ratscrew.split()[1:] == ["easy,", "medium", "(default),", "hard"]
    assert snitchems == "  snitchems  random, greedy (default), search"
    assert scopa == "  scopa      random (default), search"
    assert "Cannot be used" in faulty and "ZeroDivisionError" in faulty
    assert "\n  snap       easy, medium, hard\n" in command("play --help").stdout  # it seats easy


def test_every_games_variants_are_listed(command):
    listed = command("variants").stdout
    assert "\nfaulty\n  Cannot be used: the installed game 'faulty'" in listed
    assert "\nratscrew\n  beggar  Nobody slaps" in listed
    assert listed.endswith("\nscopa\n  No variants.\n")
    assert "is broken" in command("variants faulty", status=2).stderr


def test_an_installed_game_is_played_and_no_other_is_imported(command):
    done = command("demo --game ratscrew --variants beggar --players 3")
    assert done.stdout.startswith("Ratscrew for 3 (beggar)") and " wins. " in done.stdout
    assert not done.imported
    data = json.loads(command("simulate scopa --bots random,random --games 4 --json").stdout)
    assert data["game"] == "scopa" and data["by_bot"][0]["score"]["value"] > 0


@pytest.mark.parametrize("line", ["demo", "simulate snitchems --workers 2"])
def test_a_broken_hook_is_one_line(command, line):
    done = command(f"{line} --variants moody", status=2)
    [said] = done.stderr.splitlines()
    assert said.startswith("cardrules: variant 'moody' is broken: its scores") and "today" in said


class ClosedPipe(io.StringIO):
    def write(self, text):
        if text:
            raise OSError(errno.EINVAL, "Invalid argument")


@pytest.mark.parametrize("line", ["variants snap", "simulate snitchems --games 1 --json"])
@pytest.mark.parametrize(("windows", "status"), [(True, 0), (False, 2)])
def test_on_windows_an_invalid_argument_is_a_closed_pipe(monkeypatch, line, windows, status):
    monkeypatch.setattr(console, "_WINDOWS", windows)
    monkeypatch.setattr(sys, "stdout", ClosedPipe())
    assert main(line.split()) == status


def test_but_a_bad_file_name_is_not(monkeypatch):
    monkeypatch.setattr(console, "_WINDOWS", True)
    assert not console.is_closed_pipe(OSError(errno.EINVAL, "Invalid argument", "a?b.toml"))


@pytest.mark.parametrize(
    "entries",
    [b"[cardrules.snap]\nno equals sign\n", b"[other]\n\xff\n", b"[cardrules.games]\nx = :\n"],
)
def test_another_packages_broken_entry_points_spoil_nothing(entries, tmp_path, monkeypatch, capsys):
    (info := tmp_path / "other-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: other\nVersion: 1\n")
    (info / "entry_points.txt").write_bytes(entries)
    monkeypatch.syspath_prepend(tmp_path)
    assert main(["variants"]) == 0
    listed = capsys.readouterr().out
    assert "one-pile" in listed and "free-trail" in listed
