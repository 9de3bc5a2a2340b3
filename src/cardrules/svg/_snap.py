"""A view of Snap: the seats clockwise from the top left, round the shared pile and the pools."""

from collections.abc import Iterator, Sequence

from .. import Card, CardSet, snap
from . import _cards as cards
from . import _layout as layout
from ._layout import Block

_SPREAD = 3
"""How many cards of the shared pile show."""
_FAN = 32


def draw(view: snap.View, names: Sequence[str], ringed: CardSet) -> str:
    seats = [_seat(view, seat, name, ringed) for seat, name in enumerate(names)]
    far = view.players if view.players <= 3 else (view.players + 1) // 2
    middle = [_shared(view, ringed)] if _has_shared_pile(view) else []
    middle += [_face_up(pool, "pool", ringed) for pool in view.pools]
    rows = [
        layout.beside(seats[:far], 20),
        *layout.wrapped(middle, 14),
        *layout.wrapped(seats[far:][::-1], 20),
    ]
    return layout.picture(rows, _sentences(view, names, ringed))


def _has_shared_pile(view: snap.View) -> bool:
    one_pile = any(isinstance(variant, snap.variants.OnePile) for variant in view.variants)
    return one_pile or bool(view.shared)


def _face_up(pile: Sequence[Card], caption: str, ringed: CardSet) -> Block:
    top = cards.face(0, 0, pile[0], ringed) if pile else ""
    heap = layout.card_block(cards.heap(0, 0, len(pile), top))
    return layout.captioned(heap, f"{caption}: {len(pile)}")


def _shared(view: snap.View, ringed: CardSet) -> Block:
    shown = view.shared[:_SPREAD][::-1]
    faces = "".join(cards.face(_FAN * place, 0, card, ringed) for place, card in enumerate(shown))
    heap = cards.heap(0, 0, len(view.shared) - len(shown) + bool(shown), faces)
    block = layout.card_block(heap, _FAN * max(0, len(shown) - 1))
    return layout.captioned(block, f"shared pile: {len(view.shared)}")


def _seat(view: snap.View, seat: int, name: str, ringed: CardSet) -> Block:
    zones = [layout.face_down(view.stock_sizes[seat], "stock")]
    if view.piles[seat] or not _has_shared_pile(view):
        zones.append(_face_up(view.piles[seat], "pile", ringed))
    outcome = snap.outcome(view)
    lit = seat in outcome.winners if outcome else seat == view.turn
    return layout.seat(name, _note(view, seat), layout.beside(zones, 10), lit=lit)


def _note(view: snap.View, seat: int) -> str:
    outcome = snap.outcome(view)
    out = not view.cards[seat] and seat not in (outcome.winners if outcome else snap.to_act(view))
    animals = any(isinstance(variant, snap.variants.Animals) for variant in view.variants)
    notes = view.words[seat] if animals else "", "to flip" * (seat == view.turn), "out" * out
    return layout.standing(seat, view.dealer, outcome, *notes)


def _sentences(view: snap.View, names: Sequence[str], ringed: CardSet) -> Iterator[str]:
    def pile_of(pile: Sequence[Card], shown: int = 1) -> str:
        return f"{cards.counted(len(pile))}, showing {cards.said(pile[:shown], ringed)}"

    yield "Snap."
    for seat, name in enumerate(names):
        note = _note(view, seat)
        pile = f" and a pile of {pile_of(view.piles[seat])}" if view.piles[seat] else ""
        yield (
            f"{name}{f' ({note})' * bool(note)} has "
            f"{cards.counted(view.stock_sizes[seat])} in stock{pile}."
        )
    if view.shared:
        yield f"The shared pile has {pile_of(view.shared, _SPREAD)}, from the top down."
    for pool in view.pools:
        yield f"A pool has {pile_of(pool)}."
