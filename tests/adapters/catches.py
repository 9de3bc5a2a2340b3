"""Ask the engine for every catch on every reachable table, by ranks.

``python -m tests.adapters.catches`` writes the list from which the adapters number the plays.

A table starts as any cards, and a card joins it only by a trail, for which that card must be
unable to capture. So the search starts from every table of at most the dealt size, adds every
card that cannot capture, and checks that taking cards away leads to nothing new. It ignores who
holds what, so it finds no less than play can reach, with or without ``free-trail``. Suits never
matter, and a court card is taken only by its own rank, so each court rank is searched alone.
"""

import functools
import itertools
import textwrap
from importlib.resources import files

from cardrules import DECK, CardSet, snitchems

FILE = files("cardrules.snitchems") / "_catches.txt"
SYMBOLS = " A23456789TJQK"
SECTIONS = {
    "standard": (3, ("any-pairs",)),
    "groups": (2, ("any-pairs", "groups")),
    "groups, 3 players": (3, ("any-pairs", "groups")),
}
HEADER = """\
# Each rank, with every catch that it can make on a reachable table. T is a 10, and - a trail.
# The order gives the action numbers, so it must never change.
# Written by: python -m tests.adapters.catches
"""


def hooks_of(variants):
    return snitchems.new(seed=0, variants=variants).hooks


def search(hooks, ranks, laid):
    tables = [
        table
        for size in range(laid + 1)
        for table in itertools.combinations_with_replacement(ranks, size)
        if all(table.count(rank) <= 4 for rank in table)
    ]
    seen = set(tables)
    catches = {rank: {CardSet()} for rank in ranks}
    for table in tables:
        cards = CardSet(DECK[4 * (r - 1) + i] for r in set(table) for i in range(table.count(r)))
        for rank in ranks:
            if table.count(rank) == 4:
                continue
            taken = [found.taken for found in hooks.captures(hooks, DECK[4 * rank - 1], cards)]
            catches[rank].update(taken)
            if not taken and (grown := tuple(sorted((*table, rank)))) not in seen:
                seen.add(grown)
                tables.append(grown)
    assert all(table[:i] + table[i + 1 :] in seen for table in seen for i in range(len(table)))
    return {(rank, tuple(card.rank for card in catch)) for rank in ranks for catch in catches[rank]}


def reachable(players, variants):
    """Each rank played, with the ranks of its catch."""
    return reachable_from(len(snitchems.new(players=players, seed=0).table), variants)


@functools.cache
def reachable_from(laid, variants):
    hooks = hooks_of(variants)
    return set().union(*(search(hooks, ranks, laid) for ranks in (range(1, 11), [11], [12], [13])))


def listing():
    text, listed = HEADER, set()
    for section, setup in SECTIONS.items():
        text += f"[{section}]\n"
        added = sorted(reachable(*setup) - listed)
        listed.update(added)
        for rank, entries in itertools.groupby(added, key=lambda entry: entry[0]):
            words = " ".join("".join(SYMBOLS[r] for r in catch) or "-" for _, catch in entries)
            text += "".join(f"{SYMBOLS[rank]}: {line}\n" for line in textwrap.wrap(words, 97))
    return text


if __name__ == "__main__":
    FILE.write_text(listing(), "ascii")
