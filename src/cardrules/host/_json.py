"""The JSON of the messages: one table of fields each, for the reader, the writer and the schema."""

import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeAlias, overload

from .._core import game as types
from .._core.catalog import variant_classes
from .._core.checks import MAX_INT, check_count
from .._core.definition import Between, Field, Stored
from .._core.errors import FormatError, show, unknown
from .._core.game import Game
from .._core.race import Result
from .._core.registry import definition_of, find_definition
from .._core.sentences import Sentence
from .._core.values import Outcome
from .._core.variants import Variant
from .._wire.reading import MAX_RECORD, Node
from .._wire.shapes import (
    Data,
    Format2,
    Scope,
    Shape,
    list_of,
    mapping_of,
    named,
    object_of,
    or_null,
    shape_of,
)
from .._wire.text import parse_json
from .._wire.values import ACTION, EVENT, VIEW, check_format, typed
from ._limits import MAX_MESSAGE
from ._messages import (
    Act,
    ClientMessage,
    HostMessage,
    Join,
    Judged,
    Played,
    Refused,
    Rematch,
    Resign,
    Status,
    Totals,
    Update,
)

NEWEST = 2
Whole: TypeAlias = Annotated[int, Between(0, MAX_INT)]


def check_asked_format(format: int) -> int:
    return check_count(format, "format", 1, NEWEST)


def shapes_of(tables: Mapping[str, Stored]) -> dict[str, Shape]:
    return {name: typed(name, stored, NEWEST) for name, stored in tables.items()}


def read_one_of(shapes: Mapping[str, Shape], node: Node, scope: Scope) -> Any:
    """Read whichever of these types a node says that it is."""
    format, name = check_format(node["format"], NEWEST), node["type"].text()
    if name not in shapes:
        raise node.fail(unknown("type", name, shapes))
    if format < _SINCE.get(name, 1):
        raise node["format"].fail(f"{name} needs format {_SINCE[name]}")
    return shapes[name].read(node, scope)


def _any_of(tables: Mapping[str, Stored]) -> Shape:
    shapes = shapes_of(tables)

    def write(message: object, scope: Scope) -> object:
        for name, stored in tables.items():
            if isinstance(message, stored.cls):
                return shapes[name].write(message, scope)
        raise FormatError(f"expected one of the host's seven messages, not {show(message)}")

    def schema(scope: Scope) -> Data:
        known = [name for name in shapes if _SINCE.get(name, 1) <= scope.format]
        return {"anyOf": [shapes[name].schema(scope) for name in known]}

    return Shape(write, lambda node, scope: read_one_of(shapes, node, scope), schema)


def _write_value(value: object, scope: Scope) -> object:
    if isinstance(value, Sentence | tuple):
        return (SENTENCE if isinstance(value, Sentence) else _VALUES).write(value, scope)
    return _NUMBER.write(value, scope) if type(value) in (int, float) else value


def _read_value(node: Node, scope: Scope) -> object:
    if isinstance(node.value, dict | list):
        return (SENTENCE if isinstance(node.value, dict) else _VALUES).read(node, scope)
    return node.value


def _value_schema(scope: Scope) -> Data:
    plain = [{"type": kind} for kind in ("string", "number", "boolean", "null")]
    return {"anyOf": [*plain, SENTENCE.schema(scope), _VALUES.schema(scope)]}


def _update(*, view: Any, **keys: Any) -> Update[Any, Any]:
    """In format 1, the view alone says whether the game is over."""
    outcome = find_definition(view.game).game.outcome(view)
    keys = {"status": Status.OVER if outcome else Status.PLAYING, "outcome": outcome} | keys
    return Update(view=view, **keys)


_NUMBER = shape_of(float)
_VALUE = named("sentence_value", Shape(_write_value, _read_value, _value_schema))
_VALUES = list_of(_VALUE)
SENTENCE = named(
    "sentence",
    object_of(
        Stored(
            Sentence,
            "Something for a player to read: a template's id, what fills it, and its English.",
            {"id": str, "values": mapping_of(_VALUE), "english": str},
        )
    ),
)
TOTALS = named(
    "totals",
    object_of(
        Stored(
            Totals,
            "The running totals of a table's games.",
            {"games": Whole, "wins": [Whole], "scores": [float]},
        )
    ),
)
_PLAYED = Stored(Played, "An action that was taken.", {"action": ACTION, "events": [EVENT]})
_DETAILS = Format2(or_null(SENTENCE))

