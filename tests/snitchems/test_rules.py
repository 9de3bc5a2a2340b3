"""An example of each rule and ruling of Snitch'ems."""

import pytest

from cardrules import DECK, Outcome, snap, snitchems
from cardrules.snitchems._rules import value
from tests.core.shorthand import events, legal, play, random_steps, refusal, spell, spell_each
from tests.snitchems.shorthand import catches, explained


@pytest.mark.rule("snitchems.value")
def test_an_ace_counts_1_and_suits_never_matter():
    assert catches("AS", table="7H 7S 9C") == {"7H", "7S", "9C"}
    assert catches("9D", table="AH") == {"AH"}


@pytest.mark.rule("snitchems.value")
def test_the_ace_is_low_and_the_10_high():
    assert [value(club) for club in DECK[::4]] == [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, None, None, None]


@pytest.mark.rule("snitchems.value")
def test_jacks_queens_and_kings_have_no_value():
    assert catches("KD", table="8H 10C") == set()
    assert catches("3D", table="5H JC QC KC") == {"5H"}


@pytest.mark.rule("snitchems.deal")
def test_three_cards_go_together_to_each_seat_from_the_dealers_left_then_four_to_the_table():
    state = snitchems.new(dealer=0, deck=DECK)  # AC AD AH AS 2C 2D ...
    assert spell_each(state.hands) == ["AS 2C 2D", "AC AD AH"]
    assert spell(state.table) == "2H 2S 3C 3D"
    assert state.stock == DECK[10:]


@pytest.mark.rule("snitchems.deal")
def test_the_dealer_is_drawn_from_the_seed():
    assert {snitchems.new(players=3, seed=seed).dealer for seed in range(20)} == {0, 1, 2}


@pytest.mark.rule("snitchems.deal", "snitchems.redeal")
@pytest.mark.parametrize(("players", "table", "deals"), [(2, 4, 8), (3, 7, 5), (4, 4, 4)])
def test_the_cards_on_the_table_and_the_number_of_deals(players, table, deals):
    state = snitchems.new(players=players, seed=7)
    assert len(state.table) == table
    assert len(list(random_steps(state, seed=1))) == deals * 3 * players


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_deal_from_every_seat(players):
    for dealer in range(players):
        state = snitchems.new(players=players, dealer=dealer, deck=DECK)
        order = [(dealer + step) % players for step in range(1, players + 1)]
        zones = [*(state.hands[seat] for seat in order), state.table, state.stock]
        assert tuple(card for zone in zones for card in zone) == DECK
        assert state.hand_sizes == (3,) * players


@pytest.mark.rule("snitchems.redeal")
def test_when_all_hands_are_empty_each_seat_gets_three_more_and_the_table_none():
    state = snitchems.position(hands=["KD", ""], table="QS", stock="2C 3C 4C 5D 6D 7D", dealer=0)
    after = play(state, "0: KD trails")
    assert spell_each(after.hands) == ["5D 6D 7D", "2C 3C 4C"]
    assert (spell(after.table), after.stock, after.turn) == ("QS KD", (), 1)


@pytest.mark.rule("snitchems.turn")
def test_the_dealers_left_plays_first_and_seats_play_one_card_each():
    state = snitchems.position(hands=["JC 2C", "QC 3C", "KC 4C"], dealer=1)
    assert refusal(state, "0: JC trails") == "snitchems.turn"
    state = play(state, "2: KC trails")
    assert refusal(state, "2: 4C trails") == "snitchems.turn"
    assert play(state, "0: JC trails", "1: QC trails").turn == 2


@pytest.mark.rule("snitchems.held")
def test_the_card_played_is_in_the_hand_and_the_cards_taken_are_on_the_table():
    state = snitchems.position(hands=["AS KD", "AH 7C"], table="7H", turn=0)
    assert refusal(state, "0: AS takes 7H") is None
    assert refusal(state, "0: AH takes 7H") == "snitchems.held"
    assert refusal(state, "0: AS takes 7C") == "snitchems.held"
    assert refusal(state, "0: AS takes 7H 8D") == "snitchems.held"


@pytest.mark.rule("snitchems.pair")
def test_a_card_captures_the_table_cards_of_its_rank():
    assert catches("9S", table="9H 6C") == {"9H"}
    assert catches("QS", table="JH QH KH") == {"QH"}


@pytest.mark.rule("snitchems.pair")
def test_a_card_takes_all_of_its_rank():
    assert catches("KS", table="KC KD KH") == {"KC KD KH"}


@pytest.mark.rule("snitchems.make")
def test_a_card_captures_one_group_that_with_it_adds_up_to_8_or_10():
    assert catches("AS", table="7H") == {"7H"}
    assert catches("AS", table="5C 2S") == {"2S 5C"}
    assert catches("AS", table="2C 3C 4C") == {"3C 4C", "2C 3C 4C"}
    assert catches("AS", table="6C 8D") == set()


@pytest.mark.rule("snitchems.make")
def test_the_played_card_counts_in_the_sum():
    assert catches("8S", table="5C 3D") == set()
    assert catches("8S", table="2C") == {"2C"}
    assert catches("10S", table="6C 4D") == set()


@pytest.mark.rule("snitchems.make-and-pair")
def test_making_8_may_also_take_the_8s_and_making_10_the_10s():
    assert catches("AS", table="7H 8D 10C") == {"7H", "7H 8D"}
    assert catches("AS", table="9H 8D 10C") == {"9H", "9H 10C"}


@pytest.mark.rule("snitchems.make-and-pair")
def test_it_takes_all_of_those_8s_or_none_and_no_further_groups():
    assert catches("AS", table="7H 8C 8D") == {"7H", "7H 8C 8D"}
    assert catches("AS", table="7H 5C 3D") == {"7H"}


