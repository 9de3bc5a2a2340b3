"""Reading an action."""

from .._core.errors import FormatError, show
from .._core.notation import split_seat, tidy
from ._actions import Action, Call, Flip, Tied
from ._words import MAX_ANIMAL, SNAP, SNAP_POOL, is_animal, to_word


def parse_action(text: str) -> Action:
    """Read an action as ``str`` writes it, or raise :class:`~cardrules.FormatError`.

    >>> snap.parse_action("0: Snap!")
    Call(seat=0, word='snap')
    """
    tidied = tidy(text)
    if tidied.startswith("tie"):
        return Tied(_call(part) for part in tidied.removeprefix("tie").split(","))
    seat, rest = split_seat(tidied, "0: flip")
    return Flip(seat) if rest == "flip" else _call(tidied)


def _call(text: str) -> Call:
    seat, rest = split_seat(text, "0: snap")
    word = to_word(rest.removeprefix("calls "))
    if word in (SNAP, SNAP_POOL):
        return Call(seat, word)
    if not rest.startswith("calls "):
        raise FormatError(
            f"{show(text.strip())} is not a Snap action: write '2: flip', '0: snap', "
            "'1: snap pool', '1: calls cat' or 'tie 0: snap, 2: snap'"
        )
    if not is_animal(word):
        raise FormatError(
            f"in {show(text.strip())}: an animal is 1 to {MAX_ANIMAL} letters, spaces or hyphens"
        )
    return Call(seat, word)
