"""Cards. Suits are paths, so that no font can turn them into emoji."""

from .._core.cards import Card, Rank, Suit
from ._text import escaped, text

WIDTH, HEIGHT = 48, 68
GOLD = "#ffd257"

_PAPER, _EDGE, _BACK = "#fffdf7", "#5d6b63", "#8e2433"
_RED, _BLACK = "#c2182b", "#17191c"
# Each fits a square of 20 about the origin.
_PIPS = {
    Suit.CLUBS: "M0-10a4.6 4.6 0 0 1 3.6 7.4a4.6 4.6 0 1 1-2.6 6.4Q1.2 8 4 10h-8Q-1.2 8-1 3.8"
    "a4.6 4.6 0 1 1-2.6-6.4A4.6 4.6 0 0 1 0-10z",
    Suit.DIAMONDS: "M0-10Q3.5-4.5 8 0Q3.5 4.5 0 10Q-3.5 4.5-8 0Q-3.5-4.5 0-10z",
    Suit.HEARTS: "M0 10C-3 5-9.5 1-9.5-4.2C-9.5-10-2-11 0-5C2-11 9.5-10 9.5-4.2C9.5 1 3 5 0 10z",
    Suit.SPADES: "M0-10C3-5.5 9-2.5 9 2.2C9 7 3 7.5 1 4Q1.2 8 4 10h-8Q-1.2 8-1 4"
    "C-3 7.5-9 7-9 2.2C-9-2.5-3-5.5 0-10z",
}


def face(x: float, y: float, card: Card, title: str, *, ringed: bool) -> str:
    """A card face up. Its left half is enough to read it."""
    ink = _RED if card.suit in (Suit.DIAMONDS, Suit.HEARTS) else _BLACK
    pip = f'<path fill="{ink}" d="{_PIPS[card.suit]}" transform='
    ring = _outline(x, y, 3, f'fill="none" stroke="{GOLD}" stroke-width="3.5"')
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
