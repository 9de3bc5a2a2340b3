"""How states, views and docstrings are shown."""

from collections.abc import Iterable
from contextlib import suppress
from inspect import cleandoc
from typing import Any, TypeVar

from .cards import Card, spell
from .errors import SetupError
from .variants import Variant

C = TypeVar("C", bound=type)


def pictured(view: C) -> C:
    """Give a class of views a readable ``str``, and a picture in a notebook, unless it has its own.

    A :class:`Definition` does this for its ``view``. A state that inherits them gets neither.
    """
    with suppress(TypeError):  # a class that is built into Python takes no attributes
        if getattr(view, "__str__", None) is object.__str__:
            setattr(view, "__str__", _as_text)  # noqa: B010
        if not hasattr(view, "_repr_svg_"):
            setattr(view, "_repr_svg_", _as_picture)  # noqa: B010
    return view


def _as_text(view: Any) -> str:
    from ..svg import as_text

    with suppress(SetupError):
        return as_text(view)
    return repr(view)


def _as_picture(view: Any) -> str | None:
    from ..svg import draw

    with suppress(SetupError):
        return draw(view)
    return None


def describe(kind: str, variants: Iterable[Variant], **parts: object) -> str:
    """A repr in which zones read as card text, and what is absent is left out."""
    shown = {"variants": list(variants) or None} | {k: _plain(v) for k, v in parts.items()}
    return f"<{kind} {' '.join(f'{k}={v!r}' for k, v in shown.items() if v is not None)}>"


def _plain(value: object) -> object:
    if isinstance(value, str) or not isinstance(value, Iterable):
        return value
    items = list(value)
    if all(isinstance(item, Card) for item in items):
        return spell(items)
    return [_plain(item) for item in items]


def summary_of(documented: object) -> str:
    """The first paragraph of a docstring, on one line. It is empty under ``python -OO``."""
    return " ".join(cleandoc(documented.__doc__ or "").split("\n\n")[0].split())
