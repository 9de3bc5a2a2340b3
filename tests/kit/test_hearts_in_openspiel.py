"""Hearts is OpenSpiel's own, play for play: the same seat, the same choices, the same score."""

from random import Random

import attrs
import pytest
from more_games.hearts import GAME, Pass, Play, State

from cardrules import DECK, Card
from tests.adapters.support import require

DIRECTIONS = ("Left", "Right", "Across", "No Pass")


def options(theirs):
    return {theirs.action_to_string(number): number for number in theirs.legal_actions()}


def cards(theirs):
    return {Card.parse(text): number for text, number in options(theirs).items()}


def play_a_deal(ours: State, random):
    theirs = require("pyspiel").load_game("hearts(qs_breaks_hearts=false)").new_initial_state()
    theirs.apply_action(options(theirs)[DIRECTIONS[ours.deals % 4]])
    numbers, before = cards(theirs), ours
    for round_of_cards in zip(*ours.hands, strict=True):
        for card in round_of_cards:
            theirs.apply_action(numbers[card])
    while not theirs.is_terminal():
        seat, offered = theirs.current_player(), sorted(cards(theirs))
        assert seat == ours.turn
        if ours.waiting:
            [choice] = GAME.offers(ours, seat)
            assert (list(choice.cards), choice.sizes) == (offered, (3,))
            chosen = random.sample(offered, 3)
            ours = GAME.apply(ours, Pass(seat, chosen))
        else:
            assert GAME.legal_actions(ours) == tuple(Play(seat, card) for card in offered)
            chosen = [random.choice(offered)]
            ours = GAME.apply(ours, Play(seat, *chosen))
        for card in chosen:
            theirs.apply_action(numbers[card])
    cost = [new - old for new, old in zip(ours.points, before.points, strict=True)]
    assert (ours.deals, cost) == (before.deals + 1, [26 - gain for gain in theirs.returns()])
    return ours


@pytest.mark.parametrize("seed", range(8))
def test_a_whole_match(seed):
    state, random = GAME.new(seed=seed), Random(seed)
    for _ in range(16):  # by when somebody has 100
        state = play_a_deal(state, random) if state.turn is not None else state
    assert state.turn is None
    assert state.deals >= 4


@pytest.mark.parametrize("seed", range(3))
def test_hands_of_one_suit_which_force_points_on_the_first_trick_and_shoot_the_moon(seed):
    dealt = GAME.new(deck=DECK, dealer=3)
    state = attrs.evolve(dealt, deals=3, waiting=())
    assert play_a_deal(state, Random(seed)).points == (0, 26, 26, 26)
    play_a_deal(dealt, Random(seed))
