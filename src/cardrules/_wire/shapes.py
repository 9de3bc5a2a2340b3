"""The writer, the reader and the schema of a type, all made from its annotation."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import cache
from math import isfinite
from operator import attrgetter
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    Literal,
    NamedTuple,
    TypeAlias,
    Union,
    get_args,
    get_origin,
    get_type_hints,
)

import attrs

from .._core.cards import DECK, MAX_CARDS, Card, CardSet, parse_cards, repeated, spell
from .._core.catalog import MAX_VARIANTS, Catalog
from .._core.checks import MAX_INT
from .._core.definition import Between, Count, Field, Seat, Stored
from .._core.errors import FormatError, SetupError, show, unknown
from .._core.reprs import summary_of
from .._core.values import Outcome, Zone
from .._core.variants import Variant
from .reading import Node

Data: TypeAlias = dict[str, Any]
Extra: TypeAlias = Iterable[type[Variant]]


@attrs.frozen
class Scope:
    """What a value is being written, read or described under."""

    format: int = 1
    extra: Extra = ()
    """Variants that are not installed."""
    catalog: Catalog | None = None
    players: int | None = None
    defs: Data = attrs.Factory(dict)
    """A schema's named parts, gathered as they are met."""
    in_toml: bool = False
    """Whether cards are one text, and ``None`` is a key left out or else :data:`NONE`."""


NONE = {"none": True}
"""What stands for ``None`` in TOML, which has no null."""


class Format2(Field):
    """A key that format 1 does not have."""


class Shape(NamedTuple):
    """One type in JSON. Where an annotation is wanted, a shape will do."""

    write: Callable[[Any, Scope], object]
    read: Callable[[Node, Scope], Any]
    schema: Callable[[Scope], Data]


def leaf(read: Callable[[Node], object], schema: Data) -> Shape:
    """Plain data, which is checked in the same way when it is written."""
    return Shape(lambda value, _: read(Node(value)), lambda node, _: read(node), lambda _: schema)


def named(name: str, shape: Shape) -> Shape:
    """The shape, described once under ``$defs``."""

    def schema(scope: Scope) -> Data:
        if name not in scope.defs:
            scope.defs[name] = {}  # it may hold itself
            scope.defs[name] = shape.schema(scope)
        return {"$ref": f"#/$defs/{name}"}

    return shape._replace(schema=schema)


def number(least: int = 0, most: int = MAX_INT) -> Shape:
    bounds = {"type": "integer", "minimum": least, "maximum": most}
    return leaf(lambda node: node.number(least, most), bounds)


def one_of(values: Mapping[Any, object]) -> Shape:
    """A choice among values, by what is written for each."""
    written = {value: key for key, value in values.items()}

    def read(node: Node, scope: Scope) -> object:
        if isinstance(node.value, list | dict) or node.value not in values:
            raise node.fail(unknown("value", node.value, map(str, values)))
        return values[node.value]

    return Shape(lambda value, _: written[value], read, lambda _: {"enum": list(values)})


def or_null(shape: Shape) -> Shape:
    def null(scope: Scope) -> object:
        return NONE if scope.in_toml else None

    return Shape(
        lambda value, scope: null(scope) if value is None else shape.write(value, scope),
        lambda node, scope: None if node.value == null(scope) else shape.read(node, scope),
        lambda scope: {"anyOf": [shape.schema(scope), {"type": "null"}]},
    )


def list_of(item: Shape, most: int = MAX_INT, *, per_seat: bool = False) -> Shape:
    def read(node: Node, scope: Scope) -> tuple[object, ...]:
        exactly = per_seat and scope.players
        nodes = node.items(exactly or most, exactly=bool(exactly))
        return tuple([item.read(one, scope) for one in nodes])

    return Shape(
        lambda values, scope: [item.write(value, scope) for value in values],
        read,
        lambda scope: {"type": "array", "items": item.schema(scope)},
    )


def _row_of(items: Sequence[Shape]) -> Shape:
    """A tuple of fixed length."""

    def read(node: Node, scope: Scope) -> tuple[object, ...]:
        nodes = node.items(len(items), exactly=True)
        return tuple(item.read(one, scope) for item, one in zip(items, nodes, strict=True))

    def schema(scope: Scope) -> Data:
        parts = [item.schema(scope) for item in items]
        return {"type": "array", "prefixItems": parts, "items": False, "minItems": len(items)}

    return Shape(
        lambda values, scope: [s.write(v, scope) for s, v in zip(items, values, strict=True)],
        read,
        schema,
    )


