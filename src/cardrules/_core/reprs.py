"""How states, views and docstrings are shown."""

from collections.abc import Iterable
from inspect import cleandoc

from .cards import Card, spell
from .errors import show
from .variants import Variant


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


def not_a_state(value: object, game: str) -> TypeError:
    return TypeError(
        f"expected a {game}.State, not {show(value)}; sample_state turns a view into a state"
    )


def summary_of(documented: object) -> str:
    """The first paragraph of a docstring, on one line. It is empty under ``python -OO``."""
    return " ".join(cleandoc(documented.__doc__ or "").split("\n\n")[0].split())
