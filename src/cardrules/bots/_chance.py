"""The bots' luck. It comes from a hash, so it is the same on every platform and version."""

from hashlib import sha256
from operator import index
from reprlib import repr as brief
from struct import Struct

from .. import SetupError

_WORDS = Struct(">8I")


def _digest(seed: int | str, labels: tuple[object, ...]) -> bytes:
    try:
        text = seed if isinstance(seed, str) else str(index(seed))
    except (TypeError, ValueError):
        raise SetupError(f"a seed is a text or a whole number, not {_shown(seed)}") from None
    return sha256(f"bots:{text}:{labels}".encode(errors="backslashreplace")).digest()


def _shown(seed: object) -> str:
    return "a huge number" if isinstance(seed, int) else brief(seed)


def derive(seed: int | str, *labels: object) -> str:
    """A new seed, from which the old one cannot be worked out."""
    return _digest(seed, labels)[:16].hex()


def fractions(seed: int | str, *labels: object) -> list[float]:
    """Eight independent numbers, uniform between 0 and 1 and equal to neither."""
    return [(word + 0.5) / 2**32 for word in _WORDS.unpack(_digest(seed, labels))]
