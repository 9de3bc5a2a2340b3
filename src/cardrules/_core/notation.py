"""The part of the action notation that both games share."""

import re

from .cards import MAX_TEXT
from .errors import FormatError, show

_SEATED = re.compile(r"([0-9]{1,9}) ?: ?(.*)")


def tidy(text: str) -> str:
    """An action's text in lower case, with single spaces."""
    if not isinstance(text, str):
        raise FormatError(f"an action is read from text, not from {show(text)}")
    if len(text) > MAX_TEXT:
        raise FormatError(f"an action has at most {MAX_TEXT:,} characters")
    return " ".join(text.lower().split())


def split_seat(text: str, example: str) -> tuple[int, str]:
    """Part tidied text into its seat and the rest."""
    found = _SEATED.fullmatch(text.strip())
    if found is None:
        raise FormatError(f"{show(text)} must start with a seat and a colon, as in {example!r}")
    return int(found[1]), found[2]
