"""Values that carry their ``format`` and ``type``, to JSON text and back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache, partial
from types import UnionType
from typing import TYPE_CHECKING, Annotated, Any, TypeVar, overload

import attrs

from .._core import registry
from .._core.actions import Hidden
from .._core.cards import MAX_CARDS, Card
from .._core.catalog import variant_classes
from .._core.checks import deck_fault
from .._core.definition import Between, Definition, Field, Seat, Stored
from .._core.errors import FormatError, RefusedText, SetupError, show, unknown
from .._core.hooks import require
from .._core.values import Event, Zone
from .._core.variants import Variant
from .reading import MAX_JSON, as_object, as_text, at, check_depth, parse_json
from .shapes import Data, Scope, Shape, fields_of, named, object_of

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

FORMAT = 1
"""The format of records, and of states, views, actions and events."""
_MAX_CLASSES = 256


def check_format(format: object, newest: int = FORMAT) -> None:
    """Refuse a format that is not known. ``None`` stands for the newest."""
    if format is not None and (isinstance(format, bool) or format not in range(1, newest + 1)):
        known = " or ".join(map(str, range(1, newest + 1)))
        raise FormatError(
            f"format: this release of cardrules reads format {known}, not {show(format)}; "
            "a later format needs a later release"
        )


def typed(name: str, stored: Stored, format: int = FORMAT, *, grows: bool = False) -> Shape:
    """An object that begins with its format and type. A reader does without the format.

    If it ``grows``, a later release may add keys at any depth, and readers pass over them.
    """
    body = object_of(stored, {"format": format, "type": name})

    def read(data: object, scope: Scope) -> object:
        check_format(as_object(data).get("format"), format)
        return body.read(data, scope._replace(grows=True) if grows else scope)

    def schema(defs: Data) -> Data:
        found = body.schema(defs)
        found["required"] = ["format"] * grows + ["type", *found["required"]]
        if not grows:
            found["properties"]["format"] = {"enum": [*range(1, format + 1), None]}
        if not grows and format > FORMAT:  # a game's values are parts of messages that grow
            found["additionalProperties"] = False
        return found

    return named(name, Shape(body.write, read, schema))


def any_of(
    tables: Mapping[str, Stored],
    format: int = FORMAT,
    *,
    grows: bool = False,
    otherwise: Shape | None = None,
) -> Shape:
    """One of some types, told apart by class or by ``type``, or else the shape ``otherwise``."""
    shapes = {name: typed(name, stored, format, grows=grows) for name, stored in tables.items()}
    writers = {stored.cls: shapes[name].write for name, stored in tables.items()}
    options = [*shapes.values(), *filter(None, [otherwise])]

    def write_other(value: object) -> str:
        if otherwise is None:
            raise FormatError(f"expected one of {', '.join(shapes)}, not {show(value)}")
        return otherwise.write(value)

    def read(data: object, scope: Scope) -> object:
        name = at(data, "type", as_text)
        if shape := shapes.get(name, otherwise):
            return shape.read(data, scope)
        check_format(as_object(data).get("format"), format)  # a later one may have more types
        raise FormatError(unknown("type", name, shapes))

    return Shape(
        lambda value: writers.get(type(value), write_other)(value),
        read,
        lambda defs: {"anyOf": [shape.schema(defs) for shape in options]},
    )


def schema_of(*shapes: Shape) -> Data:
    """A JSON Schema that has every type within these shapes under ``$defs``, and accepts any."""
    defs: Data = {}
    for shape in shapes:
        shape.schema(defs)
    types = [name for name, part in defs.items() if "format" in part.get("properties", ())]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "anyOf": [{"$ref": f"#/$defs/{name}"} for name in types],
        "$defs": defs,
    }


@lru_cache(maxsize=128)
def types_of(definition: Definition) -> Mapping[str, tuple[str, type, Shape]]:
    """A game's stored types by name: whether each is a state, a view or an action, its class and
    its shape. The names are ``<game>.state``, ``<game>.view`` and one for each action."""
    given, found = {stored.cls: stored for stored in definition.stored}, {}
    actions = [("action", cls) for cls in definition.actions]
    for role, cls in [("state", definition.state), ("view", definition.view), *actions]:
        name = f"{definition.name}.{cls.__name__.lower() if role == 'action' else role}"
        stored = given.get(cls) or fields_of(cls)
        build = partial(_possible, definition, role, stored.build or cls)
        found[name] = role, cls, typed(name, attrs.evolve(stored, build=build))
    return found


def _possible(definition: Definition, role: str, build: Any, /, **fields: object) -> object:
    """Build a value, and refuse a state or a view that cannot be, whoever wrote ``build``."""
    game = definition.game
    try:
        value = build(**fields)
        if role == "action":
            return value
        state = value if role == "state" else game.sample_state(value, seed=0)
        pack = _pack(definition, state.players, state.variants)
        if (cards := definition.pack_of(state)) != pack:
            raise SetupError(f"impossible {role}: not the whole pack; {deck_fault(cards, pack)}")
        if not {state.dealer, state.turn or 0} <= set(range(state.players)):
            raise SetupError(f"impossible {role}: the dealer and the turn must be seats")
        require(game.violations(state), definition.invariants)
        if state.turn is not None:
            definition.offers(state, state.turn)
        if role == "view" and game.view(state, value.seat) != value:
            raise SetupError("impossible view: no state gives it")
    except SetupError:
        raise
    except Exception as error:  # a game's code may take for granted what no text can be trusted to
        raise SetupError(f"impossible {role}: {type(error).__name__}: {error}") from error
    return value


@lru_cache(maxsize=128)
def _pack(definition: Definition, players: int, variants: tuple[Variant, ...]) -> tuple[Card, ...]:
    return definition.pack_of(definition.game.new(players=players, variants=variants, seed=0))


def _of_any_game(*roles: str) -> Shape:
    """A state, a view or an action of whichever game, if it is one of these ``roles``.

    The type is checked before anything is read, so that a client cannot make a host read a state.
    """
    writers: dict[type, Callable[[Any], str]] = {}
    registry.BY_CLASS.append(writers)

    def shapes(*definitions: Definition) -> dict[str, Shape]:
        every = (entry for definition in definitions for entry in types_of(definition).items())
        return {name: shape for name, (role, _, shape) in every if role in roles}

    def write_first(value: object) -> str:
        """Write a value of a class not met before. The nearest of its bases says what it is."""
        definition = registry.definition_of(value)
        types = types_of(definition).values() if definition else ()
        base = next((b for b in type(value).__mro__ if any(b is cls for _, cls, _ in types)), None)
        for role, cls, shape in types:
            if cls is base and role in roles:
                if definition and role == "view" and cls is definition.state:
                    return shape.write(_checked_view(definition, value))
                if len(writers) == _MAX_CLASSES:
                    writers.clear()
                writers[type(value)] = shape.write
                return shape.write(value)
        raise FormatError(f"expected a game's {' or '.join(roles)}, not a {type(value).__name__}")

    def read(data: object, scope: Scope) -> object:
        name = at(data, "type", as_text)
        game, _, kind = name.partition(".")
        try:
            definition = registry.find_definition(game)
        except SetupError as error:
            if game in registry.game_names():
                raise RefusedText(str(error)) from None
            known = shapes(*map(registry.find_definition, registry.BUILT_IN))
            raise FormatError(unknown("type", name, known)) from None
        if (kind if kind in ("state", "view") else "action") in roles:
            try:
                name = (data := definition.upgrade(kind, as_object(data)))["type"]
            except Exception as error:  # it is given what no reader has checked
                raise FormatError(f"not a {show(name)}: {type(error).__name__}: {error}") from error
        if (found := types_of(definition).get(name)) is None or found[0] not in roles:
            raise FormatError(unknown("type", name, shapes(definition)))
        if found[0] != "action":
            scope = scope._replace(catalog=definition.variants)
        return found[2].read(data, scope)

    def schema(defs: Data) -> Data:
        found: list[Data] = []
        for definition in registry.working_definitions():
            with suppress(SetupError):  # a game whose types cannot be stored says so when one is
                found += [shape.schema(defs) for shape in shapes(definition).values()]
        return {"anyOf": found}

    return Shape(lambda value: writers.get(type(value), write_first)(value), read, schema)


def _checked_view(definition: Definition, value: Any) -> object:
    """Where one class serves for states and views, a view is what its viewer's view leaves be."""
    if definition.game.view(value, value.seat) != value:
        raise FormatError("expected a view, not a state: it holds hidden cards")
    return value


