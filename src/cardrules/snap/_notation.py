"""Reading an action."""

import re

from .._core.errors import FormatError, show
from .._core.notation import read_seat, tidy
from .._core.race import to_word
from ._actions import Action, Call, Flip, Tied
from ._words import MAX_ANIMAL, SNAP, SNAP_POOL, is_animal

_AS_WRITTEN = re.compile(r"[^:]*:\s*calls\s(.*)", re.IGNORECASE | re.DOTALL)


def parse_action(text: str) -> Action:
    """Read an action as ``str`` writes it, or raise :class:`~cardrules.FormatError`.

    >>> snap.parse_action("0: Snap!")
    Call(seat=0, word='snap')
    """
    tidied = tidy(text)
    if tidied.startswith("tie"):
        return Tied(map(_call, re.split("[,，]", text.lstrip()[len("tie") :])))
    seat, rest = read_seat(tidied, "0: flip")
    return Flip(seat) if rest in ("flip", "flips") else _call(text)


def _call(text: str) -> Call:
    seat, rest = read_seat(text, "0: snap")
    written = _AS_WRITTEN.fullmatch(text)
    if written and is_animal(to_word(written[1])):
        return Call(seat, written[1])  # not tidied, since an animal may be in full-width letters
    verb, _, said = rest.partition(" ")
    calls = verb in ("call", "calls") and bool(said)
    word = to_word((said if calls else rest).strip("\"'“”‘’"))
    if word in ("snaps", "snaps pool") and not calls:
        word = word.replace("snaps", SNAP)
    if word in (SNAP, SNAP_POOL):
        return Call(seat, word)
    if not calls:
        raise FormatError(
            f"{show(text.strip())} is not a Snap action: write '2: flip', '0: snap', "
            "'1: snap pool', '1: calls cat' or 'tie 0: snap, 2: snap'"
        )
    if not is_animal(word):
        raise FormatError(
            f"in {show(text.strip())}: an animal is 1 to {MAX_ANIMAL} letters, spaces or hyphens"
        )
    return Call(seat, word)
