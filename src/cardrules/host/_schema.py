"""The JSON Schema of format 1."""

from typing import Any

from .._core.race import Result
from .._core.setup import MAX_INT
from .._wire.shapes import Data, Scope
from .._wire.values import ACTION, EVENT, FORMAT, STATE, VIEW
from ._limits import MAX_REACT_MS, MAX_TABLE_NAME, MAX_TURN_MS, MAX_WINDOW_MS


def schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of messages, a room's lines, states, views, actions and
    events. Each is under ``$defs``, by its ``type``, and the whole accepts any of them.

    It gives the form in which they are written. Readers forgive more spellings of a card, and
    check more: that a state is possible, for one.
    """
    typed = _messages() | _room()
    for name, definition in typed.items():
        header = {"format": {"const": FORMAT}, "type": {"const": name}}
        definition["properties"] = header | definition["properties"]
        definition["required"] = [*header, *definition["required"]]
    scope = Scope()
    values = [shape.schema(scope) for shape in (ACTION, EVENT, STATE, VIEW)]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules format {FORMAT}",
        "anyOf": [*values, *map(_ref, typed)],
        "$defs": scope.defs | typed | _parts(),
    }


_Definitions = dict[str, dict[str, Any]]


def _ref(name: str) -> Data:
    return {"$ref": f"#/$defs/{name}"}


def _any_of(*names: str) -> Data:
    return {"anyOf": list(map(_ref, names))}


def _or_null(shape: Data) -> Data:
    return {"anyOf": [shape, {"type": "null"}]}


def _list(shape: Data) -> Data:
    return {"type": "array", "items": shape}


def _text() -> Data:
    return {"type": "string"}


def _number(least: int = 0, most: int = MAX_INT) -> Data:
    return {"type": "integer", "minimum": least, "maximum": most}


def _object(about: str, optional: Data | None = None, /, **required: Data) -> dict[str, Any]:
    return {
        "description": about,
        "type": "object",
        "properties": required | (optional or {}),
        "required": list(required),
        "additionalProperties": False,
    }


def _parts() -> _Definitions:
    return {
        "client_message": _any_of("host.join", "host.act", "host.rematch"),
        "host_message": _any_of("host.update", "host.judged", "host.refused"),
    }


def _messages() -> _Definitions:
    played = _object(
        "An action that was taken.", action=_ref("action"), events=_list(_ref("event"))
    )
    results = [str(result) for result in Result if result is not Result.REFUSED]
    return {
        "host.join": _object("A client asks for the present position."),
        "host.act": _object(
            "A client takes a legal action. A call's times run from when the position was shown.",
            {"at_ms": _or_null(_number()), "touch_ms": _or_null(_number())},
            position=_number(),
            action=_ref("action"),
        ),
        "host.rematch": _object("A client asks for the next game.", position=_number()),
        "host.update": _object(
            "A position, as its addressee may know it.",
            position=_number(),
            view=_ref("view"),
            legal=_list(_ref("action")),
            played=_list(played),
            story=_list(_text()),
            names=_list(_text()),
        ),
        "host.judged": _object(
            "What became of a shout.", position=_number(), word=_text(), result={"enum": results}
        ),
        "host.refused": _object(
            "A client's message changed nothing, and why.",
            position=_or_null(_number()),
            rule=_text(),
            message=_text(),
        ),
    }


def _room() -> _Definitions:
    table = _text() | {"minLength": 1, "maxLength": MAX_TABLE_NAME}
    seat, seed = _or_null(_ref("seat")), {"type": ["string", "integer"]}
    timing = _object(
        "How long the table waits.",
        {
            "window_ms": _number(0, MAX_WINDOW_MS),
            "react_ms": _number(0, MAX_REACT_MS),
            "turn_ms": _or_null(_number(1, MAX_TURN_MS)),
        },
    )
    options: Data = {
        "players": _number(2, 16),
        "variants": _list({"anyOf": [_text(), _ref("variant")]}),
        "dealer": _ref("seat"),
        "seed": seed,
        "deck": {"anyOf": [_text(), _ref("cards")]},
        "names": _list(_text()),
        "timing": timing,
        "secret": seed,
    }
    mail = _object(
        "A message for one seat, or for the spectators. A reply is for its sender alone.",
        seat=seat,
        reply={"type": "boolean"},
        message=_ref("host_message"),
    )
    line = _or_null(_number(1))
    return {
        "room.open": _object("Open a table.", options, table=table, game=_text()),
        "room.resume": _object("Open a table that was saved.", table=table, saved=_text()),
        "room.receive": _object(
            "Hand a table a client's message, or its text unread.",
            table=table,
            seat=seat,
            message={"anyOf": [_ref("client_message"), _text()]},
        ),
        "room.save": _object("Ask for a table's saved form and its record.", table=table),
        "room.close": _object("Forget a table.", table=table),
        "room.mail": _object(
            "The messages that a line caused, or a deadline if the line is null.",
            line=line,
            table=table,
            mail=_list(mail),
        ),
        "room.saved": _object(
            "A saved table, and its game's record in TOML. Both hold secrets.",
            line=line,
            table=table,
            saved=_text(),
            record=_text(),
        ),
        "room.error": _object(
            "A line changed nothing, and why.", line=line, table=_or_null(table), message=_text()
        ),
    }
