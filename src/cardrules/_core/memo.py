"""A bounded cache for the hottest look-ups."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")


class Memo(dict[int, tuple[T, ...]]):
    """Remembers a pure function, and forgets everything once it holds too many items.

    Unlike ``lru_cache``, it weighs a result by its length, and a hit writes nothing.
    """

    def __init__(self, work_out: Callable[[int], tuple[T, ...]], capacity: int) -> None:
        self._work_out = work_out
        self._capacity = capacity
        self._weight = 0

    def __missing__(self, key: int) -> tuple[T, ...]:
        result = self._work_out(key)
        if self._weight > self._capacity:
            self.clear()
            self._weight = 0
        self._weight += 1 + len(result)
        self[key] = result
        return result
