"""The messages as JSON, and the schema against real traffic."""

import json
import re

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
    mutations,
    traffic,
    update_for,
    validator,
)

SHOUT = host.Act(3, snap.Call(1, "snap"), at_ms=310, touch_ms=400)


def shape(data):
    """What a value is made of, whatever its numbers and cards: one of each shape is enough."""
    if isinstance(data, dict):
        named = [data.get(key) for key in ("type", "name", "rule", "result")]
        return (*named, *((key, shape(value)) for key, value in data.items()))
    return frozenset(map(shape, data)) if isinstance(data, list) else type(data)


def kinds_in(data):
    """Validating is slow, so one sample will do for each mix of types and sentences."""
    return frozenset(re.findall('"(?:type|id|result|status)": "(.*?)"', json.dumps(data)))


@pytest.mark.parametrize("format", [1, 2])
def test_real_traffic_reads_back_and_fits_the_schema(format):
    samples = {}
    for game, players, variants in [*SETUPS, ("snitchems", 2, [Sweep()])]:
        table = host.new(game, players=players, variants=variants, secret=5)
        for _, _, _, message, step in traffic(table, 5, 120, extras=0.01 * (format - 1)):
            sent = [message] if isinstance(message, host.ClientMessage) else []
            for value in [*sent, *(mail.message for mail in step.mail[:1] + step.mail[-1:])]:
                data = json.loads(host.dumps(value, format=format))
                samples.setdefault(shape(data), (value, data))
        check_schema(json.loads(cardrules.dumps(step.table.state)))
    for value, data in samples.values():
        read = host.loads(json.dumps(data), variants=HOUSE)
        assert read == value and json.loads(host.dumps(read, format=format)) == data
    for data in {kinds_in(data): data for _, data in samples.values()}.values():
        check_schema(data)
    text = json.dumps([data for _, data in samples.values()])
    types = {name for name in host.schema(format=format)["$defs"] if "." in name or name == "event"}
    unseen = {name for name in types if f'"type": "{name}"' not in text}
    assert {name for name in unseen if not re.search(r"^room|\.(state|table)$", name)} == set()


@pytest.mark.parametrize("format", [1, 2])
def test_the_schema_is_valid_and_covers_every_kind_of_value(format):
    schema = host.schema(format=format)
    assert ("host.resign" in schema["$defs"]) == (format == 2)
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


def test_the_schema_refuses_a_view_with_more_than_a_view():
    data = json.loads(cardrules.dumps(snitchems.view(snitchems.new(seed=1), 0)))
    assert validator().is_valid(data) and not validator().is_valid(data | {"stock": []})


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
        mail = host.receive(table, 0, json.dumps(data), now_ms=0).mail
        read = getattr(mail[0].message, "rule", None) != "host.format"
        assert read == validator("client_message", good["format"]).is_valid(data), data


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


def test_format_1_holds_nothing_new_and_format_2_holds_all():
    table = host.new("snitchems", names=["Anna", "Ben"])
    update = host.receive(table, 0, host.Resign(0), now_ms=0).mail[0].message
    old, new = (json.loads(host.dumps(update, format=format)) for format in (1, 2))
    assert list(old)[2:] == ["position", "view", "legal", "played", "story", "names"]
    assert (new["status"], new["totals"]["wins"]) == ("resigned", [0, 1])
    assert new["story_details"][0] == {
        "id": "host.resigns",
        "values": {"seat": 0},
        "english": "{seat:Name} resigns.",
    }
    read = host.loads(json.dumps(new), game=snitchems)
    assert attrs.astuple(read, recurse=False) == attrs.astuple(update, recurse=False)
    with pytest.raises(FormatError, match="game of snitchems, not snap"):
        host.loads(json.dumps(new), game=snap)
    with pytest.raises(FormatError, match="needs format 2"):
        host.loads('{"format": 1, "type": "host.resign", "position": 0}')
