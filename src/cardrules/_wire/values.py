"""Values that carry their ``format`` and ``type``: events, and each game's own."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial
from typing import Annotated, Any

import attrs

from .._core import registry as games
from .._core.cards import MAX_CARDS, Card
from .._core.checks import deck_fault
from .._core.definition import Between, Definition, Stored
from .._core.errors import FormatError, RefusedText, SetupError, show, unknown
from .._core.hooks import require
from .._core.values import Event, Zone
from .reading import Node
from .shapes import Data, Extra, Scope, Shape, fields_of, named, object_of

FORMAT = 1
HEADER = ("format", "type")


def check_format(node: Node, newest: int = FORMAT) -> int:
    if isinstance(node.value, bool) or node.value not in range(1, newest + 1):
        known = " or ".join(map(str, range(1, newest + 1)))
        raise node.fail(
            f"this release of cardrules reads format {known}, not {show(node.value)}; "
            "a later format needs a later release"
        )
    return node.number()


def typed(name: str, stored: Stored, newest: int = FORMAT) -> Shape:
    """An object that begins with its format and type. ``newest`` is the last format it has."""
    body = object_of(stored, beside=HEADER)

    def write(value: object, scope: Scope) -> object:
        return {"format": min(scope.format, newest), "type": name} | body.write(value, scope)  # type: ignore[operator]

    def read(node: Node, scope: Scope) -> object:
        try:
            return body.read(node, attrs.evolve(scope, format=check_format(node["format"], newest)))
        except SetupError as error:
            raise RefusedText(f"{node.path or name}: {error}") from None

    def schema(scope: Scope) -> Data:
        found = body.schema(scope)
        header = {"format": {"const": min(scope.format, newest)}, "type": {"const": name}}
        found["properties"] = header | found["properties"]
        return found | {"required": [*header, *found["required"]]}

    return named(name, Shape(write, read, schema))


def _event(
    rule: str, source: Zone, target: Zone, count: int, cards: tuple[Card, ...], under: bool = False
) -> Event:
    if len(cards) not in (0, count):
        raise SetupError(f"cards: expected none or {count}, not {len(cards)}")
    return Event(rule, source, target, count, cards, under=under)


EVENT = typed(
    "event",
    Stored(
        Event,
        "One movement of cards. No cards are listed if they moved unseen.",
        {
            "rule": str,
            "source": Zone,
            "target": Zone,
            "count": Annotated[int, Between(1, MAX_CARDS)],
            "cards": tuple[Card, ...],
        },
        _event,
    ),
)


@lru_cache(maxsize=128)
def types_of(definition: Definition) -> Mapping[str, tuple[type, Shape]]:
    """A game's stored types by name: ``<game>.state``, ``<game>.view`` and one for each action."""
    given = {stored.cls: stored for stored in definition.stored}
    classes = {"state": definition.state, "view": definition.view}
    found = {}
    for key, cls in (classes | {cls.__name__.lower(): cls for cls in definition.actions}).items():
        stored = given.get(cls) or attrs.evolve(
            fields_of(cls), build=partial(_possible, definition, cls)
        )
        found[f"{definition.name}.{key}"] = cls, typed(f"{definition.name}.{key}", stored)
    return found


def _possible(definition: Definition, cls: type, /, **fields: object) -> object:
    """Build a value from its attrs fields, and refuse a state or a view that cannot be."""
    game = definition.game
    try:
        value = cls(**fields)
        if cls in (definition.state, definition.view):
            state = value if cls is definition.state else game.sample_state(value, seed=0)
            dealt = game.new(players=state.players, variants=state.variants, seed=0)
            if fault := deck_fault(definition.pack_of(state), definition.pack_of(dealt)):
                raise SetupError(f"impossible position: it is not the whole pack; {fault}")
            if not {state.dealer, state.turn or 0} <= set(range(state.players)):
                raise SetupError("impossible position: the dealer and the turn must be seats")
            require(game.violations(state), definition.invariants)
            game.legal_actions(state)
            if state is not value and game.view(state, value.seat) != value:
                raise SetupError("impossible view: no state gives it")
    except SetupError:
        raise
    except Exception as error:  # a game's code may take for granted what no text can be trusted to
        raise SetupError(f"impossible {cls.__name__}: {type(error).__name__}: {error}") from error
    return value


def of_any_game(classes: Callable[[Definition], Iterable[type]], what: str) -> Shape:
    """A value of whichever game, if it is of one of that game's ``classes``.

    The type is checked before anything is read, so that a client cannot make a host read a state.
    """

    def shapes(*definitions: Definition) -> dict[str, tuple[type, Shape]]:
        return {
            name: entry
            for definition in definitions
            for name, entry in types_of(definition).items()
            if entry[0] in classes(definition)
        }

    def write(value: object, scope: Scope) -> object:
        definition = games.definition_of(value)
        for cls, shape in shapes(definition).values() if definition else ():
            if isinstance(value, cls):
                return shape.write(value, scope)
        raise FormatError(f"only {what} has this JSON, not {show(value)}")

    def read(node: Node, scope: Scope) -> object:
        name = node["type"].text()
        game = name.partition(".")[0]
        try:
            definition = games.find_definition(game)
        except SetupError as error:
            if game in games.game_names():
                raise RefusedText(f"{node.path or name}: {error}") from None
            known = shapes(*map(games.find_definition, games.BUILT_IN))
            raise node.fail(unknown("type", name, known)) from None
        if name not in (known := shapes(definition)):
            raise node.fail(unknown("type", name, known))
        return known[name][1].read(node, attrs.evolve(scope, catalog=definition.variants))

    def schema(scope: Scope) -> Data:
        found: list[Data] = []
        for definition in games.working_definitions():
            try:
                found += [shape.schema(scope) for _, shape in shapes(definition).values()]
            except SetupError:  # a game whose types cannot be stored says so when one is
                continue
        return {"anyOf": found}

    return Shape(write, read, schema)


ACTION = named("action", of_any_game(lambda game: game.actions, "an action"))
VIEW = named("view", of_any_game(lambda game: [game.view], "a view"))
STATE = of_any_game(lambda game: [game.state], "a state")
_ANY = of_any_game(
    lambda game: [game.state, game.view, *game.actions], "a state, a view, an action or an event"
)


def to_data(value: object) -> Any:
    return (EVENT if isinstance(value, Event) else _ANY).write(value, Scope())


def from_data(node: Node, extra: Extra = ()) -> Any:
    check_format(node["format"])
    return (EVENT if node["type"].text() == "event" else _ANY).read(node, Scope(extra=extra))
