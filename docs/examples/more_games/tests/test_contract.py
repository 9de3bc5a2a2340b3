import pytest
from more_games import cheat, hearts, ratscrew, scopa

from cardrules import testing


@pytest.mark.parametrize("game", [cheat, hearts, ratscrew, scopa], ids=lambda game: game.GAME.NAME)
def test_it_keeps_the_contract(game):
    testing.check_game(game.DEFINITION)
