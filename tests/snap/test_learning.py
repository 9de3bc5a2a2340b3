"""What Snap tells the toolkits for learning, and how the test kit explores it."""

from random import Random

import pytest

from cardrules import DECK, find_definition, snap
from tests.core.shorthand import observed, places, play
from tests.snap.test_answers import changing

SNAP = find_definition(snap)


def test_an_observation_counts_seats_from_the_observer():
    state = snap.position(
        stocks=["KS QS", None, ""],
        piles=["7H 2C", "8D", ""],
        pools=["3C", "4C 5C"],
        last_flipper=0,
        quiet_flips=2,
    )
    seven, two, eight, three, four, five = places("7H 2C 8D 3C 4C 5C")
    assert observed(state, 1) == {
        "pile_tops": {(0, eight): 1, (2, seven): 1},
        "pool_tops": {three: 1, four: 1},
        "depths": {seven: 1, two: 2, eight: 1, three: 1, four: 1, five: 2},
        "flipped_by": {(0, eight): 1, (2, seven): 1, (2, two): 1},
        "pools": {three: 1, four: 2, five: 2},
        "stock_sizes": {0: 44, 2: 2},
        "seats_in": {0: 1, 2: 1},
        "last_flipper": {2: 1},
        "quiet_flips": {0: 2},
    }
    dealt = {"stock_sizes": {0: 26, 1: 26}, "seats_in": {0: 1, 1: 1}}
    assert observed(snap.new(seed=1), 0) == dealt


def test_each_copy_of_a_card_has_a_row_of_its_own():
    twos = changing(pack=[DECK[4]] * 8)
    state = play(snap.new(seed=1, dealer=1, variants=[twos, "tie"]), "0: flip", "1: flip")
    state = play(state, "tie 0: snap, 1: snap", "0: flip", "1: flip")
    seen = observed(state, 0)
    assert seen["depths"] == {(0, 4): 1, (1, 4): 1, (2, 4): 1, (3, 4): 2}
    assert seen["flipped_by"] == {(0, 0, 4): 1, (1, 1, 4): 1}
    assert seen["pools"] == {(2, 4): 1, (3, 4): 1}

    state = snap.new(seed=1, dealer=1, variants=[twos, "one-pile"])
    seen = observed(play(state, "0: flip", "1: flip", "0: flip"), 1)
    assert seen["shared_tops"] == {(0, 4): 1, (1, 4): 1}
    assert seen["depths"] == {(0, 4): 1, (1, 4): 2, (2, 4): 3}
    assert seen["flipped_by"] == {(1, 0, 4): 1, (0, 1, 4): 1, (1, 2, 4): 1}


def test_a_seat_that_is_out_cannot_win_unless_the_ending_is_changed():
    state = snap.position(stocks=[None, "", None])
    assert SNAP.learning(state).can_win(state) == (0, 2)
    other = changing(ending=lambda board, matches, usual: usual)
    assert SNAP.learning(snap.new(seed=1, variants=[other])).can_win is None


@pytest.mark.parametrize(("players", "variants"), [(2, ["tie"]), (3, ["one-pile"])])
def test_the_explorer_plays_legally_and_ends_its_games(players, variants):
    made = set()
    for seed in range(4):
        state = snap.new(players=players, seed=seed, variants=variants)
        choose = SNAP.strategies.player(Random(seed))
        for _ in range(2_000):
            if not snap.outcome(state):
                made.add(type(action := choose(state)))
                state = snap.apply(state, action)
        assert snap.outcome(state)
    assert made == {snap.Flip, snap.Call, *[snap.Tied] * ("tie" in variants)}


def test_a_shortened_game_gives_a_flip_to_the_seat_in_turn():
    state, call = snap.new(seed=1, dealer=0), snap.Call(0, "snap")
    assert [SNAP.strategies.adapt(state, a) for a in (snap.Flip(0), call)] == [snap.Flip(1), call]


def test_the_near_misses_meet_each_refusal_of_a_flip_or_a_call():
    state = snap.position(stocks=[None, "", None])
    refusals = [snap.why_illegal(state, miss) for miss in SNAP.strategies.near_misses(state)]
    rules = {refusal and refusal.rule for refusal in refusals}
    assert rules == {None, "game.seat", "snap.out", "snap.turn", "snap.call"}
