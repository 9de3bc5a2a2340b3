"""The JSON of the messages: one table of fields each, for the reader, the writer and the schema."""

import json
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeAlias

from .._core.cards import Card
from .._core.catalog import variant_classes
from .._core.checks import MAX_INT
from .._core.definition import Between, Count, Field, Seat, Stored
from .._core.errors import FormatError, SetupError, show
from .._core.game import Game
from .._core.race import Result, to_ms
from .._core.registry import definition_of, find_definition
from .._core.sentences import Sentence
from .._core.values import Outcome
from .._core.variants import Variant
from .._wire.reading import MAX_RECORD, as_object, parse_json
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
from ._messages import (
    Act,
    Action,
    Choice,
    ClientMessage,
    Join,
    Judged,
    Message,
    Played,
    Refused,
    Rematch,
    Resign,
    Status,
    Totals,
    Update,
    View,
)
from ._scene import SCENE

FORMAT = 2
MAX_MESSAGE = 2_000
"""The most characters in a client's message. The longest play takes under 500."""

Whole: TypeAlias = Annotated[int, Between(0, MAX_INT)]


def check_asked_format(format: object) -> None:
    """A client may say which format it expects, to learn at once that it is understood."""
    if format != FORMAT:
        raise SetupError(f"this release of cardrules writes format {FORMAT}, not {show(format)}")


def optional(kind: object) -> Field:
    return Field(kind, optional=True)


def _time(time: object) -> int:
    try:
        return to_ms(time)
    except SetupError as error:
        raise FormatError(str(error)) from None


def _update(*, view: Any, **keys: Any) -> Update:
    """In format 1, the view alone says whether the game is over."""
    if "status" not in keys and (outcome := find_definition(view.game).game.outcome(view)):
        keys |= {"status": Status.OVER, "outcome": outcome}
    return Update(view=view, **keys)


_VALUE = named(
    "sentence_value",
    Shape(
        lambda value: _ANY_VALUE.write(value),
        lambda data, scope: _ANY_VALUE.read(data, scope),
        lambda defs: _ANY_VALUE.schema(defs),
    ),
)
_SENTENCE = named(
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
    leaf(lambda value: value, {"type": ["boolean", "null"]}),
    {str: TEXT, int: shape_of(int), float: shape_of(float)}
    | {Sentence: _SENTENCE, dict: _SENTENCE, tuple: _VALUES, list: _VALUES},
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
_CHOICE = Stored(
    Choice,
    "Any so many of some cards. Send the notation as the action, with them in place of {cards}.",
    {"notation": str, "cards": tuple[Card, ...], "sizes": [Count]},
)
_DETAILS = optional(or_null(_SENTENCE))
_TIME = optional(or_null(leaf(_time, {"type": "number"})))

_CLIENT = {
    "host.join": Stored(Join, "A client asks for the present position.", {"recap": optional(bool)}),
    "host.act": Stored(
        Act,
        "A client takes an action. A call's times run from when the position was shown.",
        {
            "position": Whole,
            "action": either(ACTION, {str: TEXT}),
            "at_ms": _TIME,
            "touch_ms": _TIME,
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
            "choices": optional([_CHOICE]),
            "played": reused([_PLAYED]),
            "story": reused([str]),
            "names": reused([str]),
            "status": optional(Status),
            "outcome": optional(Outcome | None),
            "last_outcome": optional(reused(Outcome | None)),
            "totals": optional(reused(TOTALS)),
            "bots": optional(reused([str | None])),
            "resigned": optional(reused([Seat])),
            "status_lines": optional(reused([str])),
            "story_details": optional(reused([_SENTENCE])),
            "status_details": optional(reused([_SENTENCE])),
            "scene": optional(or_null(SCENE)),
        },
        _update,
    ),
    "host.judged": Stored(
        Judged,
        "What became of a call.",
        {
            "position": Whole,
            "word": str,
            "result": Result,
            "rule": optional(str | None),
            "message": optional(str),
            "details": _DETAILS,
            "at_ms": optional(Whole | None),
            "margin_ms": optional(int | None),
            "timing_line": optional(str),
            "timing_details": _DETAILS,
        },
    ),
    "host.refused": Stored(
        Refused,
        "A client's message changed nothing, and why.",
        {"position": Whole | None, "rule": str, "message": str, "details": _DETAILS},
    ),
}
CLIENT_MESSAGE = named("client_message", any_of(_CLIENT, FORMAT))
HOST_MESSAGE = named("host_message", any_of(_HOST, FORMAT, grows=True))
JUDGED = any_of({"host.judged": _HOST["host.judged"]}, FORMAT, grows=True)


def dumps(message: ClientMessage | Update | Judged | Refused, *, format: int = FORMAT) -> str:
    """A message's JSON, on one line of ASCII. ``format`` can only be 2.

    >>> host.dumps(host.Rematch(48))
    '{"format": 2, "type": "host.rematch", "position": 48}'
    """
    check_asked_format(format)
    return _write(message)


def _write(message: Message) -> str:
    return (CLIENT_MESSAGE if isinstance(message, ClientMessage) else HOST_MESSAGE).write(message)


def to_dict(message: Message) -> dict[str, Any]:
    return as_object(json.loads(_write(message)))


def loads(
    text: str | bytes | Mapping[str, Any],
    *,
    game: str | Game[Any, View, Action] | None = None,
    variants: Iterable[type[Variant]] = (),
) -> ClientMessage | Update[View, Action] | Judged | Refused:
    """Read any message's JSON, as text or parsed, or raise :class:`~cardrules.FormatError`.

    If ``game`` is given, a message of any other is refused. ``variants`` names rule classes that
    are not installed. A server does not need this: it hands what a client sent to :func:`receive`.
    """
    data = as_object(_parsed(text, MAX_RECORD))
    shape = CLIENT_MESSAGE if str(data.get("type")) in _CLIENT else HOST_MESSAGE
    message: ClientMessage | Update | Judged | Refused
    message = shape.read(data, Scope(variant_classes(variants)))
    if game is not None and isinstance(message, Act | Update):
        found = definition_of(message.action if isinstance(message, Act) else message.view)
        if found and found is not (wanted := find_definition(game)):
            raise FormatError(f"the message is of a game of {found.name}, not {wanted.name}")
    return message


def read_client_message(message: object) -> object:
    """The message that some JSON holds. Anything else is given back."""
    if isinstance(message, (str, bytes, Mapping)):
        return CLIENT_MESSAGE.read(_parsed(message, MAX_MESSAGE), Scope())
    return message


def _parsed(text: str | bytes | Mapping[str, Any], limit: int) -> Any:
    """Parsed JSON is read as its text would be, so that it meets the same limits."""
    if isinstance(text, Mapping):
        try:
            text = json.dumps(dict(text), ensure_ascii=False)
        except (RecursionError, TypeError, ValueError) as error:
            raise FormatError(f"not JSON: {error}") from None
    return parse_json(text, limit)
