"""A picture of a view of any game. It does not mark matches: spotting them is the game."""

from collections.abc import Iterator

from rich.text import Text

from .... import find_definition
from ...._core.game import AnyView
from ...._core.scene import Place, Scene, Seat, scene_of
from .look import CARD_ROWS, Block, Look, beside, width

_SEAT_WIDTH = 12


def table(look: Look, view: AnyView, rows: int) -> Block:
    """The picture with the largest cards that fit in that many rows, or else with the smallest.

    Seats that have only stacks are drawn side by side. Where they hold hands, each is a line.
    """
    scene = scene_of(view)
    if view.turn is None:
        scene = scene._replace(middle=tuple(place for place in scene.middle if place.size))
    hands = any(kind.per == "seat" and kind.spread for kind in find_definition(view.game).zones)
    for size in CARD_ROWS:
        if hands or size == 1:
            picture = _flowed(look, _seat_lines(look, scene)) + _middle(
                look, scene, size, boxed=False
            )
            picture += _hands(look, scene, view, size)
        else:
            seats = [_seat(look, seat, size) for seat in scene.seats]
            picture = _flowed(look, seats) + _middle(look, scene, size, boxed=True)
        if len(picture) <= rows:
            break
    return picture


def _flowed(look: Look, blocks: list[Block]) -> Block:
    return min((look.flow(blocks, gap) for gap in (4, 2)), key=len)


def _name(look: Look, seat: Seat, room: int) -> Text:
    name = look.name(seat.number, "bold reverse yellow" if seat.lit else "bold", room)
    return Text.assemble(look.sign("▶" if seat.lit else " ", "yellow"), name)


def _notes(look: Look, seat: Seat) -> Text:
    """Who dealt does not matter here, and the name shows whose turn it is."""
    notes = [n for n in seat.notes if n.id != "table.dealer" and not n.id.endswith(".to-act")]
    return Text(", ", "cyan").join(look.say(note) for note in notes)


def _seat(look: Look, seat: Seat, size: int) -> Block:
    stacks = look.flow([_stack(look, place, size) for place in seat.places])
    room = max(_SEAT_WIDTH, width(stacks) - 2)
    name = _name(look, seat, room) + " " + _notes(look, seat)
    name.pad_right(room + 2 - name.cell_len)
    return [name, *stacks, Text()]


def _seat_lines(look: Look, scene: Scene) -> list[Block]:
    """A line for each seat, with its parts in columns."""
    names = [_name(look, seat, _SEAT_WIDTH + 2) for seat in scene.seats]
    stacks = [[_stack(look, place, 1)[0] for place in seat.places] for seat in scene.seats]
    notes = [_notes(look, seat) for seat in scene.seats]
    lines = beside([names, list(map(Text(" ").join, stacks)), *[notes] * any(notes)])
    return [[line + " " * (width(lines) - line.cell_len)] for line in lines]


def _middle(look: Look, scene: Scene, size: int, *, boxed: bool) -> Block:
    """An empty middle keeps its room, so that nothing jumps when a first pool is made."""
    stacks = [
        _stack(look, place, size if boxed or place.showing else 1)
        for place in scene.middle
        if not place.spread
    ]
    spreads = [line for p in scene.middle if p.spread for line in _row(look, p, size)]
    return look.flow(stacks, 2) + spreads or [Text()] * (size + 1 if boxed else 1)


def _hands(look: Look, scene: Scene, view: AnyView, size: int) -> Iterator[Text]:
    """The viewer's spreads, and others that are face up. At the end, all cards that are known."""
    own = view.turn if view.seat is None else view.seat
    for seat in scene.seats:
        for place in seat.places:
            if view.turn is None:
                if size > 1 and place.known and not place.showing:
                    cards = look.notation(" ".join(map(str, place.known)))
                    name, caption = look.name(seat.number, "bold"), look.say(place.caption)
                    yield from look.wrap(Text.assemble(name, ", ", caption, ": ", cards))
            elif place.spread and (place.faces or seat.number == own):
                yield from [look.name(seat.number, "bold")] * (seat.number != own)
                yield from _row(look, place, size)


def _stack(look: Look, place: Place, size: int) -> Block:
    """The top card is always in one place, with those under it to its right."""
    caption = look.say(place.caption, style="dim")
    caption.append(f": {place.size:<2}")
    edges = ["bold yellow" if place.newest else "dim"] + ["dim"] * len(place.faces)
    faces = [look.face(card, size, edge) for card, edge in zip(place.faces, edges, strict=False)]
    if size == 1:
        shown = (faces or [look.space(1)]) if place.showing else []
        return beside([[caption], *shown], 0)
    blank = look.back(size) if place.size else look.space(size)
    return [*look.flow(faces or [blank], 0), caption]


def _row(look: Look, place: Place, size: int) -> Block:
    label = look.say(place.caption, style="dim")
    label.pad_right(max(1, 7 - label.cell_len))
    cards = [look.face(card, size) for card in place.faces] or [look.back(size)] * place.size
    labels = [label if row == size // 2 else Text() for row in range(size)]
    return beside([labels, look.flow(cards, indent=label.cell_len)], 0)
