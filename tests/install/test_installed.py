"""What a user gets from a wheel, and from a git URL."""

import re

import pytest

pytestmark = pytest.mark.slow


def test_it_brings_only_attrs(installed):
    program = (
        "import cardrules, importlib.metadata as m; print(cardrules.__file__); "
        "print(*sorted(d.name for d in m.distributions()))"
    )
    location, packages = installed.run("python", "-c", program).splitlines()
    assert location.startswith(str(installed.folder))
    assert packages == "attrs cardrules"
    refusal = installed.run("python", "-c", "import cardrules.testing", status=1)
    assert "cardrules.testing needs Hypothesis" in refusal


def test_the_demo_plays_both_games(installed):
    output = installed.run("cardrules", "demo")
    assert "Snitch'ems" in output
    assert "Snap" in output
    assert len(output.splitlines()) > 100
    assert output == installed.run("python", "-m", "cardrules", "demo")


def test_a_program_for_both_games_passes_mypy_and_runs(installed):
    program = installed.copy("tests/install/generic_program.py")
    assert not re.search(r"\b(cast|Any|ignore)\b", program.read_text())
    installed.mypy(program.name)
    assert installed.run("python", program).split() == ["snap.win", "snitchems.win", "0"]


def test_a_program_with_bots_passes_mypy_and_runs(installed):
    program = installed.copy("tests/install/bots_program.py")
    installed.mypy(program.name)
    assert installed.run("python", program).split() == ["0", "1"]


def test_mypy_catches_each_mistake(installed):
    program = installed.copy("tests/install/mistaken_program.py")
    wanted = [
        (str(number), line.rpartition("# wrong: ")[2])
        for number, line in enumerate(program.read_text().splitlines(), 1)
        if "# wrong: " in line
    ]
    report = installed.mypy(program.name, status=1)
    assert re.findall(r":(\d+): error: .*\[([a-z-]+)\]$", report, re.MULTILINE) == wanted
