"""A game's actions, kept small: a long game of Snap is the same few lines over and over."""

from __future__ import annotations

import zlib
from collections.abc import Iterable, Iterator

import attrs

_PAGE = 512


@attrs.frozen
class Log:
    """Actions in their notation, one a line, with each full page compressed."""

    count: int = 0
    _pages: tuple[bytes, ...] = ()
    _rest: bytes = b""

    def plus(self, actions: Iterable[object]) -> Log:
        count, pages, rest = self.count, self._pages, self._rest
        for action in actions:
            count, rest = count + 1, rest + f"{action}\n".encode()
            if count % _PAGE == 0:
                pages, rest = (*pages, zlib.compress(rest)), b""
        return Log(count, pages, rest)

    def __iter__(self) -> Iterator[str]:
        for page in (*map(zlib.decompress, self._pages), self._rest):
            yield from page.decode().split("\n")[:-1]
