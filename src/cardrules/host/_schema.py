"""The JSON Schema of format 1."""

from typing import Any

from .. import snap
from .._core.cards import DECK
from .._wire.common import ZONES, Data
from .._wire.reading import MAX_INT
from .._wire.values import FORMAT
from ._limits import MAX_REACT_MS, MAX_TABLE_NAME, MAX_TURN_MS, MAX_WINDOW_MS


def schema() -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of messages, a room's lines, states, views, actions and
    events. Each is under ``$defs``, by its ``type``, and the whole accepts any of them.

    It gives the form in which they are written. Readers forgive more spellings of a card, and
    check more: that a state is possible, for one.
    """
    typed = _actions() | _snap() | _snitchems() | _messages() | _room()
    for name, definition in typed.items():
        header = {"format": {"const": FORMAT}, "type": {"const": name}}
        definition["properties"] = header | definition["properties"]
        definition["required"] = [*header, *definition["required"]]
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"cardrules format {FORMAT}",
        **_any_of(*typed),
        "$defs": typed | _parts(),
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
        "card": {"enum": list(map(str, DECK))},
        "cards": _list(_ref("card")) | {"uniqueItems": True},
        "seat": _number(0, 5),
        "action": _any_of("snap.flip", "snap.call", "snap.tied", "snitchems.play"),
        "view": _any_of("snap.view", "snitchems.view"),
        "client_message": _any_of("host.join", "host.act", "host.rematch"),
        "host_message": _any_of("host.update", "host.judged", "host.refused"),
        "variant": {
            "description": "A variant's name. Any other keys are its options.",
            "type": "object",
            "properties": {"name": _text()},
            "required": ["name"],
        },
        "zone": _object(
            "A place where cards lie. The index is a seat, or a pool's place.",
            name={"enum": list(ZONES)},
            index=_or_null(_number(0, len(DECK))),
        ),
        "outcome": _object(
            "How a game ended. Several winners is a draw.",
            winners=_list(_ref("seat")),
            reason=_text(),
            cards=_list(_number()),
            scores=_list({"type": "integer"}),
        ),
    }


def _actions() -> _Definitions:
    call = {"seat": _ref("seat"), "word": _text()}
    return {
        "snap.flip": _object("A seat turns up a card.", seat=_ref("seat")),
        "snap.call": _object("A seat calls a word.", **call),
        "snap.tied": _object(
            "Winning calls made at the same time.", calls=_list(_object("A call.", **call))
        ),
        "snitchems.play": _object(
            "A seat plays a card, and takes table cards or none.",
            seat=_ref("seat"),
            card=_ref("card"),
            taken=_ref("cards"),
        ),
        "event": _object(
            "One movement of cards. No cards are listed if they moved unseen.",
            rule=_text(),
            source=_ref("zone"),
            target=_ref("zone"),
            count=_number(1, len(DECK)),
            cards=_ref("cards"),
        ),
    }


def _setup(most_players: int) -> dict[str, Data]:
    return {
        "players": _number(2, most_players),
        "dealer": _ref("seat"),
        "variants": _list(_ref("variant")),
        "tallies": {"type": "object", "additionalProperties": _list({"type": "integer"})},
    }


def _of_a_view() -> dict[str, Data]:
    seat = _or_null(_ref("seat"))
    return {"seat": seat, "turn": seat, "outcome": _or_null(_ref("outcome"))}


def _snap() -> _Definitions:
    public = _setup(6) | {
        "piles": _list(_ref("cards")),
        "shared": _ref("cards"),
        "shared_by": _list(_ref("seat")),
        "pools": _list(_ref("cards")),
        "last_flipper": _or_null(_ref("seat")),
        "quiet_flips": _number(),
        "last_in": _list(_ref("seat")),
    }
    match = _object(
        "Cards that match.",
        cards=_ref("cards"),
        piles=_list(_ref("zone")),
        pools=_list(_ref("zone")),
        owners=_list(_ref("seat")),
    )
    return {
        "snap.state": _object(
            "A whole game of Snap, hidden cards included.", **public, stocks=_list(_ref("cards"))
        ),
        "snap.view": _object(
            "Snap as a seat or a spectator sees it. Piles and pools are top first.",
            **public,
            **_of_a_view(),
            stock_sizes=_list(_number(0, len(DECK))),
            words=_list(_text()),
            matches=_list(match),
        ),
    }


def _snitchems() -> _Definitions:
    trail = _object(
        "A trail of the present deal, with the table just before it.",
        seat=_ref("seat"),
        card=_ref("card"),
        table=_ref("cards"),
    )
    public = _setup(4) | {
        "table": _ref("cards"),
        "captured": _list(_ref("cards")),
        "last_capturer": _or_null(_ref("seat")),
        "trails": _list(trail),
    }
    return {
        "snitchems.state": _object(
            "A whole game of Snitch'ems, hidden cards included.",
            **public,
            hands=_list(_ref("cards")),
            stock=_ref("cards"),
        ),
        "snitchems.view": _object(
            "Snitch'ems as a seat or a spectator sees it.",
            **public,
            **_of_a_view(),
            hand=_ref("cards"),
            hand_sizes=_list(_number(0, len(DECK))),
            stock_size=_number(0, len(DECK)),
        ),
    }


def _messages() -> _Definitions:
    played = _object(
        "An action that was taken.", action=_ref("action"), events=_list(_ref("event"))
    )
    results = [str(result) for result in snap.Result if result is not snap.Result.REFUSED]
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
        "players": _number(2, 6),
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
