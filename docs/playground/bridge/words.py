"""The engine's sentences, with suit symbols for letters and names for seat numbers."""

import re
from collections.abc import Sequence

from cardrules import Card, snitchems

_SYMBOLS = dict(zip("CDHS", "♣♦♥♠", strict=True))
_CARD_OR_SEAT = re.compile(r"\b(10|[2-9AJQK])([CDHS])\b|\b[Ss]eat (\d)\b")


def plain(sentence: str, names: Sequence[str] = ()) -> str:
    """Rewrite a sentence in one pass, so that a name is never taken for a card."""

    def rewritten(found: re.Match[str]) -> str:
        rank, suit, seat = found.groups()
        if seat is None:
            return f"{rank}{_SYMBOLS[suit]}"
        return names[int(seat)] if int(seat) < len(names) else found[0]

    return _CARD_OR_SEAT.sub(rewritten, sentence)


def why(card: Card, explanation: snitchems.Explanation) -> str:
    """A few words on what allows a capture."""
    if explanation.rule == "snitchems.pair":
        return "pairs"
    total = card.rank + sum(taken.rank for taken in explanation.groups[0])
    further = explanation.groups[1:]
    if not further:
        return f"makes {total}"
    paired = all(taken.rank == total for group in further for taken in group)
    return f"makes {total} and {'pairs' if paired else 'takes groups'}"
