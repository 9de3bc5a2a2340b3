"""The example house rules, installed and tested as a package of their own."""

import re

import pytest

from tests.install.conftest import Environment

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("house-rules"))
    environment.install(wheel)
    environment.install(f"{environment.copy('docs/examples/house_rules')}[test]")
    # Only the installed copy of the rules is left to be found.
    (environment.folder / "house_rules").rename(environment.folder / "project")
    (environment.folder / "project/house_rules").rename(environment.folder / "source")
    return environment


def test_its_own_tests_pass(environment):
    report = environment.run("pytest", "-q", cwd=environment.folder / "project")
    assert re.search(r"^\d+ passed in ", report, re.MULTILINE), report


def test_it_passes_mypy(environment):
    environment.mypy("source")


def test_the_command_line_finds_it(environment):
    listed = environment.run("cardrules", "variants")
    assert all(f"  {name}  " in listed for name in ("match-by-suit", "sandwich", "sweep"))
    demo = ("demo", "--game", "snap", "--variants", "sandwich,match-by-suit", "--save", "game.toml")
    told = environment.run("cardrules", *demo)
    assert "sandwich" in told
    assert environment.run("cardrules", "replay", "game.toml") == told
