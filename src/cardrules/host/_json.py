"""The JSON of the messages: one table of fields each, for the reader, the writer and the schema."""

from collections.abc import Iterable
from typing import Annotated, Any, TypeAlias, overload

from .._core import game as types
from .._core.catalog import variant_classes
from .._core.checks import MAX_INT, check_count
from .._core.definition import Between, Field, Stored
from .._core.errors import FormatError
from .._core.game import Game
from .._core.race import Result
from .._core.registry import definition_of, find_definition
from .._core.sentences import Sentence
from .._core.values import Outcome
from .._core.variants import Variant
from .._wire.reading import MAX_RECORD, parse_json
from .._wire.shapes import (
    TEXT,
    Scope,
    Shape,
    either,
    leaf,
    list_of,
    mapping_of,
    named,
    object_of,
    or_null,
    reused,
    shape_of,
)
from .._wire.values import ACTION, EVENT, SEEN_ACTION, VIEW, any_of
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


def _update(*, view: Any, **keys: Any) -> Update[Any, Any]:
    """In format 1, the view alone says whether the game is over."""
    outcome = find_definition(view.game).game.outcome(view)
    keys = {"status": Status.OVER if outcome else Status.PLAYING, "outcome": outcome} | keys
    return Update(view=view, **keys)


_PLAIN = leaf(lambda value: value, {"type": ["boolean", "null"]})
_VALUE = named(
    "sentence_value",
    Shape(
        lambda value: _ANY_VALUE.write(value),
        lambda data, scope: _ANY_VALUE.read(data, scope),
        lambda defs: _ANY_VALUE.schema(defs),
    ),
)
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
_VALUES = list_of(_VALUE)
_ANY_VALUE: Shape = either(
    _PLAIN,
    {str: TEXT, int: shape_of(int), float: shape_of(float)}
    | {Sentence: SENTENCE, dict: SENTENCE, tuple: _VALUES, list: _VALUES},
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
_PLAYED = Stored(Played, "An action that was taken.", {"action": SEEN_ACTION, "events": [EVENT]})
_DETAILS = Field(or_null(SENTENCE), optional=True)

_CLIENT = {
    "host.join": Stored(
        Join,
        "A client asks for the present position.",
        {"recap": Field(bool, optional=True)},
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
            "played": reused([_PLAYED]),
            "story": [str],
            "names": [str],
            "status": Field(Status, optional=True),
            "outcome": Field(Outcome | None, optional=True),
            "last_outcome": Field(Outcome | None, optional=True),
            "totals": Field(TOTALS, optional=True),
            "status_lines": Field([str], optional=True),
            "story_details": Field([SENTENCE], optional=True),
            "status_details": Field([SENTENCE], optional=True),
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
            "rule": Field(str | None, optional=True),
            "message": Field(str, optional=True),
            "details": _DETAILS,
        },
    ),
    "host.refused": Stored(
        Refused,
        "A client's message changed nothing, and why.",
        {"position": Whole | None, "rule": str, "message": str, "details": _DETAILS},
    ),
}
CLIENT_MESSAGE = named("client_message", any_of(_CLIENT, NEWEST))
HOST_MESSAGE = named("host_message", any_of(_HOST, NEWEST, grows=True))
JUDGED = any_of({"host.judged": _HOST["host.judged"]}, NEWEST, grows=True)
_MESSAGE = any_of(_CLIENT, NEWEST, otherwise=HOST_MESSAGE)


def dumps(
    message: Join | Act | Resign | Rematch | Update[object, object] | Judged | Refused,
    *,
    format: int = 1,
) -> str:
    """A message's versioned JSON, on one line of ASCII.

    >>> from cardrules import host
    >>> host.dumps(host.Rematch(48))
    '{"format": 2, "type": "host.rematch", "position": 48}'
    """
    check_asked_format(format)
    return _MESSAGE.write(message)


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
