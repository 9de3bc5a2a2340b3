"""A view of Snitch'ems: the other seats, the table, and the viewer at the bottom."""

from collections.abc import Iterator, Sequence

from .. import CardSet, snitchems
from . import _cards as cards
from . import _layout as layout
from ._layout import Block

_FAN = 14


def draw(view: snitchems.View, names: Sequence[str], ringed: CardSet) -> str:
    near = view.seat or 0
    others = [(near + step) % view.players for step in range(1, view.players)]
    rows = [
        layout.beside([_seat(view, seat, names[seat], ringed) for seat in others], 18),
        layout.beside([layout.face_down(view.stock_size, "stock"), _table(view, ringed)], 26),
        _seat(view, near, names[near], ringed),
    ]
    return layout.picture(rows, _sentences(view, names, ringed))


def _faces(shown: CardSet, ringed: CardSet) -> list[Block]:
    return [layout.card_block(cards.face(0, 0, card, ringed)) for card in shown]


def _table(view: snitchems.View, ringed: CardSet) -> Block:
    laid = _faces(view.table, ringed) or [layout.card_block(cards.space(0, 0))]
    return layout.captioned(layout.above(list(layout.wrapped(laid, 12, 470)), 12), "table")


def _seat(view: snitchems.View, seat: int, name: str, ringed: CardSet) -> Block:
    size = view.hand_sizes[seat]
    if not size:
        hand = layout.card_block(cards.space(0, 0))
    elif seat == view.seat:
        hand = layout.beside(_faces(view.hand, ringed), 12)
    else:
        backs = "".join(cards.back(_FAN * place, 0) for place in range(size))
        hand = layout.card_block(backs, _FAN * (size - 1))
    zones = [layout.captioned(hand, "hand"), layout.face_down(view.cards[seat], "captured")]
    outcome = snitchems.outcome(view)
    lit = seat in outcome.winners if outcome else seat == view.turn
    return layout.seat(name, _note(view, seat), layout.beside(zones, 10), lit=lit)


def _note(view: snitchems.View, seat: int) -> str:
    turn = "to play" * (seat == view.turn)
    return layout.standing(seat, view.dealer, snitchems.outcome(view), turn)


def _sentences(view: snitchems.View, names: Sequence[str], ringed: CardSet) -> Iterator[str]:
    yield "Snitch'ems."
    yield f"On the table: {cards.said(view.table, ringed) or 'nothing'}."
    for seat, name in enumerate(names):
        known = cards.said(view.hand, ringed) if seat == view.seat else ""
        note = _note(view, seat)
        yield (
            f"{name}{f' ({note})' * bool(note)} holds "
            f"{known or cards.counted(view.hand_sizes[seat])} "
            f"and has captured {cards.counted(view.cards[seat])}."
        )
    yield f"The stock has {cards.counted(view.stock_size)}."
