"""The small values that both games return."""

import attrs

from .cards import Card, spell
from .errors import IllegalAction


@attrs.frozen
class Refusal:
    """Why an action is illegal."""

    rule: str
    """The id of the rule that refuses it."""
    message: str
    """A sentence for the player. Its wording may change."""

    def _error(self) -> IllegalAction:
        return IllegalAction(self.rule, self.message)


@attrs.frozen
class Outcome:
    """How a game ended."""

    winners: tuple[int, ...]
    """The winning seats, ascending. Several is a draw."""
    reason: str
    """The id of the rule that ended it: ``snitchems.win``, ``snap.win`` or ``snap.stalemate``."""
    cards: tuple[int, ...]
    """How many cards each seat has captured (Snitch'ems) or holds (Snap)."""
    scores: tuple[int, ...]
    """Each seat's score: its cards, unless a variant scores otherwise."""


@attrs.frozen
class Zone:
    """A place where cards lie, named as the state's attribute is.

    >>> print(Zone("piles", 2), Zone("table"))
    piles[2] table
    """

    name: str
    """The attribute: ``hands``, ``table``, ``captured``, ``stock``, ``stocks``, ``piles``,
    ``shared`` or ``pools``."""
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
    """The cards, in the order of the source; empty if they moved unseen."""
