"""The writer, the reader and the schema of a type, all made from its annotation.

A writer gives JSON text, so that a part can be written once and used in several messages. It
looks most texts up in tables, and so checks only what it has not met. A reader takes parsed data,
and checks all of it.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from functools import lru_cache
from itertools import repeat
from json.encoder import encode_basestring_ascii as quoted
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

from .._core.cards import (
    DECK,
    MAX_CARDS,
    Card,
    CardSet,
    cards_of,
    from_mask,
    mask_of,
    parse_cards,
    repeated,
    spell,
)
from .._core.catalog import MAX_VARIANTS, Catalog
from .._core.checks import MAX_INT
from .._core.definition import Between, Count, Field, Seat, Stored
from .._core.errors import FormatError, RefusedText, SetupError, show, unknown
from .._core.reprs import summary_of
from .._core.values import Outcome, Zone
from .._core.variants import Variant
from .reading import as_list, as_number, as_object, as_text, check_keys, expected, missing, within

Data: TypeAlias = dict[str, Any]
Extra: TypeAlias = Iterable[type[Variant]]


class Scope(NamedTuple):
    """What a value is being read under."""

    extra: Extra = ()
    """Variants that are not installed."""
    catalog: Catalog | None = None
    players: int | None = None
    grows: bool = False
    """Whether a later release may have added keys, which are then passed over."""
    in_toml: bool = False
    """Whether a list of cards may be one text, and a key that is left out is ``None``."""


class Shape(NamedTuple):
    """One type in JSON. Where an annotation is wanted, a shape will do."""

    write: Callable[[Any], str]
    read: Callable[[Any, Scope], Any]
    schema: Callable[[Data], Data]
    """Takes the schema's named parts, and adds to them."""


def leaf(check: Callable[[Any], object], schema: Data) -> Shape:
    """Plain data, which is checked in the same way when it is written."""
    return Shape(lambda value: json.dumps(check(value)), lambda v, _: check(v), lambda _: schema)


def named(name: str, shape: Shape) -> Shape:
    """The shape, described once under ``$defs``."""

    def schema(defs: Data) -> Data:
        if name not in defs:
            defs[name] = {}  # it may hold itself
            defs[name] = shape.schema(defs)
        return {"$ref": f"#/$defs/{name}"}

    return shape._replace(schema=schema)


def reused(kind: object) -> Shape:
    """The shape, remembering its last text: for an immutable value that several messages share."""
    shape = shape_of(kind)
    last = object(), ""

    def write(value: object) -> str:
        nonlocal last
        known = last  # another thread may replace it
        if known[0] is not value:
            last = known = value, shape.write(value)
        return known[1]

    return shape._replace(write=write)


def number(least: int = 0, most: int = MAX_INT) -> Shape:
    class Texts(dict[int, str]):
        def __missing__(self, value: int) -> str:
            return f"{as_number(value, least, most):d}"

    texts = Texts({value: str(value) for value in range(max(least, 0), min(most, 52) + 1)})
    bounds = {"type": "integer", "minimum": least, "maximum": most}
    return Shape(texts.__getitem__, lambda data, _: as_number(data, least, most), lambda _: bounds)


def _one_of(values: Mapping[Any, object]) -> Shape:
    """A choice among values, by what is written for each."""

    def read(data: object, scope: Scope) -> object:
        for key, value in values.items():
            if key == data and isinstance(key, bool) == isinstance(data, bool):
                return value
        raise FormatError(unknown("value", data, map(str, values)))

    texts = {value: json.dumps(key) for key, value in values.items()}
    return Shape(texts.__getitem__, read, lambda _: {"enum": list(values)})


def or_null(shape: Shape) -> Shape:
    write, read, schema = shape
    return Shape(
        lambda value: "null" if value is None else write(value),
        lambda data, scope: None if data is None else read(data, scope),
        lambda defs: {"anyOf": [schema(defs), {"type": "null"}]},
    )


def either(usual: Shape, others: Mapping[type, Shape]) -> Shape:
    """The usual shape, or another for values and data of exactly its class."""
    shapes = dict.fromkeys([usual, *others.values()])
    return Shape(
        lambda value: others.get(type(value), usual).write(value),
        lambda data, scope: others.get(type(data), usual).read(data, scope),
        lambda defs: {"anyOf": [shape.schema(defs) for shape in shapes]},
    )


