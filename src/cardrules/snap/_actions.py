"""The three actions of Snap."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

import attrs

from .._core.race import to_word
from .._core.seats import to_seat
from ._words import SNAP, SNAP_POOL


@attrs.frozen(weakref_slot=False, init=False)
class Flip:
    """A seat turns up the top card of its stock."""

    seat: int
    """Who flips."""

    def __init__(self, seat: SupportsIndex | None) -> None:
        _set_seat(self, seat if type(seat) is int else to_seat(seat))

    def __str__(self) -> str:
        return f"{self.seat}: flip"


_set_seat = vars(Flip)["seat"].__set__  # twice as quick as attrs' way round a frozen class


@attrs.frozen(weakref_slot=False)
class Call:
    """A seat calls a word.

    >>> print(snap.Call(0, "Snap!"), snap.Call(1, "cat"), sep=", ")
    0: snap, 1: calls cat
    """

    seat: int = attrs.field(converter=to_seat)
    """Who calls."""
    word: str = attrs.field(converter=to_word)
    """``"snap"``, ``"snap pool"`` or an animal, kept in lower case."""

    def __str__(self) -> str:
        return f"{self.seat}: {'' if self.word in (SNAP, SNAP_POOL) else 'calls '}{self.word}"


def _by_seat(calls: Iterable[Call]) -> tuple[Call, ...]:
    given = tuple(calls)
    if all(isinstance(call, Call) and type(call.seat) is int for call in given):
        return tuple(sorted(given, key=lambda call: call.seat))
    return given  # for the rules to refuse


@attrs.frozen(weakref_slot=False)
class Tied:
    """Winning calls made at the same time, under the variant ``tie``. :func:`judge` makes these."""

    calls: tuple[Call, ...] = attrs.field(converter=_by_seat)
    """The calls, by seat."""

    def __str__(self) -> str:
        return f"tie {', '.join(map(str, self.calls))}"


Action: TypeAlias = Flip | Call | Tied
"""Any action of Snap."""
