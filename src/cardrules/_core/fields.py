"""The table of fields of a stored type. ``_wire`` makes its reader, writer and schema from it."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, NamedTuple, TypeAlias, TypeVar

import attrs

from .cards import MAX_CARDS
from .seats import MAX_PLAYERS

T = TypeVar("T")


class Between(NamedTuple):
    """The bounds of a whole number, as in ``Annotated[int, Between(0, 9)]``."""

    least: int
    most: int


Players: TypeAlias = Annotated[int, Between(1, MAX_PLAYERS), "players"]
"""The number of seats. The fields after it are checked against it."""
Seat: TypeAlias = Annotated[int, "seat"]
PerSeat: TypeAlias = Annotated[tuple[T, ...], "per seat"]
Count: TypeAlias = Annotated[int, Between(0, MAX_CARDS)]
"""A number of cards."""
Tally: TypeAlias = Annotated[int, "tally"]
"""A count that a variant keeps. The schema of format 1 sets it no bounds."""


@attrs.frozen
class Field:
    """One key of a stored type, where its type alone does not say enough."""

    kind: object
    """Its type: an annotation, a :class:`Stored`, or either in a list for a tuple of them."""
    get: Callable[[Any], object] | None = None
    """Its value, given the object. By default it is the attribute of the same name."""
    derived: bool = attrs.field(default=False, kw_only=True)
    """Whether it is written only so that a client needs no rules, and ignored in reading."""
    optional: bool = attrs.field(default=False, kw_only=True)
    """Whether it may be missing or null. It is then not passed to ``build``. An empty tuple or
    mapping is not written."""


@attrs.frozen(eq=False)
class Stored:
    """How one type is kept as JSON. The reader, the writer and the schema all come from this."""

    cls: type
    """The type."""
    about: str
    """A sentence for the schema."""
    fields: Mapping[str, object]
    """The keys, in order, each with its type or a :class:`Field`."""
    build: Callable[..., object] | None = None
    """Makes the value from the keys, as keywords, or raises ``SetupError``. By default, ``cls``."""
