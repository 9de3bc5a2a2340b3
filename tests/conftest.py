"""Settings for every test."""

import pytest
from hypothesis import HealthCheck, settings

from cardrules._core import registry as games

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def forget_added_games():
    """A game that one test hands in or installs is unknown to the next."""
    known = dict(games._loaded)
    yield
    for name in games._loaded.keys() - games.BUILT_IN.keys():
        del games._loaded[name]
    games._loaded.update(known)
    for cache in games.BY_CLASS:
        cache.clear()
