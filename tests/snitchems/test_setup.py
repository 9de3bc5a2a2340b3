"""Made-up positions. What both games share is in ``tests/core/test_setup.py``."""

import pytest

from cardrules import DECK, SetupError, snitchems
from tests.core.shorthand import all_but, random_steps, spell, spell_each


def test_hands_a_table_and_a_turn_are_enough():
    state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    assert spell_each([*state.hands, state.table]) == ["AS 6C KD", "3D 6H QS", "7H 8D"]
    assert (state.turn, state.dealer, state.players) == (0, 1, 2)
    *_, (_, _, end) = random_steps(state, seed=0)
    assert sum(snitchems.outcome(end).cards) == 52


def test_cards_not_named_fill_the_stock_in_whole_deals_and_the_rest_are_captured():
    state = snitchems.position(hands=["AC", "AD"], table="AH", last_capturer=1)
    assert state.stock == DECK[3:45]
    assert list(map(tuple, state.captured)) == [(), DECK[45:]]


def test_the_last_capturer_is_left_a_card():
    state = snitchems.position(hands=[DECK[:3], DECK[3:6]], table=DECK[6:10], last_capturer=0)
    assert (state.stock_size, state.cards) == (36, (6, 0))


def test_the_last_capturer_defaults_to_the_last_seat_with_captured_cards():
    state = snitchems.position(hands=["AC", "AD", "AH"], captured=["2C", "", "2D"], dealer=1)
    assert state.last_capturer == 0


def test_the_stock_keeps_its_order_and_the_other_zones_are_sorted():
    state = snitchems.position(hands=["KD AS", "3C 2C"], table="9H 4D", stock="QS 5C JS 6C 7C 8C")
    assert spell_each([*state.hands, state.table]) == ["AS KD", "2C 3C", "4D 9H"]
    assert spell(state.stock) == "QS 5C JS 6C 7C 8C"


def test_the_dealer_is_the_first_that_fits():
    assert snitchems.position(hands=["AC 2C", "AD", "AH 2H"]).dealer == 0
    assert snitchems.position(hands=["AC", "AD 2D", "AH"]).dealer == 1
    assert snitchems.position(hands=["AC", "AD", "AH"], turn=0).dealer == 2


@pytest.mark.parametrize("players", [2, 3, 4])
def test_a_deal_can_be_written_as_a_position(players):
    state = snitchems.new(players=players, seed=7)
    zones = {name: getattr(state, name) for name in ("hands", "table", "stock", "captured")}
    assert snitchems.position(**zones, turn=state.turn, players=players) == state


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"hands": ["AS", "AS"]}, "repeated: AS"),
        ({"hands": ["AS AS", "2S 3S"]}, "repeated: AS"),
        ({"table": "2S"}, "repeated: 2S"),
        ({"table": "1H"}, "table: .*'1H'"),
        ({"hands": "AS 2S"}, "hands must be a list"),
        ({"hands": ["AS"]}, "2 to 4 players"),
        ({"hands": [""] * 5}, "2 to 4 players"),
        ({"players": 3}, "hands needs one entry for each of 3"),
        ({"captured": ["KS"]}, "captured needs one entry"),
        ({"hands": [DECK[:4], DECK[4:8]]}, r"snitchems\.hand-sizes"),
        ({"hands": ["AS 2S 3S", "4S"]}, r"snitchems\.hand-sizes"),
        ({"stock": "KS"}, r"snitchems\.hand-sizes"),
        ({"hands": ["", ""], "stock": DECK[:6]}, r"snitchems\.whose-turn"),
        ({"hands": ["", ""], "table": "KS"}, r"snitchems\.capturer"),
        (
            {"captured": [all_but("AS 2S"), ""], "last_capturer": 1},
            r"snitchems\.capturer",
        ),
        ({"hands": ["AS 2S", "3S"], "turn": 1}, "do not fit turn=1"),
        ({"turn": 0, "dealer": 0}, "do not fit turn=0 and dealer=0"),
        ({"turn": 2}, "turn must be a seat"),
        ({"dealer": True}, "dealer must be a seat"),
        ({"last_capturer": 2}, "last_capturer must be a seat"),
    ],
)
def test_an_impossible_position_is_refused(keywords, cause):
    with pytest.raises(SetupError, match=cause):
        snitchems.position(**{"hands": ["AS", "2S"]} | keywords)


def test_variants_are_found_by_name():
    assert snitchems.variant_names()[:3] == ("any-pairs", "free-trail", "groups")
    assert snitchems.find_variant("groups") is snitchems.variants.Groups


@pytest.mark.parametrize("players", ["2", 2.0, [2], True])
def test_the_number_of_players_is_a_whole_number(players):
    with pytest.raises(SetupError, match="is for 2 to 4 players"):
        snitchems.new(players=players, seed=1)
