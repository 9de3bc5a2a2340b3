"""Events and whole games."""

import pytest

from cardrules import IllegalAction, snap
from tests.core.shorthand import SNAP_RULE_SETS, events, play, random_steps


@pytest.mark.parametrize("variants", SNAP_RULE_SETS, ids="+".join)
def test_step_and_apply_agree_and_keep_the_invariants(variants):
    start = snap.new(players=4, seed="+".join(variants), variants=variants)
    for before, action, after in random_steps(start, seed=2, limit=60):
        assert snap.step(before, action)[0] == after
        assert snap.violations(after) == snap.step_violations(before, action, after) == ()


@pytest.mark.parametrize(
    ("seat", "rule"), [(0, "snap.turn"), (2, "snap.turn"), (True, "game.seat"), (1.0, "game.seat")]
)
def test_apply_refuses_a_flip_by_any_but_the_seat_in_turn(seat, rule):
    with pytest.raises(IllegalAction) as caught:
        snap.apply(snap.new(players=3, seed=1, dealer=0), snap.Flip(seat))
    assert caught.value.rule == rule


def test_a_view_cannot_flip():
    with pytest.raises(TypeError, match="view"):
        snap.apply(snap.view(snap.new(seed=1, dealer=0), 1), snap.Flip(1))


def test_a_pool_is_numbered_as_it_is_at_that_moment():
    state = snap.position(piles=["7H", "KD"], pools=["7C", "2C", "7D 3C"])
    assert events(state, "1: snap pool") == [
        "snap.collect: 7C pools[0] -> stocks[1]",
        "snap.collect: 7D 3C pools[1] -> stocks[1]",
        "snap.collect: 7H piles[0] -> stocks[1]",
    ]


def test_the_events_of_a_wrong_call_and_of_a_tie():
    state = snap.position(piles=["7H 3C", "KD"], pools=["2C"])
    assert events(state, "0: snap") == ["snap.wrong: 7H 3C piles[0] -> pools[1]"]
    state = snap.position(piles=["7H", "KD"], pools=["7C", "2C"], variants=["tie"])
    assert events(state, "tie 0: snap pool, 1: snap pool") == [
        "snap.tie: 7C pools[0] -> pools[2]",
        "snap.tie: 7H piles[0] -> pools[1]",
    ]


def test_the_events_of_one_pile():
    state = snap.position(stocks=["7H 2C", None], shared="7C", turn=0, variants=["one-pile"])
    assert events(state, "0: flip") == ["snap.flip: 7H stocks[0] -> shared"]
    assert events(play(state, "0: flip"), "1: snap") == ["snap.collect: 7H 7C shared -> stocks[1]"]


def test_every_event_counts_its_cards():
    state = snap.position(stocks=["", None], piles=["2C 3C 4C", "2D"], turn=0)
    assert [event.count for event in snap.step(state, snap.Flip(0))[1]] == [3, 1]
    assert [event.count for event in snap.step(state, snap.Call(0, "snap"))[1]] == [3, 1]


def test_a_void_call_has_no_events():
    assert events(snap.position(piles=["7H", "7C"]), "0: snap pool") == []


@pytest.mark.parametrize("depth", range(1, 5))
def test_the_number_of_ways_to_play_the_first_actions(depth):
    """Nobody can go out so soon, so there are always one flip and two words a seat."""

    def perft(state, depth):
        actions = snap.legal_actions(state)
        return sum(perft(snap.apply(state, a), depth - 1) for a in actions) if depth else 1

    assert perft(snap.new(seed=7), depth) == 5**depth


def test_the_invariants_of_a_step_look_at_both_states():
    before = snap.position(stocks=[None, None, ""], piles=["7H", "KD", ""])
    back_in = snap.position(stocks=[None, "2C", "3C"])
    assert snap.step_violations(before, snap.Call(0, "snap"), back_in) == (
        "snap.out-stays-out",
        "snap.gain-needs-match",
        "snap.exact-step",
    )
