import pytest
from more_games import ratscrew, scopa

from cardrules import add_game
from cardrules._core import registry as games


@pytest.fixture(autouse=True)
def more_games(monkeypatch):
    """The example games are known, installed or not. What a test hands in is then forgotten."""
    monkeypatch.setattr(games, "_loaded", dict(games._loaded))
    add_game(scopa.DEFINITION)
    add_game(ratscrew.DEFINITION)
