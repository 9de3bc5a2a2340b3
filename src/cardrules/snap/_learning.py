"""Snap's observations. Its actions are numbered as those of any race are."""

from collections import Counter
from collections.abc import Mapping, MutableSequence
from functools import partial

from cardrules import DECK
from cardrules.kit import Learning, Part

from . import _rules as rules
from ._engine import to_act
from ._state import State, View

_CARDS = len(DECK)
_EXACT = 2**24  # a float32 holds every whole number up to here


def learning(dealt: State) -> Learning:
    seats, hooks = dealt.players, dealt._board.hooks
    most, copies = max(_CARDS, len(hooks.pack)), max(Counter(hooks.pack).values())
    each = (_CARDS,) if copies == 1 else (copies, _CARDS)
    parts = {
        "pile_tops": Part((seats, _CARDS)),
        "shared_tops": Part((2, _CARDS)),
        "pool_tops": Part((_CARDS,), copies),
        "depths": Part(each, most),
        "flipped_by": Part((seats, *each)),
        "pools": Part(each, most),
        "stock_sizes": Part((seats,), most),
        "seats_in": Part((seats,)),
        "last_flipper": Part((seats,)),
        "quiet_flips": Part((1,), _EXACT),
    }
    # Under another ending, a seat that is out may yet win.
    can_win = to_act if hooks.ending is rules.STANDARD.ending else None
    return Learning(parts=parts, write=partial(_write, copies * _CARDS), can_win=can_win)


def _write(
    width: int, view: View, observer: int, out: MutableSequence[float], at: Mapping[str, int]
) -> None:
    """``width`` has room for each copy of each card. A copy takes the first row that is free."""
    board = view._board
    seats, depths, flipped_by = board.players, at["depths"], at["flipped_by"]

    for place in range(seats):
        seat = (observer + place) % seats
        out[at["stock_sizes"] + place] = board.stock_sizes[seat]
        if pile := board.piles[seat]:
            out[at["pile_tops"] + place * _CARDS + pile[0]._index] = 1.0
            for depth, card in enumerate(pile, 1):
                copy = card._index
                while out[depths + copy]:
                    copy += _CARDS
                out[depths + copy] = depth
                out[flipped_by + place * width + copy] = 1.0

    for depth, card in enumerate(board.shared):
        copy = card._index
        if depth < 2:
            out[at["shared_tops"] + depth * _CARDS + copy] = 1.0
        while out[depths + copy]:
            copy += _CARDS
        out[depths + copy] = depth + 1
        out[flipped_by + (board.shared_by[depth] - observer) % seats * width + copy] = 1.0

    pools, pool_tops = at["pools"], at["pool_tops"]
    for age, pool in enumerate(board.pools, 1):
        out[pool_tops + pool[0]._index] += 1.0
        for depth, card in enumerate(pool, 1):
            copy = card._index
            while out[depths + copy]:
                copy += _CARDS
            out[depths + copy] = depth
            out[pools + copy] = age

    for seat in to_act(view):
        out[at["seats_in"] + (seat - observer) % seats] = 1.0
    if board.last_flipper is not None:
        out[at["last_flipper"] + (board.last_flipper - observer) % seats] = 1.0
    out[at["quiet_flips"]] = min(view.quiet_flips, _EXACT)