@pytest.mark.rule("snitchems.one-capture")
def test_a_turn_uses_one_way_to_capture_once():
    state = snitchems.position(hands=["AS", "KD"], table="AH 7C 7H", turn=0)
    assert legal(state) == ["0: AS takes AH", "0: AS takes 7C", "0: AS takes 7H"]
    assert refusal(state, "0: AS takes AH 7H") == "snitchems.one-capture"
    assert refusal(state, "0: AS takes 7C 7H") == "snitchems.one-capture"


@pytest.mark.rule("snitchems.one-capture")
def test_4_takes_4_is_one_action_though_it_is_both_a_pair_and_an_8():
    state = snitchems.position(hands=["4S", "KD"], table="4H", turn=0)
    assert legal(state) == ["0: 4S takes 4H"]
    assert explained(state, "0: 4S takes 4H") == ["snitchems.pair", "4H"]


@pytest.mark.rule("snitchems.one-capture")
def test_the_card_and_its_catch_go_to_the_captured_pile_which_views_list():
    state = snitchems.position(hands=["AS 2C 3C", "JD QD KD"], table="7H 8D JS QS", turn=0)
    seen = snitchems.view(play(state, "0: AS takes 7H 8D"), 1)
    assert spell_each(seen.captured) == ["AS 7H 8D", ""]
    assert (spell(seen.table), seen.last_capturer) == ("JS QS", 0)


@pytest.mark.rule("snitchems.must-capture")
def test_if_any_card_in_the_hand_can_capture_no_card_may_be_trailed():
    state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    assert refusal(state, "0: KD trails") == "snitchems.must-capture"
    assert refusal(state, "0: AS trails") == "snitchems.must-capture"


@pytest.mark.rule("snitchems.must-capture")
def test_any_capture_will_do_not_only_the_largest():
    state = snitchems.position(hands=["AS KD", "6H QS"], table="7H 8D KS", turn=0)
    assert legal(state) == ["0: AS takes 7H", "0: AS takes 7H 8D", "0: KD takes KS"]


@pytest.mark.rule("snitchems.trail")
def test_a_hand_that_cannot_capture_leaves_any_card_on_the_table():
    state = snitchems.position(hands=["6C KD", "AS 3D"], table="7H", turn=0)
    assert legal(state) == ["0: 6C trails", "0: KD trails"]
    assert spell(play(state, "0: KD trails").table) == "7H KD"


@pytest.mark.rule("snitchems.trail")
def test_clearing_the_table_earns_nothing_extra_and_the_next_seat_trails():
    state = snitchems.position(hands=["AS", "7D"], table="7H", stock="", turn=0, last_capturer=1)
    state = play(state, "0: AS takes 7H")
    assert legal(state) == ["1: 7D trails"]
    outcome = snitchems.outcome(play(state, "1: 7D trails"))
    assert outcome.scores == outcome.cards == (3, 49)


@pytest.mark.rule("snitchems.last-capture")
def test_whoever_captured_last_takes_what_is_left():
    state = snitchems.position(hands=["AS", "KD"], table="7H QS", stock="", turn=0, last_capturer=1)
    state = play(state, "0: AS takes 7H", "1: KD trails")
    assert (spell(state.captured[0]), spell(state.table)) == ("AS 7H QS KD", "")


@pytest.mark.rule("snitchems.last-capture")
def test_the_last_card_may_itself_be_the_last_capture():
    state = snitchems.position(hands=["", "AS"], table="7H QS", stock="", last_capturer=0)
    assert events(state, "1: AS takes 7H")[-1] == "snitchems.last-capture: QS table -> captured[1]"


@pytest.mark.rule("snitchems.win")
def test_most_cards_wins():
    state = snitchems.position(hands=["", ""], captured=[DECK[:25], DECK[25:]])
    assert snitchems.outcome(state) == Outcome((1,), "snitchems.win", (25, 27), scores=(25, 27))


@pytest.mark.rule("snitchems.win")
def test_equal_most_is_a_draw_and_everyone_plays_alone():
    captured = [DECK[:16], DECK[16:32], DECK[32:35], DECK[35:49]]
    state = snitchems.position(hands=["", "", "", ""], captured=captured, last_capturer=2)
    assert (snitchems.outcome(state).winners, state.cards) == ((0, 1), (16, 16, 6, 14))


@pytest.mark.rule("snitchems.next-deal")
@pytest.mark.parametrize(("dealer", "next_dealer"), [(0, 1), (1, 2), (2, 0)])
def test_in_the_next_game_the_deal_passes_to_the_left(dealer, next_dealer):
    state = snitchems.new(players=3, dealer=dealer, seed=7)
    assert snitchems.rematch(state, seed=8).dealer == next_dealer


@pytest.mark.rule("game.over")
def test_nothing_may_be_done_once_a_game_of_snitchems_is_over():
    state = play(snitchems.position(hands=["", "KD"], stock=""), "1: KD trails")
    assert (state.turn, snitchems.to_act(state), legal(state)) == (None, (), [])
    assert refusal(state, "0: AS trails") == "game.over"


@pytest.mark.rule("game.action")
def test_an_action_of_the_other_game_is_refused():
    assert snitchems.why_illegal(snitchems.new(seed=7), snap.Flip(0)).rule == "game.action"
    assert snap.why_illegal(snap.new(seed=7), snitchems.Play(0, "AS")).rule == "game.action"


@pytest.mark.rule("game.seat")
def test_a_seat_that_was_not_dealt_in_may_not_play():
    assert refusal(snitchems.new(seed=7), "2: AS trails") == "game.seat"
