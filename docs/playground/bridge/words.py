"""What the library says, as the page shows it: with suit symbols, and links to the rules."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from cardrules import Card, Sentence, narration, rule_ids

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
_CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
_IN_BRIEF = "#pg-help"


def say(sentences: Iterable[Sentence], names: Sequence[str]) -> str:
    return " ".join(
        "".join(
            piece.text.translate(_SYMBOLS) if piece.kind == "card" else piece.text
            for piece in narration.pieces(sentence, names)
        )
        for sentence in sentences
    )


def notation(action: object) -> str:
    """An action's notation, without its seat."""
    return re.sub(r"^\d+: ", "", str(action))


def label(action: object) -> str:
    return _CARD.sub(lambda card: card[0].translate(_SYMBOLS), notation(action))


def cards_named(action: object) -> list[Card]:
    return [Card.parse(text) for text in _CARD.findall(notation(action))]


def problem(message: str, rule: str | None = None, game: str | None = None) -> dict[str, str]:
    """A rule that is in no rulebook is linked to the page's own summary of the game in play."""
    if rule is None or rule.startswith("host."):
        return {"message": message}
    books = _rulebooks()
    owner = rule.partition(".")[0]
    book = owner if owner in books else game if game in books else books[0]
    if rule in rule_ids():
        return {"message": message, "rule": rule, "href": f"rules/{book}.html#{rule}"}
    return {"message": message, "rule": rule} | ({"href": _IN_BRIEF} if game else {})


@cache
def _rulebooks() -> list[str]:
    """The games that have one. Each also states the rules that all games share, ``game.*``."""
    return sorted({rule.partition(".")[0] for rule in rule_ids()} - {"game"})
