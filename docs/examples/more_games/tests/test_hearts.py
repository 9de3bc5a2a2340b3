from random import Random

import attrs
import pytest
from more_games.hearts import GAME, OPENING, Pass

from cardrules import DECK, CardSet

DEALT = GAME.new(deck=DECK, dealer=3)  # a suit each, from the clubs to the spades


def play(state, *texts):
    for text in texts:
        state = GAME.apply(state, GAME.parse_action(text))
    return state


def states(seed, **setup):
    state, random = GAME.new(seed=seed, **setup), Random(seed)
    while state.turn is not None:  # every deal costs 26 or more, so it ends
        yield state
        if state.waiting:
            state = GAME.apply(state, Pass(state.turn, random.sample(state.hands[state.turn], 3)))
        else:
            state = GAME.apply(state, random.choice(GAME.legal_actions(state)))
    yield state


def test_passed_cards_arrive_when_all_have_chosen_and_the_passer_remembers_them():
    state = play(DEALT, "2: passes 2H 3H 4H", "0: passes 2C 3C 4C", "3: passes 2S 3S 4S")
    assert (GAME.to_act(state), len(state.hands[3])) == ((1,), 10)
    state = play(state, "1: passes 2D 3D 4D")
    assert [str(action) for action in GAME.legal_actions(state)] == ["1: plays 2C"]
    assert str(GAME.view(state, 0).hands[1]).startswith("2C 3C 4C ??")
    assert not any(GAME.view(state, 3).hands[1].known)


@pytest.mark.parametrize(
    ("hand", "trick", "taken", "refused", "rule"),
    [
        ("2C 3C", "", "", "3C", "lead"),
        ("3C 4H", "", "2C", "4H", "lead"),
        ("3C 4D", "2C", "", "4D", "follow"),
        ("QS 4D", "2C", "", "QS", "follow"),
    ],
)
def test_refusals(hand, trick, taken, refused, rule):
    zones = {"hands": (hand, "", "", ""), "trick": trick, "taken": ("", taken, "", "")}
    state = attrs.evolve(DEALT, waiting=(), **zones)
    assert len(GAME.legal_actions(state)) == 1
    assert (
        GAME.why_illegal(state, GAME.parse_action(f"0: plays {refused}")).rule == f"hearts.{rule}"
    )


def test_the_match_ends_at_100_and_the_lowest_score_wins():
    *before, end = states(1)
    assert max(before[-1].points) < 100 <= max(end.points)
    assert [end.points[seat] for seat in GAME.outcome(end).winners] == [min(end.points)]
    dealers = list({state.deals: state.dealer for state in before}.values())
    assert dealers == [(dealers[0] + deal) % 4 for deal in range(end.deals)]


def test_one_deal_is_one_deal():
    *before, end = states(1, variants=["one-deal"])
    assert (len(before), sum(end.points)) == (4 + 52, 26)


@pytest.mark.parametrize("seed", range(5))
def test_no_sample_contradicts_what_play_has_shown(seed):
    voids, last = set(), None
    for state in list(states(seed, variants=["one-deal"]))[4:-1]:
        if last and last.trick:
            [card] = CardSet(last.hands[last.turn]) - state.hands[last.turn]
            voids |= {(last.turn, last.trick[-1].suit)} - {(last.turn, card.suit)}
        for seat in (0, 1, 2, 3, None):
            hands = GAME.sample_state(GAME.view(state, seat), seed=seed).hands
            assert not voids & {(n, card.suit) for n, hand in enumerate(hands) for card in hand}
            assert last or OPENING & hands[state.turn]
        last = state
    assert voids
