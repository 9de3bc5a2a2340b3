"""The checks that no variant can trip, shown to fail on an engine that is sabotaged."""

import attrs
import pytest

from cardrules import (
    IllegalAction,
    Refusal,
    Zone,
    find_definition,
    records,
    snap,
    snitchems,
    testing,
)
from cardrules._core import registry as games
from cardrules.testing import _promises

FISHING = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
TAKE = snitchems.Play(0, "AS", "7H")
RACE = snap.position(piles=["7H", "7C"], last_flipper=1)


def on_views(change):
    """Change a query's answer for views, and leave it right for states."""
    return lambda answer, asked, *_: change(answer) if hasattr(asked, "seat") else answer


def nameless(step, *_):
    return step[0], tuple(attrs.evolve(event, cards=()) for event in step[1])


def tell_tale(step, before, action):
    peek = attrs.evolve(step[1][0], cards=before.stock[:1], count=1)
    peek = attrs.evolve(peek, source=attrs.evolve(peek.source, name="stock", index=None))
    return step[0], (*step[1], attrs.evolve(peek, target=Zone("hands", 0)))


@pytest.mark.parametrize(
    ("target", "sabotage", "wanted"),
    [
        ("to_act", lambda seats, state: (), "progress .* nobody can move"),
        ("legal_actions", lambda plays, *_: plays * 2, "legal .* listed twice"),
        ("legal_actions", lambda plays, *_: plays[1:], "legal .* not listed"),
        ("why_illegal", lambda no, *_: no and Refusal("x", "No."), "legal .* disagree"),
        ("legal_actions", on_views(lambda plays: ()), "views .* other actions"),
        ("why_illegal", on_views(lambda refusal: None), "views .* cannot see"),
        ("to_act", on_views(lambda seats: ()), "views .* who may act"),
        ("sample_state", lambda state, *_: snitchems.new(seed=1), "samples .* another view"),
        (
            "sample_state",
            lambda state, *_: attrs.evolve(state, stock=state.stock[:1] * state.stock_size),
            "samples .* snitchems.conservation",
        ),
        ("step", lambda step, *_: (step[0], step[1][:1]), "events .* do not lead"),
        ("step", nameless, "events .* does not fit"),
        ("step", tell_tale, "events .* nobody saw"),
        ("parse_action", lambda play, text: snitchems.Play(0, "2S"), "notation .* read back"),
    ],
)
def test_a_sabotaged_function(monkeypatch, target, sabotage, wanted):
    honest = getattr(snitchems, target)
    monkeypatch.setattr(snitchems, target, lambda *a, **k: sabotage(honest(*a, **k), *a))
    with pytest.raises(testing.BrokenInvariant, match=f"testing.{wanted}"):
        testing.check_state(FISHING)
        testing.check_step(FISHING, TAKE)


@pytest.mark.parametrize(
    ("state", "secret"), [(FISHING, FISHING.hands[1][0]), (RACE, RACE.stocks[0][0])]
)
def test_a_view_that_names_a_hidden_card(monkeypatch, state, secret):
    game = snap if state.game == "snap" else snitchems
    monkeypatch.setattr(game.View, "__repr__", lambda view: f"<next is {secret}>")
    with pytest.raises(testing.BrokenInvariant, match=f"testing.views .* names {secret}"):
        testing.check_state(state)


@attrs.frozen
class Wild(snitchems.Variant):
    name = "wild"
    card: str = "QS"


def test_an_option_may_name_a_card_that_is_hidden():
    state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], turn=0, variants=[Wild()])
    assert testing.check_step(state, snitchems.Play(0, "KD")).turn == 1


def test_json_that_drops_a_field(monkeypatch):
    honest = _promises.dumps
    monkeypatch.setattr(_promises, "dumps", lambda v: honest(v).replace('ips": 5', 'ips": 0'))
    with pytest.raises(testing.BrokenInvariant, match=r"testing\.json .* changed"):
        testing.check_state(snap.position(piles=["7H", "8C"], quiet_flips=5))


def judge_with(monkeypatch, **changes):
    honest = find_definition(snap)
    race = attrs.evolve(honest.race, judge=lambda *a: attrs.evolve(snap.judge(*a), **changes))
    monkeypatch.setitem(games._loaded, "snap", attrs.evolve(honest, race=race))


def test_a_judge_that_drops_a_call(monkeypatch):
    judge_with(monkeypatch, actions=())
    with pytest.raises(testing.BrokenInvariant, match=r"testing\.judge .* disagree"):
        testing.check_state(RACE)


def test_a_judge_whose_action_is_refused(monkeypatch):
    judge_with(monkeypatch, actions=(snap.Call(5, "snap"),))
    with pytest.raises(testing.BrokenInvariant, match=r"testing\.judge .* no seat 5"):
        testing.check_state(RACE)


def test_a_record_that_loses_an_action(monkeypatch):
    honest = records.dumps
    monkeypatch.setattr(records, "dumps", lambda record: honest(record).replace('"0: flip",', ""))
    with pytest.raises(testing.BrokenInvariant, match=r"testing\.record .* another game"):
        testing.check_record(records.Record("snap", seed=1, dealer=1, actions=["0: flip"]))


def test_an_illegal_action_is_the_callers_mistake():
    with pytest.raises(IllegalAction, match=r"snitchems\.must-capture"):
        testing.check_step(FISHING, snitchems.Play(0, "KD"))
    with pytest.raises(IllegalAction, match=r"snap\.turn"):
        testing.check_record(records.Record("snap", seed=1, dealer=1, actions=["1: flip"]))
