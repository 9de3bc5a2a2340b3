"""The values in which the rules of Snap answer."""

from collections.abc import Sequence
from enum import StrEnum
from operator import itemgetter
from typing import TypeAlias

import attrs

from .._core import race
from .._core.cards import Card, spell
from .._core.speed import builder
from .._core.values import Zone
from ._actions import Call, Tied


@attrs.frozen
class Match:
    """Cards that match. A rank may show as a pile match and as a pool match at once."""

    cards: tuple[Card, ...] = attrs.field(repr=lambda cards: repr(spell(cards)))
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


@attrs.frozen
class Judgement(race.Judgement[Call | Tied]):
    """What :func:`judge` makes of the shouts at one position."""


_OWNER = itemgetter(1)

build_match = builder(Match)
build_move = builder(Move)
build_verdict = builder(Verdict)

Top: TypeAlias = tuple[Card, int, Zone]
"""The top card of a pile, who owns it, and the pile."""


def match_of(tops: Sequence[Top], pools: Sequence[tuple[Card, Zone]] = ()) -> Match:
    """The match of these piles' top cards, newest first, and of any pools' top cards."""
    cards, owners, piles, zones = [], [], [], []
    for card, _, _ in tops:
        cards.append(card)
    for _, owner, pile in sorted(tops, key=_OWNER):
        owners.append(owner)
        piles.append(pile)
    for card, pool in pools:
        cards.append(card)
        zones.append(pool)
    return build_match(tuple(cards), tuple(piles), tuple(owners), tuple(zones))
