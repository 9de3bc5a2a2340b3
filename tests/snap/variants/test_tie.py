from functools import partial

import pytest

from cardrules import Outcome, SetupError, snap
from cardrules.snap.variants import Tie
from tests.core.shorthand import Integer, play, refusal, spell_each
from tests.snap.shorthand import judged, shout

with_ties = partial(snap.position, variants=["tie"])


@pytest.mark.rule("snap.tie")
def test_a_tie_turns_the_matching_piles_into_one_new_pool():
    state = with_ties(piles=["7H 2H", "KD", "7C 2C"], pools=["9S"])
    after = play(state, "tie 0: snap, 1: snap")
    assert spell_each(after.piles) == ["", "KD", ""]
    assert spell_each(after.pools) == ["9S", "7C 2C 7H 2H"]  # a winner would turn up 2H first


@pytest.mark.rule("snap.tie")
def test_calls_for_one_rank_tie_whatever_their_words_and_the_pool_takes_all():
    state = with_ties(piles=["7H", "7C"], pools=["7D 2D", "9S"])
    assert spell_each(play(state, "tie 0: snap, 1: snap pool").pools) == ["9S", "7C 7H 7D 2D"]
    assert spell_each(play(state, "tie 0: snap, 1: snap").pools) == ["7D 2D", "9S", "7C 7H"]


@pytest.mark.rule("snap.tie", "snap.animals")
def test_with_animals_the_pool_takes_just_the_piles_that_were_named():
    state = snap.position(piles=["7H", "7C", "7D"], variants=["animals", "tie"])
    assert spell_each(play(state, "tie 0: calls dog, 1: calls cat").pools) == ["7C 7H"]
    assert spell_each(play(state, "tie 0: calls dog, 2: calls dog").pools) == ["7C"]


@pytest.mark.rule("snap.tie")
def test_if_a_tie_leaves_nobody_in_the_seats_that_were_in_draw():
    state = with_ties(stocks=["", "", ""], piles=["7H", "", "7C"], pools=["KS"])
    outcome = snap.outcome(play(state, "tie 0: snap, 2: snap"))
    assert outcome == Outcome((0, 2), "snap.win", cards=(0, 0, 0), scores=(0, 0, 0))


@pytest.mark.rule("snap.tie")
def test_only_winning_calls_for_one_rank_by_different_seats_tie():
    state = with_ties(piles=["7H", "7C", "KD"], pools=["KS"])
    assert refusal(state, "tie 0: snap, 1: snap, 2: snap") is None
    assert refusal(state, "tie 0: snap, 1: snap pool") == "snap.tie"  # sevens and kings
    assert refusal(state, "tie 0: snap, 0: snap") == refusal(state, "tie 0: snap") == "snap.tie"
    assert refusal(with_ties(piles=["7H", "KD"]), "tie 0: snap, 1: snap") == "snap.tie"


@pytest.mark.rule("snap.tie", "snap.judge")
def test_by_default_only_equal_times_tie():
    state = with_ties(piles=["7H", "7C", "KD"])
    shouts = shout(0, "snap", 100), shout(1, "snap", 101), shout(2, "snap", 100)
    assert judged(state, *shouts) == (["tie 0: snap, 2: snap"], ["tied", "late", "tied"])


@pytest.mark.rule("snap.tie", "snap.judge")
def test_the_window_is_measured_from_the_first_winning_shout():
    state = snap.position(piles=["7H", "7C", "KD", "2C"], variants=[Tie(within_ms=50)])
    shouts = [shout(seat, "snap", at_ms) for seat, at_ms in enumerate([100, 120, 150, 151])]
    actions, results = judged(state, *shouts)
    assert actions == ["tie 0: snap, 1: snap, 2: snap"]
    assert results == ["tied", "tied", "tied", "late"]


def test_a_tie_with_a_void_call_or_a_repeated_seat_is_refused():
    state = with_ties(piles=["7H", "7C", "KD"])
    assert refusal(state, "tie 0: snap, 1: snap, 2: snap pool") == "snap.tie"
    assert refusal(state, "tie 0: snap pool, 1: snap pool") == "snap.tie"
    assert refusal(state, "tie 0: snap, 1: snap, 1: snap") == "snap.tie"


