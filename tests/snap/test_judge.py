"""Who was first. The variants that change the timing have their examples beside them."""

from itertools import permutations

import pytest

from cardrules import SetupError, snap
from tests.core.shorthand import Integer, play
from tests.snap.shorthand import judged, shout


@pytest.mark.rule("snap.judge")
def test_the_first_shout_wins_and_coming_second_costs_nothing():
    state = snap.position(piles=["7H", "7C"])
    actions, results = judged(state, shout(0, "snap", 310), shout(1, "snap", 290))
    assert (actions, results) == (["1: snap"], ["late", "won"])


@pytest.mark.rule("snap.judge")
def test_a_shout_is_refused_if_its_call_would_be():
    state = snap.position(stocks=[None, None, ""], piles=["7H", "7C", ""])
    out, no_seat, no_word = shout(2, "snap", 1), shout(3, "snap", 2), shout(0, "cat", 3)
    actions, results = judged(state, out, no_seat, no_word, shout(0, "snap", 4))
    assert (actions, results) == (["0: snap"], ["refused", "refused", "refused", "won"])


@pytest.mark.rule("snap.judge")
def test_a_void_shout_is_no_action_and_does_not_use_up_the_seats_shout():
    state = snap.position(piles=["7H", "7C"])
    actions, results = judged(state, shout(0, "snap pool", 100), shout(0, "snap", 200))
    assert (actions, results) == (["0: snap"], ["void", "won"])


@pytest.mark.rule("snap.judge")
def test_only_a_seats_earliest_shout_counts_and_of_equals_the_first_given():
    state = snap.position(piles=["7H", "KD"])
    shouts = shout(0, "snap", 200), shout(0, "snap pool", 100), shout(0, "snap", 100)
    assert judged(state, *shouts) == (["0: snap pool"], ["repeated", "wrong", "repeated"])


@pytest.mark.rule("snap.judge")
def test_equal_times_go_clockwise_so_that_the_flipper_comes_last():
    state = snap.position(piles=["2C", "3C", "4C"], last_flipper=1)
    actions, results = judged(state, *[shout(seat, "snap", 100) for seat in (0, 1, 2)])
    assert (actions, results) == (["2: snap", "0: snap", "1: snap"], ["wrong"] * 3)


@pytest.mark.rule("snap.judge")
def test_before_the_first_flip_equal_times_go_from_the_dealers_left():
    state = snap.new(players=3, dealer=0, seed=7)
    actions, _ = judged(state, *[shout(seat, "snap", 100) for seat in (0, 1, 2)])
    assert actions == ["1: snap", "2: snap", "0: snap"]


@pytest.mark.rule("snap.judge")
def test_a_shout_for_one_rank_is_late_rather_than_win_another():
    state = snap.position(piles=["7H", "7C", "KD", "KS"], last_flipper=3)
    actions, results = judged(state, shout(0, "snap", 100), shout(1, "snap", 200))
    assert (actions, results) == (["0: snap"], ["won", "late"])


@pytest.mark.rule("snap.judge")
def test_shouts_for_different_matches_each_win_even_after_a_late_one():
    state = snap.position(piles=["7H", "7C", "KD"], pools=["KS"])
    shouts = shout(0, "snap", 100), shout(1, "snap", 200), shout(2, "snap pool", 300)
    assert judged(state, *shouts) == (["0: snap", "2: snap pool"], ["won", "late", "won"])


@pytest.mark.rule("snap.judge")
def test_a_shout_is_late_if_its_seat_is_out_by_then():
    state = snap.position(stocks=[None, "", None], piles=["7H", "7C", "KD"], pools=["KS"])
    actions, results = judged(state, shout(0, "snap", 100), shout(1, "snap pool", 200))
    assert (actions, results) == (["0: snap"], ["won", "late"])


@pytest.mark.rule("snap.judge")
def test_a_shout_is_late_if_the_game_has_ended_by_then():
    state = snap.position(stocks=["", None], piles=["7H", "KD"])
    actions, results = judged(state, shout(0, "snap", 100), shout(1, "snap", 200))
    assert (actions, results) == (["0: snap"], ["wrong", "late"])


@pytest.mark.rule("snap.judge")
def test_each_shout_meets_the_position_that_all_earlier_ones_have_left():
    state = snap.position(stocks=["", "", None], piles=["7H", "KD", "2C"])
    shouts = [shout(seat, "snap", 100 + seat) for seat in range(3)]
    assert judged(state, *shouts) == (["0: snap", "1: snap"], ["wrong", "wrong", "late"])


def test_every_shout_is_refused_once_the_game_is_over():
    state = play(snap.position(stocks=["", None], piles=["7H", "7C"]), "1: snap")
    assert judged(state, shout(1, "snap", 0)) == ([], ["refused"])


def test_no_shouts_are_no_actions():
    assert snap.judge(snap.new(seed=7), iter([])) == snap.Judgement((), ())


def test_a_touch_counts_for_nothing_in_the_plain_game():
    state = snap.position(piles=["7H", "7C"])
    assert judged(state, shout(0, "snap", 1, 900), shout(1, "snap", 2, 3))[0] == ["0: snap"]


def test_the_clock_may_have_any_zero():
    state = snap.position(piles=["7H", "7C"])
    assert judged(state, shout(0, "snap", 0), shout(1, "snap", 5))[0] == ["0: snap"]
    assert judged(state, shout(0, "snap", 0), shout(1, "snap", -5))[0] == ["1: snap"]


def test_the_order_in_which_shouts_are_given_does_not_matter():
    state = snap.position(piles=["7H", "7C", "KD", "2C"], pools=["KS"], last_flipper=0)
    results = {
        shout(0, "snap", 100): "late",
        shout(1, "snap", 100): "won",
        shout(2, "snap pool", 150): "won",
        shout(2, "snap", 160): "repeated",
    }
    for shouts in permutations(results):
        assert judged(state, *shouts) == (["1: snap", "2: snap pool"], [*map(results.get, shouts)])


def test_a_flood_of_shouts_is_judged_as_a_few_are():
    state = snap.position(piles=["7H", "7C"], variants=["tie"])
    shouts = [shout(0, "snap", 900)] * 300 + [shout(0, "snap", 5), shout(1, "snap", 5)]
    assert judged(state, *shouts) == (["tie 0: snap, 1: snap"], ["repeated"] * 300 + ["tied"] * 2)


def test_a_shout_takes_any_integers_and_forgives_spelling():
    given = snap.Shout(Integer(1), " Snap! ", at_ms=Integer(5), touch_ms=Integer(6))
    assert repr(given) == "Shout(seat=1, word='snap', at_ms=5, touch_ms=6)"


@pytest.mark.parametrize("time", ["1", True, float("nan")])
def test_times_are_finite_numbers(time):
    with pytest.raises(SetupError, match="finite number of milliseconds"):
        snap.Shout(0, "snap", at_ms=time)
    with pytest.raises(SetupError, match="finite number of milliseconds"):
        snap.Shout(0, "snap", at_ms=0, touch_ms=time)


def test_a_shout_that_is_no_call_at_all_is_refused():
    state = snap.position(piles=["7H", "7C"])
    shouts = shout(None, "snap", 1), shout(True, "snap", 1), shout(0, ["snap"], 1)
    assert judged(state, *shouts) == ([], ["refused"] * 3)
