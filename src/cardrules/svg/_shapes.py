"""What a picture is made of: text that fits, cards, and blocks set in rows on the felt."""

import re
import textwrap
import unicodedata
from collections.abc import Sequence
from html import escape

import attrs

from .._core.cards import Card, Rank, Suit

WIDTH, HEIGHT = 48, 68
"""The size of a card."""

_FELT, _RIM, _CHALK, _GOLD = "#17603f", "#5b3a21", "#e9f5ec", "#ffd257"
_PAPER, _EDGE, _BACK, _RED, _BLACK = "#fffdf7", "#5d6b63", "#8e2433", "#c2182b", "#17191c"
_MARGIN, _GAP, _LEAST_WIDTH = 22, 14, 300
_NOT_FOR_XML = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# Paths, so that no font can turn them into emoji. Each fits a square of 20 about the origin.
_PIPS = {
    Suit.CLUBS: "M0-10a4.6 4.6 0 0 1 3.6 7.4a4.6 4.6 0 1 1-2.6 6.4Q1.2 8 4 10h-8Q-1.2 8-1 3.8"
    "a4.6 4.6 0 1 1-2.6-6.4A4.6 4.6 0 0 1 0-10z",
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4.2C9.5 1 3 5 0 10z",
    Suit.SPADES: "M0-10C3-5.5 9-2.5 9 2.2C9 7 3 7.5 1 4Q1.2 8 4 10h-8Q-1.2 8-1 4"
    "C-3 7.5-9 7-9 2.2C-9-2.5-3-5.5 0-10z",
}


def escaped(words: str) -> str:
    """Words for an element or an attribute. Control codes become the replacement character."""
    return escape(_NOT_FOR_XML.sub("\ufffd", words))


def text(x: float, y: float, words: str, size: int, fill: str, *, bold: bool = False) -> str:
    """One centred line."""
    weight = ' font-weight="700"' * bold
    return (
        f'<text x="{x:g}" y="{y:g}" font-size="{size}" fill="{fill}"{weight}>'
        f"{escaped(words)}</text>"
    )


def width(words: str, size: int) -> float:
    """A generous guess, since the reader's font is not known."""
    return size * sum(map(_ems, words))


def shortened(words: str, size: int, room: float) -> str:
    """The words, or as many characters as fit with an ellipsis."""
    if width(words, size) <= room:
        return words
    used = float(size)
    for count, sign in enumerate(words):
        used += size * _ems(sign)
        if used > room:
            return words[:count].rstrip() + "…"
    return words


def lines(words: str, size: int, room: float) -> list[str]:
    """The words in lines that fit."""
    letters = max(1, int(len(words) * room / (width(words, size) or 1)))
    while True:
        found = textwrap.wrap(words, letters)
        if letters == 1 or all(width(line, size) <= room for line in found):
            return found
        letters -= 1


def _ems(sign: str) -> float:
    if unicodedata.combining(sign):
        return 0
    if sign in "MWmw@%…" or unicodedata.east_asian_width(sign) in "WF":
        return 1.1
    return 0.4 if sign in " .,'ijl" else 0.78 if sign.isupper() else 0.66


def face(x: float, y: float, card: Card, title: str, *, ringed: bool) -> str:
    """A card face up. Its left half is enough to read it."""
    ink = _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else _BLACK
    pip = f'<path fill="{ink}" d="{_PIPS[card.suit]}" transform='
    ring = _outline(x, y, 3, f'fill="none" stroke="{_GOLD}" stroke-width="3.5"')
    return (
        f"<g><title>{escaped(title)}</title>{ring * ringed}{blank(x, y)}"
        + text(
            x + (14 if card.rank == Rank.TEN else 12), y + 19, str(card.rank), 17, ink, bold=True
        )
        + f'{pip}"translate({x + 12:g} {y + 30:g}) scale(.58)"/>'
        + f'{pip}"translate({x + 31:g} {y + 50:g}) scale(1.2)"/></g>'
    )


def back(x: float, y: float) -> str:
    """A card face down."""
    return (
        blank(x, y)
        + _outline(x, y, -3, f'fill="{_BACK}"')
        + _outline(x, y, -6, f'fill="none" stroke="{_PAPER}" stroke-opacity=".5"')
        + f'<path d="M{x + WIDTH / 2:g} {y + 16:g}l12 18-12 18-12-18zm0 9l6 9-6 9-6-9z" '
        f'fill="{_PAPER}" fill-opacity=".5" fill-rule="evenodd"/>'
    )


