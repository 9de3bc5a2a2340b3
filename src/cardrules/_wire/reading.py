"""Typed access to parsed JSON or TOML, with errors that name the place."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeVar, cast

import attrs

from .._core.cards import MAX_CARDS
from .._core.errors import FormatError, show, unknown
from .._core.setup import MAX_INT

T = TypeVar("T")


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
