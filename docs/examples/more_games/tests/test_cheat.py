import attrs
import pytest
from more_games.cheat import GAME

from cardrules import DECK

DEALT = GAME.new(deck=DECK, dealer=2)  # seat 0 holds AC, AS and 2H, and seat 1 holds 2C


def play(state, *texts):
    for text in texts:
        state = GAME.apply(state, GAME.parse_action(text))
    return state


def test_all_the_others_answer_at_once_and_the_layers_left_lays_the_next_rank():
    state = play(DEALT, "0: lays AC 2H")
    assert (GAME.to_act(state), str(GAME.view(state, 1).laid)) == ((1, 2), "?? ??")
    state = play(state, "2: accepts", "1: accepts")
    assert (GAME.to_act(state), state.rank, str(GAME.view(state, 0).pile)) == ((1,), 2, "AC 2H")


@pytest.mark.parametrize(("laid", "cards"), [("2C", (17, 16, 19)), ("AD", (17, 18, 17))])
def test_a_doubt_turns_up_only_the_cards_just_laid(laid, cards):
    state = play(DEALT, "0: lays AC", "1: accepts", "2: accepts", f"1: lays {laid}", "2: doubts")
    assert (state.cards, state.turn, len(state.pile)) == (cards, 2, 0)
    shown = [str(card) for hand in GAME.view(state, None).hands for card in hand.known if card]
    assert shown == [laid]
    assert GAME.why_illegal(state, GAME.parse_action("0: doubts"))


@pytest.mark.parametrize(("card", "winners"), [("AC", (0,)), ("2H", None)])
def test_the_last_card_wins_unless_it_is_caught(card, winners):
    state = attrs.evolve(DEALT, hands=(card, *DEALT.hands[1:]))
    outcome = GAME.outcome(play(state, f"0: lays {card}", "1: doubts"))
    assert (outcome and outcome.winners) == winners
