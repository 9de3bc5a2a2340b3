"""A record as text and as a file: read as people type it, and written to read back equal."""

import json
import os
import re
import shutil
from collections.abc import Iterable
from datetime import date, time
from functools import partial
from pathlib import Path
from typing import Any

from .._core.cards import narrow, spell
from .._core.checks import MAX_INT
from .._core.definition import Definition
from .._core.errors import FormatError, RefusedText, SetupError, show
from .._core.registry import find_definition
from .._core.shuffle import exact_seed
from .._core.variants import Variant, changed_options
from .._wire.reading import MAX_RECORD, as_list, as_text, at, check_keys
from .._wire.shapes import Data, find_variants, reading_back
from .._wire.toml import as_unicode, check_size, parse_toml, toml_pair, toml_value
from .._wire.values import FORMAT, check_format
from ._record import Record, check_names, named_seat, upgrade_resigned
from ._start import SETUP, read_start, write_start

_KEYS = (
    *("format", "game", "players", "dealer", "variants", "names", "seed", "deck", "actions"),
    *("resigned", "luck", "luck_after", "start", "tags"),
)
_WIDTH = 80


def loads(
    text: str | bytes, *, variants: Iterable[type[Variant]] = (), encoding: str | None = None
) -> Record:
    """Read a record's text, or raise :class:`~cardrules.FormatError`.

    ``variants`` names rule classes that are not installed. If it is the setup that is refused,
    the error is a :class:`~cardrules.SetupError` too. Bytes are Unicode, or else in ``encoding``.
    """
    text = as_unicode(text, encoding)
    given = parse_toml(text)
    if isinstance(tags := given.get("tags"), dict):
        has_point = any(isinstance(tag, float) for tag in tags.values())
        as_typed = parse_toml(text, str)["tags"] if has_point else tags  # round 1.10 is not 1.1
        given["tags"] = {key: _tag(key, value, as_typed[key]) for key, value in tags.items()}
    try:
        return _record(given, variants)
    except SetupError as error:
        raise RefusedText(str(error)) from None


def _record(given: Data, variants: Iterable[type[Variant]]) -> Record:
    check_format(_as_meant(given.pop("format", None)))
    check_keys(given, _KEYS)
    name, start = at(given, "game", as_text), given.get("start")
    if isinstance(start, dict):
        # These are the record's, on whichever side of the heading they were typed.
        own = [key for key in (*SETUP, "actions", "resigned") if key in start and key not in given]
        given = {"actions": []} | given | {key: start.pop(key) for key in own}
    elif start is not None:
        raise FormatError(f"start: expected a table, not {show(start)}")
    for key in given.keys() & {"players", "dealer", "seed", "resigned", "luck_after"}:
        given[key] = _as_meant(given[key], text_too=key != "seed")
    at(given, "actions", as_list)
    definition = find_definition(name)
    if "variants" in given:
        specs = at(given, "variants", as_list)
        given["variants"] = find_variants(definition.variants, specs, variants)
    if start is not None:
        given["start"] = _start(definition, start, given)
    record = Record(**given)
    return record if "resigned" in given else upgrade_resigned(record)


def _start(definition: Definition, table: Data, given: Data) -> object:
    names = check_names(given.get("names", ()))
    setup: Data = {"players": len(names)} if len(names) > 1 else {}
    setup |= {key: given[key] for key in SETUP if key in given}
    if "type" not in table:
        table = {key: _as_meant(value, text_too=False) for key, value in table.items()}
    for part, key in ((setup, "dealer"), (table, "turn")):
        if part.get(key, "?") != "?":
            part[key] = named_seat(part[key], names, key)
    return read_start(definition, table, setup)


def _as_meant(value: object, *, text_too: bool = True) -> Any:
    """The whole number meant by ``2.0`` or ``"2"``, alone or in a list. Anything else is kept."""
    if isinstance(value, list):
        return [_as_meant(item, text_too=text_too) for item in value]
    if isinstance(value, float) and value.is_integer() and abs(value) <= MAX_INT:
        return int(value)
    if text_too and isinstance(value, str) and re.fullmatch("[0-9]{1,9}", narrow(value).strip()):
        return int(value)
    return value


def _tag(key: str, value: object, as_typed: object) -> object:
    """A tag's text. People leave the quotes off a date, a number or ``true``."""
    # Release 0.2 had no keys for resignations or luck, and took them as tags.
    is_a_key = key in _KEYS and (isinstance(value, list) or not key.startswith(("resign", "luck")))
    if is_a_key and not isinstance(value, str):
        raise FormatError(f"{key} is no tag: move it above [tags], which takes every line below")
    if isinstance(value, int) and abs(value) < 2**63:
        return toml_value(value)
    return str(value) if isinstance(value, date | time) else as_typed


def dumps(record: Record) -> str:
    """A record's text, which :func:`loads` reads back as an equal record.

    A record that is too large to be read raises :class:`~cardrules.FormatError`.
    """
    setup = {
        "format": FORMAT,
        "game": record.game,
        "players": record.players,
        "dealer": record.dealer if record.start is None else record.start.dealer,
        "variants": list(map(_shortest, record.variants)) or None,
        "names": record.names or None,
        "seed": exact_seed(record.seed),
        "luck": record.luck,
        "luck_after": record.luck_after or None,
    }
    lines = [toml_pair(key, value) for key, value in setup.items() if value is not None]
    for variant in record.variants:
        reading_back(variant, json.dumps({"name": variant.name} | changed_options(variant)))
    if deck := record.deck:
        rows = [spell(deck[first : first + 13]) for first in range(0, len(deck), 13)]
        lines += ['deck = """', *rows, '"""']
    rows = []
    for action in record.actions:
        entry = f" {toml_value(str(action))},"
        if not rows or len(rows[-1]) + len(entry) > _WIDTH:
            rows.append(" ")
        rows[-1] += entry
    lines += ["actions = [", *rows, "]"]
    if record.resigned or "resigned" in record.tags:  # or the tag would be read as release 0.2's
        lines.append(toml_pair("resigned", record.resigned))
    start = {} if record.start is None else write_start(record.start)
    for heading, table in {"start": start, "tags": dict(record.tags)}.items():
        if table:
            lines += ["", f"[{heading}]", *(toml_pair(*pair) for pair in table.items())]
    text = "\n".join([*lines, ""])
    check_size(text.encode())
    return text


def _shortest(variant: Variant) -> object:
    """The name alone, or with the options that are not at their defaults."""
    changed = changed_options(variant)
    return {"name": variant.name} | changed if changed else variant.name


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
        return loads(data, variants=variants, encoding=encoding)
    except FormatError as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None


def write(record: Record, path: str | os.PathLike[str]) -> None:
    """Write a record's file atomically: if that fails, the old file is left as it was."""
    data = dumps(record).encode()
    if os.path.exists(path) and not os.path.isfile(path):
        Path(path).write_bytes(data)  # a pipe or a device must not be replaced
        return
    target = Path(os.path.realpath(path))
    scratch = target.with_name(f".{os.urandom(8).hex()}.tmp")
    try:
        # The hidden cards of a private file must not be open to others for a moment.
        mode = 0o600 if target.exists() else 0o666
        with open(scratch, "xb", opener=partial(os.open, mode=mode)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        os.replace(scratch, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror or str(error), os.fspath(path)) from None
    finally:
        if os.path.lexists(scratch):
            scratch.unlink()
