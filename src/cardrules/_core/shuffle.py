"""Luck from a seed, by hashing, so that it is the same on every platform and version.

Stored games depend on the shuffle, so a seed's deal may never change.
"""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from math import perm
from operator import index
from struct import Struct

from .cards import DECK, Card, Cards
from .checks import MAX_INT, check_cards, check_seat, deck_fault
from .errors import SetupError, show
from .seats import as_int

MAX_SEED = 1_000
"""The most characters in a seed."""
_SEED_BOUND = 10**MAX_SEED
_SPARE_BITS = 30


def seed_bytes(seed: object) -> bytes:
    """The UTF-8 text of a seed; a number counts as its decimal digits."""
    if not isinstance(seed, str):
        number = as_int(seed)
        if number is None or abs(number) >= _SEED_BOUND:
            raise SetupError(
                f"a seed is a text or a whole number of up to {MAX_SEED:,} digits, not {show(seed)}"
            )
        return b"%d" % number
    if len(seed.removeprefix("-")) > MAX_SEED:  # so that any number may be stored as text
        raise SetupError(f"a seed has at most {MAX_SEED:,} characters")
    try:
        return seed.encode()
    except UnicodeEncodeError:
        raise SetupError(f"the seed {show(seed)} is not valid Unicode") from None


def draw(cards: Iterable[Card], count: int, key: bytes) -> tuple[list[Card], int]:
    """Draw cards by the digits of the key's hash, and return what is left of the hash too.

    There are under 2**226 orders of 52 cards, so one 256-bit hash serves them, with 30 bits to
    spare. A longer draw takes as many more hashes as keep that margin, as higher digits.
    """
    rest, digest = list(cards), sha256(key).digest()
    number = int.from_bytes(digest)
    if len(rest) > len(DECK):
        for block in range(1, -(-(perm(len(rest), count).bit_length() + _SPARE_BITS) // 256)):
            number += int.from_bytes(sha256(digest + b"%d" % block).digest()) << 256 * block
    drawn = []
    for size in range(len(rest), len(rest) - count, -1):
        number, place = divmod(number, size)
        drawn.append(rest.pop(place))
    return drawn, number


def shuffle(
    seed: object, players: int, pack: Sequence[Card] = DECK
) -> tuple[tuple[Card, ...], int]:
    """The deck, top first, and the dealer that a seed gives from a sorted pack."""
    deck, left_over = draw(pack, len(pack), b"cardrules:" + seed_bytes(seed))
    return tuple(deck), left_over % players


def shuffled(cards: Iterable[Card], seed: int | str) -> tuple[Card, ...]:
    """Any cards in an order that depends on the seed alone, not on the order given."""
    return shuffle(seed, 1, sorted(cards))[0]


def reshuffle(cards: Iterable[Card], luck: str) -> tuple[tuple[Card, ...], str]:
    """Cards shuffled by a state's secret ``luck``, and the luck that the next state must keep."""
    return shuffled(cards, luck), derive(luck, "reshuffle")


def drawn(cards: Iterable[Card], count: int, seed: int | str, label: str) -> tuple[Card, ...]:
    """So many of the cards at random. Each label makes its own draw from the one seed."""
    return tuple(draw(cards, count, f"{label}:".encode() + seed_bytes(seed))[0])


_WORDS = Struct(">8I")


def _digest(seed: int | str, labels: tuple[object, ...]) -> bytes:
    try:
        text = seed if isinstance(seed, str) else str(index(seed))
    except (TypeError, ValueError):
        raise SetupError(f"a seed is a text or a whole number, not {show(seed)}") from None
    return sha256(f"bots:{text}:{labels}".encode(errors="backslashreplace")).digest()


def derive(seed: int | str, *labels: object) -> str:
    """A new seed, from which the old one cannot be worked out."""
    return _digest(seed, labels)[:16].hex()


def fractions(seed: int | str, *labels: object) -> list[float]:
    """Eight independent numbers, uniform between 0 and 1 and equal to neither."""
    return [(word + 0.5) / 2**32 for word in _WORDS.unpack(_digest(seed, labels))]


def deck_and_dealer(
    pack: Sequence[Card],
    players: int,
    dealer: int | None,
    seed: int | str | None,
    deck: Cards | None,
) -> tuple[tuple[Card, ...], int]:
    """The cards, top first, and the dealer that the arguments of a game's ``new`` ask for.

    ``pack`` is the game's cards, sorted. Bad arguments raise ``SetupError``.
    """
    if (seed is None) == (deck is None):
        raise SetupError("give exactly one of seed and deck")
    if deck is None:
        cards, drawn = shuffle(seed, players, pack)
    else:
        cards, drawn = check_cards(deck, "deck"), 0
        if fault := deck_fault(cards, pack):
            each = f"each of {len(pack)} once" if len(set(pack)) == len(pack) else len(pack)
            raise SetupError(f"the deck has {len(cards)} cards and needs {each}; {fault}")
    return cards, drawn if dealer is None else check_seat(dealer, players, "dealer")


def exact_seed(seed: int | str | None) -> int | str | None:
    """The seed as it is stored: a number that some readers would round is its digits."""
    return str(seed) if isinstance(seed, int) and abs(seed) > MAX_INT else seed
