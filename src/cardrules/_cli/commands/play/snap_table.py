"""A picture of a view of Snap. It does not mark matches: spotting them is the game."""

from collections.abc import Sequence

from rich.text import Text

from .... import Card, snap
from .look import Block, Look, beside
from .snap_keys import animal

_SPREAD = 3
"""How many cards of the shared pile show."""
_NEWEST = "bold yellow"


def table(look: Look, view: snap.View, size: int) -> Block:
    """The seats, then the shared pile and the pools, with cards of ``size`` rows."""
    shares = has_shared_pile(view)
    seats = [_seat(look, view, seat, size, shares) for seat in range(view.players)]
    middle = [_shared(look, view, size)] if shares else []
    middle += [_captioned(_top(look, pool, size), f"pool: {len(pool)}") for pool in view.pools]
    if size == 1:
        return look.flow(seats, 3) + (look.flow(middle, 2) or [Text()])
    rows = min((look.flow(seats, gap) for gap in (4, 2, 1)), key=len)
    return [Text(), *rows, *(look.flow(middle, 2) or [Text()] * (size + 1))]


def has_shared_pile(view: snap.View) -> bool:
    return bool(view.shared) or any(isinstance(v, snap.variants.OnePile) for v in view.variants)


def _seat(look: Look, view: snap.View, seat: int, size: int, shares: bool) -> Block:
    stock, pile = view.stock_sizes[seat], view.piles[seat]
    zones = [_captioned(look.back(size) if stock else look.space(size), f"{stock:2}")]
    if pile or not shares:
        edge = _NEWEST if seat == view.last_flipper else "dim"
        zones.append(_captioned(_top(look, pile, size, edge), f"{len(pile):2}"))
    turn, room = seat == view.turn, 14 if size == 5 else 12
    name = look.name(seat, "bold reverse yellow" if turn else "bold", room)
    name = Text.assemble(name, " " * (room - name.cell_len))
    out = not view.cards[seat] and seat not in snap.to_act(view)
    status = Text("out" if out else "to flip" if turn else "", "yellow" if turn else "dim")
    word = animal(view, seat)
    called = [look.text(word, "bold cyan")] if word else []
    if size == 1:
        mark = look.sign("▶" if turn else " ", "yellow")
        cards = [[Text("out".ljust(8))]] if out else zones[-1:]
        return beside([[mark + name], [Text(f"{stock:2}")], *cards * (out or not shares), called])
    return [name, *called, *beside(zones), status]


def _shared(look: Look, view: snap.View, size: int) -> Block:
    """The newest card is always in one place, with those before it to its right."""
    cards = [_top(look, view.shared, size, _NEWEST)]
    cards += [look.face(card, size) for card in view.shared[1:_SPREAD]]
    return _captioned(beside(cards, 0), f"pile: {len(view.shared)}")


def _top(look: Look, pile: Sequence[Card], size: int, edge: str = "dim") -> Block:
    return look.face(pile[0], size, edge) if pile else look.space(size)


def _captioned(cards: Block, caption: str) -> Block:
    if len(cards) == 1:
        return [Text.assemble(cards[0], " ", (caption, "dim"))]
    return [*cards, Text(caption.center(cards[0].cell_len), "dim")]
