import pytest

from cardrules import snap
from tests.snap.shorthand import judged, shout


@pytest.mark.rule("snap.grab")
def test_the_first_to_grab_the_object_wins_whoever_shouted_first():
    state = snap.position(piles=["7H", "7C"], variants=["grab"])
    shouts = shout(0, "snap", 100, touch_ms=400), shout(1, "snap", 200, touch_ms=300)
    assert judged(state, *shouts) == (["1: snap"], ["late", "won"])


@pytest.mark.rule("snap.grab", "snap.judge")
def test_a_winning_shout_without_the_object_is_void():
    state = snap.position(piles=["7H", "7C"], variants=["grab"])
    shouts = shout(0, "snap", 100), shout(0, "snap", 200, touch_ms=300)
    assert judged(state, *shouts) == (["0: snap"], ["void", "won"])


@pytest.mark.rule("snap.grab", "snap.judge")
def test_a_wrong_shout_is_wrong_at_the_time_of_the_shout_grab_or_no_grab():
    state = snap.position(piles=["7H", "KD", "2C"], variants=["grab"])
    shouts = shout(0, "snap", 100, touch_ms=900), shout(1, "snap", 200), shout(2, "snap", 300, 1)
    assert judged(state, *shouts) == (["0: snap", "1: snap", "2: snap"], ["wrong"] * 3)


def test_a_seats_earliest_shout_is_found_by_the_shout_not_the_grab():
    state = snap.position(piles=["7H", "7C"], variants=["grab"])
    shouts = shout(0, "snap", 1, 500), shout(0, "snap", 2, 100), shout(1, "snap", 3, 300)
    assert judged(state, *shouts) == (["1: snap"], ["late", "repeated", "won"])


def test_a_grab_at_time_zero_is_a_grab():
    state = snap.position(piles=["7H", "7C"], variants=["grab"])
    assert judged(state, shout(0, "snap", 50, touch_ms=0)) == (["0: snap"], ["won"])
