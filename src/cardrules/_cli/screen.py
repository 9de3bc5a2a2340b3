"""A screen of some size and encoding: text, cards, and the scene of any game.

Nothing is read as markup, and no match is marked: spotting them is the game.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import attrs
from rich.console import Console
from rich.text import Text

from .. import DECK, AnyView, Card, Sentence, narration
from .._core.scene import Place, Scene, Sitter
from .console import printable

Block = list[Text]
"""Lines, top first."""

_CARD_ROWS = (5, 3, 1)
"""The sizes in which cards are drawn."""
_TALLEST = 24
"""In a taller window, the keys stay near the cards."""
_MAX_NAME, _SEAT_WIDTH = 20, 12
_CARDS = {str(card) for card in DECK}
_DRAWN = "♣♦♥♠╭╮╰╯─│░▶·"
_PLAIN = str.maketrans(_DRAWN, "CDHS++++-|#>-")
_SUITS = dict(zip("CDHS", _DRAWN, strict=False))
_WRAPPER = Console()


@attrs.frozen
class Look:
    columns: int
    rows: int
    encoding: str
    names: Sequence[str]

    def text(self, text: str, style: str = "") -> Text:
        """Anybody's text, as it will be printed, so that its width is known."""
        encoded = printable(text).encode(self.encoding, "backslashreplace")
        return Text(encoded.decode(self.encoding), style)

    def sign(self, signs: str, style: str = "") -> Text:
        """Suits and lines, or ASCII in their place."""
        drawable = _DRAWN.encode(self.encoding, "ignore").decode(self.encoding) == _DRAWN
        return Text(signs if drawable else signs.translate(_PLAIN), style)

    def name(self, seat: int, style: str = "", width: int = _MAX_NAME) -> Text:
        name = self.text(self.names[seat], style)
        if name.cell_len > width:
            name.truncate(width - 2, overflow="crop")
            name.append("..")
        return name

    def say(self, *sentences: Sentence, style: str = "") -> Text:
        """Sentences of the library's, with their cards drawn and their seats named."""
        names = [self.name(seat).plain for seat in range(len(self.names))]
        told = (narration.pieces(sentence, names) for sentence in sentences)
        return Text(" ", style).join(
            Text().join(self.pip(p.text) if p.kind == "card" else self.text(p.text) for p in pieces)
            for pieces in told
        )

    def notation(self, text: str) -> Text:
        """Cards or an action as ``str`` writes them, with the cards drawn."""
        return Text(" ").join(self.pip(w) if w in _CARDS else self.text(w) for w in text.split())

    def key(self, key: str, meaning: str) -> Text:
        return Text.assemble((f"[{key}]", "bold cyan"), " ", self.text(meaning))

    def keys(self, meanings: Mapping[str, str], indent: int = 0) -> Block:
        return self.flow([[self.key(*pair)] for pair in meanings.items()], 2, indent)

    def wrap(self, text: Text) -> Block:
        return list(text.wrap(_WRAPPER, self.columns)) if text.cell_len > self.columns else [text]

    def card(self, card: Card | None, rows: int, edge: str = "dim") -> Block:
        """A card's face, or for ``None`` a back."""
        if card is None:
            return self.blank(rows, "░")
        pip = self.pip(str(card))
        if rows < 5:
            pip.align("right", 3)
            return self._framed([pip], rows, edge)
        inside = f"{card.rank:<5}", f"  {_SUITS[card.suit]}  ", f"{card.rank:>5}"
        return self._framed([self.sign(line, str(pip.style)) for line in inside], rows, edge)

    def blank(self, rows: int, sign: str = " ") -> Block:
        inside = [sign * 5] * 3 if rows == 5 else [sign * 3]
        return self._framed([self.sign(line, "blue") for line in inside], rows, "dim")

    def flow(self, blocks: Iterable[Block], gap: int = 1, indent: int = 0) -> Block:
        """Blocks side by side, in as many rows as they need."""
        rows: list[list[Block]] = []
        room = -1
        for block in blocks:
            if not rows or width(block) > room:
                rows.append([])
                room = self.columns - indent
            rows[-1].append(block)
            room -= width(block) + gap
        return [line for row in rows for line in beside(row, gap)]

    def pip(self, card: str) -> Text:
        style = "bold red" if card[-1] in "DH" else "bold default"
        return self.sign(card[:-1] + _SUITS[card[-1]], style)

    def _framed(self, inside: Block, rows: int, edge: str) -> Block:
        if rows == 1:
            return [Text.assemble(("[", edge), inside[0], ("]", edge))]
        bar, side = "─" * width(inside), self.sign("│", edge)
        middle = [Text.assemble(side, line, side) for line in inside]
        return [self.sign(f"╭{bar}╮", edge), *middle, self.sign(f"╰{bar}╯", edge)]


def width(block: Block) -> int:
    return max((line.cell_len for line in block), default=0)


