"""What any game's bots stand on: a check of their view, and their luck.

Luck comes from a hash, so it is the same on every platform and version.
"""

from hashlib import sha256
from operator import index
from struct import Struct
from typing import Any

from .errors import SetupError, show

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


def seat_of(view: Any, kind: Any) -> int:
    """Whose view a bot is given. A whole state is refused, since it shows the hidden cards."""
    if not isinstance(view, kind):
        raise TypeError(f"this bot takes a {kind.game}.View, not {show(view)}")
    if view.seat is None:
        raise SetupError("a bot needs a seat's view, not a spectator's")
    seat: int = view.seat
    return seat


def check_turn(view: Any, kind: Any) -> int:
    """As ``seat_of``, for a bot that is asked only on its turn."""
    seat = seat_of(view, kind)
    if seat != view.turn:
        why = "the game is over" if view.turn is None else f"it is seat {view.turn}'s turn"
        raise SetupError(f"seat {seat} has no play to choose: {why}")
    return seat
