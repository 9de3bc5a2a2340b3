"""Building frozen values quickly, for the few that every step makes."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

import attrs

P = ParamSpec("P")
T = TypeVar("T")


def builder(cls: Callable[P, T]) -> Callable[P, T]:
    """A stand-in for a frozen, slotted attrs class's constructor, about four times as fast.

    attrs has to set each frozen field through a call to ``object.__setattr__``. This fills a
    mutable subclass with plain assignments, and then gives the object its real class. It takes
    every field, by position, and runs no converter.
    """
    frozen: Any = cls
    thawed = {name: getattr(object, name) for name in ("__init__", "__setattr__", "__delattr__")}
    scope = {"frozen": frozen, "Draft": type("Draft", (frozen,), {"__slots__": (), **thawed})}
    fields = [field.name for field in attrs.fields(frozen)]
    lines = [
        f"def build({', '.join(fields)}):",
        "value = Draft()",
        *(f"value.{name} = {name}" for name in fields),
        "value.__class__ = frozen",
        "return value",
    ]
    exec("\n    ".join(lines), scope)
    return cast(Callable[P, T], scope["build"])
