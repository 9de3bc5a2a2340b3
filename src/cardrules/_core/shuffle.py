"""The seeded shuffle. Stored games depend on it, so a seed's deal may never change."""

from collections.abc import Iterable, Sequence
from hashlib import sha256
from math import perm

from .cards import DECK, Card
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
