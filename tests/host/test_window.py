"""The window of one position, to the millisecond."""

import pytest

from cardrules import find_definition, host, snap
from cardrules.host._race import Referee, Window
from tests.snap.shorthand import shout
from tests.snap.test_answers import changing

SNAP = find_definition(snap)
TIMING = host.Timing(window_ms=70, react_ms=1_100)
FLIP = snap.Flip(0)
MATCH, NO_MATCH = ["7H", "7C", "2D"], ["7H", "8C", "2D"]
SILENCE_COUNTS = [changing(taker=lambda board, shouts, silent: 2)]


def table(piles, variants=()):
    return snap.position(piles=piles, turn=0, variants=variants)


def referee(state, window=None):
    return Referee(SNAP, SNAP.race, state, TIMING, window)


def heard(state, *arrivals, window=None):
    one = referee(state, window)
    return [one.hear_shout(age, call) for age, call in arrivals][-1] or one.window


def with_flip(state, window, age):
    one = referee(state, window)
    one.hear_move(age, FLIP)
    return one.window


def close(state, window):
    return referee(state, window).close(0, FLIP)[0]


@pytest.mark.parametrize(
    ("piles", "variants", "turn_ms", "age"),
    [
        (NO_MATCH, [], None, None),
        (MATCH, [], None, None),
        (NO_MATCH, [], 300, 300),
        (MATCH, [], 300, 1_170),
        (MATCH, [], 2_000, 2_070),
        (MATCH, SILENCE_COUNTS, None, 1_170),
        (MATCH, SILENCE_COUNTS, 2_000, 1_170),
    ],
)
def test_when_a_position_is_due_if_nobody_acts(piles, variants, turn_ms, age):
    assert referee(table(piles, variants)).due(turn_ms) == age
    assert referee(table(piles, variants), Window(41)).due(turn_ms) == 41


@pytest.mark.parametrize(
    ("piles", "variants", "age", "closes"),
    [
        (NO_MATCH, [], 300, 300),
        (MATCH, [], 300, 1_170),
        (MATCH, [], 2_000, 2_070),
        (MATCH, SILENCE_COUNTS, 300, 1_170),
        (MATCH, SILENCE_COUNTS, 1_150, 1_170),
    ],
)
def test_how_long_a_flip_waits(piles, variants, age, closes):
    window = with_flip(table(piles, variants), None, age)
    assert window == Window(closes, (), FLIP)


@pytest.mark.parametrize(
    ("variants", "closes"),
    [
        ([], 400),
        ([snap.variants.Tie(25)], 425),
        ([snap.variants.Tie(10**9)], 1_400),
        (SILENCE_COUNTS, 1_170),
    ],
)
def test_the_first_shout_sets_the_end_and_nothing_lengthens_it(variants, closes):
    state, first, second = table(MATCH, variants), shout(1, "snap", 300), shout(0, "snap", 390)
    window = heard(state, (330, first), (399, second))
    assert window == Window(closes, (first, second), None, 330)
    assert with_flip(state, window, 399) == Window(closes, window.shouts, FLIP, 330)


def test_the_first_shout_sets_the_end_of_a_flips_wait_too():
    call = shout(1, "snap", 300)
    assert heard(table(MATCH), (330, call), window=Window(1_170, (), FLIP)) == Window(
        400, (call,), FLIP, 330
    )


def test_the_window_closes_as_soon_as_every_seat_has_shouted():
    arrivals = [(330 + seat, shout(seat, "snap", 300)) for seat in range(3)]
    assert heard(table(MATCH), *arrivals).closes == 332


def test_a_claimed_time_is_at_most_one_window_old():
    [early] = heard(table(MATCH), (330, shout(1, "snap", 259, 0))).shouts
    [honest] = heard(table(MATCH), (330, shout(1, "snap", 261, 262))).shouts
    assert (early, honest) == (shout(1, "snap", 260, 260), shout(1, "snap", 261, 262))


def test_a_repeated_or_free_shout_has_its_result_at_once():
    first = (330, shout(1, "snap", 300))
    assert heard(table(MATCH), first, (340, shout(1, "snap", 290))) == "repeated"
    assert heard(table(MATCH), first, (340, shout(2, "snap pool", 290))) == "void"


def test_closing_gives_the_judges_call_or_else_the_flip():
    shouts = shout(1, "snap", 300), shout(2, "snap", 290)
    won = ((snap.Call(2, "snap"),), ("late", "won"), False)
    assert close(table(MATCH), Window(400, shouts, FLIP)) == won
    assert close(table(MATCH), Window(400, (), FLIP)) == ((FLIP,), (), True)
    assert close(table(MATCH), None) == ((FLIP,), (), True)
    assert close(table(MATCH, SILENCE_COUNTS), None) == ((snap.Call(2, "snap"),), (), False)
