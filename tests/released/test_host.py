"""Saved tables of release 0.1, how they go on, and its messages."""

import json

import pytest
from jsonschema import Draft202012Validator

from cardrules import host
from tests.released import house, talks
from tests.released.store import load

TALKS = load("talks.json.xz")
TABLES = load("tables.json.xz")
# A conversation is followed up to the line at which a rule that has been corrected first bears.
CORRECTED_AT = {
    # The host's move for a silent seat is drawn, and no longer its first.
    "snitchems-timed": 18,
    "resuming snitchems-timed midway": 12,
    # A call that comes just after a race costs nothing.
    "snap": 55,
    "snap-animals": 82,
    "resuming snap with shouts waiting": 14,
    # A call that claims a time still to come opens its window at that time.
    "snap-slap-tie": 44,
    "snap-outside": 19,
    "resuming snap-outside with a flip waiting": 5,
    "resuming a big seed": 10,
}


@pytest.mark.parametrize("name", TALKS)
def test_a_room_answers_as_it_did(name):
    room = talks.new_room()
    for now_ms, line, said, _ in TALKS[name][: CORRECTED_AT.get(name)]:
        now = list(map(talks.without_sentences, talks.say(room, now_ms, line)))
        was = list(map(talks.without_sentences, said))
        assert talks.as_it_was(now, was) == was, (now_ms, line)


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


def test_stored_messages_are_read_whole():
    lines = (line for talk in TALKS.values() for _, _, out, _ in talk for line in out)
    messages = [d for d in one_of_each_shape(documents(lines)) if d["type"].startswith("host.")]
    assert {m["type"] for m in messages} == {"host.update", "host.judged", "host.refused"}
    for was in messages:
        now = json.loads(host.dumps(host.loads(json.dumps(was), variants=house.CLASSES)))
        assert talks.as_it_was(now, was) == was | {"format": 2}


def test_stored_values_and_requests_are_valid_under_the_schema():
    stored = [text for game in load("values.json.xz").values() for text in game["json"]]
    asked = [line for talk in TALKS.values() for _, line, out, _ in talk if is_taken(line, out)]
    corpus = one_of_each_shape(map(json.loads, stored + asked))
    assert len(corpus) > 50
    validator = Draft202012Validator(host.schema())
    assert [document for document in corpus if not validator.is_valid(document)] == []


def is_taken(line, out):
    return line is not None and json.loads(out[0])["type"] != "room.error"
