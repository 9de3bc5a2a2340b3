"""Refusals and their order, the list of actions, and views as arguments."""

import pytest

from cardrules import IllegalAction, SetupError, snap, snitchems
from cardrules.snap import Call, Flip, Tied
from tests.core.shorthand import SNAP_RULE_SETS, Integer, legal, play, random_steps, refusal

SEAT_2_IS_OUT = {"stocks": [None, None, ""], "piles": ["7H", "7C", ""], "turn": 0}


@pytest.mark.parametrize(
    ("variants", "action", "rule"),
    [
        ([], "tie 2: snap, 9: calls cat", "game.action"),
        ([], "9: flip", "game.seat"),
        ([], "9: calls cat", "game.seat"),
        ([], "2: flip", "snap.out"),
        ([], "2: calls cat", "snap.out"),
        ([], "1: flip", "snap.turn"),
        ([], "1: calls cat", "snap.call"),
        (["tie"], "tie 0: calls cat, 2: snap, 9: snap", "game.seat"),
        (["tie"], "tie 0: calls cat, 2: snap", "snap.out"),
        (["tie"], "tie 0: snap pool, 1: calls cat", "snap.call"),
        (["tie"], "tie 0: snap pool, 1: snap", "snap.tie"),
    ],
)
def test_of_several_refusals_the_first_is_given(variants, action, rule):
    state = snap.position(**SEAT_2_IS_OUT, variants=variants)
    assert refusal(state, action) == refusal(snap.view(state, 0), action) == rule
    for transition in (snap.apply, snap.step):
        with pytest.raises(IllegalAction) as raised:
            transition(state, snap.parse_action(action))
        message = snap.why_illegal(state, snap.parse_action(action)).message
        assert (raised.value.rule, raised.value.message) == (rule, message)


def test_the_end_of_the_game_comes_before_every_other_refusal():
    state = play(snap.position(stocks=["", None], piles=["7H", "7C"]), "1: snap")
    for action in (Flip(state.turn), Call(9, "cat"), Tied([]), snitchems.Play(0, "AS"), None):
        assert snap.why_illegal(state, action).rule == "game.over"
        with pytest.raises(IllegalAction, match=r"game\.over"):
            snap.apply(state, action)


@pytest.mark.parametrize(
    "seat", [-1, -2, 2, True, 1.0, "1", None, [1], pytest.param(10**5000, id="huge")]
)
def test_what_is_no_seat_is_refused_and_nothing_is_raised(seat):
    state = snap.position(piles=["7H", "7C"], turn=1, variants=["tie"])
    for action in (Flip(seat), Call(seat, "snap"), Tied([Call(0, "snap"), Call(seat, "snap")])):
        assert snap.why_illegal(state, action).rule == "game.seat"
        with pytest.raises(IllegalAction, match=r"game\.seat"):
            snap.apply(state, action)


@pytest.mark.parametrize("word", ["", None, 7, ["snap"], pytest.param("snap" * 100_000, id="long")])
def test_what_is_no_word_is_refused_briefly(word):
    found = snap.why_illegal(snap.new(seed=7), Call(0, word))
    assert found.rule == "snap.call"
    assert len(found.message) < 200


def test_only_calls_can_tie():
    state = snap.position(piles=["7H", "7C"], variants=["tie"])
    for calls in ([], [Call(0, "snap"), Flip(1)], ["0: snap", "1: snap"]):
        assert snap.why_illegal(state, Tied(calls)).rule == "snap.tie"


def test_text_is_no_action_and_the_refusal_says_what_to_do():
    found = snap.why_illegal(snap.new(seed=7), "0: flip")
    assert found.rule == "game.action"
    assert "parse_action" in found.message


def test_the_flip_is_listed_first_and_ties_never():
    state = snap.position(**SEAT_2_IS_OUT | {"turn": 1}, variants=["tie"])
    assert legal(state) == ["1: flip", "0: snap", "0: snap pool", "1: snap", "1: snap pool"]
    assert legal(state, 0) == ["0: snap", "0: snap pool"]
    assert legal(state, 1) == legal(state, Integer(1)) == ["1: flip", "1: snap", "1: snap pool"]
    assert legal(state, 2) == legal(state, 3) == legal(state, -1) == []


def test_asking_for_what_is_no_seat_does_not_spoil_later_answers():
    state = snap.position(turn=1, variants=[snap.variants.Animals(names=["yak", "gnu"])])
    assert legal(state, True) == legal(state, 1.0) == []
    assert all(snap.why_illegal(state, action) is None for action in snap.legal_actions(state, 1))


def test_on_a_view_the_seat_defaults_to_the_viewer():
    state = snap.position(**SEAT_2_IS_OUT)
    for seat in (0, 1, 2, None):
        assert legal(snap.view(state, seat)) == legal(state, seat)
    assert legal(snap.view(state, 0), 1) == legal(state, 1)


@pytest.mark.parametrize("variants", SNAP_RULE_SETS, ids="+".join)
def test_a_view_answers_as_the_state_does(variants):
    start = snap.new(players=3, seed="+".join(variants), variants=variants)
    for _, _, state in random_steps(start, seed=1, limit=40):
        seen = snap.view(state, None)
        for query in (snap.to_act, snap.legal_actions, snap.outcome, snap.matches):
            assert query(seen) == query(state)
        for call in snap.legal_actions(state)[1:]:
            assert snap.verdict(seen, call) == snap.verdict(state, call)


def test_a_view_has_the_table_and_not_the_stocks():
    state = snap.position(piles=["7H", "KD"], pools=["2C"], dealer=1, variants=["tie"])
    seen = snap.view(state, 1)
    public = "turn players dealer variants last_flipper words piles shared pools stock_sizes"
    assert all(getattr(seen, name) == getattr(state, name) for name in public.split())
    assert seen.seat == 1
    assert not hasattr(seen, "stocks")


def test_a_view_keeps_no_memory_of_the_order_of_a_stock():
    one = play(snap.position(piles=["7H 2C 3C", "7C"]), "0: snap")
    other = play(snap.position(piles=["7H 3C 2C", "7C"]), "0: snap")
    assert one != other
    assert snap.view(one, 0) == snap.view(other, 0)


@pytest.mark.parametrize("seat", [2, -1, True, "0"])
def test_only_a_seat_dealt_in_has_a_view(seat):
    with pytest.raises(SetupError, match="seat from 0 to 1"):
        snap.view(snap.new(seed=7), seat)


def test_only_a_legal_call_has_a_verdict():
    state = snap.position(turn=0)
    for action in (Call(0, "cat"), Flip(0)):
        with pytest.raises(IllegalAction, match=r"snap\.call"):
            snap.verdict(state, action)


def test_matches_are_listed_piles_first_and_newest_first():
    state = snap.position(piles=["7H", "KD", "7C", "KS"], pools=["7D", "KC"], last_flipper=2)
    found = [(str(match.cards[0]), bool(match.pools)) for match in snap.matches(state)]
    assert found == [("7C", False), ("KD", False), ("7C", True), ("KD", True)]
