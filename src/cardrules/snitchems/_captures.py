"""The move generator: the rules' captures, in a fixed order, through bounded caches.

Hands and tables are bit masks here, with four bits to a rank.
"""

from collections.abc import Callable, Iterable

from .._core.cards import DECK, Card, Rank
from .._core.cardset import ALL_CARDS, CardSet, cards_of, from_mask
from .._core.errors import SetupError
from .._core.memo import Memo
from . import _rules as rules
from ._actions import Play, build_play
from ._hooks import Hooks
from ._sums import adding_to

Catches = Callable[[Card, CardSet], tuple[CardSet, ...]]
"""Every catch of a card on a table."""
Plays = Callable[[int, int, int], tuple[Play, ...]]
"""Every legal play of a seat, given its hand and the table."""

_TRAILS = tuple(tuple(Play(seat, card) for card in DECK) for seat in range(rules.MAX_PLAYERS))
_SUMMANDS = range(1, max(rules.TOTALS))


def _ranks(ranks: Iterable[int]) -> int:
    """All the cards of these ranks."""
    return sum(0b1111 << 4 * (rank - 1) for rank in set(ranks))


def _census(table: int) -> int:
    """How many cards there are of each rank from the ace to the 9, in the bits of that rank."""
    pairs = (table & 0x555555555) + (table >> 1 & 0x555555555)
    return (pairs & 0x333333333) + (pairs >> 2 & 0x333333333)


def _of_use(census: int) -> tuple[int, ...]:
    """For each rank played, the ranks that can be in a standard catch on a table of this census."""
    counts = [census >> 4 * (rank - 1) & 0b1111 for rank in _SUMMANDS]
    table = from_mask(sum(((1 << count) - 1) << 4 * place for place, count in enumerate(counts)))
    useful = list(_ONE_RANK)
    for needed in _SUMMANDS:
        if groups := adding_to(table, needed):
            summed = 0
            for group in groups:
                summed |= group._mask
            summed = (summed & 0x111111111) * 0b1111  # a group can always use the club
            for total in rules.TOTALS:
                if needed < total:
                    useful[total - needed - 1] |= summed | _ONE_RANK[total - 1]
    return tuple(useful)


_ONE_RANK = tuple(_ranks([rank]) for rank in Rank)
_OF_USE = Memo(_of_use, 120_000)
_EVERYTHING = Memo(lambda census: (ALL_CARDS._mask,) * len(Rank), 120_000)


def generators(hooks: Hooks) -> tuple[Catches, Plays]:
    """Build the functions that list catches and plays under these hooks.

    The standard captures ignore the suit played and the table cards that are of no use to it.
    Those are left out of the cache's key, so that some thousands of keys serve nearly every
    turn. Of other captures nothing is assumed.
    """
    standard = hooks.captures is rules.captures
    of_use = _OF_USE if standard else _EVERYTHING
    tags = [(card._index & ~3 if standard else card._index) << len(DECK) for card in DECK]
    forbids_trail = hooks.forbids_trail

    def work_out(key: int) -> tuple[CardSet, ...]:
        card, table = DECK[key >> len(DECK)], from_mask(key & ALL_CARDS._mask)
        found = {}
        for capture in hooks.captures(hooks, card, table):
            taken = capture.taken
            if not taken._mask or taken._mask & ~table._mask:
                raise SetupError(f"a variant has {card} take '{taken}' from '{table}'")
            found[taken._mask] = taken
        return tuple(sorted(found.values(), key=_order) if len(found) > 1 else found.values())

    known = Memo(work_out, 80_000)

    def catches(card: Card, table: CardSet) -> tuple[CardSet, ...]:
        return known[tags[card._index] | table._mask & of_use[_census(table._mask)][card.rank - 1]]

    def plays(seat: int, hand: int, table: int) -> tuple[Play, ...]:
        cards, useful = cards_of(hand), of_use[_census(table)]
        found, able, trails = [], [], _TRAILS[seat]
        for card in cards:  # as catches() does, with the census taken once
            index = card._index
            near = table & useful[index >> 2]
            if near and (taken := known[tags[index] | near]):
                able.append(card)
                for catch in taken:
                    found.append(build_play(seat, card, catch))
        if not able:
            for card in cards:
                found.append(trails[card._index])
            return tuple(found)
        mixed = False
        for card in cards:
            for other in able:
                if forbids_trail(card, other):
                    break
            else:
                found.append(trails[card._index])
                mixed = True
        if mixed:
            found.sort(key=_card_then_trail)
        return tuple(found)

    return catches, plays


def _card_then_trail(play: Play) -> tuple[int, bool]:
    return play.card._index, play.taken._mask > 0


def _order(catch: CardSet) -> list[int]:
    return [card._index for card in cards_of(catch._mask)]