def test_a_tie_may_leave_one_seat_in_who_wins():
    state = with_ties(stocks=["", "", None], piles=["7H", "7C", "KD"])
    assert snap.outcome(play(state, "tie 0: snap, 1: snap")).winners == (2,)


def test_seats_that_did_not_call_share_the_draw():
    state = with_ties(stocks=["", "", ""], piles=["7H", "7D", "7C"], pools=["KS"])
    assert snap.outcome(play(state, "tie 0: snap, 2: snap")).winners == (0, 1, 2)


def test_a_tie_on_one_pile():
    state = snap.position(shared="7H 7C 2C", variants=["one-pile", "tie"])
    after = play(state, "tie 0: snap, 1: snap")
    assert (spell_each(after.pools), after.shared, after.shared_by) == (["7H 7C 2C"], (), ())


def test_a_lone_winner_wins():
    state = with_ties(piles=["7H", "7C"])
    shouts = shout(0, "snap", 100), shout(1, "snap", 101)
    assert judged(state, *shouts) == (["0: snap"], ["won", "late"])


def test_wrong_shouts_do_not_tie():
    state = with_ties(piles=["7H", "KD"], last_flipper=1)
    shouts = shout(0, "snap", 100), shout(1, "snap", 100)
    assert judged(state, *shouts) == (["0: snap", "1: snap"], ["wrong", "wrong"])


def test_shouts_for_two_ranks_make_two_ties():
    state = with_ties(piles=["7H", "7C", "KD", "2C"], pools=["KS"], last_flipper=3)
    shouts = [shout(seat, word, 9) for seat, word in enumerate(["snap", "snap pool"] * 2)]
    actions = ["tie 0: snap, 2: snap", "tie 1: snap pool, 3: snap pool"]
    assert judged(state, *shouts) == (actions, ["tied"] * 4)


@pytest.mark.parametrize(("first", "second"), [("7", "K"), ("K", "7")])
def test_a_shout_for_another_rank_does_not_join_a_tie(first, second):
    piles = [f"{first}H", f"{first}C", f"{second}D"]
    state = with_ties(piles=piles, pools=[f"{second}S"], last_flipper=2)
    shouts = shout(0, "snap", 9), shout(1, "snap pool", 9)
    assert judged(state, *shouts) == (["0: snap", "1: snap pool"], ["won", "won"])


def test_a_shout_whose_seat_has_gone_out_does_not_join_a_tie():
    state = with_ties(stocks=[None, None, ""], piles=["KD", "7H", "7C"], pools=["KS"])
    shouts = shout(0, "snap", 1), shout(1, "snap pool", 9), shout(2, "snap pool", 9)
    assert judged(state, *shouts) == (["0: snap", "1: snap pool"], ["won", "won", "late"])


@pytest.mark.parametrize(("old", "new"), [("7", "K"), ("K", "7")])
def test_a_shout_that_has_come_to_mean_another_rank_does_not_join_a_tie(old, new):
    """Once the newest match is gone, seat 3's "snap" would win the rank that seat 2 claims."""
    piles = [f"{old}H", f"{old}C", f"{new}D", f"{new}S"]
    state = with_ties(piles=piles, pools=[f"{old}D"], last_flipper=3)
    shouts = shout(0, "snap", 1), shout(2, "snap pool", 9), shout(3, "snap", 9)
    assert judged(state, *shouts) == (["0: snap", "2: snap pool"], ["won", "won", "late"])


def test_under_grab_it_is_the_grabs_that_tie():
    state = snap.position(piles=["7H", "7C", "KD"], variants=["grab", "tie"])
    shouts = shout(0, "snap", 1, 300), shout(1, "snap", 1, 400), shout(2, "snap", 200, 300)
    assert judged(state, *shouts) == (["tie 0: snap, 2: snap"], ["tied", "late", "tied"])


@pytest.mark.parametrize("window", [0, 1, 2**53 - 1])
def test_the_window_is_any_whole_number_that_json_keeps_exact(window):
    assert Tie(within_ms=Integer(window)).to_mapping() == {"name": "tie", "within_ms": window}


@pytest.mark.parametrize("window", [-1, 2**53, 0.5, True, "50", None])
def test_a_bad_window(window):
    with pytest.raises(SetupError, match="within_ms"):
        Tie(within_ms=window)
