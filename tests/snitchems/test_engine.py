"""Events and whole games."""

import pickle

import pytest

from cardrules import snitchems
from cardrules.snitchems import Play
from tests.core.shorthand import SNITCHEMS_RULE_SETS, events, legal, play, random_steps


@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("variants", SNITCHEMS_RULE_SETS, ids="+".join)
def test_step_and_apply_agree_and_keep_the_invariants(players, variants):
    start = snitchems.new(players=players, seed="+".join(variants), variants=variants)
    for before, action, after in random_steps(start, seed=players):
        assert snitchems.step(before, action)[0] == after
        assert snitchems.violations(after) == snitchems.step_violations(before, action, after) == ()
    assert sum(snitchems.outcome(after).cards) == 52


def test_the_events_of_a_capture_and_of_a_trail():
    state = snitchems.position(hands=["AS KD", "QS 6H"], table="7H 8D", turn=0)
    assert events(state, "0: AS takes 7H 8D") == [
        "snitchems.make-and-pair: AS hands[0] -> captured[0]",
        "snitchems.make-and-pair: 7H 8D table -> captured[0]",
    ]
    assert events(play(state, "0: AS takes 7H"), "1: QS trails") == [
        "snitchems.trail: QS hands[1] -> table"
    ]


def test_a_redeal_moves_cards_unseen_from_the_dealers_left():
    state = snitchems.position(hands=["", "KD", ""], dealer=1)
    assert events(state, "1: KD trails")[1:] == [
        f"snitchems.redeal: 3 stock -> hands[{seat}]" for seat in (2, 0, 1)
    ]


def test_every_event_counts_its_cards():
    state = snitchems.position(hands=["", "AS"], table="7H 8D JS QS KS", stock="")
    assert [e.count for e in snitchems.step(state, Play(1, "AS", "7H 8D"))[1]] == [1, 2, 3]
    state = snitchems.position(hands=["", "AS"], table="KS", stock="")
    assert [e.count for e in snitchems.step(state, Play(1, "AS"))[1]] == [1, 2]


def test_an_empty_table_is_not_swept():
    state = snitchems.position(hands=["", "AS"], table="7H", stock="")
    assert len(events(state, "1: AS takes 7H")) == 2


def test_a_long_list_of_plays_is_the_same_however_the_state_was_reached():
    table = "2C 2D 3C 3D 4C 5C 5D 7H"
    state = snitchems.position(hands=["KD QD", "AS 2S"], table=f"{table} KS", turn=0)
    same = snitchems.position(hands=["QD", "AS 2S"], table=table, turn=1)
    assert len(legal(same)) > 20
    after = play(state, "0: KD takes KS")
    assert legal(after) == legal(same)
    assert len(pickle.dumps(after)) < len(pickle.dumps(same)) + 100  # the list is not pickled


@pytest.mark.parametrize("use", [snitchems.apply, snitchems.step, snitchems.view])
def test_a_view_is_no_state(use):
    with pytest.raises(TypeError, match="State"):
        use(snitchems.view(snitchems.new(seed=7), 0), Play(0, "AS"))