_SINCE = {"host.resign": 2}
_CLIENT = {
    "host.join": Stored(
        Join,
        "A client asks for the present position.",
        {"recap": Format2(bool, optional=True)},
    ),
    "host.act": Stored(
        Act,
        "A client takes a legal action. A call's times run from when the position was shown.",
        {
            "position": Whole,
            "action": ACTION,
            "at_ms": Field(Whole | None, optional=True),
            "touch_ms": Field(Whole | None, optional=True),
        },
    ),
    "host.resign": Stored(Resign, "A client leaves the game.", {"position": Whole}),
    "host.rematch": Stored(Rematch, "A client asks for the next game.", {"position": Whole}),
}
_HOST = {
    "host.update": Stored(
        Update,
        "A position, as its addressee may know it.",
        {
            "position": Whole,
            "view": VIEW,
            "legal": [ACTION],
            "played": [_PLAYED],
            "story": [str],
            "names": [str],
            "status": Format2(Status),
            "outcome": Format2(Outcome | None),
            "last_outcome": Format2(Outcome | None),
            "totals": Format2(TOTALS),
            "status_lines": Format2([str]),
            "story_details": Format2([SENTENCE]),
            "status_details": Format2([SENTENCE]),
        },
        _update,
    ),
    "host.judged": Stored(
        Judged,
        "What became of a shout.",
        {
            "position": Whole,
            "word": str,
            "result": Result,
            "rule": Format2(str | None),
            "message": Format2(str),
            "details": _DETAILS,
        },
    ),
    "host.refused": Stored(
        Refused,
        "A client's message changed nothing, and why.",
        {"position": Whole | None, "rule": str, "message": str, "details": _DETAILS},
    ),
}
CLIENT_MESSAGE = named("client_message", _any_of(_CLIENT))
HOST_MESSAGE = named("host_message", _any_of(_HOST))
JUDGED = _any_of({"host.judged": _HOST["host.judged"]})
_MESSAGE = _any_of(_CLIENT | _HOST)


def dumps(
    message: Join | Act | Resign | Rematch | Update[object, object] | Judged | Refused,
    *,
    format: int = 1,
) -> str:
    """A message's versioned JSON, on one line of ASCII.

    Format 1 leaves out what format 2 added to the host's messages. A client's message that only
    format 2 can hold is always written in it.

    >>> from cardrules import host
    >>> host.dumps(host.Rematch(48))
    '{"format": 1, "type": "host.rematch", "position": 48}'
    """
    format = check_asked_format(format)
    if isinstance(message, Resign) or (isinstance(message, Join) and message.recap):
        format = 2
    return json.dumps(_MESSAGE.write(message, Scope(format)))


@overload
def loads(
    text: str | bytes, *, game: str | None = None, variants: Iterable[type[Variant]] = ()
) -> ClientMessage | HostMessage: ...
@overload
def loads(
    text: str | bytes,
    *,
    game: Game[types.S, types.V, types.A],
    variants: Iterable[type[Variant]] = (),
) -> Join | Act | Resign | Rematch | Update[types.V, types.A] | Judged | Refused: ...
def loads(
    text: str | bytes,
    *,
    game: str | Game[Any, Any, Any] | None = None,
    variants: Iterable[type[Variant]] = (),
) -> Any:
    """Read any message of either format, or raise :class:`~cardrules.FormatError`.

    If ``game`` is given, a message of any other is refused. ``variants`` names rule classes that
    are not installed. A server does not need this: it hands a client's text to :func:`receive`.
    """
    message = _MESSAGE.read(parse_json(text, MAX_RECORD), Scope(extra=variant_classes(variants)))
    if game is not None and isinstance(message, Act | Update):
        found = definition_of(message.action if isinstance(message, Act) else message.view)
        if found and found is not (wanted := find_definition(game)):
            raise FormatError(f"the message is of a game of {found.name}, not {wanted.name}")
    return message


def read_client_text(text: str | bytes) -> object:
    return CLIENT_MESSAGE.read(parse_json(text, MAX_MESSAGE), Scope())
