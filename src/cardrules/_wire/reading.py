"""Reading JSON or TOML: limits that are checked before a parser sees the text, and typed access
to what it parsed, with errors that name the place."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from typing import TypeVar, cast

import attrs

from .._core.cards import MAX_CARDS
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
    depth = 0
    for token in tokens.finditer(text):
        if token[0] in ("[", "{"):
            depth += 1
            if depth > MAX_DEPTH:
                line = text.count("\n", 0, token.start()) + 1
                raise FormatError(f"line {line}: nested deeper than the limit of {MAX_DEPTH}")
        elif token[0] in ("]", "}"):
            depth = max(0, depth - 1)


@attrs.frozen
class Node:
    """A parsed value, and the path to it."""

    value: object
    path: str = ""

    def fail(self, cause: object) -> FormatError:
        return FormatError(f"{self.path}: {cause}" if self.path else str(cause))

    def of_type(self, kind: type[T], wanted: str) -> T:
        if not isinstance(self.value, kind) or (isinstance(self.value, bool) and kind is not bool):
            raise self.fail(f"expected {wanted}, not {show(self.value)}")
        return self.value

    def mapping(self) -> dict[str, object]:
        return self.of_type(dict, "an object")

    def allow(self, keys: Iterable[str]) -> None:
        """Refuse any other key."""
        known = set(keys)
        for key in self.mapping():
            if key not in known:
                raise self.fail(unknown("key", key, known))

    def __getitem__(self, key: str) -> Node:
        if key not in self.mapping():
            raise self.fail(f"the key {key!r} is missing")
        return Node(self.mapping()[key], f"{self.path}.{key}" if self.path else key)

    def get(self, key: str) -> Node | None:
        """The value of an optional key. Null counts as left out."""
        return None if self.mapping().get(key) is None else self[key]

    def items(self, most: int = MAX_CARDS, *, exactly: bool = False) -> list[Node]:
        values = self.of_type(list, "a list")
        if len(values) > most or (exactly and len(values) != most):
            bound = "" if exactly else "at most "
            raise self.fail(f"expected {bound}{most:,} entries, not {len(values):,}")
        return [Node(value, f"{self.path}[{place}]") for place, value in enumerate(values)]

    def text(self) -> str:
        return self.of_type(str, "a text")

    def parsed(self, parse: Callable[[str], T]) -> T:
        text = self.text()
        try:
            return parse(text)
        except FormatError as error:
            raise self.fail(error) from None

    def number(self, least: int = 0, most: int = MAX_INT) -> int:
        wanted = f"a whole number from {least} to {most}"
        value = self.value
        is_whole = isinstance(value, float) and value.is_integer()  # as JSON Schema has it
        number = int(cast(float, value)) if is_whole else self.of_type(int, wanted)
        if not least <= number <= most:
            raise self.fail(f"expected {wanted}, not {show(number)}")
        return number
