import pytest
from more_games import ratscrew, scopa

from cardrules import add_game


@pytest.fixture(autouse=True)
def more_games():
    """The example games are known, whether or not their package is installed."""
    add_game(scopa.DEFINITION)
    add_game(ratscrew.DEFINITION)
