"""Blocks of a picture, set in centred rows on the felt."""

from collections.abc import Sequence

import attrs

from ._cards import GOLD
from ._text import escaped, lines, shortened, text, width

_FELT, _RIM, _CHALK = "#17603f", "#5b3a21", "#e9f5ec"
_MARGIN, _GAP, _LEAST_WIDTH = 22, 14, 300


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
    fill, ink = (GOLD, "#2a2005") if lit else ("#0d3d28", "#fff")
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
