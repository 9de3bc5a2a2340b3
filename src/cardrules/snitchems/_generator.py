"""The move generator: what the rulebook says of deals, captures and trails, remembered.

It asks the rulebook about one case, and uses the answer for all like it. That is the only second
statement of any rule, and a property test holds it to the rulebook. It relies on these facts:

- A deal goes by the places of the cards in the stock, whatever the cards are.
- A card may be trailed if each card of the hand that can capture allows it.
- The built-in captures, with values that go by rank, ignore the suit played. A card has one only
  if it can pair or make, and takes only cards of its rank or cards with a value. The standard ones
  take only what can be in its own sum or pair. With a built-in pairing, all suits are ignored.

Nothing is assumed of captures that a variant from outside has changed, nor of any captures if
``pair`` is found to take anything but the cards of its rank.

Hands and tables are bit masks here, with four bits to a rank. A table's *counts* hold, in the
bits of each rank, how many cards of that rank it has.
"""

from collections.abc import Container, Iterable
from functools import lru_cache, partial
from typing import Any

from cardrules import DECK, Card, CardSet, Rank, kit
from cardrules._core.cards import cards_of, from_mask, mask_of
from cardrules._core.speed import Memo

from . import _rules as rulebook
from ._actions import Explanation, Play, build_play
from ._state import Captures, Hooks, Places, Progress

_ALL = mask_of(DECK)
_CLUBS = _ALL // 0b1111
_CLUBS_AND_HEARTS, _CLUBS_AND_DIAMONDS = _CLUBS * 0b0101, _CLUBS * 0b0011
_OF_RANK = {rank: from_mask(_ALL).of_rank(rank)._mask for rank in Rank}
_BITS = [card._bit for card in DECK]
_NO_LIMIT = (_ALL,) * len(Rank)
_TABLE_BITS = len(DECK)  # a cache's key has the table in its low bits, and the card above them


def generator(rules: kit.RuleSet[Hooks], from_outside: Container[str]) -> dict[str, Any]:
    """The functions of ``SnitchemsRules`` that remember, by name, with bounded caches of their own.

    ``from_outside`` names the hooks that are not built in.
    """
    hooks, players = rules.hooks, rules.players
    values = {(card.rank, hooks.value(card)) for card in hooks.pack}
    by_rank = "captures" not in from_outside and len(values) == len(dict(values))
    by_rank = by_rank and _pairs_by_rank()
    suitless = by_rank and "pairings" not in from_outside
    within_reach = _within_reach(hooks) if by_rank else _ANYTHING
    of_rank = {card.rank: card for card in hooks.pack} if by_rank else {}
    card_keys = [of_rank.get(card.rank, card)._index << _TABLE_BITS for card in DECK]
    play_keys = [
        [(seat * len(DECK) + index) << _TABLE_BITS for index in range(len(DECK))]
        for seat in range(players)
    ]
    trails = [[(build_play(seat, card),) for card in DECK] for seat in range(players)]
    allows = _trails_allowed(hooks)

    def find_deal(dealer: int) -> Places:
        hands, table, _ = rulebook.deal(hooks, DECK, players, dealer)
        return _places([*hands, table])

    def find_captures(key: int) -> Captures:
        found: dict[int, Explanation] = {}
        for capture in hooks.captures(hooks, DECK[key >> _TABLE_BITS], from_mask(key & _ALL)):
            found.setdefault(capture.taken._mask, capture)
        return tuple([(from_mask(catch), found[catch]) for catch in sorted(found, key=_indexes)])

    def find_shapes(key: int) -> tuple[tuple[int, ...], ...]:
        """A card's catches on any table of these counts, by their places in the sorted table."""
        table = _with_counts(hooks, key & _ALL)._mask
        return tuple(
            tuple([(table & card._bit - 1).bit_count() for card in catch])
            for catch, _ in known_captures[key & ~_ALL | table]
        )

    def find_plays(key: int) -> tuple[Play, ...]:
        seat, index = divmod(key >> _TABLE_BITS, len(DECK))
        card, table = DECK[index], key & _ALL
        if not suitless:
            found = known_captures[card_keys[index] | table]
            return tuple([build_play(seat, card, catch) for catch, _ in found])
        shapes, bits, plays = known_shapes[card_keys[index] | _counts(table)], [], []
        while table:
            bits.append(table & -table)
            table &= table - 1
        for shape in shapes:
            catch = 0
            for place in shape:
                catch |= bits[place]
            plays.append(build_play(seat, card, from_mask(catch)))
        return tuple(plays)

    def find_forbidding(key: int) -> tuple[int]:
        trailed, table = DECK[key >> _TABLE_BITS], key & _ALL
        unlaid = cards_of(mask_of(hooks.pack) & ~table)
        forbidding = (card for card in unlaid if not trailed._bit & allows[card._index])
        return (mask_of(card for card in forbidding if captures(card, table)),)

    known_forbidding = Memo(find_forbidding, 1_000)
    known_captures = Memo(find_captures, 50_000)
    known_shapes = Memo(find_shapes, 50_000)
    known_plays = Memo(find_plays, 200_000)

    def captures(card: Card, table: int) -> Captures:
        reach, _ = within_reach[_counts(table)]
        return known_captures[card_keys[card._index] | table & reach[card.rank - 1]]

    def plays(seat: int, hand: int, table: int) -> tuple[Play, ...]:
        pairs = table - (table >> 1 & _CLUBS_AND_HEARTS)  # as _counts does, without the call
        reach, able = within_reach[
            (pairs & _CLUBS_AND_DIAMONDS) + (pairs >> 2 & _CLUBS_AND_DIAMONDS)
        ]
        found: tuple[Play, ...] = ()
        able &= hand
        while able:  # from the highest card down
            index = able.bit_length() - 1
            able ^= _BITS[index]
            if catches := known_plays[play_keys[seat][index] | table & reach[index >> 2]]:
                found = catches + found
                hand &= allows[index]
        if not hand:
            return found
        trailed: tuple[Play, ...] = ()
        while hand:
            index = hand.bit_length() - 1
            hand ^= _BITS[index]
            trailed = trails[seat][index] + trailed
        return tuple(sorted(trailed + found, key=_card_played)) if found else trailed

    def ruled_out(trailed: Card, table: int) -> int:
        return known_forbidding[trailed._index << _TABLE_BITS | table][0]

    return {
        "first_deal": Memo(find_deal, 1_000).__getitem__,
        "progress": partial(progress, hooks.dealt_to_hand(players)),
        "captures": captures,
        "plays": plays,
        "ruled_out": ruled_out,
    }


