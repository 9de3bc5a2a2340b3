"""TOML as people type and save it, and as records are written.

Valid TOML means what ``tomllib`` says. Only a text that it refuses is tidied and tried again.
"""

import json
import math
import re
import tomllib
from collections.abc import Callable
from typing import Any

from .._core.cards import narrow
from .._core.errors import FormatError, show
from .reading import MAX_RECORD, check_depth

_MAX_DOTS = 64
_NAME_THE_ENCODING = "name its encoding, such as cp1252 or shift_jis (encoding= or --encoding)"

# Comments and strings. Each runs on if it is not closed, so that a scan stays linear.
_OPAQUE = (
    r"#[^\n]*+"
    r'|"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?"
)
_TOKENS = re.compile(_OPAQUE + r"|(?<![\w-])-?\d++\.\d++|[][{}.]", re.DOTALL)  # 1.5 is no key
_CURLY = (
    r'[“”„＂]{3}(?P<long>[^"“”„＂]*+)[“”„＂]{3}'
    r'|[“”„＂](?P<double>[^"“”„＂\n]*+)[“”„＂]'
    r"|[‘’](?P<single>(?:[^'‘’\n]|['’](?=\w))*+)’"
)
_TYPESET = re.compile(
    rf"{_CURLY}|[‘’](?:[^'‘’\n]|['’](?=\w))*+"
    r"|(?P<space>[^\S \t\n]|[\u200b\ufeff])|(?P<wide>[\uff01\uff03-\uff5e])|" + _OPAQUE,
    re.DOTALL,
)
_LONE_QUOTE = re.compile(r'#.*+|“[^"“”\n]*+”|‘[^\'‘’\n]*+’|(?<=\w)’["\w]|(?P<lone>[“”„＂‘’])')
_FENCE = re.compile(r"(\s*+)(```++|~~~++)[^\n]*+")
_RECORD_KEY = re.compile(r"^[^\w\n]*+(?:game|actions)[^\w\n=]*+=", re.MULTILINE | re.IGNORECASE)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def check_size(text: str | bytes) -> None:
    if len(text) > MAX_RECORD:
        raise FormatError(f"the record is larger than the limit of {MAX_RECORD:,} bytes")


def as_unicode(text: str | bytes, encoding: str | None) -> str:
    """A record's text. Bytes are in the encoding given, or else in some form of Unicode."""
    if not isinstance(text, str | bytes):
        raise FormatError(f"a record is read from text, not from {show(text)}")
    check_size(text)
    if isinstance(text, str):
        return text
    try:
        return text.decode(json.detect_encoding(text) if encoding is None else encoding)
    except UnicodeDecodeError as error:
        cure = "is the file cut off?" if error.end == len(text) else None
        cure = cure or f"if it is a game record, save it as UTF-8, or {_NAME_THE_ENCODING}"
        name = (encoding or error.encoding).upper()
        raise FormatError(f"byte {error.start}: not text in {name}; {cure}") from None
    except (LookupError, TypeError, ValueError):
        raise FormatError(f"unknown encoding {show(encoding)}: {_NAME_THE_ENCODING}") from None


def parse_toml(text: str, parse_float: Callable[[str], object] = float) -> dict[str, Any]:
    """Parse TOML within the limits of nesting."""
    if not text.strip("\ufeff \t\r\n"):
        raise FormatError("the record is empty")
    try:
        try:
            return _parse(text, parse_float)
        except ValueError:
            if text == (text := _tidied(text)):
                raise
        return _parse(text, parse_float)
    except tomllib.TOMLDecodeError as error:
        cause = _explained(str(error), text)
    except FormatError as error:
        cause = str(error)
    except ValueError:
        cause = "the record holds a number with too many digits"
    raise FormatError(cause if _RECORD_KEY.search(text) else f"not a game record: {cause}")


def _parse(text: str, parse_float: Callable[[str], object]) -> dict[str, Any]:
    check_depth(text, _TOKENS)
    # Dotted keys nest too, and tomllib takes quadratic time over a long one.
    if text.count(".") > _MAX_DOTS and _TOKENS.findall(text).count(".") > _MAX_DOTS:
        raise FormatError(f"keys are nested past the limit of {_MAX_DOTS:,} dots")
    return tomllib.loads(text, parse_float=parse_float)


def _tidied(text: str) -> str:
    """The text without what editors and chat programs add. The lines keep their numbers."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a").removeprefix("\ufeff")
    if fence := _FENCE.match(text):
        text = fence[1] + text[fence.end() :].rstrip().removesuffix(fence[2])
    return text if text.isascii() else _TYPESET.sub(_straighten, text)


def _straighten(token: re.Match[str]) -> str:
    """Undo a word processor's quotes and spaces, and full-width signs, outside strings."""
    match token.lastgroup:
        case None:
            return token[0]
        case "space":
            return " "
        case "wide":
            return narrow(token[0])
        case "long":
            return f'"""{token["long"]}"""'
        case quoted:
            return toml_value(token[quoted])


def _explained(error: str, text: str) -> str:
    """``tomllib``'s error, with the line that it means and the likely cause."""
    lines, place = text.split("\n"), re.search(r"\(at line (\d+), column \d+\)$", error)
    strings = (token for token in _TOKENS.finditer(text) if token[0][0] in "'\"")
    left_open = next((one.start() for one in strings if one[0][-1] != one[0][0]), len(text))
    last_lines = range(text.count("\n", 0, left_open) + 1, len(lines) + 1)
    for number in [int(place[1])] if place else last_lines:
        line = lines[number - 1].strip()
        if lone := next(filter(None, (one["lone"] for one in _LONE_QUOTE.finditer(line))), None):
            return (
                f"line {number}: the curly quote {lone} has no partner in {show(line)}; "
                "put a straight quote at both ends of each text"
            )
    if not place:
        return f"not TOML: {error[:300]}; is a quote or a bracket left open, or the file cut off?"
    is_spare = "after a statement" in error and line.endswith((",", ";"))
    return (
        f"not TOML: {error[:300]} in {show(line)}"
        + is_spare * f"; leave out the last {line[-1:]!r}"
    )


def toml_pair(key: str, value: object) -> str:
    """Write a key and its value on one line."""
    return f"{key if _BARE_KEY.fullmatch(key) else toml_value(key)} = {toml_value(value)}"


def toml_value(value: object) -> str:
    """Write plain data on one line, or refuse what would not read back equal in every reader."""
    match value:
        case str():
            escaped = value.replace("\\", "\\\\").replace('"', '\\"')
            return f'"{escaped if escaped.isprintable() else "".join(map(_visible, escaped))}"'
        case list() | tuple():
            return f"[{', '.join(map(toml_value, value))}]"
        case dict():
            pairs = ", ".join(toml_pair(*pair) for pair in value.items())
            return f"{{ {pairs} }}" if pairs else "{}"
        case bool():
            return str(value).lower()
        case int() if -(2**63) <= value < 2**63:
            return str(int(value))
        case float() if not math.isnan(value):
            return str(float(value))
    raise FormatError(f"a record cannot hold {show(value)}")


def _visible(sign: str) -> str:
    if "\ud800" <= sign <= "\udfff":
        raise FormatError(f"a record cannot hold {show(sign)}, which is not valid Unicode")
    return sign if sign.isprintable() else f"\\U{ord(sign):08X}"
