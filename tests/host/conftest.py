import pytest
from more_games import cheat, hearts, ratscrew, scopa

from cardrules import add_game


@pytest.fixture(autouse=True)
def outside_games():
    for game in (cheat, hearts, ratscrew, scopa):
        add_game(game.DEFINITION)
