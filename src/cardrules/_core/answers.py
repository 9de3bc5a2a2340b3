"""Checks on what a hook answers, for the hooks that more than one game has.

Each takes the answer and the hook's arguments. It returns the answer in its plain form, or raises
``BadAnswer``.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from math import inf, isfinite
from numbers import Real
from typing import Any, TypeAlias, TypeVar, cast

from .cards import Card, to_cards
from .errors import FormatError, show
from .seats import MAX_PLAYERS, as_int
from .sentences import Sentence
from .values import Ending, Sides

T = TypeVar("T")

Checks: TypeAlias = Mapping[str, Callable[..., object]]
"""The check of each hook. A hook that is a value has no arguments."""


class BadAnswer(Exception):
    """What a hook gave, and what was wanted."""

    def __init__(self, answer: object, wanted: str) -> None:
        super().__init__(f"gave {show(answer)}, not {wanted}")


def as_given(answer: T, *_: object) -> T:
    return answer


def truth(answer: object, *_: object) -> bool:
    return bool(answer)


def instance_of(kind: type[T]) -> Callable[..., T]:
    def check(answer: object, *_: object) -> T:
        if not isinstance(answer, kind):
            raise BadAnswer(answer, f"a {kind.__name__}")
        return answer

    return check


def several(answer: Any, wanted: str, kind: type[T] = object) -> tuple[T, ...]:  # type: ignore[assignment]
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise BadAnswer(answer, wanted)
    items = tuple(answer)
    if not all(isinstance(item, kind) for item in items):
        raise BadAnswer(items, wanted)
    return items


def whole_numbers(answer: object, least: int, most: int, wanted: str) -> tuple[int, ...]:
    items: tuple[object, ...] = several(answer, wanted)
    numbers = [int(item) if isinstance(item, bool) else as_int(item) for item in items]
    if not all(number is not None and least <= number <= most for number in numbers):
        raise BadAnswer(items, wanted)
    return cast(tuple[int, ...], tuple(numbers))


def seats(answer: object, players: int) -> tuple[int, ...]:
    wanted = f"different seats from 0 to {players - 1}"
    found = whole_numbers(answer, 0, players - 1, wanted)
    if len(set(found)) < len(found):
        raise BadAnswer(found, wanted)
    return found


def finite(answer: object, wanted: str, least: float = -inf) -> float:
    if not isinstance(answer, Real) or not isfinite(answer) or float(answer) < least:
        raise BadAnswer(answer, wanted)
    number = as_int(answer)
    return float(answer) if number is None else number


def scores(answer: object, position: Any) -> tuple[float, ...]:
    wanted = f"a finite number for each of {position.players} seats"
    items: tuple[object, ...] = several(answer, wanted)
    if len(items) != position.players:
        raise BadAnswer(items, wanted)
    return tuple(finite(item, wanted) for item in items)


def sides(answer: object, players: int) -> Sides:
    wanted = f"two or more sides that hold each of {players} seats once, or none"
    items: tuple[object, ...] = several(answer, wanted)
    found = tuple(sorted(tuple(sorted(seats(side, players))) for side in items))
    seated = sorted(seat for side in found for seat in side)
    if found and (len(found) < 2 or not all(found) or seated != list(range(players))):
        raise BadAnswer(found, wanted)
    return found


def ending(answer: object, position: Any, *_: object) -> Ending | None:
    if answer is None:
        return None
    if not (isinstance(answer, Ending) and isinstance(answer.reason, str) and answer.winners):
        raise BadAnswer(answer, "an Ending with winners and a reason, or None")
    return Ending(seats(answer.winners, position.players), answer.reason)


def sentences(answer: object, *_: object) -> tuple[Sentence, ...]:
    return several(answer, "sentences", Sentence)


def pack(answer: Any, *_: object) -> tuple[Card, ...]:
    try:
        return tuple(sorted(to_cards(answer)))
    except FormatError as error:
        raise BadAnswer(answer, f"a pack of cards ({error})") from None


def table_sizes(answer: object, *_: object) -> Sequence[int]:
    wanted = f"numbers of players from 2 to {MAX_PLAYERS}"
    return tuple(sorted(set(whole_numbers(answer, 2, MAX_PLAYERS, wanted))))
