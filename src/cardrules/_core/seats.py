"""Seat numbers, and the order round the table."""

from operator import index
from typing import Any, SupportsIndex, TypeVar, cast

T = TypeVar("T")

MAX_PLAYERS = 16
"""The most seats at any table."""


def as_int(value: Any) -> int | None:
    """The value as a plain ``int`` if it is an integer, NumPy's included. ``True`` is none."""
    if type(value) is int:
        return value
    try:
        return None if isinstance(value, bool) else index(value)
    except TypeError:
        return None


def to_seat(seat: SupportsIndex | None) -> int:
    """Convert an action's seat.

    What is no integer is kept, for the rules to refuse: ``Flip(state.turn)`` on a finished
    game must give ``game.over``, not a ``TypeError``.
    """
    number = as_int(seat)
    return cast(int, seat) if number is None else number


def clockwise(seat: int, players: int) -> tuple[int, ...]:
    """Every seat, from this seat's left round to itself."""
    return (*range(seat + 1, players), *range(seat + 1))


def replaced(values: tuple[T, ...], seat: int, value: T) -> tuple[T, ...]:
    """A copy of the values, which are by seat, with this seat's changed to the new one."""
    changed = list(values)
    changed[seat] = value
    return tuple(changed)
