"""Two stand-ins for actions: one whose cards are kept from a viewer, and a choice among many."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, Generic, TypeVar

import attrs

from .cards import Card, CardSet
from .notation import without_seat
from .values import Event

A = TypeVar("A", covariant=True)

CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")


@attrs.frozen
class Hidden:
    """An action that was made face down, as the other seats and the spectators know it.

    >>> print(kit.Hidden(0, "passes ?? ?? ??"))
    0: passes ?? ?? ??
    """

    seat: int
    """Who made it."""
    text: str
    """Its notation after the seat, with ``??`` for each card that was not shown."""

    def __str__(self) -> str:
        return f"{self.seat}: {self.text}"


def hide_unshown(action: Any, events: Sequence[Event]) -> str | None:
    """An action's notation without the cards that no event shows; ``None`` if there are none."""
    text, held = without_seat(action), list(map(str, cards_in(action)))
    written = CARD.findall(text)
    if not (held or written):
        return None
    shown = {str(card) for event in events for card in event.cards}
    if shown.issuperset(held) and shown.issuperset(written):
        return None
    if not set(held) <= set(written):  # the notation spells its cards in a way of its own
        return " ".join([type(action).__name__.lower(), *["??"] * len(held)])
    # A hidden card's place among shown ones would bound its rank, so the shown come first.
    cards = iter([card for card in written if card in shown])
    return CARD.sub(lambda _: next(cards, "??"), text)


def cards_in(value: object) -> Iterator[Card]:
    if isinstance(value, Card):
        yield value
    elif isinstance(value, CardSet | tuple | list | frozenset):
        for item in value:
            yield from cards_in(item)
    elif attrs.has(kind := type(value)):
        for field in attrs.fields(kind):
            yield from cards_in(getattr(value, field.name))


def _sorted_cards(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards))


def _sorted_sizes(sizes: Iterable[int]) -> tuple[int, ...]:
    return tuple(sorted(set(sizes)))


@attrs.frozen
class Choose(Generic[A]):
    """Any so many of some cards, offered as one choice. Iterating gives each action.

    ``Choose(Pass, seat, hand, sizes=[3])`` stands for every ``Pass(seat, three_cards)``.
    """

    make: Callable[[int, tuple[Card, ...]], A]
    """Makes the action from the seat and the chosen cards, sorted. An action's class will do."""
    seat: int
    """Who chooses."""
    cards: tuple[Card, ...] = attrs.field(converter=_sorted_cards)
    """The cards to choose from."""
    sizes: tuple[int, ...] = attrs.field(converter=_sorted_sizes, kw_only=True)
    """How many may be chosen, ascending. Any that there are too few cards for is left out."""

    def __attrs_post_init__(self) -> None:
        possible = [size for size in self.sizes if size <= len(self.cards)]
        object.__setattr__(self, "sizes", tuple(possible))

    def action(self, cards: Iterable[Card]) -> A:
        """The action that chooses these cards."""
        return self.make(self.seat, _sorted_cards(cards))

    def __contains__(self, action: object) -> bool:
        """Whether it stands for this action, found without listing them all."""
        if not self.sizes:
            return False
        some = Counter(self.cards[: self.sizes[-1]])
        named = Counter(cards_in(self.action(some.elements())))
        if not some <= named:  # its actions keep their cards in a way of their own
            return any(action == one for one in self)
        chosen = Counter(cards_in(action)) - (named - some)
        fits = chosen.total() in self.sizes and chosen <= Counter(self.cards)
        return fits and self.action(chosen.elements()) == action

    def __iter__(self) -> Iterator[A]:
        for size in self.sizes:
            for cards in dict.fromkeys(combinations(self.cards, size)):  # a pack may repeat a card
                yield self.make(self.seat, cards)
