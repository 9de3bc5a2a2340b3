"""The seeded shuffle. Stored games depend on it, so a seed's deal may never change."""

from collections.abc import Iterable
from hashlib import sha256

from .cards import DECK, Card
from .errors import SetupError, show
from .seats import whole

MAX_SEED = 1_000
"""The most characters in a seed."""
_SEED_BOUND = 10**MAX_SEED


def seed_bytes(seed: object) -> bytes:
    """The UTF-8 text of a seed; a number counts as its decimal digits."""
    if not isinstance(seed, str):
        number = whole(seed)
        if number is None or abs(number) >= _SEED_BOUND:
            raise SetupError(
                f"a seed is a text or a whole number of up to {MAX_SEED:,} digits, not {show(seed)}"
            )
        return b"%d" % number
    if len(seed) > MAX_SEED:
        raise SetupError(f"a seed has at most {MAX_SEED:,} characters")
    try:
        return seed.encode()
    except UnicodeEncodeError:
        raise SetupError(f"the seed {show(seed)} is not valid Unicode") from None


def draw(cards: Iterable[Card], count: int, key: bytes) -> tuple[list[Card], int]:
    """Draw cards by the digits of the key's hash, and return what is left of the hash too.

    There are under 2**226 orders of a deck, so one 256-bit hash serves a whole shuffle.
    """
    number = int.from_bytes(sha256(key).digest())
    rest = list(cards)
    drawn = []
    for size in range(len(rest), len(rest) - count, -1):
        number, place = divmod(number, size)
        drawn.append(rest.pop(place))
    return drawn, number


def shuffle(seed: object, players: int) -> tuple[tuple[Card, ...], int]:
    """The deck, top first, and the dealer that a seed gives."""
    deck, left_over = draw(DECK, len(DECK), b"cardrules:" + seed_bytes(seed))
    return tuple(deck), left_over % players
