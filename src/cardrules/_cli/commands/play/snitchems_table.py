"""A picture of a view of Snitch'ems."""

from collections.abc import Iterable

from rich.text import Text

from .... import Card, snitchems
from .look import Block, Look, beside

_LABEL = 7


def table(look: Look, view: snitchems.View, size: int) -> Block:
    """The seats, the table and the viewer's hand, with cards of ``size`` rows.

    Once the game is over, it is what each seat took.
    """
    if view.turn is None:
        return [line for seat in range(view.players) for line in _catch(look, view, seat, size)]
    seats = [[_seat(look, view, seat)] for seat in range(view.players)]
    newest = view.trails[-1].card if view.trails else None
    hand = _faces(look, view.hand, size)
    if view.seat is None:
        hand = [look.back(size)] * view.hand_sizes[view.turn]
    return [
        *look.flow(seats, 3),
        *_row(look, "Table", _faces(look, view.table, size, newest), size),
        *_row(look, "Hand", hand, size),
    ]


def _seat(look: Look, view: snitchems.View, seat: int) -> Text:
    name = look.name(seat, "bold reverse yellow" if seat == view.turn else "bold")
    return Text.assemble(
        name, f" took {view.cards[seat]}", (f", holds {view.hand_sizes[seat]}", "dim")
    )


def _catch(look: Look, view: snitchems.View, seat: int, size: int) -> Block:
    heading = Text.assemble(look.name(seat, "bold"), f" took {view.cards[seat]}")
    cards = look.wrap(look.sentence(str(view.captured[seat])))
    return [Text(), heading, *cards] if size > 1 else [heading]


def _faces(look: Look, cards: Iterable[Card], size: int, newest: Card | None = None) -> list[Block]:
    return [look.face(card, size, "bold yellow" if card == newest else "dim") for card in cards]


def _row(look: Look, label: str, cards: list[Block], size: int) -> Block:
    labels = [Text(label.ljust(_LABEL) * (row == size // 2), "dim") for row in range(size)]
    return beside([labels, look.flow(cards, indent=_LABEL)], 0)
