import pytest
from more_games import cheat, hearts, ratscrew, scopa

from cardrules._core import registry as games
from tests.cli.play.pseudo_terminal import Terminal


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True)
def _with_the_example_games(monkeypatch):
    for game in (scopa, ratscrew, hearts, cheat):
        monkeypatch.setitem(games._loaded, game.DEFINITION.name, game.DEFINITION)


@pytest.fixture
def start():
    """Start `cardrules play` on a pseudo-terminal."""
    pytest.importorskip("termios")
    started = []

    def start(*arguments, **options):
        started.append(Terminal(["play", *map(str, arguments)], **options))
        return started[-1]

    yield start
    for terminal in started:
        terminal.close()
