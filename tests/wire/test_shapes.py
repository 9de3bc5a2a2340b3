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
from cardrules import Card, CardSet, FormatError, Outcome, SetupError, Zone, kit, snap
from cardrules._wire.shapes import Scope, reused, shape_of


class Bid(enum.Enum):
    PASS = "pass"
    SOLO = 2


@attrs.frozen
class Trick:
    leader: int
    _cards: tuple[Card, ...]


@attrs.frozen
class Nothing:
    pass


ACE = Card.parse("AS")
CASES = [
    (bool, True, [1, None]),
    (int, 7, [None]),
    (int, -3, [True, 1.5, "1", 2**53]),
    (float, 0.5, [True, "1"]),
    (str, 'é"{%s}\n', [1]),
    (Card, ACE, ["1S", 7]),
    (CardSet, CardSet("AS 2C"), ["AS"]),
    (tuple[Card, ...], (ACE, ACE), [[1]]),
    (tuple[int, Card | None], (1, None), [[1], [1, None, 2], ["AS", 1]]),
    (int | None, None, ["x"]),
    (Literal["a", "b"], "b", ["c", ["a"]]),
    (Bid, Bid.SOLO, ["solo"]),
    (Mapping[str, int], {"a": 1}, [{"a": "b"}, []]),
    (Trick, Trick(0, (ACE,)), [{"leader": 0}]),
    (Nothing, Nothing(), [[]]),
    (Literal[0, 1], 1, [True]),
    (Zone, Zone("tricks", 60), [{"name": "tricks", "index": -1}]),
    (Outcome, Outcome((0, 2), "x", (1, 2, 3), (4.5, 2, 4.5), sides=((0, 2), (1,))), [{}]),
]


@pytest.mark.parametrize(("kind", "value", "refused"), CASES, ids=lambda case: str(case)[:20])
def test_one_annotation_gives_all_three(kind, value, refused):
    shape, scope, defs = shape_of(kind), Scope(), {}
    validator = Draft202012Validator(shape.schema(defs) | {"$defs": defs})
    data = json.loads(shape.write(value))
    assert shape.write(value) == json.dumps(data)
    assert shape.read(data, scope) == value
    assert validator.is_valid(data)
    for bad in refused:
        assert not validator.is_valid(bad)
        with pytest.raises(FormatError):
            shape.read(bad, scope)


@pytest.mark.parametrize("kind", [list[int], int | str, object])
def test_a_type_that_cannot_be_stored_is_named(kind):
    with pytest.raises(SetupError, match="cannot be stored"):
        shape_of(kind)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        (Trick(2**53, ()), "Trick cannot be written: expected a whole number"),
        (Trick("0", ()), "Trick cannot be written: expected a whole number"),
        (Trick([], ()), "Trick cannot be written"),
        (Trick(0, ("AS",)), "Trick cannot be written"),
        (Nothing(), "expected a Trick"),
    ],
)
def test_a_writer_refuses_what_it_cannot_write(value, cause):
    with pytest.raises(FormatError, match=cause):
        shape_of(Trick).write(value)


def test_a_key_is_only_text():
    key = '{x}"%s\\'
    shape = shape_of(kit.Stored(Trick, "", {key: kit.Field(int, lambda trick: trick.leader)}))
    assert json.loads(shape.write(Trick(3, ()))) == {key: 3}


def test_a_further_key_is_refused_unless_the_type_grows():
    data = {"leader": 0, "cards": [], "more": 1}
    assert shape_of(Trick).read(data, Scope(grows=True)) == Trick(0, ())
    with pytest.raises(FormatError, match="unknown key 'more'"):
        shape_of(Trick).read(data, Scope())


def test_a_reused_text_is_that_of_the_very_same_value():
    written = []
    shape = reused(shape_of([float])._replace(write=lambda v: written.append(v) or json.dumps(v)))
    ones = (1,), (1.0,)
    assert [shape.write(ones[n]) for n in (0, 0, 1, 0)] == ["[1]", "[1]", "[1.0]", "[1]"]
    assert len(written) == 3


def test_sides_are_always_written_and_may_be_left_out():
    outcome = Outcome((0,), "x", (1, 0), (1, 0))
    data = json.loads(shape_of(Outcome).write(outcome))
    assert data.pop("sides") == []
    assert shape_of(Outcome).read(data, Scope()) == outcome


def test_a_whole_number_may_come_with_a_point():
    assert (
        repr(cardrules.loads('{"format": 1.0, "type": "snap.flip", "seat": 2.0}')) == "Flip(seat=2)"
    )


TOO_DEEP = (((((((((1,),),),),),),),),)


@attrs.frozen
class Limited(snap.Variant):
    name = "limited"
    limit: object = 0


@pytest.mark.parametrize("limit", [math.inf, math.nan, 2**53, (1, (-math.inf,)), TOO_DEEP])
def test_an_option_that_json_cannot_hold_is_refused(limit):
    with pytest.raises(FormatError, match="'limited' cannot be saved"):
        cardrules.dumps(snap.new(seed=1, variants=[Limited(limit)]))
