"""The seeded shuffle against the Lean model's, and the size of all the vectors."""

import pytest

from cardrules import snap
from tests.spec import vectors
from tests.spec.wire import new_game


@pytest.mark.parametrize(("asked", "reply"), vectors.read("shuffle"))
def test_a_seed_gives_the_models_deck_and_dealer(asked, reply):
    # Snap deals every card, so equal games mean equal decks.
    assert new_game(snap, asked) == snap.new(players=asked["players"], **reply)


def test_the_vectors_stay_small():
    assert sum(vectors.path(name).stat().st_size for name in vectors.NAMES) < 500_000
