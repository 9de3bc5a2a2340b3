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
