import attrs
import pytest
from more_games import scopa

import cardrules
from cardrules import CardSet, narration


def table_with(hand, table, other="KS", **changes):
    """Seat 0 to play. The other cards do not matter here."""
    hands = CardSet(hand), CardSet(other)
    return attrs.evolve(
        scopa.GAME.new(seed=1, dealer=1), hands=hands, table=CardSet(table), **changes
    )


def play(state, text):
    return scopa.GAME.apply(state, scopa.GAME.parse_action(text))


def test_the_deal():
    state = scopa.GAME.new(players=3, dealer=0, deck=scopa.GAME.PACK)
    assert [str(hand) for hand in state.hands] == ["2H 2S 3C", "AC AD AH", "AS 2C 2D"]
    assert (str(state.table), len(state.stock), state.turn) == ("3D 3H 3S 4C", 27, 1)


@pytest.mark.parametrize(
    ("hand", "table", "plays"),
    [
        ("7D", "3C 4H 7C 7S", ["7D takes 7C", "7D takes 7S"]),
        ("7D", "AC 2C 3C 4H", ["7D takes AC 2C 4H", "7D takes 3C 4H"]),
        ("KD", "AC 2C QC JC", ["KD takes AC QC", "KD takes 2C JC"]),
        ("2D 7D", "3C 4H", ["2D trails", "7D takes 3C 4H"]),
    ],
)
def test_what_a_card_takes(hand, table, plays):
    assert [str(one)[3:] for one in scopa.GAME.legal_actions(table_with(hand, table))] == plays


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("1: KS trails", "game.action"),
        ("0: KS trails", "game.action"),
        ("0: 7D trails", "scopa.trail"),
        ("0: 7D takes 3C 4H", "scopa.take"),
    ],
)
def test_refusals(text, rule):
    state = table_with("7D", "3C 4H 7C")
    assert scopa.GAME.why_illegal(state, scopa.GAME.parse_action(text)).rule == rule


def test_clearing_the_table_scores_except_with_the_last_card():
    assert play(table_with("7D", "3C 4H"), "0: 7D takes 3C 4H").sweeps == (1, 0)
    assert play(table_with("7D", "3C 4H", "", stock=()), "0: 7D takes 3C 4H").sweeps == (0, 0)


def test_whoever_took_last_gets_the_table():
    end = play(table_with("2D", "3C 4H", "", stock=(), last_capturer=1), "0: 2D trails")
    assert (str(end.captured[1]), len(end.table), end.turn) == ("2D 3C 4H", 0, None)


def test_the_primiera():
    assert scopa.primiera(CardSet("7C 7D 7H 5S 2S KC")) == 78
    assert scopa.primiera(CardSet("7C 7D 7H")) == 0


@pytest.mark.parametrize(
    ("piles", "sweeps", "scores", "winners"),
    [
        (("7D 2C 2H 2S", "3D 4D KC"), (0, 1), (3, 2), (0,)),
        (("7D 2C", "3D KC"), (0, 1), (1, 1), (0, 1)),
    ],
)
def test_the_score(piles, sweeps, scores, winners):
    end = table_with("", "", "", turn=None, captured=tuple(map(CardSet, piles)), sweeps=sweeps)
    assert (scopa.GAME.outcome(end).scores, scopa.GAME.outcome(end).winners) == (scores, winners)


def test_the_end_tells_who_got_which_point():
    cardrules.add_game(scopa.DEFINITION)
    end = table_with("", "", "", turn=None, captured=("7D 7C 7H 5S", "3D 4D KC 2H"), sweeps=(0, 2))
    view = scopa.GAME.view(end, None)
    told = narration.tell_outcome(scopa.GAME.outcome(end), ["Anna", "Ben"], view=view)
    assert told.startswith(
        "Ben gets 2 points for sweeps. Nobody gets the point for most cards. "
        "Ben gets the point for most diamonds (2). Anna gets the point for the 7 of diamonds. "
        "Anna gets the point for the best primiera (78). A primiera adds up"
    )