def _event(rule: str, source: Zone, target: Zone, count: int, **more: Any) -> Event:
    if len(more["cards"]) not in (0, count):
        raise SetupError(f"cards: expected none or {count}, not {len(more['cards'])}")
    return Event(rule, source, target, count, **more)


_EVENT = Stored(
    Event,
    "One movement of cards. No cards are listed if they moved unseen.",
    {
        "rule": str,
        "source": Zone,
        "target": Zone,
        "count": Annotated[int, Between(1, MAX_CARDS)],
        "cards": tuple[Card, ...],
        "under": Field(bool, optional=True),
    },
    _event,
)
_HIDDEN = Stored(Hidden, "An action that was made face down.", {"seat": Seat, "text": str})

EVENT = typed("event", _EVENT)
STATE = _of_any_game("state")
VIEW = named("view", _of_any_game("view"))
ACTION = named("action", _of_any_game("action"))
SEEN_ACTION = any_of({"hidden": _HIDDEN}, otherwise=ACTION)
"""An action as some viewer knows it."""
_ANY = any_of(
    {"event": _EVENT, "hidden": _HIDDEN}, otherwise=_of_any_game("state", "view", "action")
)


def dumps(value: object) -> str:
    """The versioned JSON of a state, a view, an action or an event, on one line.

    >>> dumps(snap.Call(0, "snap"))
    '{"format": 1, "type": "snap.call", "seat": 0, "word": "snap"}'
    """
    text = _ANY.write(value)
    if len(text) > MAX_JSON:
        raise FormatError(f"the JSON would be longer than the limit of {MAX_JSON:,} characters")
    check_depth(text)
    return text


