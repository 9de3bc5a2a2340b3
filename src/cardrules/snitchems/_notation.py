"""Reading a play."""

import re

from .._core.cards import Card, parse_cards, repeated, spell
from .._core.errors import FormatError, show
from .._core.notation import read_seat
from ._actions import Play

_PLAY = re.compile(
    r"(?P<card>.*?)(?:trails?|(?:takes?|captures?)(?P<taken>.*))|trails? (?P<trailed>.*)"
)


def parse_action(text: str) -> Play:
    """Read a play as ``str`` writes it, or raise :class:`~cardrules.FormatError`.

    >>> snitchems.parse_action("1: as takes 8♦, 7h")
    Play(seat=1, card='AS', taken='7H 8D')
    """
    seat, rest = read_seat(text, "0: KD trails")
    found = _PLAY.fullmatch(rest)
    if found is None:
        raise FormatError(
            f"{show(text)} is not a Snitch'ems play: write '1: AS takes 7H 8D' or '0: KD trails'"
        )
    try:
        card = Card.parse(found["trailed"] or found["card"])
        taken = parse_cards(found["taken"] or "")
    except FormatError as error:
        raise FormatError(f"in {show(text)}: {error}") from None
    if found["taken"] is not None and not taken:
        raise FormatError(f"{show(text)} names no card after 'takes'")
    if twice := repeated(taken):
        raise FormatError(f"{show(text)} takes {spell(twice)} twice")
    return Play(seat, card, taken)
