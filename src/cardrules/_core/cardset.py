"""A set of cards over a bit mask."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import cast, overload

import attrs

from .building import builder
from .cards import DECK, Card, Cards, parse_cards, spell, to_cards
from .errors import FormatError, show


@attrs.frozen(init=False, repr=False, weakref_slot=False)
class CardSet(Sequence[Card]):
    """An immutable set of cards, which is also the sorted sequence of them.

    It has the operators ``|``, ``&``, ``-`` and ``<=`` of a set, with any cards on the
    right. A card given twice counts once. ``in`` takes a card or its text.

    >>> table = CardSet("8D 7H 7C")
    >>> str(table), len(table), table[0]
    ('7C 7H 8D', 3, Card.parse('7C'))
    >>> table - table.of_rank(7)
    CardSet('8D')
    """

    _mask: int

    def __init__(self, cards: Cards = ()) -> None:
        object.__setattr__(self, "_mask", mask_of(to_cards(cards)))

    def of_rank(self, rank: int) -> CardSet:
        """The cards of one rank."""
        return from_mask(self._mask & 0b1111 << 4 * (rank - 1))

    def __iter__(self) -> Iterator[Card]:
        return iter(cards_of(self._mask))

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        return cards_of(self._mask)[index]

    def __len__(self) -> int:
        return self._mask.bit_count()

    def __contains__(self, card: object) -> bool:
        if isinstance(card, Card):
            return card._bit & self._mask != 0
        return isinstance(card := _card_named(card), Card) and card in self

    def count(self, value: object) -> int:
        """1 if the card is in the set, or else 0."""
        return int(value in self)

    def index(self, value: object, start: int = 0, stop: int | None = None) -> int:
        """The card's place in sorted order, or ``ValueError``."""
        return cards_of(self._mask).index(
            _card_named(value), start, len(self) if stop is None else stop
        )

    def __or__(self, other: Cards) -> CardSet:
        return from_mask(self._mask | to_card_set(other)._mask)

    def __and__(self, other: Cards) -> CardSet:
        return from_mask(self._mask & to_card_set(other)._mask)

    def __sub__(self, other: Cards) -> CardSet:
        return from_mask(self._mask & ~to_card_set(other)._mask)

    def __le__(self, other: Cards) -> bool:
        return not self._mask & ~to_card_set(other)._mask

    def __str__(self) -> str:
        return spell(self)

    def __repr__(self) -> str:
        return f"CardSet('{self}')"


from_mask = cast(Callable[[int], CardSet], builder(CardSet))
"""The set in which bit ``i`` stands for ``DECK[i]``."""


def _card_named(value: object) -> object:
    """The card that a text names. Anything else is kept, and so is found in no set."""
    try:
        cards = parse_cards(value) if isinstance(value, str) else ()
    except FormatError:
        return value
    if len(cards) > 1:
        raise FormatError(f"expected one card, not {show(value)}; for several, use <=")
    return cards[0] if cards else value


def mask_of(cards: Iterable[Card]) -> int:
    mask = 0
    for card in cards:
        mask |= card._bit
    return mask


@lru_cache(maxsize=1 << 15)  # room for every hand of up to three cards
def cards_of(mask: int) -> tuple[Card, ...]:
    cards = []
    while mask:
        lowest = mask & -mask
        cards.append(DECK[lowest.bit_length() - 1])
        mask ^= lowest
    return tuple(cards)


def to_card_set(cards: Cards) -> CardSet:
    return cards if isinstance(cards, CardSet) else CardSet(cards)


NO_CARDS = CardSet()
ALL_CARDS = CardSet(DECK)
