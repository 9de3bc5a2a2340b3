"""Limits on text that is read, checked before a parser sees it."""

import re

from .._core.errors import FormatError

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
    depth = 0
    for token in tokens.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
            if depth > MAX_DEPTH:
                line = text.count("\n", 0, token.start()) + 1
                raise FormatError(f"line {line}: nested deeper than the limit of {MAX_DEPTH}")
        elif token[0] in ("]", "}"):
            depth = max(0, depth - 1)
