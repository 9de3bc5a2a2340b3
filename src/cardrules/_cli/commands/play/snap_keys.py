"""Which key makes which call."""

import string
from collections.abc import Sequence

from .... import SetupError, snap

_PATCHES = ("zxcasd", "mnblkj", "123we4", "098poi", "gfvtr5", "hyu76,")
"""A patch of the keyboard for each person. Q is in none: it quits."""
_ALL = "".join(_PATCHES) + "./;'[]-=\\`"


def animal(view: snap.View, seat: int) -> str | None:
    has_one = any(isinstance(variant, snap.variants.Animals) for variant in view.variants)
    return view.words[seat] if has_one else None


def call_keys(view: snap.View, people: Sequence[int]) -> dict[str, snap.Call]:
    """One person gets a letter of each word; several get a patch each.

    Nobody gets a key for their own animal, which can never win.
    """
    calls = [
        snap.Call(seat, word)
        for seat in people
        for word in view.words
        if word != animal(view, seat)
    ]
    if len(calls) > len(_ALL):
        raise SetupError(f"{len(calls)} calls need more than the {len(_ALL)} keys that there are")
    keys: dict[snap.Call, str] = {}
    for anywhere in (False, True):
        for call in sorted(calls, key=lambda call: len(people) == 1 and call.word != "snap pool"):
            if anywhere:
                choices = _ALL
            elif len(people) == 1:
                choices = call.word.removeprefix("snap ") + string.digits
            else:
                choices = _PATCHES[people.index(call.seat)]
            free = [key for key in choices if key in _ALL and key not in keys.values()]
            if free:
                keys.setdefault(call, free[0])
    return {keys[call]: call for call in calls}
