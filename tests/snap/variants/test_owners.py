import pytest

from cardrules import snap
from tests.core.shorthand import play, spell_each
from tests.snap.shorthand import verdict


@pytest.mark.rule("snap.owners")
def test_only_a_seat_whose_card_is_in_the_match_can_win_it():
    state = snap.position(piles=["7H", "KD", "7C"], variants=["owners"])
    assert [verdict(state, f"{seat}: snap") for seat in (0, 1, 2)] == ["wins", "void", "wins"]


@pytest.mark.rule("snap.owners")
def test_snap_is_still_wrong_when_no_match_shows():
    state = snap.position(piles=["7H", "KD", "2C"], variants=["owners"])
    assert verdict(state, "1: snap") == "wrong"


@pytest.mark.rule("snap.owners")
def test_on_one_pile_the_owners_flipped_the_top_two_cards():
    state = snap.position(
        players=3, shared="7H 7C 7D", last_flipper=2, variants=["one-pile", "owners"]
    )
    assert state.shared_by == (2, 1, 0)
    assert [verdict(state, f"{seat}: snap") for seat in (0, 1, 2)] == ["void", "wins", "wins"]


@pytest.mark.rule("snap.owners")
def test_a_pool_match_stays_open_to_all():
    state = snap.position(piles=["7H", "KD"], pools=["7C"], variants=["owners"])
    assert verdict(state, "1: snap pool") == "wins"


@pytest.mark.rule("snap.owners", "snap.newest")
def test_an_owner_wins_its_own_match_though_another_is_newer():
    state = snap.position(piles=["7H", "7C", "KD", "KS"], last_flipper=3, variants=["owners"])
    assert spell_each(play(state, "0: snap").piles) == ["", "", "KD", "KS"]
