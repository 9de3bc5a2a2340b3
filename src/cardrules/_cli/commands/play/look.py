"""Cards and text for a terminal of some size and encoding. Nothing is read as markup."""

from collections.abc import Iterable, Mapping, Sequence

import attrs
from rich.console import Console
from rich.text import Text

from .... import DECK, Card, Sentence, narration
from ...console import printable

Block = list[Text]
"""Lines, top first."""

CARD_ROWS = (5, 3, 1)
"""The sizes in which cards are drawn."""

_CARDS = {str(card) for card in DECK}
_DRAWN = "♣♦♥♠╭╮╰╯─│░▶·"
_PLAIN = str.maketrans(_DRAWN, "CDHS++++-|#>-")
_SUITS = dict(zip("CDHS", _DRAWN, strict=False))
_MAX_NAME = 20
_WRAPPER = Console()


@attrs.frozen
class Look:
    columns: int
    rows: int
    encoding: str = attrs.field(kw_only=True)
    names: Sequence[str] = attrs.field(kw_only=True)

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

    def face(self, card: Card, rows: int, edge: str = "dim") -> Block:
        pip = self.pip(str(card))
        if rows < 5:
            pip.align("right", 3)
            return self._framed([pip], rows, edge)
        inside = f"{card.rank:<5}", f"  {_SUITS[card.suit]}  ", f"{card.rank:>5}"
        return self._framed([self.sign(line, str(pip.style)) for line in inside], rows, edge)

    def back(self, rows: int) -> Block:
        return self._filled("░", "blue", rows)

    def space(self, rows: int) -> Block:
        """Where a card would lie."""
        return self._filled(" ", "", rows)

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

    def _filled(self, sign: str, style: str, rows: int) -> Block:
        inside = [self.sign(sign * 5, style)] * 3 if rows == 5 else [self.sign(sign * 3, style)]
        return self._framed(inside, rows, "dim")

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
