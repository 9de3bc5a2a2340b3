import pytest
from more_games import cheat, hearts, scopa

from cardrules import add_game


@pytest.fixture(autouse=True)
def more_games():
    for module in (cheat, hearts, scopa):
        add_game(module.DEFINITION)
