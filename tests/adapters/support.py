"""What the adapters' tests share."""

import importlib
import itertools
import os

import attrs
import pytest

from cardrules import CardSet, snitchems

RULE_SETS = [
    names
    for size in range(4)
    for names in itertools.combinations(("any-pairs", "free-trail", "groups"), size)
]


def require(toolkit):
    """Import a toolkit. Without it the tests are skipped, but in CI they fail."""
    load = importlib.import_module if os.environ.get("CI") else pytest.importorskip
    return load(toolkit)


def up_to_suits(play):
    return play.card, tuple(card.rank for card in play.taken)


@attrs.frozen
class Greedy(snitchems.Variant):
    """An outside variant with catches of its own: any card may take up to ``most`` cards."""

    name = "greedy"
    most: int = 2

    def wrap(self, inner):
        def captures(hooks, card, table):
            yield from inner.captures(hooks, card, table)
            for size in range(1, self.most + 1):
                for cards in itertools.combinations(table, size):
                    yield snitchems.Explanation("snitchems.greedy", (CardSet(cards),))

        return attrs.evolve(inner, captures=captures)
