"""Cards and their notation."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from enum import IntEnum, StrEnum
from itertools import islice
from typing import NoReturn, TypeAlias

import attrs

from .errors import FormatError, show

MAX_TEXT = 2_000
"""The longest text of cards, or of one action, that is read."""
MAX_CARDS = 520
"""The most cards taken from one iterable, so that an endless one is refused."""

_RANK_SYMBOLS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Rank(IntEnum):
    """A card's rank, from the ace (1) to the king (13). It prints as in the notation."""

    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    def __str__(self) -> str:
        return _RANK_SYMBOLS[self - 1]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise FormatError(f"a rank is a number from 1 to 13, not {show(value)}")


class Suit(StrEnum):
    """A card's suit, as its letter in the notation."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @classmethod
    def _missing_(cls, value: object) -> NoReturn:
        raise FormatError(f"a suit is one of C, D, H and S, not {show(value)}")


@attrs.frozen(order=True, repr=False)
class Card:
    """One of the 52 cards. Cards sort by rank from the ace, then clubs, diamonds, hearts, spades.

    >>> card = Card.parse("10♥")
    >>> card.rank, card.suit, str(card)
    (<Rank.TEN: 10>, <Suit.HEARTS: 'H'>, '10H')
    """

    rank: Rank = attrs.field(converter=Rank)
    """The rank."""
    suit: Suit = attrs.field(converter=Suit)
    """The suit."""
    _index: int = attrs.field(init=False, eq=False)
    _bit: int = attrs.field(init=False, eq=False)

    def __attrs_post_init__(self) -> None:
        index = 4 * (self.rank - 1) + "CDHS".index(self.suit)
        object.__setattr__(self, "_index", index)
        object.__setattr__(self, "_bit", 1 << index)

    @staticmethod
    def parse(text: str) -> Card:
        """Read a card such as ``AS``, ``10h``, ``TH`` or ``7♦``, or raise :class:`FormatError`."""
        cards = parse_cards(text) if isinstance(text, str) else ()
        if len(cards) != 1:
            raise FormatError(f"expected one card, such as AS or 10H, not {show(text)}")
        return cards[0]

    def __str__(self) -> str:
        return f"{self.rank}{self.suit}"

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Card.parse, (str(self),)


DECK: tuple[Card, ...] = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
"""The 52 cards, sorted."""

Cards: TypeAlias = str | Iterable[Card | str]
"""Cards as a caller may give them: one text, or an iterable of cards and card texts."""

_BY_TEXT = {str(card): card for card in DECK}
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤", "CDHSCDHS", "\ufe0e\ufe0f")
_TOKEN = re.compile(r"(10|[2-9ATJQK])\s*([CDHS])(?=[\s,]|$|(?:10|[2-9ATJQK])[CDHS])|[^\s,]+")


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read any number of cards, parted by spaces or commas, in the order written."""
    if text in _BY_TEXT:
        return (_BY_TEXT[text],)
    if len(text) > MAX_TEXT:
        raise FormatError(f"a text of cards has at most {MAX_TEXT:,} characters")
    cards: list[Card] = []
    for token in _TOKEN.finditer(text.upper().translate(_SUIT_LETTERS)):
        rank, suit = token.groups()
        if rank is None:
            raise FormatError(
                f"card {len(cards) + 1}, {show(token[0])}, is not a card: write a rank "
                "(A, 2 to 10, J, Q, K) and a suit (C, D, H, S), as in AS or 10H"
            )
        cards.append(_BY_TEXT[rank.replace("T", "10") + suit])
    return tuple(cards)


def to_card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(card)


def to_cards(cards: Cards) -> tuple[Card, ...]:
    """Read cards as a caller may give them, keeping their order and any repeats."""
    if isinstance(cards, str):
        return parse_cards(cards)
    if isinstance(cards, Mapping) or not isinstance(cards, Iterable):
        raise FormatError(f"expected cards, not {show(cards)}")
    found = tuple(map(to_card, islice(cards, MAX_CARDS + 1)))
    if len(found) > MAX_CARDS:
        raise FormatError(f"more than {MAX_CARDS} cards were given")
    return found


def spell(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def repeated(cards: Iterable[Card]) -> list[Card]:
    """The cards that occur more than once, sorted."""
    seen = twice = 0
    for card in cards:
        twice |= seen & card._bit
        seen |= card._bit
    return [card for card in DECK if card._bit & twice] if twice else []
