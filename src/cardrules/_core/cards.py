"""Cards, their notation, and sets of them."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from enum import IntEnum, StrEnum
from functools import lru_cache
from itertools import islice
from typing import NoReturn, TypeAlias, cast, overload

import attrs

from .errors import FormatError, show
from .speed import builder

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


@attrs.frozen(order=True, repr=False, unsafe_hash=False)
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
        """Read a card such as ``AS``, ``7♦`` or ``ten of clubs``, or raise :class:`FormatError`."""
        cards = parse_cards(text) if isinstance(text, str) else ()
        if len(cards) != 1:
            raise FormatError(f"expected one card, such as AS or 10H, not {show(text)}")
        return cards[0]

    def __str__(self) -> str:
        return _TEXTS[self._index]

    def __hash__(self) -> int:
        return self._index

    def __repr__(self) -> str:
        return f"Card.parse('{self}')"

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Card.parse, (str(self),)


_TEXTS = tuple(rank + suit for rank in _RANK_SYMBOLS for suit in Suit)

DECK: tuple[Card, ...] = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
"""The 52 cards, sorted."""

Cards: TypeAlias = str | Iterable[Card | str]
"""Cards as a caller may give them: one text, or an iterable of cards and card texts."""

_BY_TEXT = {str(card): card for card in DECK}
_RANKS = {name: rank for rank in Rank for name in (str(rank), rank.name)} | {"T": Rank.TEN}
_SUIT_LETTERS = str.maketrans("♣♦♥♠♧♢♡♤、", "CDHSCDHS,", "\ufe0e\ufe0f")
_RANK = "10|[2-9ATJQK]"
_RANK_WORD = rf"(?:{'|'.join(Rank.__members__)})(?=\s)"  # or "kings" would be a spade
_SUIT = "(?:CLUB|DIAMOND|HEART|SPADE)S?|[CDHS]"
_END = r"[\s,;&+]|\.?$"
_TOKEN = re.compile(
    rf"(?P<rank>{_RANK}|{_RANK_WORD})\s*+(?:OF\s++)?(?P<suit>{_SUIT})(?={_END}|(?:{_RANK})[CDHS])"
    rf"|(?P<suit_first>[CDHS])(?P<rank_last>{_RANK})(?={_END})"
    r"|(?:AND|THE)(?=\s)|\.$"
    r"|(?P<no_card>[^\s,;&+]+)"
)
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}


def narrow(text: str) -> str:
    """The text with ASCII in place of the full-width signs that East Asian keyboards type."""
    return text if text.isascii() else text.translate(_FULL_WIDTH)


def parse_cards(text: str) -> tuple[Card, ...]:
    """Read any number of cards in the order written: ``AS 7h``, ``SA, ♥7``, ``ace of spades``."""
    if text in _BY_TEXT:
        return (_BY_TEXT[text],)
    if len(text) > MAX_TEXT:
        raise FormatError(f"a text of cards has at most {MAX_TEXT:,} characters")
    cards: list[Card] = []
    for token in _TOKEN.finditer(narrow(text).upper().translate(_SUIT_LETTERS).strip()):
        if token["no_card"]:
            raise FormatError(
                f"card {len(cards) + 1}, {show(token[0])}, is not a card: write a rank "
                "(A, 2 to 10, J, Q, K) and a suit (C, D, H, S), as in AS or 10H"
            )
        if rank := token["rank"] or token["rank_last"]:
            suit = token["suit"] or token["suit_first"]
            cards.append(DECK[4 * (_RANKS[rank] - 1) + "CDHS".index(suit[0])])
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
    """The cards as one text, such as ``AS 10H``."""
    return " ".join(map(str, cards))


def repeated(cards: Iterable[Card]) -> list[Card]:
    """The cards that occur more than once, sorted."""
    seen = twice = 0
    for card in cards:
        twice |= seen & card._bit
        seen |= card._bit
    return [card for card in DECK if card._bit & twice] if twice else []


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