def _read_list(
    data: object, scope: Scope, shapes: Iterable[Shape], most: int, exactly: bool
) -> tuple[Any, ...]:
    if scope.in_toml and isinstance(data, str):
        data = list(map(str, parse_cards(data)))
    items, found = as_list(data, most, exactly=exactly), list[object]()
    try:
        for item, shape in zip(items, shapes, strict=False):
            found.append(shape.read(item, scope))
    except FormatError as error:
        raise within(f"[{len(found)}]", error) from None
    return tuple(found)


def list_of(item: Shape, most: int = MAX_INT, *, per_seat: bool = False) -> Shape:
    def read(data: object, scope: Scope) -> tuple[object, ...]:
        seats = per_seat and scope.players
        return _read_list(data, scope, repeat(item), seats or most, bool(seats))

    write = item.write
    return Shape(
        lambda values: f"[{', '.join(map(write, values))}]" if len(values) else "[]",
        read,
        lambda defs: {"type": "array", "items": item.schema(defs)},
    )


def _row_of(items: Sequence[Shape]) -> Shape:
    """A tuple of fixed length."""

    def schema(defs: Data) -> Data:
        parts = [item.schema(defs) for item in items]
        return {"type": "array", "prefixItems": parts, "items": False, "minItems": len(items)}

    return Shape(
        lambda row: f"[{', '.join(s.write(v) for s, v in zip(items, row, strict=True))}]",
        lambda data, scope: _read_list(data, scope, items, len(items), True),
        schema,
    )


def mapping_of(item: Shape) -> Shape:
    def write(values: Mapping[str, object]) -> str:
        pairs = [f"{quoted(key)}: {item.write(value)}" for key, value in values.items()]
        return f"{{{', '.join(pairs)}}}"

    def read(data: object, scope: Scope) -> Data:
        found = {}
        for key, value in as_object(data).items():
            try:
                found[as_text(key)] = item.read(value, scope)
            except FormatError as error:
                raise within(f"[{show(key)}]", error) from None
        return found

    return Shape(
        write, read, lambda defs: {"type": "object", "additionalProperties": item.schema(defs)}
    )


def object_of(stored: Stored, header: Mapping[str, object] = {}) -> Shape:
    """An object with the keys of a table of fields. The caller reads the constant ``header``."""
    fields = {k: f if isinstance(f, Field) else Field(f) for k, f in stored.fields.items()}
    shapes = {key: shape_of(field.kind) for key, field in fields.items()}
    known, build = {*header, *fields}, stored.build or stored.cls
    to_read = [
        (key, shapes[key].read, field.optional, "players" in get_args(field.kind))
        for key, field in fields.items()
        if not field.derived
    ]

    def read(data: object, scope: Scope) -> object:
        given, found = as_object(data), {}
        if not (scope.grows or known.issuperset(given)):
            check_keys(given, known)
        for key, read_part, optional, is_players in to_read:
            if (part := given.get(key)) is None and optional:
                continue
            if key not in given and not scope.in_toml:
                raise missing(key)
            try:
                found[key] = read_part(part, scope)
            except FormatError as error:
                raise (within(key, error) if key in given else missing(key)) from None
            if is_players:
                scope = scope._replace(players=found[key])
        try:
            return build(**found)
        except SetupError as error:
            raise RefusedText(str(error)) from None

    def schema(defs: Data) -> Data:
        parts = {key: {"const": value} for key, value in header.items()}
        required = [key for key, field in fields.items() if not (field.optional or field.derived)]
        for key, shape in shapes.items():
            is_exact = key in required or NoneType in get_args(fields[key].kind)
            parts[key] = (shape if is_exact else or_null(shape)).schema(defs)
        about = {"description": stored.about, "type": "object"}
        return about | {"properties": parts, "required": required}

    to_write = {key: (shapes[key].write, fields[key].get or attrgetter(key)) for key in fields}
    return Shape(_writer(stored.cls, dict(header), to_write), read, schema)


_WRITER = """
def write(value):
    if not isinstance(value, cls):
        raise expected(f"a {cls.__name__}", value)
    try:
        return f"%s{end}"
    except (FormatError, AttributeError, LookupError, TypeError) as error:
        raise FormatError(f"this {cls.__name__} cannot be written: {error}") from error
"""


