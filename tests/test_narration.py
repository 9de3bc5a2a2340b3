import pytest

from cardrules import Outcome, find_game, narration, snap, snitchems
from tests.core.shorthand import SNAP_RULE_SETS, random_steps

NAMES = ["Anna", "Ben", "Carla"]


def told(state, text, names=NAMES):
    game = find_game(state.game)
    action = game.parse_action(text)
    return narration.tell(action, game.step(state, action)[1], names)


@pytest.mark.parametrize(
    ("table", "action", "sentence"),
    [
        ("KD", "0: AS trails", "Anna trails AS."),
        ("AC AD", "0: AS takes AC AD", "Anna plays AS and takes AC AD by pairing."),
        ("2C 5D", "0: AS takes 2C 5D", "Anna plays AS and takes 2C 5D by making 8."),
        ("9C", "0: AS takes 9C", "Anna plays AS and takes 9C by making 10."),
        ("7C 8C", "0: AS takes 7C 8C", "Anna plays AS and takes 7C 8C by making 8 and pairing."),
    ],
)
def test_a_play(table, action, sentence):
    assert told(snitchems.position(hands=["AS", "QS"], table=table, turn=0), action) == sentence


def test_a_redeal_is_told_without_its_cards():
    state = snitchems.position(hands=["", "QS"])
    assert told(state, "1: QS trails") == "Ben trails QS. Each player is dealt 3 more cards."


def test_the_last_sweep():
    state = snitchems.position(hands=["", "QS"], table="2C", stock="", last_capturer=0)
    assert told(state, "1: QS trails") == "Ben trails QS. Anna captured last, and takes 2C QS."


@pytest.mark.parametrize(
    ("position", "action", "sentence"),
    [
        ({"stocks": ["7H", None], "turn": 0}, "0: flip", "Anna flips 7H."),
        (
            {"stocks": ["", None], "piles": ["2C 7H", ""], "turn": 0},
            "0: flip",
            "Anna turns the pile over and flips 7H.",
        ),
        ({"piles": ["7H 2C", "7C"]}, "1: snap", 'Ben calls "snap" and wins 3 cards.'),
        ({"piles": ["7H", "7C"]}, "1: snap pool", 'Ben calls "snap pool", but nothing moves.'),
        (
            {"piles": ["7H", ""]},
            "0: snap",
            'Anna calls "snap" wrongly, and loses 1 card to a pool.',
        ),
        (
            {"shared": "7H", "last_flipper": 1, "variants": ["one-pile"]},
            "0: snap",
            'Anna calls "snap" wrongly, and loses 1 card to Ben.',
        ),
        (
            {"piles": ["7H", "7C", "KD"], "variants": ["tie"]},
            "tie 0: snap, 1: snap, 2: snap",
            "Anna, Ben and Carla call at the same time: a new pool takes 2 cards.",
        ),
    ],
)
def test_an_action_of_snap(position, action, sentence):
    assert told(snap.position(**position), action) == sentence


@pytest.mark.parametrize("names", [(), ["Anna"], ["Anna", ""]])
def test_a_seat_without_a_name_goes_by_its_number(names):
    assert told(snap.position(turn=1), "1: flip", names) == "Seat 1 flips AD."


def test_a_name_is_no_template():
    assert told(snap.position(turn=1), "1: flip", ["", "{total} %s"]) == "{total} %s flips AD."


@pytest.mark.parametrize(
    ("outcome", "sentences"),
    [
        (Outcome((0,), "snap.win", (50, 0), (50, 0)), "Anna wins. Cards: Anna has 50, Ben has 0."),
        (
            Outcome((0, 1), "snap.stalemate", (26, 26), (26, 26)),
            "Stalemate: no match has shown for too long. Anna and Ben draw. "
            "Cards: Anna has 26, Ben has 26.",
        ),
        (
            Outcome((0,), "snitchems.win", (25, 27), (28, 27)),
            "Anna wins. Cards: Anna has 25, Ben has 27. Scores: Anna has 28, Ben has 27.",
        ),
    ],
)
def test_an_outcome(outcome, sentences):
    assert narration.tell_outcome(outcome, NAMES) == sentences


def test_every_step_of_every_rule_set_is_told_by_its_actor():
    for number, variants in enumerate(SNAP_RULE_SETS):
        start = snap.new(players=3, seed=number, variants=variants)
        for before, action, _ in random_steps(start, seed=number, limit=50):
            sentence = told(before, str(action))
            assert sentence.startswith(NAMES[action.seat]) and sentence.endswith(".")