def beside(blocks: Sequence[Block], gap: int = 1) -> Block:
    lines = [Text() for _ in range(max(map(len, blocks), default=0))]
    left = 0
    for block in blocks:
        for line, part in zip(lines, block, strict=False):
            line.append(" " * (left - line.cell_len)).append(part)
        left += width(block) + gap
    return lines


def fitted(look: Look, top: Block, bottom: Block) -> Block:
    """One part at the top, and one below. If they do not fit, it is the top that is cut."""
    room = min(look.rows, max(_TALLEST, len(top + bottom))) - len(bottom)
    if len(top) <= room:
        return top + [Text()] * (room - len(top)) + bottom
    warning = Text("Window too small", "bold reverse red")
    return [warning, *(top[1 : max(1, room)] + bottom)[: look.rows - 1]]


def table(look: Look, view: AnyView, scene: Scene, rows: int) -> Block:
    """The picture with the largest cards that fit in that many rows, or else with the smallest.

    Seats that have only stacks are drawn side by side. Where they hold hands, each is a line.
    """
    if view.turn is None:
        scene = scene._replace(middle=tuple(place for place in scene.middle if place.size))
    hands = any(place.spread for seat in scene.seats for place in seat.places)
    for size in _CARD_ROWS:
        if hands or size == 1:
            picture = _flowed(look, _seat_lines(look, scene))
            picture += [*_middle(look, scene, size, boxed=False), *_hands(look, scene, view, size)]
        else:
            seats = [_seat(look, seat, size) for seat in scene.seats]
            picture = _flowed(look, seats) + _middle(look, scene, size, boxed=True)
        if len(picture) <= rows:
            break
    return picture


def _flowed(look: Look, blocks: list[Block]) -> Block:
    return min((look.flow(blocks, gap) for gap in (4, 2)), key=len)


def _name(look: Look, seat: Sitter, room: int) -> Text:
    name = look.name(seat.number, "bold reverse yellow" if seat.lit else "bold", room)
    return Text.assemble(look.sign("▶" if seat.lit else " ", "yellow"), name)


def _notes(look: Look, seat: Sitter) -> Text:
    """Who dealt does not matter here, and the name shows whose turn it is."""
    notes = [n for n in seat.notes if n.id != "table.dealer" and not n.id.endswith(".to-act")]
    return Text(", ", "cyan").join(look.say(note) for note in notes)


def _seat(look: Look, seat: Sitter, size: int) -> Block:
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
    """The viewer's spreads as cards. Other known ones, and at the end all zones, as text."""
    own = view.turn if view.seat is None else view.seat
    for seat in scene.seats:
        for place in seat.places:
            if view.turn is not None and place.spread and seat.number == own:
                yield from _row(look, place, size) if place.size else ()
            elif place.known and (
                place.spread or (view.turn is None and size > 1 and not place.showing)
            ):
                known = [str(card) for card in place.known if card]
                cards = look.notation(" ".join(known + ["..."] * (len(known) < place.size)))
                name, caption = look.name(seat.number, "bold"), look.say(place.caption)
                yield from look.wrap(Text.assemble(name, ", ", caption, ": ", cards))


def _stack(look: Look, place: Place, size: int) -> Block:
    """The top card is always in one place, with those under it to its right."""
    caption = look.say(place.caption, style="dim")
    caption.append(f": {place.size:<2}")
    edges = ["bold yellow" if place.newest else "dim"] + ["dim"] * len(place.faces)
    faces = [look.card(card, size, edge) for card, edge in zip(place.faces, edges, strict=False)]
    if place.bottom and not faces:
        faces = [look.card(None, size), look.card(place.bottom, size)]
    if size == 1:
        shown = (faces or [look.blank(1)]) if place.bottom or place.showing else []
        return beside([[caption], *shown], 0)
    blank = look.card(None, size) if place.size else look.blank(size)
    return [*look.flow(faces or [blank], 0), caption]


def _row(look: Look, place: Place, size: int) -> Block:
    """Cards side by side. Those that do not fit in one row overlap, and then lose their frames."""
    label = look.say(place.caption, style="dim")
    label.pad_right(max(1, 7 - label.cell_len))
    room, faces = look.columns - label.cell_len, place.faces or [None] * place.size
    cards, gap = [look.card(card, size) for card in faces], 1
    if sum(width(card) + 1 for card in cards) > room + 1:
        if size > 1 and 4 * len(cards) < room:
            *under, top = (look.card(card, 3) for card in faces)
            cards, size, gap = [*([line[:4] for line in card] for card in under), top], 3, 0
        else:
            cards, size = [[look.pip(str(card)) if card else look.sign("░░")] for card in faces], 1
    labels = [label if row == size // 2 else Text() for row in range(size)]
    return beside([labels, look.flow(cards, gap, label.cell_len)], 0)
