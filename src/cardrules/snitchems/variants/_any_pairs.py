from collections.abc import Iterator
from itertools import combinations

import attrs

from cardrules import CardSet
from cardrules.kit import rule

from .._state import Hooks, Variant


@rule("snitchems.any-pairs")
@attrs.frozen
class AnyPairs(Variant):
    """Pairing may take any choice of the cards of a rank, not only all of them."""

    name = "any-pairs"

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, pairings=any_of_them)


def any_of_them(alike: CardSet) -> Iterator[CardSet]:
    for size in range(1, len(alike) + 1):
        yield from map(CardSet, combinations(alike, size))