@lru_cache(maxsize=1024)
def progress(hand_size: int, dealer: int, hand_sizes: tuple[int, ...], stock_size: int) -> Progress:
    """The progress of a game that has no more cards than a pack."""
    players, turn = len(hand_sizes), rulebook.turn(hand_sizes, dealer)
    redeal: Places | None = () if sum(hand_sizes) == 1 else None
    following: Any = None
    if redeal is not None and stock_size >= players * hand_size:
        redeal = _places(rulebook.redeal(DECK, players, dealer, hand_size)[0])
        following = progress(hand_size, dealer, (hand_size,) * players, stock_size - len(redeal))
    elif turn is not None:
        sizes = kit.replaced(hand_sizes, turn, hand_sizes[turn] - 1)
        following = progress(hand_size, dealer, sizes, stock_size)
    return Progress(dealer, hand_sizes, stock_size, turn, redeal, following)


def _places(zones: Iterable[CardSet]) -> Places:
    """Where any stock's cards go, given where the rulebook deals those of the sorted deck."""
    return tuple((zone, card._index) for zone, cards in enumerate(zones) for card in cards)


def _pairs_by_rank() -> bool:
    """Whether the rulebook has each card pair with the others of its rank, and with no more."""
    for card in DECK:
        table = from_mask(_ALL) - [card]
        catches = [capture.taken for capture in rulebook.pair(rulebook.STANDARD, card, table)]
        if catches != [table.of_rank(card.rank)]:
            return False
    return True


def _within_reach(hooks: Hooks) -> Memo[Any]:
    """Two things, by a table's counts. For each rank played, all the cards of the ranks that can be
    in its built-in catch. And all the cards of the ranks that have one."""
    of_rank = {card.rank: card for card in hooks.pack}
    values = {rank: hooks.value(card) or 0 for rank, card in of_rank.items()}
    worth = {total: _of_ranks(r for r in values if values[r] == total) for total in hooks.totals}
    # A built-in variant may add any cards that have a value to a sum's catch.
    more = 0 if hooks.captures is rulebook.captures else _of_ranks(r for r in values if values[r])
    summable = _of_ranks(rank for rank in values if 0 < values[rank] < max(worth, default=0))

    def by_making(counts: int) -> tuple[tuple[int, ...], int]:
        table, reach, able = _with_counts(hooks, counts), dict(_OF_RANK), 0
        for rank, card in of_rank.items():
            for total, group in rulebook.make(hooks, card, table):
                reach[rank] |= worth[total] | more | _of_ranks([one.rank for one in group])
                able |= _OF_RANK[rank]
        return tuple([shared.setdefault(ranks, ranks) for ranks in reach.values()]), able

    def by_pairing_too(counts: int) -> tuple[tuple[int, ...], int]:
        reach, able = known[counts & summable]
        # A count of 1, 2 or 3 can be paired. With all four on the table, no hand holds the rank.
        return reach, able | ((counts | counts >> 1) & _CLUBS) * 0b1111

    shared: dict[int, int] = {}  # one copy of each of at most 2**13 sets of ranks
    known: Memo[Any] = Memo(by_making, 15_000)
    return Memo(by_pairing_too, 100_000)


_ANYTHING: Memo[Any] = Memo(lambda counts: (_NO_LIMIT, _ALL), 100_000)


def _trails_allowed(hooks: Hooks) -> dict[int, int]:
    """For each card's index, the cards that may be trailed while it can capture."""

    def allowed(hand: CardSet) -> int:
        return mask_of(c for c in hooks.pack if rulebook.may_trail(hooks, c, hand, lambda _: True))

    return {able._index: allowed(CardSet([able])) for able in hooks.pack}


def _counts(table: int) -> int:
    pairs = table - (table >> 1 & _CLUBS_AND_HEARTS)
    return (pairs & _CLUBS_AND_DIAMONDS) + (pairs >> 2 & _CLUBS_AND_DIAMONDS)


def _with_counts(hooks: Hooks, counts: int) -> CardSet:
    """One of the tables that have these counts."""
    table = 0
    for card in hooks.pack:
        lowest = card._index & ~3
        if counts >> lowest & 0b1111:
            table, counts = table | card._bit, counts - (1 << lowest)
    return from_mask(table)


def _of_ranks(ranks: Iterable[Rank]) -> int:
    return sum({_OF_RANK[rank] for rank in ranks})


def _indexes(cards: int) -> list[int]:
    return [card._index for card in cards_of(cards)]


def _card_played(play: Play) -> int:
    return play.card._index
