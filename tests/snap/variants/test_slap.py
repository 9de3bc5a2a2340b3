import pytest

from cardrules import snap
from tests.snap.shorthand import judged, shout


@pytest.mark.rule("snap.slap")
def test_the_first_hand_on_the_pile_wins_whoever_shouted_first():
    state = snap.position(shared="7H 7C", variants=["slap"])
    shouts = shout(0, "snap", 100, touch_ms=400), shout(1, "snap", 200, touch_ms=300)
    assert judged(state, *shouts) == (["1: snap"], ["late", "won"])


@pytest.mark.rule("snap.slap")
def test_a_winning_shout_with_no_hand_on_the_pile_is_void():
    state = snap.position(shared="7H 7C", variants=["slap"])
    assert judged(state, shout(0, "snap", 100)) == ([], ["void"])


@pytest.mark.rule("snap.slap")
def test_slap_is_played_on_one_pile():
    assert snap.new(seed=7, variants=["slap"]) == snap.new(seed=7, variants=["slap", "one-pile"])
