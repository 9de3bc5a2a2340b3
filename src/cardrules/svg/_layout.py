"""Blocks of a picture, set in centred rows on the felt."""

from collections.abc import Iterable, Iterator, Sequence

import attrs

from .. import Outcome
from . import _cards as cards
from ._text import escaped, shortened, text, width

_FELT, _RIM, _CHALK = "#17603f", "#5b3a21", "#e9f5ec"
_MARGIN, _ROW_GAP, _MOST_WIDTH, _LEAST_WIDTH = 22, 14, 520, 300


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


def wrapped(blocks: Sequence[Block], gap: float, room: float = _MOST_WIDTH) -> Iterator[Block]:
    """Rows of blocks, as few as fit and of even length."""
    if blocks:
        most = max(1, int((room + gap) // (max(block.width for block in blocks) + gap)))
        rows = -(-len(blocks) // most)
        length = -(-len(blocks) // rows)
        for start in range(0, len(blocks), length):
            yield beside(blocks[start : start + length], gap)


def captioned(block: Block, caption: str) -> Block:
    room = max(block.width, width(caption, 11))
    return above([block, Block(room, 14, text(room / 2, 12, caption, 11, _CHALK))], 5)


def card_block(markup: str, extra_width: float = 0) -> Block:
    return Block(cards.WIDTH + extra_width, cards.HEIGHT, markup)


def face_down(count: int, caption: str) -> Block:
    return captioned(card_block(cards.heap(0, 0, count, cards.back(0, 0))), f"{caption}: {count}")


def seat(name: str, note: str, zones: Block, *, lit: bool) -> Block:
    """A seat's cards under its name plate, which is gold if it is to play or has won."""
    room = max(zones.width, 132, width(note, 11) + 8)
    fill, ink = (cards.GOLD, "#2a2005") if lit else ("#0d3d28", "#fff")
    plate = (
        f'<rect width="{room:g}" height="36" rx="10" fill="{fill}"/>'
        + text(room / 2, 16 if note else 23, shortened(name, 13, room - 12), 13, ink, bold=True)
        + text(room / 2, 30, note, 11, ink) * bool(note)
    )
    return above([Block(room, 36, plate), zones], 9)


def standing(seat: int, dealer: int, outcome: Outcome | None, *notes: str) -> str:
    """What to say under a seat's name."""
    result = ""
    if outcome and seat in outcome.winners:
        result = "wins" if len(outcome.winners) == 1 else "draws"
    return ", ".join(filter(None, ["dealer" * (seat == dealer), *notes, result]))


def picture(rows: Sequence[Block], sentences: Iterable[str]) -> str:
    """The whole element. It has no ids or style sheet, so any number can share a page."""
    content = above(rows, _ROW_GAP)
    wide = round(max(content.width, _LEAST_WIDTH)) + 2 * _MARGIN
    high = round(content.height) + 2 * _MARGIN - 4
    words = escaped(" ".join(sentences))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label="{words}" '
        f'viewBox="0 0 {wide} {high}" width="{wide}" height="{high}" '
        'style="max-width:100%;height:auto" font-family="system-ui,sans-serif" '
        f'text-anchor="middle"><desc>{words}</desc>'
        f'<rect x="3" y="3" width="{wide - 6}" height="{high - 6}" rx="22" fill="{_FELT}" '
        f'stroke="{_RIM}" stroke-width="6"/>{content.at((wide - content.width) / 2, _MARGIN)}</svg>'
    )
