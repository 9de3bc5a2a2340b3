"""What the adapters' tests share."""

import contextlib
import importlib
import itertools
import os
import pkgutil

import attrs
import house_rules as examples
import pytest

from cardrules import CardSet, SetupError, snap, snitchems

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


@attrs.frozen
class SnapSides(snap.Variant):
    """Partners at Snap."""

    name = "sides"
    sides: tuple = ((0, 2), (1, 3))

    def replace(self, hooks):
        return attrs.evolve(hooks, sides=lambda players: self.sides)


def house_rules(game):
    """The class of every example house rule of a game."""
    modules = pkgutil.iter_modules(examples.__path__, "house_rules.")
    found = [v for module in modules for v in vars(importlib.import_module(module.name)).values()]
    classes = {
        value for value in found if isinstance(value, type) and issubclass(value, game.Variant)
    }
    return sorted(classes - {game.Variant}, key=lambda cls: cls.name)


def largest_table(game, variants):
    for players in range(16, 1, -1):
        with contextlib.suppress(SetupError):
            return game.new(players=players, variants=variants, seed=0).players
    raise AssertionError(f"no table suits {variants}")
