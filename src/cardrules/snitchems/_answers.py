"""What each hook of Snitch'ems must answer, when a variant from outside has changed it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING

from .._core import old_hooks as check
from .._core.cards import DECK, Card, CardSet, repeated, spell
from .._core.old_hooks import BadAnswer
from .._core.seats import as_int
from .._core.values import Ending
from ._actions import Explanation

if TYPE_CHECKING:
    from ._state import View

MAX_DEALT_TO_TABLE = 20
MAX_TOTAL = 1_000
"""The most that a card may count, and the highest total."""


def _number(answer: object, least: int, most: int, wanted: str) -> int:
    number = as_int(answer)
    if number is None or not least <= number <= most:
        raise BadAnswer(answer, f"{wanted} from {least} to {most:,}")
    return number


def _pairings(answer: object, alike: CardSet) -> tuple[CardSet, ...]:
    choices = check.several(answer, "CardSets", CardSet)
    for choice in choices:
        if not (choice and choice <= alike):
            raise BadAnswer(str(choice), f"one or more of {alike}")
    return choices


def _captures(answer: object, hooks: object, card: Card, table: CardSet) -> Iterator[Explanation]:
    """They are checked one by one, since a crowded table's are not all asked for."""
    if not isinstance(answer, Iterable):
        raise BadAnswer(answer, "Explanations")
    return (_capture(capture, table) for capture in answer)


def _capture(capture: object, table: CardSet) -> Explanation:
    if not (isinstance(capture, Explanation) and isinstance(capture.rule, str)):
        raise BadAnswer(capture, "an Explanation with a rule's id")
    check.several(capture.groups, "groups that are CardSets", CardSet)
    if not (capture.taken and capture.taken <= table):
        raise BadAnswer(str(capture.taken), f"a catch of one or more of the table's '{table}'")
    return capture


def _pack(answer: object, *_: object) -> tuple[Card, ...]:
    cards = check.pack(answer)
    if twice := repeated(cards):
        raise BadAnswer(f"{spell(twice)} twice", "a pack without repeats")
    return cards


def _value(answer: object, card: Card) -> int | None:
    return None if answer is None else _number(answer, 1, MAX_TOTAL, "None or a whole number")


def _totals(answer: object, *_: object) -> tuple[int, ...]:
    wanted = f"whole numbers from 2 to {MAX_TOTAL:,}"
    return tuple(sorted(set(check.whole_numbers(answer, 2, MAX_TOTAL, wanted))))


def _ending(answer: object, view: View, *_: object) -> Ending | None:
    if answer is None and not any(view.hand_sizes):
        raise BadAnswer(answer, "an Ending, though the last card has been played")
    return check.ending(answer, view)


CHECKS: check.Checks = {
    "pairings": _pairings,
    "captures": _captures,
    "forbids_trail": check.truth,
    "scores": check.scores,
    "pack": _pack,
    "table_sizes": check.table_sizes,
    "dealt_to_hand": lambda answer, _: _number(answer, 1, len(DECK), "a number of cards"),
    "dealt_to_table": lambda answer, _: _number(answer, 0, MAX_DEALT_TO_TABLE, "a number of cards"),
    "value": _value,
    "totals": _totals,
    "ending": _ending,
    "sides": check.sides,
    "tell": check.sentences,
    "status": check.sentences,
}
