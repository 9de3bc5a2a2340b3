"""The JSON of a room's lines, and the schema of all JSON."""

from types import SimpleNamespace
from typing import Annotated, Any

from .._core.checks import MAX_INT
from .._core.definition import Between, Field, Players, Seat, Stored
from .._core.errors import FormatError
from .._wire.reading import as_text
from .._wire.shapes import CARDS, TEXT, VARIANT, Shape, either, leaf, or_null
from .._wire.values import ACTION, EVENT, STATE, VIEW, any_of, schema_of, typed
from ._json import CLIENT_MESSAGE, HOST_MESSAGE, NEWEST, check_asked_format
from ._limits import MAX_TABLE_NAME
from ._messages import Mail
from ._saving import SAVED, SEED, TIMING


def table_name(name: object) -> str:
    if not 1 <= len(as_text(name)) <= MAX_TABLE_NAME:
        raise FormatError(f"a table's name has 1 to {MAX_TABLE_NAME} characters")
    return as_text(name)


def _or_text(shape: Shape) -> Shape:
    return either(shape, {str: TEXT})


def _line(about: str, **fields: object) -> Stored:
    return Stored(SimpleNamespace, about, fields)


_TABLE = leaf(table_name, {"type": "string", "minLength": 1, "maxLength": MAX_TABLE_NAME})
_NUMBER = Annotated[int, Between(1, MAX_INT)] | None
_OPTIONS = {
    "players": Players,
    "variants": [_or_text(VARIANT)],
    "dealer": Seat,
    "seed": SEED,
    "deck": _or_text(CARDS),
    "names": [str],
    "timing": TIMING,
    "secret": SEED,
}
_MAIL = Stored(
    Mail,
    "A message for one seat, or for the spectators. A reply is for its sender alone.",
    {"seat": Seat | None, "reply": bool, "message": HOST_MESSAGE},
)

REQUESTS = any_of(
    {
        "room.open": _line(
            "Open a table.",
            table=_TABLE,
            game=str,
            **{key: Field(kind, optional=True) for key, kind in _OPTIONS.items()},
        ),
        "room.resume": _line("Open a table that was saved.", table=_TABLE, saved=str),
        "room.receive": _line(
            "Hand a table a client's message, or its text unread.",
            table=_TABLE,
            seat=Seat | None,
            message=_or_text(CLIENT_MESSAGE),
        ),
        "room.save": _line("Ask for a table's saved form and its record.", table=_TABLE),
        "room.close": _line("Forget a table.", table=_TABLE),
    },
    NEWEST,
)
_ANSWERS = {
    "room.mail": _line(
        "The messages that a line caused, or a deadline if the line is null.",
        line=_NUMBER,
        table=_TABLE,
        mail=[_MAIL],
    ),
    "room.saved": _line(
        "A saved table, and its game's record in TOML. Both hold secrets.",
        line=_NUMBER,
        table=_TABLE,
        saved=str,
        record=str,
    ),
    "room.error": _line(
        "A line changed nothing, and why.", line=_NUMBER, table=or_null(_TABLE), message=str
    ),
}
ANSWERS = {name: typed(name, stored, NEWEST, grows=True) for name, stored in _ANSWERS.items()}


def schema(*, format: int = 1) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of messages, a room's lines, events, and every known game's
    states, views and actions; in format 2, of saved tables too. Each is under ``$defs``, by its
    ``type``, and the whole accepts any of them.

    It gives the form in which they are written. Readers forgive more spellings of a card, and
    check more: that a state is possible, for one.
    """
    check_asked_format(format)
    found = schema_of(ACTION, EVENT, STATE, VIEW, REQUESTS, *ANSWERS.values(), SAVED)
    return {"title": f"cardrules format {NEWEST}"} | found
