"""The actions of Snap, their notation, and what a call comes to."""

import re
import unicodedata
from collections.abc import Iterable
from enum import StrEnum
from typing import SupportsIndex, TypeAlias

import attrs

from cardrules import Card, FormatError, Zone, kit

SNAP = "snap"
SNAP_POOL = "snap pool"
MAX_ANIMAL = 24


def is_animal(word: object) -> bool:
    """Whether a word is 1 to 24 letters, spaces or hyphens, and not one of the two calls.

    Combining marks count as letters: many alphabets write their vowels with them.
    """
    return (
        isinstance(word, str)
        and 1 <= len(word) <= MAX_ANIMAL
        and word not in (SNAP, SNAP_POOL)
        and all(sign in " -" or unicodedata.category(sign)[0] in "LM" for sign in word)
    )


@attrs.frozen(weakref_slot=False, init=False)
class Flip:
    """A seat turns up the top card of its stock."""

    seat: int
    """Who flips."""

    def __init__(self, seat: SupportsIndex | None) -> None:
        _set_seat(self, seat if type(seat) is int else kit.to_seat(seat))

    def __str__(self) -> str:
        return f"{self.seat}: flip"


_set_seat = vars(Flip)["seat"].__set__  # twice as quick as attrs' way round a frozen class


@attrs.frozen(weakref_slot=False)
class Call:
    """A seat calls a word.

    >>> print(snap.Call(0, "Snap!"), snap.Call(1, "cat"), sep=", ")
    0: snap, 1: calls cat
    """

    seat: int = attrs.field(converter=kit.to_seat)
    """Who calls."""
    word: str = attrs.field(converter=kit.to_word)
    """``"snap"``, ``"snap pool"`` or an animal, kept in lower case."""

    def __str__(self) -> str:
        return f"{self.seat}: {'' if self.word in (SNAP, SNAP_POOL) else 'calls '}{self.word}"


def _by_seat(calls: Iterable[Call]) -> tuple[Call, ...]:
    given = tuple(calls)
    if all(isinstance(call, Call) and type(call.seat) is int for call in given):
        return tuple(sorted(given, key=lambda call: call.seat))
    return given  # for the rules to refuse


@attrs.frozen(weakref_slot=False)
class Tied:
    """Winning calls made at the same time, under the variant ``tie``. :func:`judge` makes these."""

    calls: tuple[Call, ...] = attrs.field(converter=_by_seat)
    """The calls, by seat."""

    def __str__(self) -> str:
        return f"tie {', '.join(map(str, self.calls))}"


Action: TypeAlias = Flip | Call | Tied
"""Any action of Snap."""

# What a call comes to


@attrs.frozen
class Match:
    """Cards that match. A rank may show as a pile match and as a pool match at once."""

    cards: tuple[Card, ...] = attrs.field(repr=lambda cards: repr(kit.spell(cards)))
    """The matching cards: those of piles, newest first, then those of pools."""
    piles: tuple[Zone, ...]
    """The piles that they lie in, in seat order; the shared pile under ``one-pile``."""
    owners: tuple[int, ...]
    """The seats that flipped the piles' matching cards, ascending."""
    pools: tuple[Zone, ...] = ()
    """The pools that they lie on, oldest first. A pile match has none."""


class Kind(StrEnum):
    """What a call comes to."""

    WINS = "wins"
    """It wins cards."""
    WRONG = "wrong"
    """It is penalised."""
    VOID = "void"
    """Nothing moves."""


@attrs.frozen
class Verdict:
    """What a legal call would do."""

    kind: Kind
    """Whether it wins, is wrong or is void."""
    match: Match | None = None
    """The match that it wins."""
    zones: tuple[Zone, ...] = ()
    """The pools and piles that it wins."""


@attrs.frozen
class Move:
    """Cards for the engine to take from the top of one zone to another.

    They go under a stock, or on top of a pile or pool; a target one past the last pool is a new
    pool. Between a stock and a face-up zone they are turned over together.
    """

    source: Zone
    """Where they come from."""
    target: Zone
    """Where they go."""
    count: int | None = None
    """How many at most; ``None`` is all."""


# Notation

_AS_WRITTEN = re.compile(r"[^:]*:\s*calls\s(.*)", re.IGNORECASE | re.DOTALL)


def parse_action(text: str) -> Action:
    """Read an action as ``str`` writes it, or raise :class:`~cardrules.FormatError`.

    >>> snap.parse_action("0: Snap!")
    Call(seat=0, word='snap')
    """
    tidied = kit.tidy(text)
    if tidied.startswith("tie"):
        return Tied(map(_call, re.split("[,，]", text.lstrip()[len("tie") :])))
    seat, rest = kit.read_seat(tidied, "0: flip")
    return Flip(seat) if rest in ("flip", "flips") else _call(text)


def _call(text: str) -> Call:
    seat, rest = kit.read_seat(text, "0: snap")
    written = _AS_WRITTEN.fullmatch(text)
    if written and is_animal(kit.to_word(written[1])):
        return Call(seat, written[1])  # not tidied, since an animal may be in full-width letters
    verb, _, said = rest.partition(" ")
    calls = verb in ("call", "calls") and bool(said)
    word = kit.to_word((said if calls else rest).strip("\"'“”‘’"))
    if word in ("snaps", "snaps pool") and not calls:
        word = word.replace("snaps", SNAP)
    if word in (SNAP, SNAP_POOL):
        return Call(seat, word)
    if not calls:
        raise FormatError(
            f"{kit.show(text.strip())} is not a Snap action: write '2: flip', '0: snap', "
            "'1: snap pool', '1: calls cat' or 'tie 0: snap, 2: snap'"
        )
    if not is_animal(word):
        raise FormatError(
            f"in {kit.show(text.strip())}: an animal is 1 to {MAX_ANIMAL} letters, "
            "spaces or hyphens"
        )
    return Call(seat, word)
