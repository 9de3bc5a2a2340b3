"""What the notations of all games share: tidy text, and the seat before a colon."""

import re
import unicodedata
from collections.abc import Sequence

from .cards import MAX_TEXT, narrow
from .errors import FormatError, show

_SEATED = re.compile(r"([0-9]{1,9}) ?: ?(.*)")
_NUMBER = re.compile(r"[0-9]{1,9}")
_WORD = re.compile(r"[^\s,，]+")


def tidy(text: str) -> str:
    """An action's text in lower case, with single spaces, no full-width signs and no full stop."""
    if not isinstance(text, str):
        raise FormatError(f"an action is read from text, not from {show(text)}")
    if len(text) > MAX_TEXT:
        raise FormatError(f"an action has at most {MAX_TEXT:,} characters")
    return " ".join(narrow(text).lower().split()).rstrip(".。 ")


def read_seat(text: str, example: str) -> tuple[int, str]:
    """Part an action's text into its seat and the rest, in lower case with single spaces.

    Text with no seat raises :class:`~cardrules.FormatError`, which quotes the example.
    """
    text = tidy(text)
    found = _SEATED.fullmatch(text)
    if found is None:
        raise FormatError(f"{show(text)} must start with a seat and a colon, as in {example!r}")
    return int(found[1]), found[2]


def find_seat(who: str, names: Sequence[str]) -> int:
    """The seat meant by a number, by a player's name, or by ``Seat 1``."""
    seat = _seat(who, names)
    if seat is None:
        raise _nobody(who, names)
    return seat


def number_seats(text: str, names: Sequence[str]) -> str:
    """An action's text with the seat's number in place of the name before each colon."""
    *heads, rest = re.split("[:：]", text)
    return ":".join([*(_numbered(head, names) for head in heads), rest])


def _numbered(head: str, names: Sequence[str]) -> str:
    """Replace the longest name that ends the text: a game's own words may come first."""
    for word in _WORD.finditer(head):
        if (seat := _seat(head[word.start() :], names)) is not None:
            return f"{head[: word.start()]}{seat}"
    raise _nobody(head.split(",")[-1].strip(), names)


def _nobody(who: str, names: Sequence[str]) -> FormatError:
    players = f"the players are {show(list(names))}" if any(names) else "the players have no names"
    return FormatError(f"{show(who)} is no seat's number or name: {players}")


def _seat(who: str, names: Sequence[str]) -> int | None:
    wanted = _plain(who)
    if _NUMBER.fullmatch(wanted):
        return int(wanted)
    seats = [seat for seat, name in enumerate(names) if name and _plain(name) == wanted]
    if len(seats) > 1:
        raise FormatError(
            f"{show(who.strip())} is the name of seats {' and '.join(map(str, seats))}: "
            "write the seat's number"
        )
    if seats:
        return seats[0]
    number = wanted.removeprefix("seat ")
    return int(number) if _NUMBER.fullmatch(number) else None


def _plain(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def without_seat(action: object) -> str:
    """An action's notation, less the seat and the colon that begin it."""
    return str(action).removeprefix(f"{getattr(action, 'seat', '')}: ")
