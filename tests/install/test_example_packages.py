"""The example house rules and games, installed and tested as packages of their own."""

import re

import pytest

from tests.install.conftest import Environment

pytestmark = pytest.mark.slow
PACKAGES = ["house_rules", "more_games"]


@pytest.fixture(scope="module")
def environment(wheel, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("examples"))
    environment.install(wheel)
    (environment.folder / "source").mkdir()
    for name in PACKAGES:
        project = environment.copy(f"docs/examples/{name}")
        environment.install(f"{project}[test]")
        # Only the installed copy is left to be found.
        (project / name).rename(environment.folder / "source" / name)
        project.rename(environment.folder / f"{name}-project")
    return environment


@pytest.mark.parametrize("name", PACKAGES)
def test_its_own_tests_pass(environment, name):
    report = environment.run("pytest", "-q", cwd=environment.folder / f"{name}-project")
    assert re.search(r"^\d+ passed in ", report, re.MULTILINE), report


@pytest.mark.parametrize("name", PACKAGES)
def test_it_passes_mypy(environment, name):
    assert "Success" in environment.mypy(f"source/{name}")


@pytest.mark.parametrize("game", ["scopa", "ratscrew"])
def test_the_command_line_finds_the_games(environment, game):
    told = environment.run("cardrules", "demo", "--game", game, "--save", f"{game}.toml")
    assert environment.run("cardrules", "replay", f"{game}.toml") == told
    assert f'"{game}.view"' in environment.run("cardrules", "schema")


def test_the_command_line_finds_the_house_rules(environment):
    listed = environment.run("cardrules", "variants")
    assert all(f"  {name}  " in listed for name in ("match-by-suit", "sandwich", "sweep"))
    demo = ("demo", "--game", "snap", "--variants", "sandwich,match-by-suit", "--save", "game.toml")
    told = environment.run("cardrules", *demo)
    assert "sandwich" in told
    assert environment.run("cardrules", "replay", "game.toml") == told
