"""How states, views and docstrings are shown."""

import ast
from collections.abc import Iterable, Mapping
from contextlib import suppress
from inspect import cleandoc, getsource
from itertools import pairwise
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


def document_fields(names: Mapping[str, object], /) -> None:
    """Let ``help`` show the docstring under each field, for the attrs classes among ``names``.

    A module calls it last, with its ``globals()``.
    """
    for value in names.values():
        for cls in value.__mro__ if isinstance(value, type) else ():
            if {"__attrs_attrs__", "__slots__"} <= vars(cls).keys():
                setattr(cls, "__slots__", _FieldDocs(cls))  # noqa: B010


class _FieldDocs(dict[str, str | None]):
    """``help`` looks for a field's docstring in ``__slots__``. Python keeps none, so this reads it
    from the source, and only when asked."""

    def __init__(self, cls: type) -> None:
        super().__init__(dict.fromkeys(vars(cls)["__slots__"]))
        self._cls = cls

    def __getitem__(self, name: str) -> str | None:
        with suppress(OSError, SyntaxError):  # no source, or a class within a function
            [statement] = ast.parse(getsource(self._cls)).body
            for pair in pairwise(ast.iter_child_nodes(statement)):
                match pair:
                    case ast.AnnAssign(ast.Name(field)), ast.Expr(ast.Constant(str(text))):
                        if field == name:
                            return cleandoc(text)
        return None