def mapping_of(item: Shape) -> Shape:
    def read(node: Node, scope: Scope) -> Data:
        given = node.mapping().items()
        return {k: item.read(Node(v, f"{node.path}[{show(k)}]"), scope) for k, v in given}

    return Shape(
        lambda values, scope: {key: item.write(value, scope) for key, value in values.items()},
        read,
        lambda scope: {"type": "object", "additionalProperties": item.schema(scope)},
    )


def object_of(stored: Stored, *, beside: Iterable[str] = ()) -> Shape:
    """An object with the keys of a table of fields. The caller sees to the keys ``beside``."""
    fields = {k: f if isinstance(f, Field) else Field(f) for k, f in stored.fields.items()}
    shapes = {key: shape_of(field.kind) for key, field in fields.items()}
    getters = {key: field.get or attrgetter(key) for key, field in fields.items()}

    nullable = {key for key, field in fields.items() if NoneType in get_args(field.kind)}

    @cache
    def keys(format: int) -> list[str]:
        return [key for key in fields if format > 1 or not isinstance(fields[key], Format2)]

    def write(value: object, scope: Scope) -> Data:
        if not isinstance(value, stored.cls):
            raise FormatError(f"expected a {stored.cls.__name__}, not {show(value)}")
        data = {}
        for key in keys(scope.format):
            try:
                part = shapes[key].write(getters[key](value), scope)
            except FormatError as error:
                raise FormatError(f"{key}: {error}") from None
            if not (part is NONE or (fields[key].optional and part in ([], {}))):
                data[key] = part
        return data

    def read(node: Node, scope: Scope) -> object:
        node.allow((*beside, *keys(scope.format)))
        if scope.in_toml:
            node = Node(dict.fromkeys(nullable, NONE) | node.mapping(), node.path)
        found = {}
        for key in keys(scope.format):
            if not (fields[key].derived or (fields[key].optional and node.get(key) is None)):
                found[key] = shapes[key].read(node[key], scope)
                if "players" in get_args(fields[key].kind):
                    scope = attrs.evolve(scope, players=found[key])
        return (stored.build or stored.cls)(**found)

    def schema(scope: Scope) -> Data:
        def part(key: str) -> Data:
            widened = fields[key].optional and key not in nullable
            return (or_null(shapes[key]) if widened else shapes[key]).schema(scope)

        return {
            "description": stored.about,
            "type": "object",
            "properties": {key: part(key) for key in keys(scope.format)},
            "required": [key for key in keys(scope.format) if not fields[key].optional],
            "additionalProperties": False,
        }

    return Shape(write, read, schema)


def fields_of(cls: type) -> Stored:
    """The table of an attrs class: the arguments of its constructor."""
    try:
        hints = get_type_hints(cls, include_extras=True)
        fields = {
            field.alias: Field(hints[field.name], attrgetter(field.name))
            for field in attrs.fields(cls)
            if field.init
        }
    except (attrs.exceptions.NotAnAttrsClassError, NameError, KeyError) as error:
        raise SetupError(f"{cls.__name__} cannot be stored by its attrs fields: {error}") from None
    return Stored(cls, summary_of(cls), fields)


def shape_of(kind: Any) -> Shape:
    """The shape of an annotation or a table of fields. In a list, either stands for many."""
    if isinstance(kind, Shape):
        return kind
    if isinstance(kind, Stored):
        return object_of(kind)
    if isinstance(kind, list):
        return list_of(shape_of(kind[0]))
    origin, parts = get_origin(kind), get_args(kind)
    if origin is Annotated:
        if isinstance(parts[1], Between):
            return number(*parts[1])
        if parts[1] == "per seat":
            return list_of(shape_of(get_args(parts[0])[0]), per_seat=True)
        if parts[1] == "tally":
            return _KNOWN[int]._replace(schema=lambda _: {"type": "integer"})
        return SEAT if parts[1] == "seat" else shape_of(parts[0])
    if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
        return or_null(shape_of(parts[parts[0] is NoneType]))
    if origin is tuple and parts[1:] == (...,):
        if isinstance(parts[0], type) and issubclass(parts[0], Variant):
            return VARIANTS
        return CARDS if parts[0] is Card else list_of(shape_of(parts[0]))
    if origin is tuple:
        return _row_of(list(map(shape_of, parts)))
    if origin is Mapping and parts[0] is str:
        return mapping_of(shape_of(parts[1]))
    if origin is Literal:
        return one_of({value: value for value in parts})
    if kind in _KNOWN:
        return _KNOWN[kind]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return one_of({member.value: member for member in kind})
    if isinstance(kind, type) and attrs.has(kind):
        return object_of(fields_of(kind))
    raise SetupError(
        f"a field of type {kind} cannot be stored: use bool, int, float, str, Card, CardSet, an "
        "enum, an attrs class, a tuple of them or 'X | None'"
    )


