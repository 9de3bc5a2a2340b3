"""TOML as people save it, and as records are written."""

import json
import re
import tomllib

from .._core.errors import FormatError, show
from .limits import MAX_RECORD, check_depth
from .reading import Node

_MAX_DOTS = 64

# Comments and strings. Each runs on if it is not closed, so that a scan stays linear.
_OPAQUE = (
    r"#[^\n]*+"
    r'|"""(?:[^"\\]++|\\.?|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.?)*+"?'
    r"|'[^'\n]*+'?"
)
_TOKENS = re.compile(_OPAQUE + r"|[][{}.]", re.DOTALL)
_TYPESET = re.compile(
    r"[“”„]{3}(?P<long>[^“”„]*+)[“”„]{3}"
    r"|[“”„](?P<double>[^“”„\n]*+)[“”„]"
    r"|[‘’](?P<single>(?:[^‘’\n]|’(?=\w))*+)’|[‘’](?:[^‘’\n]|’(?=\w))*+"
    r"|(?P<space>[^\S \t\n]|[\u200b\ufeff])|" + _OPAQUE,
    re.DOTALL,
)


def decode(data: bytes) -> str:
    """Read UTF-8, UTF-16 or UTF-32, or else the Western code page of Windows."""
    encoding = json.detect_encoding(data)  # by the byte-order mark, or the pattern of zeros
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding == "utf-8" and error.reason != "unexpected end of data":
            try:
                return data.decode("cp1252")
            except UnicodeDecodeError:
                pass
        raise FormatError(
            f"byte {error.start}: not text in {encoding.upper()}: {error.reason}"
        ) from None


def parse_toml(text: str | bytes) -> Node:
    """Parse TOML within the limits of size and nesting."""
    if not isinstance(text, str | bytes):
        raise FormatError(f"a record is read from text, not from {show(text)}")
    if len(text) > MAX_RECORD:
        raise FormatError(f"the record is larger than the limit of {MAX_RECORD:,} bytes")
    if isinstance(text, bytes):
        text = decode(text)
    text = text.replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
    if not text.isascii():
        text = _TYPESET.sub(_straighten, text)
    if not text.strip():
        raise FormatError("the record is empty")
    check_depth(text, _TOKENS)
    # Dotted keys nest too, and tomllib takes quadratic time over a long one.
    if text.count(".") > _MAX_DOTS and _TOKENS.findall(text).count(".") > _MAX_DOTS:
        raise FormatError(f"keys are nested past the limit of {_MAX_DOTS:,} dots")
    try:
        return Node(tomllib.loads(text))
    except tomllib.TOMLDecodeError as error:
        cut_off = "; is the file cut off?" if "end of document" in str(error) else ""
        raise FormatError(f"not TOML: {str(error)[:300]}{cut_off}") from None
    except ValueError:
        raise FormatError("the record holds a number with too many digits") from None


def _straighten(token: re.Match[str]) -> str:
    """Undo a word processor's quotes and spaces, outside strings and comments."""
    if token.lastgroup is None:
        return token[0]
    if token.lastgroup == "space":
        return " "
    if token.lastgroup == "long":
        return f'"""{token["long"]}"""'
    return toml_value(token[token.lastgroup])


def toml_value(value: object) -> str:
    """Write plain data on one line."""
    if isinstance(value, str):
        escaped = value.replace("\\", "\\\\").replace('"', '\\"')
        return f'"{"".join(map(_visible, escaped))}"'
    if isinstance(value, list):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(f'{key} = {toml_value(item)}' for key, item in value.items())} }}"
    if isinstance(value, int | float):
        return str(value).lower()
    raise FormatError(f"TOML cannot hold {show(value)}")


def _visible(sign: str) -> str:
    return sign if sign.isprintable() else f"\\U{ord(sign):08X}"
