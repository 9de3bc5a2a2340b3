"""Made-up positions. What both games share is in ``tests/core/test_setup.py``."""

import pytest

from cardrules import DECK, SetupError, snap
from tests.core.shorthand import Integer, all_but, spell, spell_each


def test_with_no_keywords_the_sorted_deck_is_dealt_to_two():
    state = snap.position()
    assert state.stocks == (DECK[::2], DECK[1::2])
    assert (state.dealer, state.turn, state.last_flipper) == (0, 1, None)


def test_the_number_of_players_comes_from_the_zones_or_the_keyword():
    assert snap.position(piles=[""] * 6).players == 6
    assert snap.position(stocks=[None] * 5).players == 5
    assert snap.position(players=Integer(4)).players == 4


def test_zones_are_text_cards_or_card_texts_and_keep_their_order():
    state = snap.position(piles=["kd, 7♥", [DECK[4], "AS"]], pools=iter(["9C 8C"]))
    assert spell_each([*state.piles, *state.pools]) == ["KD 7H", "2C AS", "9C 8C"]


def test_cards_not_named_go_to_open_stocks_else_under_the_oldest_pool_else_under_stocks():
    assert snap.position(stocks=["2C", None, ""]).stock_sizes == (1, 51, 0)
    state = snap.position(stocks=["KS", "", "KH"])
    assert spell_each(stock[:3] for stock in state.stocks) == ["KS AC AH", "", "KH AD AS"]
    state = snap.position(stocks=["2C", "3C"], pools=["KS", "KH"])
    assert (spell(state.pools[0][:3]), spell(state.pools[1])) == ("KS AC AD", "KH")


def test_every_card_may_be_named():
    state = snap.position(stocks=["", ""], piles=["KS", all_but("KS")])
    assert state.cards == (1, 51)


def test_the_last_flipper_defaults_to_the_right_of_turn_or_to_the_dealer():
    assert snap.position(piles=["7H", "", ""], turn=0).last_flipper == 2
    assert snap.position(piles=["7H", "", ""], dealer=1).last_flipper == 1
    assert snap.position(players=3, turn=2).last_flipper == 1


def test_the_default_last_flipper_is_the_same_from_every_seat():
    states = [snap.position(players=3, dealer=seat, turn=(seat + 1) % 3) for seat in range(3)]
    assert [state.last_flipper for state in states] in ([None] * 3, [0, 1, 2])


def test_the_shared_pile_was_flipped_anticlockwise_by_the_seats_with_cards():
    state = snap.position(
        stocks=[None, "", None, None], shared="2C 3C 4C 5C", last_flipper=2, variants=["one-pile"]
    )
    assert state.shared_by == (2, 0, 3, 2)


ONE_PILE = {"variants": ["one-pile"]}


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"piles": ["7H", "7H"]}, "repeated: 7H"),
        ({"stocks": ["7H", None], "pools": ["7H"]}, "repeated: 7H"),
        ({"piles": ["7X", ""]}, "piles: .*'7X'"),
        ({"piles": "7H 7C"}, "piles must be a list"),
        ({"piles": ["7H"]}, "2 to 6 players"),
        ({"piles": [""] * 7}, "2 to 6 players"),
        ({"piles": ["", ""], "players": 3}, "piles needs one entry for each of 3"),
        ({"piles": ["", ""], "stocks": [None] * 3}, "piles needs one entry for each of 3"),
        ({"stocks": [], "players": 2}, "stocks needs one entry"),
        ({"stocks": ["", ""]}, "52 cards are not named"),
        ({"pools": [""]}, r"snap\.layout"),
        ({"shared": "7H"}, r"snap\.layout"),
        ({"piles": ["7H", ""], **ONE_PILE}, r"snap\.layout"),
        ({"shared": "7H", "shared_by": [], **ONE_PILE}, r"snap\.layout"),
        ({"shared": "7H", "shared_by": [2], **ONE_PILE}, "shared_by must be a seat"),
        ({"stocks": [None, "", None], "turn": 1}, "turn is 2, not 1"),
        ({"turn": 0, "last_flipper": 0}, "turn is 1, not 0"),
        ({"turn": 2}, "turn must be a seat"),
        ({"dealer": True}, "dealer must be a seat"),
        ({"last_flipper": -1}, "last_flipper must be a seat"),
        ({"piles": ["7H", "7C"], "quiet_flips": 3}, "quiet.flips"),
        *(({"piles": ["7H", ""], "quiet_flips": n}, "quiet.flips") for n in (-1, 0.5, "1", None)),
        ({"players": 3, "variants": [snap.variants.Animals(["ant", "bee"])]}, "2 names for 3"),
    ],
)
def test_an_impossible_position_is_refused(keywords, cause):
    with pytest.raises(SetupError, match=cause):
        snap.position(**keywords)