def blank(x: float, y: float) -> str:
    """A card of which only the edge will show."""
    return _outline(x, y, 0, f'fill="{_PAPER}" stroke="{_EDGE}" stroke-width=".8"')


def space(x: float, y: float) -> str:
    """Where cards would lie."""
    return _outline(x, y, -1, 'fill="none" stroke="#fff" stroke-opacity=".4" stroke-dasharray="4"')


def heap(x: float, y: float, count: int, top: str) -> str:
    """A heap of cards under a drawn top card."""
    edges = [blank(x + depth, y + depth) for depth in (4, 2) if count > depth // 2]
    return "".join(edges) + top if count else space(x, y)


def _outline(x: float, y: float, grown: int, paint: str) -> str:
    return (
        f'<rect x="{x - grown:g}" y="{y - grown:g}" width="{WIDTH + 2 * grown}" '
        f'height="{HEIGHT + 2 * grown}" rx="{max(1, 5 + grown)}" {paint}/>'
    )


@attrs.frozen
class Block:
    """A drawing whose top left corner is at the origin."""

    width: float
    height: float
    markup: str

    def at(self, x: float, y: float) -> str:
        return f'<g transform="translate({x:g} {y:g})">{self.markup}</g>'


def beside(blocks: Sequence[Block], gap: float) -> Block:
    x, parts = 0.0, []
    for block in blocks:
        parts.append(block.at(x, 0))
        x += block.width + gap
    return Block(x - gap, max(block.height for block in blocks), "".join(parts))


def above(blocks: Sequence[Block], gap: float) -> Block:
    y, parts, widest = 0.0, [], max(block.width for block in blocks)
    for block in blocks:
        parts.append(block.at((widest - block.width) / 2, y))
        y += block.height + gap
    return Block(widest, y - gap, "".join(parts))


def wrapped(blocks: Sequence[Block], gap: float, room: float) -> list[Block]:
    """Rows of blocks, as few as fit and of even length."""
    for count in range(1, len(blocks) + 1):
        length = -(-len(blocks) // count)
        rows = [blocks[start : start + length] for start in range(0, len(blocks), length)]
        if length == 1 or all(sum(one.width + gap for one in row) <= room + gap for row in rows):
            return [beside(row, gap) for row in rows]
    return []


def chalked(words: str, size: int, room: float) -> Block:
    """Writing on the felt."""
    found, step = lines(words, size, room), size + 4
    wide = max((width(line, size) for line in found), default=0)
    written = [text(wide / 2, step * n - 3, line, size, _CHALK) for n, line in enumerate(found, 1)]
    return Block(wide, step * len(found), "".join(written))


def plate(name: str, note: str, least_width: float, *, lit: bool) -> Block:
    """A seat's name plate, which is gold if it is lit."""
    room = max(least_width, 132, min(width(note, 11) + 8, 280))
    fill, ink = (_GOLD, "#2a2005") if lit else ("#0d3d28", "#fff")
    markup = (
        f'<rect width="{room:g}" height="36" rx="10" fill="{fill}"/>'
        + text(room / 2, 16 if note else 23, shortened(name, 13, room - 12), 13, ink, bold=True)
        + text(room / 2, 30, shortened(note, 11, room), 11, ink) * bool(note)
    )
    return Block(room, 36, markup)


def picture(rows: Sequence[Block], status: Sequence[str], description: str) -> str:
    """The whole element. It has no ids or style sheet, so any number can share a page."""
    room = max(_LEAST_WIDTH, *(row.width for row in rows))
    written = [chalked(line, 13, room) for line in status]
    content = above([*rows, above(written, 2)] if written else rows, _GAP)
    wide, high = round(room) + 2 * _MARGIN, round(content.height) + 2 * _MARGIN - 4
    words = escaped(description)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{words}" '
        f'viewBox="0 0 {wide} {high}" width="{wide}" height="{high}" '
        'style="max-width:100%;height:auto" font-family="system-ui,sans-serif" '
        f'text-anchor="middle"><desc>{words}</desc>'
        f'<rect x="3" y="3" width="{wide - 6}" height="{high - 6}" rx="22" fill="{_FELT}" '
        f'stroke="{_RIM}" stroke-width="6"/>{content.at((wide - content.width) / 2, _MARGIN)}</svg>'
    )
