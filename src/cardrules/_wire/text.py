"""Values to JSON text and back."""

from __future__ import annotations

import json
from collections.abc import Iterable
from types import UnionType
from typing import TYPE_CHECKING, Any, TypeVar, overload

from .._core.catalog import variant_classes
from .._core.errors import FormatError, show
from .._core.variants import Variant
from .reading import MAX_JSON, Node, check_depth
from .values import from_data, to_data

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")


def dumps(value: object) -> str:
    """The versioned JSON of a state, a view, an action or an event, on one line.

    >>> dumps(snap.Call(0, "snap"))
    '{"format": 1, "type": "snap.call", "seat": 0, "word": "snap"}'
    """
    return json.dumps(to_data(value))


@overload
def loads(text: str | bytes, kind: type[T], *, variants: Iterable[type[Variant]] = ()) -> T: ...
@overload
def loads(text: str | bytes, kind: TypeForm[T], *, variants: Iterable[type[Variant]] = ()) -> T: ...
@overload
def loads(
    text: str | bytes, kind: UnionType | None = None, *, variants: Iterable[type[Variant]] = ()
) -> Any: ...
def loads(
    text: str | bytes,
    kind: Any = None,
    *,
    variants: Iterable[type[Variant]] = (),
) -> object:
    """Read what :func:`dumps` wrote, or raise :class:`FormatError`.

    The value must be of type ``kind``, if that is given. ``variants`` names rule classes that
    are not installed. A state or view is checked against the invariants, and whatever follows
    from its cards is worked out afresh. No module that the text names is imported.

    >>> state = snap.new(seed=7)
    >>> loads(dumps(state), snap.State) == state
    True
    """
    node = parse_json(text)
    value = from_data(node, variant_classes(variants))
    if kind is not None and not isinstance(value, kind):
        game = "".join(f"{name}." for name in getattr(kind, "__module__", "").split(".")[1:2])
        wanted = game.removeprefix("_core.") + getattr(kind, "__name__", "action")
        raise FormatError(f"the JSON holds a {node['type'].value}, not the {wanted} asked for")
    return value


def parse_json(text: str | bytes, limit: int = MAX_JSON) -> Node:
    """Parse JSON within the limits of size and nesting."""
    if not isinstance(text, str | bytes):
        raise FormatError(f"JSON is read from text, not from {show(text)}")
    if len(text) > limit:
        raise FormatError(f"the JSON is longer than the limit of {limit:,} characters")
    try:
        if isinstance(text, bytes):
            text = text.decode(json.detect_encoding(text))
        check_depth(text)
        return Node(json.loads(text.removeprefix("\ufeff"), object_pairs_hook=_without_repeats))
    except FormatError:
        raise
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at") if error.doc.strip() else "the text is empty"
        raise FormatError(f"line {error.lineno}, column {error.colno}: not JSON: {cause}") from None
    except UnicodeDecodeError as error:
        raise FormatError(f"byte {error.start}: not JSON: {error.reason}") from None
    except ValueError:
        raise FormatError("the JSON holds a number with too many digits") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise FormatError(f"the key {show(key)} is given twice")
        found[key] = value
    return found