@overload
def loads(text: str | bytes, kind: type[T], *, variants: Iterable[type[Variant]] = ()) -> T: ...
@overload
def loads(text: str | bytes, kind: TypeForm[T], *, variants: Iterable[type[Variant]] = ()) -> T: ...
@overload
def loads(
    text: str | bytes, kind: UnionType | None = None, *, variants: Iterable[type[Variant]] = ()
) -> Any: ...
def loads(text: str | bytes, kind: Any = None, *, variants: Iterable[type[Variant]] = ()) -> object:
    """Read what :func:`dumps` wrote, or raise :class:`FormatError`.

    The value must be of type ``kind``, if that is given. ``variants`` names rule classes that
    are not installed. A state or view is checked against the invariants, and whatever follows
    from its cards is worked out afresh. No module that the text names is imported.

    >>> state = snap.new(seed=7)
    >>> loads(dumps(state), snap.State) == state
    True
    """
    data = as_object(parse_json(text))
    check_format(data.get("format"))
    value = _ANY.read(data, Scope(variant_classes(variants)))
    if kind is not None and not isinstance(value, kind):
        game = "".join(f"{name}." for name in getattr(kind, "__module__", "").split(".")[1:2])
        wanted = game.removeprefix("_core.") + getattr(kind, "__name__", "action")
        raise FormatError(f"the JSON holds a {data['type']}, not the {wanted} asked for")
    return value
