"""The one action of Snitch'ems, and the values that describe one."""

import attrs

from .._core.cards import NO_CARDS, Card, CardSet, from_mask, to_card, to_card_set
from .._core.seats import to_seat
from .._core.speed import builder


@attrs.frozen(repr=False, weakref_slot=False)
class Play:
    """A seat plays a card and takes a set of table cards, or none to trail.

    Cards may be given as cards or as text.

    >>> print(snitchems.Play(1, "AS", ["8D", "7H"]))
    1: AS takes 7H 8D
    """

    seat: int = attrs.field(converter=to_seat)
    """Who plays."""
    card: Card = attrs.field(converter=to_card)
    """The card from the hand."""
    taken: CardSet = attrs.field(default=NO_CARDS, converter=to_card_set)
    """The catch; empty for a trail."""

    def __str__(self) -> str:
        return f"{self.seat}: {self.card} " + (f"takes {self.taken}" if self.taken else "trails")

    def __repr__(self) -> str:
        taken = f", taken='{self.taken}'" if self.taken else ""
        return f"Play(seat={self.seat!r}, card='{self.card}'{taken})"


@attrs.frozen
class Explanation:
    """Why a play is allowed."""

    rule: str
    """The id of the rule that allows it."""
    groups: tuple[CardSet, ...]
    """The catch, in parts: the cards that make the total with the played card come first, then any
    further groups, then the cards taken by pairing. A trail has none."""

    @property
    def taken(self) -> CardSet:
        """The whole catch."""
        mask = 0
        for group in self.groups:
            mask |= group._mask
        return from_mask(mask)


@attrs.frozen(weakref_slot=False)
class Trail:
    """A trail of the present deal. It told everybody something about that seat's hand."""

    seat: int
    """Who trailed."""
    card: Card
    """The card left on the table."""
    table: CardSet
    """The table just before."""


build_play = builder(Play)
