"""A record as text: read as people type it, and written so that it reads back equal."""

import os
import re
from collections.abc import Iterable
from datetime import date, time
from typing import Any

from .._core.cards import narrow, spell
from .._core.checks import MAX_INT
from .._core.definition import Definition
from .._core.errors import FormatError, RefusedText, SetupError
from .._core.registry import find_definition
from .._core.shuffle import exact_seed
from .._core.variants import Variant, changed_options
from .._wire.files import write_atomically
from .._wire.reading import MAX_RECORD, Node
from .._wire.shapes import write_variant
from .._wire.start import SETUP, read_start, write_start
from .._wire.toml import parse_toml, toml_pair, toml_value
from .._wire.values import FORMAT, check_format
from ._record import Record, check_names, named_seat, upgrade_resigned

_KEYS = (
    *("format", "game", "players", "dealer", "variants", "names", "seed", "deck"),
    *("actions", "resigned", "luck", "luck_after", "start", "tags"),
)
_WIDTH = 80


def loads(
    text: str | bytes, *, variants: Iterable[type[Variant]] = (), encoding: str | None = None
) -> Record:
    """Read a record's text, or raise :class:`~cardrules.FormatError`.

    ``variants`` names rule classes that are not installed. If it is the setup that is refused,
    the error is a :class:`~cardrules.SetupError` too. Bytes are read in ``encoding``. Without
    it, those that are not Unicode are read as Windows-1252, with a ``UnicodeWarning``.
    """
    return _record(parse_toml(text, encoding), variants)


def _record(node: Node, variants: Iterable[type[Variant]]) -> Record:
    given: dict[str, Any] = dict(node.mapping())
    if "format" in given:
        check_format(Node(_as_meant(given.pop("format")), "format"))
    node.allow(_KEYS)
    if isinstance(tags := given.get("tags"), dict):
        given["tags"] = {key: _tag(key, value) for key, value in tags.items()}
    name = node["game"].text()
    if "start" in given:
        table = dict(node["start"].of_type(dict, "a table"))
        # These are the record's, on whichever side of the heading they were typed.
        given |= {k: table.pop(k) for k in (*SETUP, "actions") if k in table and k not in given}
        given.setdefault("actions", [])
    for key in given.keys() & {"players", "dealer", "seed"}:
        given[key] = _as_meant(given[key], text_too=key != "seed")
    node = Node(given)
    node["actions"].of_type(list, "a list")
    try:
        definition = find_definition(name)
        if "variants" in given:
            specs = node["variants"].of_type(list, "a list")
            given["variants"] = definition.variants.resolve(specs, variants)
        if "start" in given:
            given["start"] = _start(definition, table, given)
        record = Record(**given)
        return record if "resigned" in given else upgrade_resigned(record)
    except SetupError as error:
        raise RefusedText(str(error)) from None


def _start(definition: Definition, table: dict[str, Any], given: dict[str, Any]) -> object:
    names = check_names(given.get("names", ()))
    setup = {"players": len(names)} if len(names) > 1 else {}
    setup |= {key: given[key] for key in SETUP if key in given}
    for part, key in ((setup, "dealer"), (table, "turn")):
        if isinstance(who := part.get(key), str) and who != "?":
            part[key] = named_seat(who, names, key)
    return read_start(definition, Node(table, "start"), setup)


def _as_meant(value: object, *, text_too: bool = True) -> object:
    """The whole number meant by ``2.0`` or ``"2"``. Anything else is kept."""
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_INT:
        return int(value)
    if text_too and isinstance(value, str) and re.fullmatch("[0-9]{1,9}", narrow(value).strip()):
        return int(value)
    return value


def _tag(key: str, value: object) -> object:
    """A tag's text. People leave the quotes off a date or a number."""
    if key in _KEYS and key not in ("resigned", "luck") and not isinstance(value, str):
        raise FormatError(f"{key} is no tag: move it above [tags], which takes every line below")
    is_small_number = type(value) is int and abs(value) <= MAX_INT
    return str(value) if is_small_number or isinstance(value, date | time) else value


def dumps(record: Record) -> str:
    """A record's text, which :func:`loads` reads back as an equal record."""
    setup = {
        "format": FORMAT,
        "game": record.game,
        "players": record.players,
        "dealer": record.dealer if record.start is None else record.start.dealer,
        "variants": list(map(_shortest, record.variants)) or None,
        "names": list(record.names) or None,
        "seed": exact_seed(record.seed),
        "luck": record.luck,
        "luck_after": record.luck_after or None,
    }
    lines = [toml_pair(key, value) for key, value in setup.items() if value is not None]
    if deck := record.deck:
        rows = [spell(deck[at : at + 13]) for at in range(0, len(deck), 13)]
        lines += ['deck = """', *rows, '"""']
    rows = []
    for action in record.actions:
        entry = f" {toml_value(str(action))},"
        if not rows or len(rows[-1]) + len(entry) > _WIDTH:
            rows.append(" ")
        rows[-1] += entry
    lines += ["actions = [", *rows, "]"]
    if record.resigned or "resigned" in record.tags:  # or the tag would be read as release 0.2's
        lines.append(toml_pair("resigned", list(record.resigned)))
    start = {} if record.start is None else write_start(record.start)
    for heading, table in {"start": start, "tags": dict(record.tags)}.items():
        if table:
            lines += ["", f"[{heading}]", *(toml_pair(*pair) for pair in table.items())]
    return "\n".join([*lines, ""])


def _shortest(variant: Variant) -> object:
    """The name alone, or with the options that are not at their defaults."""
    spec, changed = write_variant(variant), changed_options(variant)
    return {key: spec[key] for key in ("name", *changed)} if changed else variant.name


def read(
    path: str | os.PathLike[str],
    *,
    variants: Iterable[type[Variant]] = (),
    encoding: str | None = None,
) -> Record:
    """Read a record's file, as :func:`loads` does. A file that will not open is an ``OSError``."""
    with open(path, "rb") as file:
        data = file.read(MAX_RECORD + 1)
    try:
        return _record(parse_toml(data, encoding, os.fspath(path)), variants)
    except FormatError as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def write(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record's file atomically: if that fails, the old file is left as it was."""
    data = dumps(record).encode()
    if len(data) > MAX_RECORD:
        raise FormatError(f"the record is larger than the limit of {MAX_RECORD:,} bytes")
    write_atomically(path, data)
