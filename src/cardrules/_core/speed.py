"""Two tools for the hottest paths: a quick constructor, and a bounded cache."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


def builder(cls: Callable[P, T]) -> Callable[P, T]:
    """A stand-in for a frozen, slotted attrs class's constructor, about four times as fast.

    attrs has to set each frozen field through a call to ``object.__setattr__``. This fills a
    mutable subclass with plain assignments, and then gives the object its real class. It takes
    the constructor's arguments, with their defaults, and runs no converter.
    """
    frozen: Any = cls
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    draft = type("Draft", (frozen,), {"__slots__": (), **thawed})
    scope: dict[str, Any] = {"frozen": frozen, "Draft": draft}
    fields = attrs.fields(frozen)
    lines = [
        f"def build({', '.join(field.alias for field in fields)}):",
        "value = Draft()",
        *(f"value.{field.name} = {field.alias}" for field in fields),
        "value.__class__ = frozen",
        "return value",
    ]
    exec("\n    ".join(lines), scope)
    defaults = [field.default for field in fields if field.default is not attrs.NOTHING]
    scope["build"].__defaults__ = tuple(defaults)
    return cast(Callable[P, T], scope["build"])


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
