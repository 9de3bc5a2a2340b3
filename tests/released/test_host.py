"""Conversations with a room, saved tables, and the schema that clients were generated from."""

import functools
import json
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

from cardrules import host
from tests.released import house, talks
from tests.released.store import load

TALKS = load("talks.json.xz")
TABLES = load("tables.json.xz")
SCHEMA = load("schema.json")
FORMAT_1 = Path(__file__).parents[1] / "wire/format1"


@functools.cache
def heard(name):
    room = talks.new_room()
    return [(talks.say(room, now_ms, line), room.deadline_ms) for now_ms, line, *_ in TALKS[name]]


@pytest.mark.parametrize("name", TALKS)
def test_a_room_answers_as_it_did(name):
    for (now_ms, line, was, due), (now, deadline) in zip(TALKS[name], heard(name), strict=True):
        plain = talks.without_sentences
        assert now == was or list(map(plain, now)) == list(map(plain, was)), (now_ms, line)
        # The released room set no deadline on resuming a table, which was a fault.
        assert deadline == due or '"room.resume"' in (line or ""), (now_ms, line)


@pytest.mark.parametrize("name", TABLES)
def test_a_saved_table_opens_whole_and_survives_another_save(name):
    """How each goes on, with its open window and its secret, is among the conversations."""
    table = host.resume(TABLES[name]["saved"], variants=house.CLASSES)
    assert talks.table_meaning(table) == TABLES[name]["meaning"]
    again = host.resume(host.save(table), variants=house.CLASSES)
    assert talks.table_meaning(again) == TABLES[name]["meaning"]


def one_of_each_shape(lines):
    """Validating is slow, so of the lines with the same keys, types and ids only one is kept."""

    def shape(value):
        if isinstance(value, dict):
            ids = ("type", "rule", "result", "reason")
            return frozenset((k, v if k in ids else shape(v)) for k, v in value.items())
        return frozenset(map(shape, value)) if isinstance(value, list) else type(value)

    return list({shape(document): document for document in lines}.values())


def documents(lines):
    """The lines of a room, and the messages in them. Updates are taken out of their envelopes."""
    for line in map(json.loads, lines):
        if "mail" in line:
            yield from (mail["message"] for mail in line["mail"])
            line["mail"] = [m for m in line["mail"] if m["message"]["type"] != "host.update"]
        yield line


def refused(schema, corpus):
    validator = Draft202012Validator(schema)
    return [document for document in corpus if not validator.is_valid(document)]


def test_stored_messages_are_read_and_written_back():
    lines = (line for talk in TALKS.values() for _, _, out, _ in talk for line in out)
    messages = [d for d in one_of_each_shape(documents(lines)) if d["type"].startswith("host.")]
    assert {m["type"] for m in messages} == {"host.update", "host.judged", "host.refused"}
    for text in map(json.dumps, messages):
        assert host.dumps(host.loads(text, variants=house.CLASSES)) == text


def test_what_a_room_says_now_is_valid_under_the_released_schema():
    lines = (line for name in TALKS for out, _ in heard(name) for line in out)
    corpus = one_of_each_shape(documents(lines))
    assert len(corpus) > 50
    assert refused(SCHEMA, corpus) == []
    assert refused(SCHEMA, [corpus[0] | {"status": "playing"}])


def extremes(schema):
    """Values at the limits of a part of the released schema, varied one place at a time."""
    if "$ref" in schema:
        name = schema["$ref"].rpartition("/")[2]
        found = extremes(SCHEMA["$defs"][name])
        return found[:1] if "." in name or name in ("event", "card") else found
    if "anyOf" in schema:
        return [value for option in schema["anyOf"] for value in extremes(option)]
    if "const" in schema or "enum" in schema:
        return schema.get("enum") or [schema["const"]]
    if isinstance(schema["type"], list):
        return [value for kind in schema["type"] for value in extremes({"type": kind})]
    match schema["type"]:
        case "object":
            options = {key: extremes(part) for key, part in schema.get("properties", {}).items()}
            least = {key: options[key][0] for key in schema.get("required", ())}
            if more := schema.get("additionalProperties", {"type": "string"}):
                options["other"] = extremes(more)
            varied = [least | {key: value} for key, values in options.items() for value in values]
            return [least, *(value for value in varied if value != least)]
        case "array":
            return [[], extremes(schema["items"])]
        case "integer":
            return [schema.get("minimum", -(2**70)), schema.get("maximum", 2**70)]
        case "string":
            return ["x" * schema.get("minLength", 0), "♠" * schema.get("maxLength", 300)]
        case "boolean":
            return [False, True]
    return [None]


def test_what_the_released_schema_accepts_is_still_accepted():
    kinds = [SCHEMA["$defs"][ref["$ref"].rpartition("/")[2]] for ref in SCHEMA["anyOf"]]
    corpus = [value for kind in kinds for value in extremes(kind)]
    corpus += [json.loads(path.read_bytes()) for path in FORMAT_1.glob("*.json")]
    stored = (text for game in load("values.json.xz").values() for text in game["json"])
    corpus += one_of_each_shape(map(json.loads, stored))
    assert len(corpus) > 300
    lost = refused(host.schema(), corpus)
    # Only scores with a fraction, which a variant may give, were never valid.
    assert [document for document in lost if not has_fractions(document)] == []


def has_fractions(document):
    scores = (document.get("outcome") or {}).get("scores", ())
    return any(score % 1 for score in scores)
