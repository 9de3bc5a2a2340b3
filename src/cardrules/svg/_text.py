"""Text in a picture: escaped, and cut to fit."""

import re
import textwrap
import unicodedata
from html import escape

_NOT_FOR_XML = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def escaped(words: str) -> str:
    """Words for an element or an attribute. Control codes become the replacement character."""
    return escape(_NOT_FOR_XML.sub("\ufffd", words))


def text(x: float, y: float, words: str, size: int, fill: str, *, bold: bool = False) -> str:
    """One centred line."""
    weight = ' font-weight="700"' * bold
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}"{weight}>'
        f"{escaped(words)}</text>"
    )


def width(words: str, size: int) -> float:
    """A generous guess, since the reader's font is not known."""
    return size * sum(map(_ems, words))


def shortened(words: str, size: int, room: float) -> str:
    """The words, or as many characters as fit with an ellipsis."""
    if width(words, size) <= room:
        return words
    used = float(size)
    for count, sign in enumerate(words):
        used += size * _ems(sign)
        if used > room:
            return words[:count].rstrip() + "…"
    return words


def lines(words: str, size: int, room: float) -> list[str]:
    """The words in lines that fit."""
    letters = max(1, int(len(words) * room / (width(words, size) or 1)))
    while True:
        found = textwrap.wrap(words, letters)
        if letters == 1 or all(width(line, size) <= room for line in found):
            return found
        letters -= 1


def _ems(sign: str) -> float:
    if unicodedata.combining(sign):
        return 0
    if sign in "MWmw@%…" or unicodedata.east_asian_width(sign) in "WF":
        return 1.1
    return 0.4 if sign in " .,'ijl" else 0.78 if sign.isupper() else 0.66