def write_variant(variant: Variant) -> Data:
    def plain(value: object) -> object:
        if isinstance(value, tuple):
            return list(map(plain, value))
        if value is None or isinstance(value, str | int | float):
            return value
        raise FormatError(
            f"variant {variant.name!r} cannot be saved: {show(value)} is not a number, a text, "
            "a boolean or a tuple of them"
        )

    return {key: plain(value) for key, value in variant.to_mapping().items()}


def _variant_in_json(variant: Variant, scope: Scope) -> Data:
    data = write_variant(variant)
    values = list(data.values())
    for value in values:
        if isinstance(value, list):
            values += value
        elif isinstance(value, int | float) and not _is_exact(value):
            raise FormatError(
                f"variant {variant.name!r} cannot be saved: JSON cannot hold {show(value)} exactly"
            )
    return data


def _is_exact(value: float) -> bool:
    return abs(value) <= MAX_INT if isinstance(value, int) else isfinite(value)


def _read_variants(node: Node, scope: Scope) -> tuple[Variant, ...]:
    assert scope.catalog is not None
    return scope.catalog.resolve([spec.mapping() for spec in node.items(MAX_VARIANTS)], scope.extra)


def _read_card_set(node: Node, scope: Scope) -> CardSet:
    if twice := repeated(cards := CARDS.read(node, scope)):
        raise node.fail(f"repeated: {spell(twice)}")
    return CardSet(cards)


def _read_real(node: Node) -> float:
    value = node.value
    if isinstance(value, bool) or not isinstance(value, int | float) or not _is_exact(value):
        raise node.fail(f"expected a finite number, not {show(value)}")
    return value


TEXT = leaf(Node.text, {"type": "string"})
SEAT = named(
    "seat",
    number()._replace(
        read=lambda node, scope: node.number(0, scope.players - 1 if scope.players else MAX_INT)
    ),
)
CARD = named(
    "card",
    Shape(
        lambda card, _: str(card),
        lambda node, _: node.parsed(Card.parse),
        lambda _: {"enum": list(map(str, DECK))},
    ),
)
_CARD_LIST = list_of(CARD, MAX_CARDS)
CARDS = named(
    "cards",
    _CARD_LIST._replace(
        write=lambda cards, scope: (
            spell(cards) if scope.in_toml else _CARD_LIST.write(cards, scope)
        ),
        read=lambda node, scope: (
            node.parsed(parse_cards)
            if scope.in_toml and isinstance(node.value, str)
            else _CARD_LIST.read(node, scope)
        ),
    ),
)
VARIANT = named(
    "variant",
    Shape(
        _variant_in_json,
        lambda node, _: node.mapping(),
        lambda _: {
            "description": "A variant's name. Any other keys are its options.",
            "type": "object",
            "properties": {"name": {"type": "string"}},
            "required": ["name"],
        },
    ),
)
VARIANTS = list_of(VARIANT)._replace(read=_read_variants)

_KNOWN: dict[object, Shape] = {
    bool: leaf(lambda node: node.of_type(bool, "true or false"), {"type": "boolean"}),
    int: number(-MAX_INT),
    float: leaf(_read_real, {"type": "number"}),
    str: TEXT,
    Card: CARD,
    CardSet: CARDS._replace(read=_read_card_set),
}
_ZONE = Stored(
    Zone,
    "A place where cards lie. The index is a seat, or a place in a row.",
    {"name": str, "index": Count | None},
)
_OUTCOME = Stored(
    Outcome,
    "How a game ended. Several winners is a draw, unless they are one side.",
    {
        "winners": tuple[Seat, ...],
        "reason": str,
        "cards": tuple[int, ...],
        "scores": tuple[float, ...],
        "sides": Field(tuple[tuple[Seat, ...], ...], optional=True),
    },
)
_KNOWN |= {Zone: named("zone", object_of(_ZONE)), Outcome: named("outcome", object_of(_OUTCOME))}
