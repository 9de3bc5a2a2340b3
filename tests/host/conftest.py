import pytest
from more_games import ratscrew, scopa

from cardrules import add_game


@pytest.fixture(autouse=True)
def outside_games():
    add_game(scopa.DEFINITION)
    add_game(ratscrew.DEFINITION)
