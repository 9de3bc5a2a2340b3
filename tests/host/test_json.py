"""The messages as JSON, and the schema against real traffic."""

import json
import re
from fractions import Fraction

import attrs
import pytest
from house_rules.sweep import Sweep
from jsonschema import Draft202012Validator

import cardrules
from cardrules import FormatError, host, snap, snitchems
from cardrules._core.registry import find_definition
from cardrules._wire.values import types_of
from tests.host.driving import (
    HOUSE,
    SETUPS,
    check_schema,
    flipped,
    mutations,
    traffic,
    update_for,
    validator,
)

SHOUT = host.Act(3, snap.Call(1, "snap"), at_ms=310, touch_ms=400)


def shape(data):
    """What a value is made of, whatever its numbers and cards: one of each shape is enough."""
    if isinstance(data, dict):
        named = [str(data.get(key)) for key in ("type", "name", "rule", "result")]
        return (*named, *((k, bool(v) if k == "scene" else shape(v)) for k, v in data.items()))
    return frozenset(map(shape, data)) if isinstance(data, list) else type(data)


def kinds_in(data):
    """Validating is slow, so one sample will do for each mix of types and sentences."""
    return frozenset(re.findall('"(?:type|id|result|status)": "(.*?)"', json.dumps(data)))


def test_real_traffic_reads_back_and_fits_the_schema():
    samples = {}
    more = [("snitchems", 2, [Sweep()]), ("hearts", 4, []), ("cheat", 3, [])]
    tie = flipped("7H 7C", 2, ["tie"])
    tie.shout(0, 300), tie.shout(1, 300)
    samples["tie"] = tie.mail[-1].message, tie.mail[-1].message.to_dict()
    for game, players, variants in [*SETUPS, *more]:
        scenes = game in ("cheat", "ratscrew")
        table = host.new(game, players=players, variants=variants, scenes=scenes, secret=5)
        for _, _, _, message, step in traffic(table, 5, 120, extras=0.01):
            sent = [message] if isinstance(message, host.ClientMessage) else []
            for value in [*sent, *(mail.message for mail in step.mail[:1] + step.mail[-1:])]:
                data = json.loads(host.dumps(value))
                samples.setdefault(shape(data), (value, data))
        check_schema(json.loads(cardrules.dumps(step.table.state)))
    for value, data in samples.values():
        read = host.loads(json.dumps(data), variants=HOUSE)
        assert read == value and json.loads(host.dumps(read)) == data
    for data in {kinds_in(data): data for _, data in samples.values()}.values():
        check_schema(data)
    text = json.dumps([data for _, data in samples.values()])
    types = {name for name in host.schema()["$defs"] if "." in name or name == "event"}
    unseen = {name for name in types if f'"type": "{name}"' not in text}
    assert {name for name in unseen if not re.search(r"^room|\.(state|table)$", name)} == set()


def test_the_schema_is_valid_and_covers_every_kind_of_value():
    schema = host.schema()
    Draft202012Validator.check_schema(schema)
    assert {
        f"#/$defs/{name}"
        for name in {
            "event",
            *(name for game in cardrules.game_names() for name in types_of(find_definition(game))),
        }
    } <= {ref["$ref"] for ref in schema["anyOf"]}
    validator().validate(json.loads(host.dumps(SHOUT)))
    assert not validator().is_valid({"format": 1, "type": "host.act"})


def test_what_the_host_sends_may_gain_keys_and_what_a_client_sends_may_not():
    update = update_for(host.new("snitchems"), 0)
    grown = update.to_dict() | {"later": 1}
    grown["view"]["later"] = 1
    assert validator().is_valid(grown) and host.loads(grown) == update
    assert not validator().is_valid(SHOUT.to_dict() | {"later": 1})


@pytest.mark.parametrize(
    "message",
    [
        SHOUT,
        host.Act(0, snitchems.Play(0, "AS", "7H")),
        host.Rematch(1),
        host.Join(),
        host.Resign(1),
        host.Join(recap=True),
    ],
    ids=repr,
)
def test_the_host_and_the_schema_agree_on_what_a_client_may_send(message):
    table = host.new("snap")
    good = json.loads(host.dumps(message))
    for data in mutations(good):
        if isinstance(data, dict) and data.get("action") == "x":  # no schema knows the notation
            continue
        mail = host.receive(table, 0, json.dumps(data), now_ms=0).mail
        read = getattr(mail[0].message, "rule", None) != "host.format"
        assert read == validator("client_message").is_valid(data), data


def test_a_damaged_message_of_the_host_is_a_format_error():
    table = host.new("snap", seed=1, dealer=1, names=["A", "B"])
    update = host.receive(table, 0, host.Act(0, snap.Flip(0)), now_ms=0).mail[0].message
    for message in (update, host.Judged(1, "snap", snap.Result.WON), host.Refused(1, "a", "b")):
        refused = 0
        for data in mutations(json.loads(host.dumps(message, format=2))):
            try:
                host.loads(json.dumps(data))
            except FormatError:
                refused += 1
        assert refused > 50


def test_a_client_may_leave_out_the_format_and_send_parsed_json_with_any_finite_time():
    call = {"type": "snap.call", "seat": 1, "word": "snap"}
    for action in (call, "1: snap", "Snap!"):
        sent = {"type": "host.act", "position": 2, "action": action, "at_ms": 412.3}
        check_schema(sent)
        step = host.receive(flipped("7H 7C", window_ms=0).table, 1, sent, now_ms=412.4)
        assert (step.mail[0].message.result, step.mail[0].message.at_ms) == ("won", 412)
    for claimed, counted in [(-5, 0), (1e300, 2**53 - 1), (Fraction(7, 2), 4)]:
        assert host.Act(0, "snap", at_ms=claimed).at_ms == counted
    assert host.loads(SHOUT.to_dict()) == SHOUT


def test_a_client_can_send_nothing_but_its_own_messages():
    table = host.new("snap")
    state = json.loads(cardrules.dumps(table.state))
    smuggled = json.dumps(json.loads(host.dumps(SHOUT)) | {"action": state})
    for text in (smuggled, host.dumps(update_for(table, 0))):
        [mail] = host.receive(table, 0, text, now_ms=0).mail
        assert "unknown type" in mail.message.message
    with pytest.raises(FormatError, match="expected one of host"):
        host.dumps(table)


def test_by_default_a_resigned_game_does_not_look_live():
    table = host.new("snitchems", names=["Anna", "Ben"])
    update = host.receive(table, 0, host.Resign(0), now_ms=0).mail[0].message
    new = json.loads(host.dumps(update))
    assert (new["status"], new["totals"]["wins"]) == ("resigned", [0, 1])
    assert new["story_details"][0] == {
        "id": "host.resigns",
        "values": {"seat": 0},
        "english": "{seat:Name} resigns.",
    }
    read = host.loads(json.dumps(new), game=snitchems)
    assert read == update != attrs.evolve(update, status=host.Status.PLAYING)
    with pytest.raises(FormatError, match="game of snitchems, not snap"):
        host.loads(json.dumps(new), game=snap)
