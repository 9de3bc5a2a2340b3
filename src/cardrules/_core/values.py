"""The small values that every game returns."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

import attrs

from .cards import Card, spell
from .errors import IllegalAction
from .sentences import Sentence
from .variants import Variant

Sides: TypeAlias = tuple[tuple[int, ...], ...]


@attrs.frozen
class Refusal:
    """Why an action is illegal."""

    rule: str
    """The id of the rule that refuses it."""
    message: str
    """A sentence for the player. Its wording may change."""
    details: Sentence | None = attrs.field(default=None, kw_only=True, repr=False)
    """The same sentence as data, if the rules gave it so."""

    def under(self, variants: tuple[Variant, ...]) -> "Refusal":
        """The refusal as these variants word it."""
        sentence = self.details and self.details.under(variants)
        return self if sentence is None or sentence is self.details else refuse(self.rule, sentence)

    def error(self) -> IllegalAction:
        """The exception to raise for it."""
        return IllegalAction(self.rule, self.message, details=self.details)


def refuse(rule: str, sentence: Sentence) -> Refusal:
    """The refusal by the rule of this id, in these words."""
    return Refusal(rule, str(sentence), details=sentence)


@attrs.frozen(repr=False)
class Outcome:
    """How a game ended."""

    winners: tuple[int, ...]
    """The winning seats, ascending. Several is a draw, unless they are one side. A lost game of
    patience has none."""
    reason: str
    """The id of the rule that ended it, such as ``snitchems.win`` or ``snap.stalemate``."""
    cards: tuple[int, ...]
    """How many cards each seat has captured or holds."""
    scores: tuple[int, ...]
    """Each seat's score: its cards, unless the rules score otherwise. A side's seats each have
    the side's total."""
    sides: Sides = attrs.field(default=(), kw_only=True)
    """The seats of each side; none if everybody plays alone."""

    @property
    def is_draw(self) -> bool:
        """Whether the winners are of more than one side."""
        return len({side_of(seat, self.sides) for seat in self.winners}) > 1

    def __repr__(self) -> str:
        shown = attrs.asdict(self, recurse=False, filter=lambda f, v: f.name != "sides" or v)
        return f"Outcome({', '.join(f'{name}={value!r}' for name, value in shown.items())})"


@attrs.frozen
class Ending:
    """A rule's word that the game is over. The engine makes an :class:`Outcome` of it."""

    winners: tuple[int, ...]
    """The winning seats. Their partners win with them."""
    reason: str
    """The id of the rule or the variant that ends the game."""


def side_of(seat: int, sides: Sides) -> tuple[int, ...]:
    """A seat and its partners."""
    return next((side for side in sides if seat in side), (seat,))


def side_totals(scores: Sequence[int], sides: Sides) -> tuple[int, ...]:
    """For each seat, the sum of its side's scores."""
    if not sides:
        return tuple(scores)
    return tuple(sum(scores[one] for one in side_of(seat, sides)) for seat in range(len(scores)))


def highest(scores: Sequence[float], among: Iterable[int] | None = None) -> tuple[int, ...]:
    """The seats with the highest score, of all or among some."""
    seats = range(len(scores)) if among is None else tuple(among)
    best = max(scores[seat] for seat in seats)
    return tuple(seat for seat in seats if scores[seat] == best)


@attrs.frozen(cache_hash=True)
class Zone:
    """A place where cards lie, named as the state's attribute is.

    >>> print(Zone("piles", 2), Zone("table"))
    piles[2] table
    """

    name: str
    """The attribute, such as ``hands``, ``table``, ``stocks`` or ``pools``."""
    index: int | None = None
    """The seat, or the pool's place at that moment; ``None`` for a single zone."""

    def __str__(self) -> str:
        return self.name if self.index is None else f"{self.name}[{self.index}]"


@attrs.frozen
class Event:
    """One movement of cards, as everybody at the table sees it.

    Both zones are numbered as they were just before the event. A target one past the last pool
    is a new pool, and a pool that the event empties is removed after it.
    """

    rule: str
    """The id of the rule that moved the cards."""
    source: Zone
    """Where they came from."""
    target: Zone
    """Where they went."""
    count: int
    """How many moved."""
    cards: tuple[Card, ...] = attrs.field(default=(), repr=lambda cards: repr(spell(cards)))
    """The cards, top first as they lie face up; empty if they moved unseen."""
    under: bool = attrs.field(default=False, kw_only=True)
    """Whether they went under a stack, and not on top of it."""
