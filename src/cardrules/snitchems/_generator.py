"""The move generator: what the rulebook says of captures and trails, remembered and put in order.

This is the only place where a rule is stated a second time, for speed. It relies on two facts,
and a property test holds it to the rulebook.

- A standard capture depends on the rank played and on the table cards that can be in its catch.
  So the suit played and the other cards are left out of the cache's key.
- A trail is refused if any one card that can capture forbids it.

Hands and tables are bit masks here, with four bits to a rank.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from .._core.cards import DECK, Card, Rank
from .._core.cardset import ALL_CARDS, CardSet, cards_of, from_mask, mask_of
from .._core.memo import Memo
from . import _rules as rules
from ._actions import Explanation, Play, build_play
from ._hooks import Hooks

_ALL = ALL_CARDS._mask
_CLUBS = _ALL // 0b1111
_OF_RANK = {rank: ALL_CARDS.of_rank(rank)._mask for rank in Rank}


class Generator(NamedTuple):
    captures: Callable[[Card, int], tuple[tuple[CardSet, Explanation], ...]]
    """Given a card and the table, each catch in order, with its first explanation."""
    plays: Callable[[int, int, int], tuple[Play, ...]]
    """Given a seat, its hand and the table, every legal play in order."""


def generator(hooks: Hooks, players: int) -> Generator:
    """Build the generator for these hooks. Of other captures than the standard, or of values that
    depend on the suit, nothing is assumed."""
    values = {(card.rank, hooks.value(card)) for card in DECK}
    by_rank = hooks.captures is rules.captures and len(values) == len(Rank)
    summable = _ranks(
        rank for rank, value in values if value and value < max(hooks.totals, default=0)
    )
    odd, even = (summable & _CLUBS * bits if by_rank else 0 for bits in (0b0101, 0b0011))

    def find_within_reach(counts: int) -> tuple[int, ...]:
        """For each card, the ranks that can be in its catch, given how many cards of each rank
        the table has that can be in a sum."""
        if not by_rank:
            return (_ALL,) * len(DECK)
        table = CardSet(
            card for card in DECK if card._index % 4 < counts >> (card._index & ~3) & 0b1111
        )
        reach = []
        for card in DECK[::4]:
            ranks, made = {card.rank}, set()
            for total, group in rules.make(hooks, card, table):
                ranks.update([summed.rank for summed in group])
                made.add(total)
            reach += [_ranks([*ranks, *(rank for rank, value in values if value in made)])] * 4
        return tuple(reach)

    def find_captures(key: int) -> tuple[tuple[CardSet, Explanation], ...]:
        found: dict[CardSet, Explanation] = {}
        for capture in hooks.captures(hooks, DECK[key >> len(DECK)], from_mask(key & _ALL)):
            found.setdefault(capture.taken, capture)
        return tuple(sorted(found.items(), key=lambda item: [card._index for card in item[0]]))

    def find_barred(index: int) -> tuple[int]:
        """The cards that may not be trailed while this one can capture."""
        able = DECK[index]
        barred = (
            card
            for card in hooks.pack
            if not rules.may_trail(hooks, card, CardSet([card, able]), able.__eq__)
        )
        return (mask_of(barred),)

    within_reach = Memo(find_within_reach, 400_000)
    known = Memo(find_captures, 80_000)
    barred_by = Memo(find_barred, 2 * len(DECK))
    tags = [(card._index & ~3 if by_rank else card._index) << len(DECK) for card in DECK]
    trails = [[build_play(seat, card) for card in DECK] for seat in range(players)]

    def captures(card: Card, table: int) -> tuple[tuple[CardSet, Explanation], ...]:
        pairs = (table & odd) + (table >> 1 & odd)
        reach = within_reach[(pairs & even) + (pairs >> 2 & even)]
        return known[tags[card._index] | table & reach[card._index]]

    def plays(seat: int, hand: int, table: int) -> tuple[Play, ...]:
        pairs = (table & odd) + (table >> 1 & odd)
        reach = within_reach[(pairs & even) + (pairs >> 2 & even)]
        found, free = [], hand
        for card in cards_of(hand):
            index = card._index
            near = table & reach[index]
            if near and (catches := known[tags[index] | near]):
                free &= ~barred_by[index][0]
                for catch, _ in catches:
                    found.append(build_play(seat, card, catch))
        if not free:
            return tuple(found)
        trailed = [trails[seat][card._index] for card in cards_of(free)]
        return tuple(sorted(trailed + found, key=_card_played) if found else trailed)

    return Generator(captures, plays)


def _ranks(ranks: Iterable[Rank]) -> int:
    """All the cards of these ranks."""
    return sum({_OF_RANK[rank] for rank in ranks})


def _card_played(play: Play) -> int:
    return play.card._index
