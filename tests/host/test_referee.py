"""The limits of a table's timing, claimed times and the grace after a race, to the millisecond."""

from math import inf

import attrs
import pytest

from cardrules import SetupError, host
from cardrules._core.race import Result, to_ms
from cardrules.host._race import Grace, Referee, Window, check_timing
from tests.host.test_window import FLIP, MATCH, NO_MATCH, SILENCE_COUNTS, SNAP, TIMING, table
from tests.snap.shorthand import shout

MONTH = 2_592_000_000


def referee(piles, window=None, grace=None, variants=()):
    return Referee(SNAP, SNAP.race, table(piles, variants), TIMING, window, grace)


@pytest.mark.parametrize(
    ("name", "least", "most"),
    [
        ("window_ms", 0, 5_000),
        ("react_ms", 0, 60_000),
        ("turn_ms", 1, MONTH),
        ("pause_ms", 0, MONTH),
    ],
)
def test_the_limits_of_a_timing(name, least, most):
    for value in (least, most):
        assert getattr(host.Timing(**{name: value}), name) == value
    for value in (least - 1, most + 1):
        with pytest.raises(SetupError, match=name):
            host.Timing(**{name: value})


def test_the_defaults_of_a_timing_which_is_given_by_name():
    assert attrs.astuple(check_timing(host.Timing())) == (500, 1_000, None, 1_000)
    with pytest.raises(TypeError):
        host.Timing(500)
    with pytest.raises(SetupError, match=r"must be a host\.Timing"):
        check_timing(500)


def test_a_time_is_rounded_and_kept_within_what_json_holds():
    assert [to_ms(time) for time in (-5, 412.7, -1e300, 1e300)] == [-5, 413, 1 - 2**53, 2**53 - 1]
    for time in (-inf, inf, float("-inf"), float("inf")):
        with pytest.raises(SetupError, match="finite"):
            to_ms(time)


@pytest.mark.parametrize(("claim", "closes"), [(100, 403), (933, 1_003), (9_000, 1_503)])
def test_a_claim_holds_the_window_open_for_at_most_the_time_to_react(claim, closes):
    one = referee(MATCH)
    one.hear_shout(333, shout(0, "snap", claim))
    assert (one.window.closes, one.latest(333)) == (closes, closes)


@pytest.mark.parametrize(("claim", "closes"), [(350, 403), (351, 421), (9_000, 1_503)])
def test_only_a_time_that_has_not_yet_come_extends_an_open_window(claim, closes):
    one = referee(MATCH)
    one.hear_shout(333, shout(0, "snap", 300))
    one.hear_shout(int("350"), shout(1, "snap", claim))
    assert one.window.closes == closes


def test_a_waiting_move_closes_as_late_as_a_move_may():
    assert referee(MATCH, Window(1_170, move=FLIP)).latest(200) == 1_170


def test_what_makes_a_move_wait():
    assert not referee(NO_MATCH).makes_moves_wait()
    assert referee(NO_MATCH, Window(70)).makes_moves_wait()
    assert referee(MATCH).makes_moves_wait()
    assert referee(MATCH, variants=SILENCE_COUNTS).makes_moves_wait()


@pytest.mark.parametrize(("age", "result"), [(899, Result.LATE), (900, None), (901, None)])
def test_a_wrong_call_is_only_late_until_the_grace_ends(age, result):
    assert (
        referee(NO_MATCH, grace=Grace(int("900"))).hear_shout(age, shout(0, "snap", age)) is result
    )


def test_the_grace_forgives_only_wrong_calls_and_after_a_flip_one_a_seat():
    def results(one, *seats, word="snap"):
        return [one.hear_shout(10, shout(seat, word, 10)) for seat in seats]

    late = Result.LATE
    assert results(referee(NO_MATCH, grace=Grace(900)), 0, 0) == [late, late]
    assert results(referee(NO_MATCH, grace=Grace(900, True)), 0, 1, 0) == [late, late, None]
    assert results(referee(MATCH, grace=Grace(900)), 0) == [None]
    assert results(referee(MATCH, grace=Grace(900)), 0, word="snap pool") == [Result.VOID]


def test_a_race_starts_a_grace_and_a_move_passes_on_what_is_left():
    raced = referee(MATCH, Window(70, (shout(0, "snap", 5),)))
    assert raced.close(75, FLIP)[1] == Grace(1_100, False, (), 75)
    one = referee(NO_MATCH, grace=Grace(int("900"), False, (2,), 75))
    left = [one.close(age, FLIP)[1] for age in (333, 900, 901)]
    assert left == [Grace(567, True, (2,), 0), None, None]


def test_times_count_from_the_very_start_of_a_position():
    first, later = referee(MATCH), referee(MATCH, Window(70, (shout(0, "snap", 0),)))
    first.hear_shout(0, shout(0, "snap", 0))
    later.hear_shout(10, shout(1, "snap", 9_000))
    assert (first.window.closes, later.window.closes) == (70, 1_170)
