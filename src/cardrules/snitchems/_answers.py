"""What each hook of Snitch'ems must answer, when a variant from outside has changed it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping

from cardrules import DECK, Card, CardSet, Ending
from cardrules.kit import BadAnswer, answers

from ._actions import Explanation
from ._state import View

MAX_DEALT_TO_TABLE = 20
MAX_TOTAL = 1_000
"""The most that a card may count, and the highest total."""


def _number(answer: object, least: int, most: int, wanted: str = "a number of cards") -> int:
    return answers.whole_number(answer, least, most, f"{wanted} from {least} to {most:,}")


def _pairings(answer: object, alike: CardSet) -> tuple[CardSet, ...]:
    choices = answers.tuple_of(answer, CardSet, "CardSets")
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
    answers.tuple_of(capture.groups, CardSet, "groups that are CardSets")
    if not (capture.taken and capture.taken <= table):
        raise BadAnswer(str(capture.taken), f"a catch of one or more of the table's '{table}'")
    return capture


def _pack(answer: object, *_: object) -> tuple[Card, ...]:
    cards = answers.pack(answer)
    if twice := CardSet(card for card, times in Counter(cards).items() if times > 1):
        raise BadAnswer(f"{twice} twice", "a pack without repeats")
    return cards


def _value(answer: object, card: Card) -> int | None:
    return None if answer is None else _number(answer, 1, MAX_TOTAL, "None or a whole number")


def _totals(answer: object, *_: object) -> tuple[int, ...]:
    wanted = f"whole numbers from 2 to {MAX_TOTAL:,}"
    return tuple(sorted(set(answers.whole_numbers(answer, 2, MAX_TOTAL, wanted))))


def _ending(answer: object, view: View, *_: object) -> Ending | None:
    if answer is None and not any(view.hand_sizes):
        raise BadAnswer(answer, "an Ending, though the last card has been played")
    return answers.ending(answer, view)


ANSWERS: Mapping[str, Callable[..., object]] = {
    "pairings": _pairings,
    "captures": _captures,
    "forbids_trail": answers.truth,
    "scores": answers.scores,
    "pack": _pack,
    "dealt_to_hand": lambda answer, _: _number(answer, 1, len(DECK)),
    "dealt_to_table": lambda answer, _: _number(answer, 0, MAX_DEALT_TO_TABLE),
    "value": _value,
    "totals": _totals,
    "ending": _ending,
    "tell": answers.sentences,
    "status": answers.sentences,
}
