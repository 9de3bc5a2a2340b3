"""Views as arrays of numbers. An axis of seats starts at the observer and goes clockwise."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import prod
from typing import TypeAlias

import attrs
import numpy as np
from numpy.typing import NDArray

from .. import DECK, Card, Suit, snap, snitchems

Array: TypeAlias = NDArray[np.float32]
Parts: TypeAlias = dict[str, Array]

CARDS = len(DECK)
_EXACT = 2**24  # float32 holds every whole number up to here
_SUITS = {suit: place for place, suit in enumerate(Suit)}


@attrs.frozen
class Part:
    """The shape and the bounds of one named piece of an observation."""

    shape: tuple[int, ...]
    high: int = 1
    low: int = 0


def blank(layout: Mapping[str, Part]) -> Array:
    return np.zeros(sum(prod(part.shape) for part in layout.values()), np.float32)


def split(layout: Mapping[str, Part], flat: Array) -> Parts:
    """The named pieces of a flat array. They share its memory."""
    parts, start = {}, 0
    for name, part in layout.items():
        end = start + prod(part.shape)
        parts[name], start = flat[start:end].reshape(part.shape), end
    return parts


def index(card: Card) -> int:
    """The card's place in ``DECK``."""
    return len(_SUITS) * (card.rank - 1) + _SUITS[card.suit]


def mark(row: Array, cards: Iterable[Card]) -> None:
    for card in cards:
        row[index(card)] = 1


def snitchems_layout(dealt: snitchems.State) -> dict[str, Part]:
    """The pieces of an observation, given any newly dealt game of the same setup."""
    seats, held = dealt.players, max(dealt.hand_sizes)
    return {
        "seat": Part((seats,)),
        "hand": Part((CARDS,)),
        "table": Part((CARDS,)),
        "captured": Part((seats, CARDS)),
        "hand_sizes": Part((seats,), held),
        "stock_size": Part((1,), CARDS),
        "last_capturer": Part((seats,)),
        "trails": Part((seats, held, 2, CARDS)),
        **_common_layout(dealt),
    }


def write_snitchems(parts: Parts, view: snitchems.View, observer: int) -> None:
    """Fill in all that is public: everything but ``seat`` and ``hand``."""
    mark(parts["table"], view.table)
    parts["stock_size"][0] = view.stock_size
    trails = view.trails
    for seat, (captured, held) in enumerate(zip(view.captured, view.hand_sizes, strict=True)):
        place = (seat - observer) % view.players
        mark(parts["captured"][place], captured)
        parts["hand_sizes"][place] = held
        parts["last_capturer"][place] = seat == view.last_capturer
        for order, trail in enumerate(trail for trail in trails if trail.seat == seat):
            parts["trails"][place, order, 0, index(trail.card)] = 1
            mark(parts["trails"][place, order, 1], trail.table)
    _write_common(parts, view, observer)


def snap_layout(dealt: snap.State) -> dict[str, Part]:
    """The pieces of an observation, given any game of the same setup."""
    seats = dealt.players
    return {
        "seat": Part((seats,)),
        "pile_tops": Part((seats, CARDS)),
        "shared_tops": Part((2, CARDS)),
        "pool_tops": Part((CARDS,)),
        "depths": Part((CARDS,), CARDS),
        "flipped_by": Part((seats, CARDS)),
        "pools": Part((CARDS,), CARDS),
        "stock_sizes": Part((seats,), CARDS),
        "seats_in": Part((seats,)),
        "last_flipper": Part((seats,)),
        "quiet_flips": Part((1,), _EXACT),
        **_common_layout(dealt),
    }


def write_snap(parts: Parts, view: snap.View, observer: int) -> None:
    """Fill in all that is public: everything but ``seat``."""
    seats_in = snap.to_act(view)
    for seat, pile in enumerate(view.piles):
        place = (seat - observer) % view.players
        mark(parts["pile_tops"][place], pile[:1])
        mark(parts["flipped_by"][place], pile)
        parts["stock_sizes"][place] = view.stock_sizes[seat]
        parts["seats_in"][place] = seat in seats_in
        parts["last_flipper"][place] = seat == view.last_flipper
    for depth, card in enumerate(view.shared[:2]):
        parts["shared_tops"][depth, index(card)] = 1
    for card, seat in zip(view.shared, view.shared_by, strict=True):
        parts["flipped_by"][(seat - observer) % view.players, index(card)] = 1
    for age, pool in enumerate(view.pools, 1):
        mark(parts["pool_tops"], pool[:1])
        for card in pool:
            parts["pools"][index(card)] = age
    for pile in (*view.piles, view.shared, *view.pools):
        for depth, card in enumerate(pile, 1):
            parts["depths"][index(card)] = depth
    parts["quiet_flips"][0] = min(view.quiet_flips, _EXACT)
    _write_common(parts, view, observer)


def _common_layout(state: snap.State | snitchems.State) -> dict[str, Part]:
    layout = {"turn": Part((state.players,)), "dealer": Part((state.players,))}
    if tallies := _tallies(state):
        layout["tallies"] = Part((len(tallies),), _EXACT, -_EXACT)
    return layout


def _write_common(parts: Parts, view: snap.View | snitchems.View, observer: int) -> None:
    if view.turn is not None:
        parts["turn"][(view.turn - observer) % view.players] = 1
    parts["dealer"][(view.dealer - observer) % view.players] = 1
    if "tallies" in parts:
        parts["tallies"][:] = [max(-_EXACT, min(number, _EXACT)) for number in _tallies(view)]


def _tallies(position: snap.State | snap.View | snitchems.State | snitchems.View) -> list[int]:
    # A position's variants are those of its own game, which the union does not say.
    return [n for variant in position.variants for n in position.tally(variant)]  # type: ignore[arg-type]
