import pytest
from more_games import ratscrew, scopa

from cardrules import testing


@pytest.mark.parametrize("game", [scopa, ratscrew], ids=lambda game: game.NAME)
def test_it_keeps_the_contract(game):
    testing.check_game(game.DEFINITION, games=6)
