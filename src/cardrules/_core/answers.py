"""Ready-made checks of what a hook answers, for a :class:`~cardrules.kit.Catalog`'s ``answers``.

A check is given the answer and then the hook's arguments. It returns the answer, tidied, or raises
:class:`BadAnswer`.
"""

from collections.abc import Iterable
from math import isfinite
from numbers import Real
from typing import Any, TypeVar, cast

from .cards import Card, to_cards
from .errors import FormatError, show
from .seats import MAX_PLAYERS, as_int
from .sentences import Sentence
from .values import Ending, Sides

T = TypeVar("T")


class BadAnswer(Exception):
    """What a hook gave, and what was wanted. Players get a :class:`~cardrules.HookError`."""

    def __init__(self, answer: object, wanted: str) -> None:
        super().__init__(f"gave {show(answer)}, not {wanted}")


def tuple_of(answer: Any, kind: type[T], wanted: str) -> tuple[T, ...]:
    """Any number of values of one kind."""
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise BadAnswer(answer, wanted)
    items = tuple(answer)
    if not all(isinstance(item, kind) for item in items):
        raise BadAnswer(items, wanted)
    return items


def whole_number(answer: object, least: int, most: int, wanted: str) -> int:
    """One whole number within bounds."""
    number = as_int(answer)
    if number is None or not least <= number <= most:
        raise BadAnswer(answer, wanted)
    return number


def whole_numbers(answer: object, least: int, most: int, wanted: str) -> tuple[int, ...]:
    """Any number of them. A truth value counts as 0 or 1."""
    items = tuple_of(answer, object, wanted)
    numbers = [int(item) if isinstance(item, bool) else as_int(item) for item in items]
    if not all(number is not None and least <= number <= most for number in numbers):
        raise BadAnswer(items, wanted)
    return cast(tuple[int, ...], tuple(numbers))


def finite(answer: object, wanted: str) -> float:
    """One finite number, whole or not."""
    if not isinstance(answer, Real) or not isfinite(answer):
        raise BadAnswer(answer, wanted)
    number = as_int(answer)
    return float(answer) if number is None else number


def seats(answer: object, players: int) -> tuple[int, ...]:
    """Different seats at a table of this size."""
    wanted = f"different seats from 0 to {players - 1}"
    found = whole_numbers(answer, 0, players - 1, wanted)
    if len(set(found)) < len(found):
        raise BadAnswer(found, wanted)
    return found


def truth(answer: object, *_: object) -> bool:
    """Yes or no."""
    return bool(answer)


def flag(answer: object, *_: object) -> bool:
    """``True`` or ``False`` itself, for a hook that is a value."""
    if not isinstance(answer, bool):
        raise BadAnswer(answer, "True or False")
    return answer


def scores(answer: object, position: Any, *_: object) -> tuple[float, ...]:
    """A score for each seat, from a hook that is shown the game."""
    wanted = f"a finite number for each of {position.players} seats"
    items = tuple_of(answer, object, wanted)
    if len(items) != position.players:
        raise BadAnswer(items, wanted)
    return tuple(finite(item, wanted) for item in items)


def ending(answer: object, position: Any, *_: object) -> Ending | None:
    """An :class:`~cardrules.Ending` or ``None``, from a hook that is shown the game."""
    if answer is None:
        return None
    if not (isinstance(answer, Ending) and isinstance(answer.reason, str) and answer.winners):
        raise BadAnswer(answer, "an Ending with winners and a reason, or None")
    return Ending(seats(answer.winners, position.players), answer.reason)


def sentences(answer: object, *_: object) -> tuple[Sentence, ...]:
    """Any number of sentences."""
    return tuple_of(answer, Sentence, "sentences")


def pack(answer: Any, *_: object) -> tuple[Card, ...]:
    """One or more cards, which may repeat."""
    try:
        cards = tuple(sorted(to_cards(answer)))
    except FormatError as error:
        raise BadAnswer(answer, f"a pack of cards ({error})") from None
    if not cards:
        raise BadAnswer(answer, "a pack of one or more cards")
    return cards


def table_sizes(answer: object, *_: object) -> tuple[int, ...]:
    """Numbers of players, from 2 up."""
    wanted = f"numbers of players from 2 to {MAX_PLAYERS}"
    return tuple(sorted(set(whole_numbers(answer, 2, MAX_PLAYERS, wanted))))


def sides(answer: object, players: int) -> Sides:
    """The seats of each side, from a hook that is given the number of players."""
    wanted = f"two or more sides that hold each of {players} seats once, or none"
    given = tuple_of(answer, object, wanted)
    found = tuple(sorted(tuple(sorted(seats(side, players))) for side in given))
    seated = sorted(seat for side in found for seat in side)
    if found and (len(found) < 2 or not all(found) or seated != list(range(players))):
        raise BadAnswer(found, wanted)
    return found
