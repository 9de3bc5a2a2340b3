"""A game's actions, kept small: a long game of Snap is the same few lines over and over."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator
from hashlib import sha256

import attrs

PAGE = 512


@attrs.frozen
class Log:
    """Actions in their notation. Each full page is compressed, and never changes again."""

    pages: tuple[bytes, ...] = ()
    _rest: bytes = b""
    count: int = 0

    def plus(self, actions: Iterable[object]) -> Log:
        pages, rest, count = self.pages, self._rest, self.count
        for action in actions:
            count, rest = count + 1, rest + f"{action}\n".encode(errors="replace")
            if count % PAGE == 0:
                pages, rest = (*pages, zlib.compress(rest)), b""
        return Log(pages, rest, count)

    @property
    def latest(self) -> list[str]:
        """The actions after the last full page."""
        return _lines(self._rest)

    def digest(self, heading: str) -> str:
        return sha256(b"".join([heading.encode(), *self.pages, self._rest])).hexdigest()

    def __iter__(self) -> Iterator[str]:
        for page in self.pages:
            yield from _lines(zlib.decompress(page))
        yield from self.latest


def _lines(page: bytes) -> list[str]:
    return page.decode().split("\n")[:-1]
