"""Reading text: the limits, JSON, and checks on parsed data whose errors name the place."""

import json
import re
from collections.abc import Callable, Collection, Mapping
from typing import Any, TypeVar

from .._core.checks import MAX_INT
from .._core.errors import FormatError, show, unknown

T = TypeVar("T")

MAX_JSON = 100_000
"""The most characters in one JSON value. A state takes about 1,000."""
MAX_RECORD = 10_000_000
"""The most bytes in a record. 100,000 actions take under 3,000,000."""
MAX_DEPTH = 16
"""How deep lists, objects and tables may nest. A view needs 5."""

# Each alternative runs to the end if it is not closed, so that a scan stays linear.
_JSON_TOKENS = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[][{}]', re.DOTALL)


def check_depth(text: str, tokens: re.Pattern[str] = _JSON_TOKENS) -> None:
    """Refuse deep nesting. ``tokens`` finds the brackets, and whatever may hide one."""
    if text.count("[") + text.count("{") <= MAX_DEPTH:
        return
    depth = 0
    for token in tokens.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
            if depth > MAX_DEPTH:
                line = text.count("\n", 0, token.start()) + 1
                raise FormatError(f"line {line}: nested deeper than the limit of {MAX_DEPTH}")
        elif token[0] in ("]", "}"):
            depth = max(0, depth - 1)


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"the key {show(key)} is given twice")
        found[key] = value
    return found


_DECODER = json.JSONDecoder(object_pairs_hook=_without_repeats)


def parse_json(text: str | bytes, limit: int = MAX_JSON) -> Any:
    """Parse JSON within the limits of size and nesting."""
    if not isinstance(text, (str, bytes)):
        raise FormatError(f"JSON is read from text, not from {show(text)}")
    if len(text) > limit:
        raise FormatError(f"the JSON is longer than the limit of {limit:,} characters")
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        check_depth(text)
        return _DECODER.decode(text.removeprefix("\ufeff"))
    except FormatError:
        raise
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at") if error.doc.strip() else "the text is empty"
        raise FormatError(f"line {error.lineno}, column {error.colno}: not JSON: {cause}") from None
    except UnicodeDecodeError as error:
        raise FormatError(f"byte {error.start}: not JSON: {error.reason}") from None
    except ValueError:
        raise FormatError("the JSON holds a number with too many digits") from None


def within(place: str, error: FormatError) -> FormatError:
    """The error as it is seen from one level out. ``place`` is a key, or an index in brackets."""
    path, cause = vars(error).get("_where", ("", str(error)))
    path = place + path if path[:1] in ("", "[") else f"{place}.{path}"
    outer = type(error)(f"{path}: {cause}")
    vars(outer)["_where"] = path, cause
    return outer


def at(data: object, key: str, read: Callable[[Any], T]) -> T:
    """Read one key of an object."""
    given = as_object(data)
    try:
        return read(given.get(key))
    except FormatError as error:
        raise (within(key, error) if key in given else missing(key)) from None


def missing(key: str) -> FormatError:
    return FormatError(f"the key {key!r} is missing")


def expected(what: str, value: object) -> FormatError:
    return FormatError(f"expected {what}, not {show(value)}")


def check_keys(given: Mapping[str, object], known: Collection[str]) -> None:
    for key in given:
        if key not in known:
            raise FormatError(unknown("key", key, known))


def as_object(value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise expected("an object", value)
    return value


def as_list(value: object, most: int = MAX_INT, *, exactly: bool = False) -> list[Any]:
    if not isinstance(value, list):
        raise expected("a list", value)
    if len(value) > most or (exactly and len(value) != most):
        raise expected(f"{'' if exactly else 'at most '}{most:,} entries", len(value))
    return value


def as_text(value: object) -> str:
    if not isinstance(value, str):
        raise expected("a text", value)
    return value


def as_number(value: object, least: int = 0, most: int = MAX_INT) -> int:
    """A whole number within bounds. ``2.0`` is one, as JSON Schema has it."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise expected(f"a whole number from {least} to {most}", value)
    return value
