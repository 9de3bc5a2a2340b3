"""The captures of Snitch'ems by trying every subset of the table. It shares no code with them."""

from functools import cache
from itertools import combinations


def legal_plays(hand, table, variants):
    """Each legal (card, catch), sorted. The catch of a trail is empty."""
    ranks = {card: int(card.rank) for card in table}
    on_table = tuple(ranks.values())
    summable = [card for card in table if ranks[card] <= 10]
    plays = []
    for card in hand:
        alike = [other for other in table if other.rank == card.rank]
        for taken in {*_subsets(alike), *_subsets(summable if card.rank <= 10 else [])}:
            caught = tuple(map(ranks.get, taken))
            if _is_capture(int(card.rank), caught, on_table, tuple(variants)):
                plays.append((card, taken))
    able = {card for card, _ in plays}
    if "free-trail" in variants or not able:
        plays += [(card, ()) for card in hand if card not in able]
    return sorted(plays)


def _subsets(cards):
    return [chosen for size in range(1, len(cards) + 1) for chosen in combinations(cards, size)]


def _is_capture(played, taken, table, variants):
    def pairs(rank):
        return "any-pairs" in variants or taken.count(rank) == table.count(rank)

    if set(taken) == {played} and pairs(played):
        return True
    for total in (8, 10):
        summed = tuple(rank for rank in taken if rank != total)
        if played >= total or not summed or (total in taken and not pairs(total)):
            continue
        if played + sum(summed) == total:
            return True
        if "groups" in variants and _fills(summed, total - played, total):
            return True
    return False


@cache
def _fills(values, wanted, total):
    """Whether some of the values add up to ``wanted``, and the rest fall into groups of total."""
    if not values:
        return wanted == 0
    wanted = wanted or total
    return sum(values) % total == wanted % total and any(
        _fills(values[:place] + values[place + 1 :], wanted - value, total)
        for place, value in enumerate(values)
        if value <= wanted
    )