def _writer(cls: type, header: Data, parts: Mapping[str, tuple[Any, Any]]) -> Any:
    """Compile one f-string that joins the keys' texts and ``write(get(value))`` for each part."""
    opening, fields = json.dumps(header).removesuffix("}"), ""
    names: Data = {"cls": cls, "expected": expected, "FormatError": FormatError}
    names["end"] = "}" if parts else json.dumps(header)
    for n, (key, (write, get)) in enumerate(parts.items()):
        before = ", " if n else opening + ", " * bool(header)
        names |= {f"key{n}": f"{before}{quoted(key)}: ", f"write{n}": write, f"get{n}": get}
        fields += f"{{key{n}}}{{write{n}(get{n}(value))}}"
    exec(_WRITER % fields, names)
    return names["write"]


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
        return _one_of({value: value for value in parts})
    if kind in _KNOWN:
        return _KNOWN[kind]
    if isinstance(kind, type) and issubclass(kind, Enum):
        return _one_of({member.value: member for member in kind})
    if isinstance(kind, type) and attrs.has(kind):
        return object_of(fields_of(kind))
    raise SetupError(
        f"a field of type {kind} cannot be stored: use bool, int, float, str, Card, CardSet, an "
        "enum, an attrs class, a tuple of them or 'X | None'"
    )


def _as_real(value: object) -> float:
    """A number that every reader of JSON keeps exact."""
    if isinstance(value, float) and isfinite(value):
        return float(value)
    if isinstance(value, int) and not isinstance(value, bool) and abs(value) <= MAX_INT:
        return int(value)
    raise expected("a finite number within ±(2**53 - 1)", value)


def _as_option(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_as_option, value))
    return value if isinstance(value, str | bool | None) else _as_real(value)


def _write_variant(variant: Variant) -> str:
    try:
        text = json.dumps({key: _as_option(value) for key, value in variant.to_mapping().items()})
        return reading_back(variant, text)
    except FormatError as error:
        raise FormatError(f"variant {variant.name!r} cannot be saved: {error}") from None


@lru_cache(maxsize=256)
def reading_back(variant: Variant, text: str) -> str:
    """The JSON of a variant, unless reading would refuse or change an option."""
    if variant not in find_variants(Catalog(variant.game), [json.loads(text)], [type(variant)]):
        raise FormatError(f"{show(variant)} cannot be read back from its options")
    return text


def find_variants(catalog: Catalog, specs: Iterable[Any], extra: Extra) -> tuple[Variant, ...]:
    """The variants that a stored text names."""
    try:
        return catalog.resolve(specs, extra)
    except SetupError as error:
        is_unknown = str(error).startswith(f"unknown {catalog.game} variant")
        cure = " Install its package, or in Python hand over its class with variants=[...]."
        raise RefusedText(f"{error}{cure if is_unknown else ''}") from None


def _read_variants(data: object, scope: Scope) -> tuple[Variant, ...]:
    assert scope.catalog is not None
    return find_variants(scope.catalog, _SPECS.read(data, scope), scope.extra)


@lru_cache(maxsize=4_096)
def _write_mask(mask: int) -> str:
    return CARDS.write(cards_of(mask))


def _read_card_set(data: object, scope: Scope) -> CardSet:
    if (mask := mask_of(cards := CARDS.read(data, scope))).bit_count() < len(cards):
        raise FormatError(f"repeated: {spell(repeated(cards))}")
    return from_mask(mask)


_CARD_TEXTS = [f'"{card}"' for card in DECK]
_VARIANT_SCHEMA = {
    "description": "A variant's name. Any other keys are its options.",
    "type": "object",
    "properties": {"name": {"type": "string"}},
    "required": ["name"],
}
TEXT = leaf(as_text, {"type": "string"})._replace(write=quoted)
SEAT = named("seat", number())._replace(
    read=lambda data, scope: as_number(data, 0, scope.players - 1 if scope.players else MAX_INT)
)
CARD = named("card", leaf(Card.parse, {"enum": list(map(str, DECK))}))._replace(
    write=lambda card: _CARD_TEXTS[card._index]
)
CARDS = named("cards", list_of(CARD, MAX_CARDS))._replace(
    write=lambda cards: f"[{', '.join([_CARD_TEXTS[card._index] for card in cards])}]"
)
VARIANT = named("variant", leaf(as_object, _VARIANT_SCHEMA))._replace(write=_write_variant)
_SPECS = list_of(VARIANT, MAX_VARIANTS)
VARIANTS = reused(_SPECS)._replace(read=_read_variants)

_KNOWN: dict[object, Shape] = {
    bool: _one_of({False: False, True: True})._replace(schema=lambda _: {"type": "boolean"}),
    int: number(-MAX_INT),
    float: leaf(_as_real, {"type": "number"})._replace(write=lambda real: repr(_as_real(real))),
    str: TEXT,
    Card: CARD,
    CardSet: Shape(lambda cards: _write_mask(cards._mask), _read_card_set, CARDS.schema),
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
