import pytest
from more_games import ratscrew, scopa

from cardrules._core import games


@pytest.fixture(autouse=True)
def more_games(monkeypatch):
    """The example games are known, whether or not their package is installed."""
    for game in (scopa, ratscrew):
        monkeypatch.setitem(games._loaded, game.NAME, game.DEFINITION)
