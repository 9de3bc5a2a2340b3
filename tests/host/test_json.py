"""The messages as JSON, and the schema against real traffic."""

import json

import pytest
from house_rules.sweep import Sweep
from jsonschema import Draft202012Validator

import cardrules
from cardrules import FormatError, host, snap, snitchems
from cardrules._core.games import BUILT_IN, find_definition
from cardrules._wire.values import types_of
from tests.host.driving import SETUPS, check_schema, mutations, traffic, update_for, validator

SHOUT = host.Act(3, snap.Call(1, "snap"), at_ms=310, touch_ms=400)


def shape(data):
    """What a value is made of, whatever its numbers and cards: one of each shape is enough."""
    if isinstance(data, dict):
        named = [data.get(key) for key in ("type", "name", "rule", "result")]
        return (*named, *((key, shape(value)) for key, value in data.items()))
    return frozenset(map(shape, data)) if isinstance(data, list) else type(data)


def test_real_traffic_reads_back_and_fits_the_schema():
    samples = {}
    for game, players, variants in [*SETUPS, ("snitchems", 2, [Sweep()])]:
        table = host.new(game, players=players, variants=variants, secret=5)
        for _, _, _, message, step in traffic(table, 5, 120):
            sent = [message] if isinstance(message, host.ClientMessage) else []
            for value in [*sent, *(mail.message for mail in step.mail[:1] + step.mail[-1:])]:
                data = json.loads(host.dumps(value))
                samples.setdefault(shape(data), (value, data))
        check_schema(json.loads(cardrules.dumps(step.table.state)))
    for value, data in samples.values():
        assert host.loads(json.dumps(data), variants=[Sweep]) == value
        check_schema(data)
    text = json.dumps([data for _, data in samples.values()])
    types = {name for name in host.schema()["$defs"] if "." in name or name == "event"}
    unseen = {name for name in types if f'"type": "{name}"' not in text}
    assert {name for name in unseen if name.startswith(("host", "event", *BUILT_IN))} == {
        "snap.state",
        "snitchems.state",
    }


def test_the_schema_is_valid_and_covers_every_kind_of_value():
    schema = host.schema()
    Draft202012Validator.check_schema(schema)
    assert {
        f"#/$defs/{name}"
        for name in {
            "event",
            *(name for game in BUILT_IN for name in types_of(find_definition(game))),
        }
    } <= {ref["$ref"] for ref in schema["anyOf"]}
    validator().validate(json.loads(host.dumps(SHOUT)))
    assert not validator().is_valid({"format": 1, "type": "host.act"})


def test_the_schema_refuses_a_view_with_more_than_a_view():
    data = json.loads(cardrules.dumps(snitchems.view(snitchems.new(seed=1), 0)))
    assert validator().is_valid(data) and not validator().is_valid(data | {"stock": []})


@pytest.mark.parametrize(
    "message",
    [SHOUT, host.Act(0, snitchems.Play(0, "AS", "7H")), host.Rematch(1), host.Join()],
    ids=repr,
)
def test_the_host_and_the_schema_agree_on_what_a_client_may_send(message):
    table = host.new("snap")
    for data in mutations(json.loads(host.dumps(message))):
        mail = host.receive(table, 0, json.dumps(data), now_ms=0).mail
        read = getattr(mail[0].message, "rule", None) != "host.format"
        assert read == validator("client_message").is_valid(data), data


def test_a_damaged_message_of_the_host_is_a_format_error():
    table = host.new("snap", seed=1, dealer=1, names=["A", "B"])
    update = host.receive(table, 0, host.Act(0, snap.Flip(0)), now_ms=0).mail[0].message
    for message in (update, host.Judged(1, "snap", snap.Result.WON), host.Refused(1, "a", "b")):
        refused = 0
        for data in mutations(json.loads(host.dumps(message))):
            try:
                host.loads(json.dumps(data))
            except FormatError:
                refused += 1
        assert refused > 50


def test_format_1_of_a_shout():
    assert host.dumps(SHOUT) == (
        '{"format": 1, "type": "host.act", "position": 3, "action": {"format": 1, '
        '"type": "snap.call", "seat": 1, "word": "snap"}, "at_ms": 310, "touch_ms": 400}'
    )


def test_a_client_can_send_nothing_but_its_own_messages():
    table = host.new("snap")
    state = json.loads(cardrules.dumps(table.state))
    smuggled = json.dumps(json.loads(host.dumps(SHOUT)) | {"action": state})
    for text in (smuggled, host.dumps(update_for(table, 0))):
        [mail] = host.receive(table, 0, text, now_ms=0).mail
        assert "unknown type" in mail.message.message
    with pytest.raises(FormatError, match="seven messages"):
        host.dumps(table)
