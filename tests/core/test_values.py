"""States, views, actions, events and rule objects are frozen values."""

import copy
import pickle
from enum import Enum
from types import MappingProxyType

import attrs
import pytest

import cardrules
from cardrules import Card, Event, IllegalAction, Outcome, Zone, snap, snitchems, svg
from tests.core.shorthand import Integer, play, random_steps


def values():
    """One of each kind, made afresh."""
    at_snap = snap.position(piles=["7H", "7C"], pools=["7D"], variants=["animals", "tie"])
    at_snitchems = snitchems.position(
        hands=["KD QD", "AS 2C"], table="7H 8D", turn=0, variants=["groups"]
    )
    at_snitchems = play(at_snitchems, "0: KD trails")
    call, capture = snap.Call(0, "dog"), snitchems.Play(1, "AS", "7H")
    shout = snap.Shout(0, "dog", at_ms=1)
    return [
        *(at_snap, snap.view(at_snap, 0), snap.Flip(0), call, snap.Tied([call]), shout),
        *(snap.matches(at_snap)[0], snap.verdict(at_snap, call), snap.judge(at_snap, [shout])),
        *(snap.step(at_snap, call)[1][0], snap.why_illegal(at_snap, snap.Flip(0))),
        *(at_snitchems, snitchems.view(at_snitchems, 0), snitchems.legal_actions(at_snitchems)[0]),
        *(snitchems.explain(at_snitchems, capture), at_snitchems.trails[0], at_snitchems.table),
        *(snitchems.outcome(snitchems.position(hands=["", ""])), Card(1, "S"), Zone("table")),
        *(game.find_variant(name)() for game, name in BUILT_IN),
    ]


BUILT_IN = [
    (game, name)
    for game in (snap, snitchems)
    for name in game.variant_names()
    if f"{game.NAME}.{name}" in cardrules.rule_ids()
]
every_value = pytest.mark.parametrize(
    ("value", "twin"),
    list(zip(values(), values(), strict=True)),
    ids=[type(value).__name__ for value in values()],
)


@every_value
def test_equal_by_content_hashable_and_picklable(value, twin):
    copies = (twin, copy.copy(value), copy.deepcopy(value), pickle.loads(pickle.dumps(value)))
    assert {value, *copies} == {value}
    assert {type(other) for other in copies} == {type(value)}
    assert " at 0x" not in repr(value)
    assert len(repr(value)) < 300


@every_value
def test_frozen_all_the_way_down(value, twin):
    def check(part):
        if isinstance(part, tuple):
            for item in part:
                check(item)
        elif isinstance(part, MappingProxyType):
            check(tuple(part.values()))
        elif attrs.has(type(part)):
            assert not hasattr(part, "__dict__")
            for field in attrs.fields(type(part)):
                with pytest.raises(AttributeError):
                    setattr(part, field.name, None)
                with pytest.raises(AttributeError):
                    delattr(part, field.name)
                check(getattr(part, field.name))
        else:
            assert part is None or isinstance(part, int | str | Enum) or callable(part)

    check(value)


@pytest.mark.parametrize("game", [snap, snitchems])
def test_playing_leaves_earlier_states_as_they_were(game):
    state = game.new(players=3, seed=7)
    saved = {}
    for _, _, after in random_steps(state, seed=0, limit=45):
        saved[pickle.dumps(after)] = after
    assert all(pickle.loads(data) == after for data, after in saved.items())
    assert state == game.new(players=3, seed=7)


@pytest.mark.parametrize("game", [snap, snitchems])
def test_states_that_differ_are_unequal_and_are_no_views(game):
    states = [game.new(seed=7), game.new(seed=8), game.rematch(game.new(seed=7), seed=7)]
    views = [game.view(states[0], seat) for seat in (0, 1, None)]
    assert len({*states, *views}) == 6


def test_a_repr_reads_as_the_notation_does():
    state = snap.position(piles=["7H 2C", "KD"], pools=["9S"])
    assert "piles=['7H 2C', 'KD'] pools=['9S']" in repr(state)
    trail, capture = snitchems.Play(0, "KD"), snitchems.Play(1, "AS", "8D 7H")
    assert [eval(repr(one), vars(snitchems)) for one in (trail, capture)] == [trail, capture]


@pytest.mark.parametrize("game", [snap, snitchems])
def test_a_notebook_shows_a_view_as_its_picture(game):
    seen = game.view(game.new(seed=7), 0)
    assert seen._repr_svg_() == svg.draw(seen)


def test_actions_and_events_are_fit_for_match():
    def told(value):
        match value:
            case snap.Flip(seat):
                return f"flip {seat}"
            case snap.Call(seat, "snap"):
                return f"snap {seat}"
            case snap.Tied([snap.Call(first), snap.Call(second)]):
                return f"tie {first} {second}"
            case snitchems.Play(seat, Card(rank, suit), []):
                return f"trail {seat} {rank} {suit}"
            case snitchems.Play(seat, card, [first, *_]):
                return f"take {seat} {card} {first}"
            case Event(rule, Zone("stocks", seat), Zone(name), count, cards):
                return f"{rule} {seat} {name} {count} {cards[0]}"
            case Outcome([winner], reason):
                return f"{winner} {reason}"

    assert told(snap.Flip(2)) == "flip 2"
    assert told(snap.Call(1, "Snap!")) == "snap 1"
    assert told(snap.parse_action("tie 2: snap, 0: snap")) == "tie 0 2"
    assert told(snitchems.Play(0, "KD")) == "trail 0 K D"
    assert told(snitchems.Play(1, "AS", "8D 7H")) == "take 1 AS 7H"
    assert told(snap.step(snap.position(), snap.Flip(1))[1][0]) == "snap.flip 1 piles 1 AD"
    assert told(snap.outcome(snap.position(stocks=["", None]))) == "1 snap.win"


def test_a_seat_may_be_any_integer_and_is_kept_as_a_plain_one():
    seat = Integer(1)
    for action in (snap.Flip(seat), snap.Call(seat, "snap"), snitchems.Play(seat, "AS")):
        assert type(action.seat) is int
    state = snap.position(turn=1)
    assert snap.apply(state, snap.Flip(seat)) == snap.apply(state, snap.Flip(1))
    assert type(snap.view(state, seat).seat) is int
    assert type(snap.legal_actions(state, seat)[-1].seat) is int


def test_kinds_and_results_are_string_enums():
    assert list(snap.Kind) == ["wins", "wrong", "void"]
    assert list(snap.Result) == ["won", "tied", "wrong", "late", "void", "repeated", "refused"]


def test_errors_are_our_own_and_value_errors_and_survive_pickling():
    error = pickle.loads(pickle.dumps(IllegalAction("snap.turn", "Not yet.")))
    assert (error.rule, error.message) == ("snap.turn", "Not yet.")
    for kind in (IllegalAction, cardrules.SetupError, cardrules.FormatError):
        assert issubclass(kind, cardrules.CardRulesError)
        assert issubclass(kind, ValueError)
