"""The reader, the writer and the schema that come from one annotation agree."""

import enum
import json
import math
from collections.abc import Mapping
from typing import Literal

import attrs
import pytest
from jsonschema import Draft202012Validator

import cardrules
from cardrules import Card, CardSet, FormatError, Outcome, SetupError, Zone, snap
from cardrules._wire.reading import Node
from cardrules._wire.shapes import Scope, shape_of


class Bid(enum.Enum):
    PASS = "pass"
    SOLO = 2


@attrs.frozen
class Trick:
    leader: int
    _cards: tuple[Card, ...]


ACE = Card.parse("AS")
CASES = [
    (bool, True, [1, None]),
    (int, -3, [True, 1.5, "1", 2**53]),
    (float, 0.5, [True, "1"]),
    (str, "é", [1]),
    (Card, ACE, ["1S", 7]),
    (CardSet, CardSet("AS 2C"), ["AS"]),
    (tuple[Card, ...], (ACE, ACE), [[1]]),
    (tuple[int, Card | None], (1, None), [[1], [1, None, 2], ["AS", 1]]),
    (int | None, None, ["x"]),
    (Literal["a", "b"], "b", ["c", ["a"]]),
    (Bid, Bid.SOLO, ["solo"]),
    (Mapping[str, int], {"a": 1}, [{"a": "b"}, []]),
    (Trick, Trick(0, (ACE,)), [{"leader": 0}, {"leader": 0, "cards": [], "more": 1}]),
    (Zone, Zone("tricks", 60), [{"name": "tricks", "index": -1}]),
    (Outcome, Outcome((0, 2), "x", (1, 2, 3), (4.5, 2, 4.5), sides=((0, 2), (1,))), [{}]),
]


@pytest.mark.parametrize(("kind", "value", "refused"), CASES, ids=lambda case: str(case)[:20])
def test_one_annotation_gives_all_three(kind, value, refused):
    shape, scope = shape_of(kind), Scope()
    validator = Draft202012Validator(shape.schema(scope) | {"$defs": scope.defs})
    data = json.loads(json.dumps(shape.write(value, scope)))
    assert shape.read(Node(data), scope) == value
    assert validator.is_valid(data)
    for bad in refused:
        assert not validator.is_valid(bad)
        with pytest.raises(FormatError):
            shape.read(Node(bad), scope)


@pytest.mark.parametrize("kind", [list[int], int | str, object])
def test_a_type_that_cannot_be_stored_is_named(kind):
    with pytest.raises(SetupError, match="cannot be stored"):
        shape_of(kind)


def test_sides_are_written_only_when_there_are_any():
    assert "sides" not in shape_of(Outcome).write(Outcome((0,), "x", (1, 0), (1, 0)), Scope())


def test_a_whole_number_may_come_with_a_point():
    assert (
        repr(cardrules.loads('{"format": 1.0, "type": "snap.flip", "seat": 2.0}')) == "Flip(seat=2)"
    )


@attrs.frozen
class Limited(snap.Variant):
    name = "limited"
    limit: object = 0


@pytest.mark.parametrize("limit", [math.inf, math.nan, 2**53, (1, (-math.inf,))])
def test_an_option_that_json_cannot_hold_is_refused(limit):
    with pytest.raises(FormatError, match="'limited' cannot be saved"):
        cardrules.dumps(snap.new(seed=1, variants=[Limited(limit)]))
