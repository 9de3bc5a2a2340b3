from functools import partial

import pytest

from cardrules import Outcome, Zone, snap
from tests.core.shorthand import all_but, events, play, refusal, spell, spell_each
from tests.snap.shorthand import verdict

one_pile = partial(snap.position, variants=["one-pile"])


@pytest.mark.rule("snap.one-pile")
def test_all_flip_onto_one_shared_pile():
    state = play(one_pile(stocks=["2C 3C", "KD KS", None], turn=0), "0: flip", "1: flip")
    assert (spell(state.shared), state.shared_by) == ("KD 2C", (1, 0))
    assert spell_each(state.piles) == ["", "", ""]


@pytest.mark.rule("snap.one-pile")
def test_a_match_is_the_top_two_cards_and_wins_the_whole_pile():
    assert verdict(one_pile(shared="7H 2C 7C"), "0: snap") == "wrong"
    assert verdict(one_pile(shared="2C 7H 7C"), "0: snap") == "wrong"
    after = play(one_pile(stocks=["AS", None], shared="7H 7C 2C"), "0: snap")
    assert (spell(after.stocks[0]), spell(after.shared)) == ("AS 2C 7C 7H", "")


@pytest.mark.rule("snap.one-pile")
def test_a_wrong_call_sends_a_card_under_the_last_flippers_stock():
    state = one_pile(stocks=["2C 3C", None, "KD"], shared="7H", last_flipper=2)
    after = play(state, "0: snap")
    assert (spell(after.stocks[0]), spell(after.stocks[2])) == ("3C", "KD 2C")
    assert events(state, "0: snap") == ["snap.wrong: 1 stocks[0] -> stocks[2]"]  # unseen


@pytest.mark.rule("snap.one-pile")
@pytest.mark.parametrize("last_flipper", [1, None, 2], ids=["the caller", "nobody", "out"])
def test_otherwise_the_card_goes_to_the_first_seat_in_on_the_callers_left(last_flipper):
    state = one_pile(stocks=[None, "2C 3C", "", "KD"], last_flipper=last_flipper)
    assert spell(play(state, "1: snap").stocks[3]) == "KD 2C"


@pytest.mark.rule("snap.one-pile")
def test_a_seat_that_flips_its_last_card_is_out_unless_a_match_shows():
    state = one_pile(stocks=["2C", None, None], shared="7C", turn=0)
    assert snap.to_act(play(state, "0: flip")) == (1, 2)
    state = one_pile(stocks=["7H", None, None], shared="7C", turn=0)
    assert snap.to_act(play(state, "0: flip")) == (0, 1, 2)
    assert spell(play(state, "0: flip", "0: snap").stocks[0]) == "7C 7H"


@pytest.mark.rule("snap.one-pile")
def test_it_stays_in_just_as_long_as_it_is_the_last_flipper_and_the_match_shows():
    state = play(one_pile(stocks=["7H", "7D 2C", None], shared="7C", turn=0), "0: flip")
    assert refusal(play(state, "2: snap"), "0: snap") == "snap.out"
    assert refusal(play(state, "1: flip"), "0: snap") == "snap.out"  # though sevens match again


@pytest.mark.rule("snap.one-pile")
def test_if_a_flip_leaves_nobody_in_the_flipper_wins():
    state = one_pile(stocks=["2C", "AS"], shared=all_but("2C AS"), turn=1)  # AC is on top
    outcome = snap.outcome(play(state, "1: flip", "0: flip"))
    assert outcome == Outcome((0,), "snap.win", cards=(0, 0), scores=(0, 0))


@pytest.mark.rule("snap.one-pile")
def test_there_is_no_stalemate():
    assert snap.outcome(one_pile(shared="7H", quiet_flips=1_000_000)) is None


@pytest.mark.rule("snap.one-pile")
def test_the_shared_pile_can_match_a_pool():
    state = one_pile(shared="7H 2C", pools=["7C 3C"], variants=["one-pile", "tie"])
    assert verdict(state, "0: snap") == "void"
    assert spell(play(state, "0: snap pool").stocks[0][-4:]) == "3C 7C 2C 7H"


def test_what_a_match_says():
    state = one_pile(
        players=4, shared="7H 7C 2C", shared_by=[3, 1, 0], last_flipper=3, pools=["7D"],
        variants=["one-pile", "tie"],
    )  # fmt: skip
    assert [(spell(m.cards), m.piles, m.owners, m.pools) for m in snap.matches(state)] == [
        ("7H 7C", (Zone("shared"),), (1, 3), ()),
        ("7H 7D", (Zone("shared"),), (3,), (Zone("pools", 0),)),
    ]


def test_neither_one_card_nor_two_of_different_ranks_match():
    for shared in ("", "7H", "7H 8H", "8H 7H"):
        assert snap.matches(one_pile(shared=shared)) == ()


def test_paying_the_last_card_puts_a_seat_out():
    state = play(one_pile(stocks=["2C", None], shared="7H", last_flipper=0), "0: snap")
    assert snap.outcome(state).winners == (1,)


def test_the_card_paid_never_goes_back_to_the_caller():
    for caller in range(3):
        state = one_pile(players=3, last_flipper=caller)
        paid = f"snap.wrong: 1 stocks[{caller}] -> stocks[{(caller + 1) % 3}]"
        assert events(state, f"{caller}: snap") == [paid]
