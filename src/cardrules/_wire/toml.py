"""TOML as people type and save it, and as records are written."""

import json
import math
import re
import tomllib
import warnings
from contextlib import suppress

from .._core.cards import narrow
from .._core.errors import FormatError, show
from .reading import MAX_RECORD, Node, check_depth

_MAX_DOTS = 64
_NAME_THE_ENCODING = "name its encoding, such as cp1251 or shift_jis"

# Comments and strings. Each runs on if it is not closed, so that a scan stays linear.
_OPAQUE = (
    r"#[^\n]*+"
    r'|"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?"
)
_TOKENS = re.compile(_OPAQUE + r"|(?<![\w-])-?\d++\.\d++|[][{}.]", re.DOTALL)  # 1.5 is no key
_TYPESET = re.compile(
    r"[“”„＂]{3}(?P<long>[^“”„＂]*+)[“”„＂]{3}"
    r"|[“”„＂](?P<double>[^“”„＂\n]*+)[“”„＂]"
    r"|[‘’](?P<single>(?:[^‘’\n]|’(?=\w))*+)’|[‘’](?:[^‘’\n]|’(?=\w))*+"
    r"|(?P<space>[^\S \t\n]|[\u200b\ufeff])|(?P<wide>[\uff01-\uff5e])|" + _OPAQUE,
    re.DOTALL,
)
# Strings whose quotes need not match. One ends at the first quote that could end a value.
_GOES_ON = r"(?![^\S\n]*+(?:[],}#=，］]|$))"
_LOOSE_STRINGS = re.compile(
    r'#[^\n]*+|(["“”„]{3})([^"“”„]*+)(["“”„]{3})'
    rf'|(["“”„])((?:[^"“”„\\\n]|\\.|["“”„]{_GOES_ON})*+)(["“”„]?)'
    rf"|(['‘’])((?:[^'‘’\n]|['‘’]{_GOES_ON})*+)(['‘’]?)",
    re.MULTILINE,
)
_RUN_TOGETHER = re.compile(r"""(?:\\"|['“”„‘’]), ?(?:\\"|['“”„‘’])""")  # within a JSON string
_FENCE = re.compile(r"(\s*+)(```++|~~~++)[^\n]*+")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")
_RECORD_KEY = re.compile(r"^[^\w\n]*+(?:game|actions)[^\w\n=]*+=", re.MULTILINE | re.IGNORECASE)
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def decode(data: bytes, encoding: str | None, source: str) -> str:
    """Read Unicode, or the encoding given. Failing that, guess, with a warning about ``source``."""
    found = json.detect_encoding(data)  # by the byte-order mark, or the pattern of zeros
    try:
        return data.decode(found if encoding is None else encoding)
    except UnicodeDecodeError as error:
        fault = error
    except (LookupError, TypeError, ValueError):
        raise FormatError(f"unknown encoding {show(encoding)}: {_NAME_THE_ENCODING}") from None
    if b"\0" in data and not data.startswith((b"\xff\xfe", b"\xfe\xff")):
        raise FormatError("not a game record: it is not text")
    if fault.encoding == "utf-8" and (text := _but_for_comments(data, "utf-8")):
        return text
    cut_off = fault.reason == "unexpected end of data"
    may_guess = encoding is None and found == "utf-8" and not cut_off
    if may_guess and (text := _but_for_comments(data, "cp1252")):
        word = re.search(r"(?<![A-Za-z])[A-Za-z]*+[^\0-\x7f“”„‘’\s]\w*", text)
        example = f", which gives {show(word[0])}" if word and len(word[0]) > 1 else ""
        message = f"{source} is not UTF-8, so Windows-1252 is a guess{example}"
        warnings.warn(f"{message}. If that is wrong, {_NAME_THE_ENCODING}", UnicodeWarning, 4)
        return text
    cure = "is the file cut off?" if cut_off else _NAME_THE_ENCODING
    name = (encoding or found).upper()
    raise FormatError(f"byte {fault.start}: not text in {name}: {fault.reason}; {cure}")


