"""Shouts, and the one function that closes a race."""

import attrs
import pytest

from cardrules import SetupError, find_definition, snap
from cardrules._core.race import Judgement, Race, Result, close_race, result_alone
from tests.core.shorthand import Integer
from tests.snap.shorthand import shout

RACE = find_definition(snap).race
FLIP = snap.Flip(0)


def table(piles, variants=()):
    return snap.position(piles=piles, turn=0, variants=variants)


def idle_result(game, race, state, call):
    result, changes = result_alone(game, race, state, call)
    return None if changes else result


def closed(state, *shouts, move=None, race=RACE):
    closing = close_race(race, state, shouts, move)
    return [str(action) for action in closing.actions], list(closing.results), closing.moved


@pytest.mark.parametrize(
    ("typed", "word"),
    [
        (" SNAP \t Pool ! ! ", "snap pool"),
        ("Cafe\u0301", "caf\u00e9"),
        ("A" * 200, "a" * 200),
        ("A" * 201, "A" * 201),
        ("A" * 999, "A" * 999),
        (7, 7),
    ],
    ids=["spaces", "accent", "longest", "too-long", "far-too-long", "no-text"],
)
def test_a_short_word_has_one_spelling(typed, word):
    assert shout(0, typed, 1).word == word


def test_a_time_is_any_finite_number_given_by_name():
    timed = shout(0, "snap", Integer(5), 0.4)
    assert [(type(time), time) for time in (timed.at_ms, timed.touch_ms)] == [(int, 5), (int, 0)]
    for times in [(float("nan"), None), (True, None), (None, None), (1, "2")]:
        with pytest.raises(SetupError, match="finite number of milliseconds"):
            shout(0, "snap", *times)
    with pytest.raises(TypeError):
        snap.Shout(0, "snap", 5)
    with pytest.raises(TypeError):
        snap.Shout(0, "snap", 5, at_ms=5)


def test_a_judgement_is_a_value():
    assert len({Judgement((FLIP,), ()), Judgement((FLIP,), ()), Judgement((), ())}) == 2
    [action] = Judgement.__parameters__
    assert action.__covariant__  # so a judgement of calls passes for one of any actions


def test_a_plain_race_has_no_touches_ties_or_waiting():
    needed = {name: getattr(RACE, name) for name in ("words", "call", "word", "contested", "judge")}
    race, state = Race(**needed), table(["7H", "7C"])
    assert (race.needs_touch(state), race.waits_for_all(state)) == (False, False)
    assert race.tie_ms(state) is None
    with pytest.raises(TypeError):
        Race(*needed.values())


@pytest.mark.parametrize(
    ("piles", "word", "result"),
    [
        (["7H", "7C"], "snap", None),
        (["7H", "8C"], "snap", None),
        (["", "8C"], "snap", "wrong"),
        (["7H", "7C"], "snap pool", "void"),
        (["7H", "7C"], "cat", "refused"),
    ],
)
def test_a_shout_is_idle_if_it_changes_nothing(piles, word, result):
    assert idle_result(snap, RACE, table(piles), shout(0, word, 1)) == result


@pytest.mark.parametrize(
    ("result", "actions", "idle"),
    [
        (Result.WON, (), None),
        (Result.VOID, (FLIP,), "void"),
        (Result.REFUSED, (FLIP,), "refused"),
        (Result.WRONG, (FLIP,), None),
    ],
)
def test_a_win_is_never_idle_and_a_void_shout_always_is(result, actions, idle):
    """A judge may act for the silent, whatever the one shout came to."""
    race = attrs.evolve(RACE, judge=lambda state, shouts: Judgement(actions, (result,)))
    assert idle_result(snap, race, table(["7H", "7C"]), shout(0, "snap", 1)) == idle


def test_a_step_that_gives_an_equal_state_changes_nothing():
    class Copying:
        apply = staticmethod(lambda state, action: table(["", "8C"]))

    assert idle_result(Copying, RACE, table(["", "8C"]), shout(0, "snap", 1)) == "wrong"


def test_a_call_that_counts_comes_before_the_flip():
    shouts = shout(0, "snap", 9), shout(1, "snap pool", 1), shout(1, "snap", 5)
    results = ["late", "void", "won"]
    assert closed(table(["7H", "7C"]), *shouts, move=FLIP) == (["1: snap"], results, False)


def test_silence_is_judged_only_where_it_counts():
    state = table(["7H", "7C"])
    race = attrs.evolve(RACE, judge=lambda state, shouts: Judgement((snap.Call(1, "snap"),), ()))
    assert closed(state, move=FLIP, race=race) == (["0: flip"], [], True)
    race = attrs.evolve(race, waits_for_all=lambda state: True)
    assert closed(state, move=FLIP, race=race) == (["1: snap"], [], False)
