"""The one action of Snitch'ems, its notation, and the values that describe one."""

import re
from collections import Counter

import attrs

from cardrules import DECK, Card, Cards, CardSet, FormatError, kit
from cardrules._core.cards import from_mask, mask_of
from cardrules._core.speed import builder

_NO_CARDS = CardSet()


def _card(card: Card | str) -> Card:
    return card if isinstance(card, Card) else Card.parse(card)


def _catch(cards: Cards) -> CardSet:
    return cards if isinstance(cards, CardSet) else CardSet(cards)


@attrs.frozen(repr=False, weakref_slot=False)
class Play:
    """A seat plays a card and takes a set of table cards, or none to trail.

    Cards may be given as cards or as text.

    >>> print(snitchems.Play(1, "AS", ["8D", "7H"]))
    1: AS takes 7H 8D
    """

    seat: int = attrs.field(converter=kit.to_seat)
    """Who plays."""
    card: Card = attrs.field(converter=_card)
    """The card from the hand."""
    taken: CardSet = attrs.field(default=_NO_CARDS, converter=_catch)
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

_BY_TEXT = {str(card): card for card in DECK}
_CARD = "|".join(_BY_TEXT)
_AS_WRITTEN = re.compile(rf"([0-9]): ({_CARD}) (?:trails|takes((?: (?:{_CARD})){{1,52}}))")
_PLAY = re.compile(
    r"(?P<card>.*?)(?:trails?|(?:takes?|captures?)(?P<taken>.*))|trails? (?P<trailed>.*)"
)


def parse_action(text: str) -> Play:
    """Read a play as ``str`` writes it, or raise :class:`~cardrules.FormatError`.

    >>> snitchems.parse_action("1: as takes 8♦, 7h")
    Play(seat=1, card='AS', taken='7H 8D')
    """
    if isinstance(text, str) and (found := _AS_WRITTEN.fullmatch(text)):  # as in any record
        catch = [_BY_TEXT[card] for card in (found[3] or "").split()]
        if (mask := mask_of(catch)).bit_count() == len(catch):
            return build_play(int(found[1]), _BY_TEXT[found[2]], from_mask(mask))
    seat, rest = kit.read_seat(text, "0: KD trails")
    found = _PLAY.fullmatch(rest)
    if found is None:
        raise FormatError(
            f"{kit.show(text)} is not a Snitch'ems play: "
            "write '1: AS takes 7H 8D' or '0: KD trails'"
        )
    try:
        card = Card.parse(found["trailed"] or found["card"])
        taken = kit.parse_cards(found["taken"] or "")
    except FormatError as error:
        raise FormatError(f"in {kit.show(text)}: {error}") from None
    if found["taken"] is not None and not taken:
        raise FormatError(f"{kit.show(text)} names no card after 'takes'")
    if twice := CardSet(card for card, times in Counter(taken).items() if times > 1):
        raise FormatError(f"{kit.show(text)} takes {twice} twice")
    return Play(seat, card, taken)