def _but_for_comments(data: bytes, encoding: str) -> str | None:
    """The text without its comments, if all the rest is in this encoding."""
    text = _plain_lines(data.decode(encoding, "surrogateescape"))
    text = _TYPESET.sub(lambda token: "#" if token[0].startswith("#") else token[0], text)
    return None if _STRAY_BYTE.search(text) else text


def _plain_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a").removeprefix("\ufeff")


def parse_toml(text: str | bytes, encoding: str | None = None, source: str = "the record") -> Node:
    """Parse TOML within the limits of size and nesting."""
    if not isinstance(text, str | bytes):
        raise FormatError(f"a record is read from text, not from {show(text)}")
    if len(text) > MAX_RECORD:
        raise FormatError(f"the record is larger than the limit of {MAX_RECORD:,} bytes")
    if isinstance(text, bytes):
        text = decode(text, encoding, source)
    text = _unfenced(_plain_lines(text))
    if not text.strip():
        raise FormatError("the record is empty")
    try:
        return _best_reading(text)
    except FormatError as error:
        if _RECORD_KEY.search(narrow(text)):
            raise
        raise FormatError(f"not a game record: {error}") from None


def _best_reading(text: str) -> Node:
    """What TOML says, unless quotes that do not match spoil it or run two entries together."""
    mended = text if text.isascii() else _LOOSE_STRINGS.sub(_match_quotes, text)
    if mended == text:
        return _parse(text)
    try:
        node = _parse(text)
    except FormatError:
        return _parse(mended)
    is_ours = text.startswith("format = 1\n")
    with suppress(ValueError):
        if not is_ours and _RUN_TOGETHER.search(
            json.dumps(node.value, ensure_ascii=False, default=str)
        ):
            return _parse(mended)
    return node


def _parse(text: str) -> Node:
    if not text.isascii():
        text = _TYPESET.sub(_straighten, text)
    check_depth(text, _TOKENS)
    # Dotted keys nest too, and tomllib takes quadratic time over a long one.
    if text.count(".") > _MAX_DOTS and _TOKENS.findall(text).count(".") > _MAX_DOTS:
        raise FormatError(f"keys are nested past the limit of {_MAX_DOTS:,} dots")
    try:
        return Node(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        if place := re.search(r"\(at line (\d+), column \d+\)$", str(error)):
            line = text.split("\n", int(place[1]))[int(place[1]) - 1].strip()
            hint = f" in {show(line)}"
            if "after a statement" in str(error) and line.endswith((",", ";")):
                hint += f"; leave out the last {line[-1]!r}"
        else:
            hint = "; is a quote or a bracket left open, or the file cut off?"
        raise FormatError(f"not TOML: {str(error)[:300]}{hint}") from None
    except ValueError:
        raise FormatError("the record holds a number with too many digits") from None


def _unfenced(text: str) -> str:
    """The text without a Markdown fence round it. The lines keep their numbers."""
    fence = _FENCE.match(text)
    return fence[1] + text[fence.end() :].rstrip().removesuffix(fence[2]) if fence else text


def _match_quotes(token: re.Match[str]) -> str:
    """Give two straight quotes to a string that has one straight and one curly."""
    if token.lastindex is None:
        return token[0]
    opening, body, closing = token.groups()[token.lastindex - 3 : token.lastindex]
    marks = opening + closing
    straight = "".join(filter(str.isascii, marks))
    if not closing or straight in ("", marks):
        return token[0]
    return straight[0] * len(opening) + body + straight[0] * len(opening)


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


def toml_pair(key: str, value: object) -> str:
    """Write a key and its value on one line."""
    return f"{key if _BARE_KEY.fullmatch(key) else toml_value(key)} = {toml_value(value)}"


def toml_value(value: object) -> str:
    """Write plain data on one line, or refuse what would not read back equal in every reader."""
    match value:
        case str():
            escaped = value.replace("\\", "\\\\").replace('"', '\\"')
            return f'"{"".join(map(_visible, escaped))}"'
        case list():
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
