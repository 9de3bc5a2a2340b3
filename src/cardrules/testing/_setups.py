"""The tables that a game can be played at: rule sets and numbers of players."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from operator import attrgetter
from typing import Any

from .. import Game, SetupError, Variant
from .._core.registry import allowed_sizes, find_definition, raise_if_crash

Variants = tuple[Variant, ...]
Specs = Iterable[Variant | str | Mapping[str, object]]

_NAME = attrgetter("name")


def rule_sets(game: Game[Any, Any, Any], including: Specs = ()) -> tuple[Variants, ...]:
    """Every different rule set that the built-in variants can make with those given.

    The first adds nothing. Built-in variants have their default options, and those that conflict
    are left out. This is a tuple: hand it to ``sampled_from``, or to pytest's ``parametrize``.

    >>> len(testing.rule_sets(snap)), len(testing.rule_sets(snitchems))
    (24, 8)
    >>> [[v.name for v in rules] for rules in testing.rule_sets(snap, ["slap", "tie"])]
    [['one-pile', 'slap', 'tie'], ['one-pile', 'owners', 'slap', 'tie']]
    """
    given = tables(game, including)[0].variants
    built_in = [cls() for cls in sorted(find_definition(game).variants.built_in, key=_NAME)]
    others = [one for one in built_in if all(one.name != other.name for other in given)]
    found: dict[Variants, None] = {}
    for size in range(len(others) + 1):
        for added in combinations(others, size):
            try:
                found[tables(game, (*given, *added))[0].variants] = None
            except SetupError as error:
                raise_if_crash(error)
    return tuple(sorted(found, key=len))


def tables(game: Game[Any, Any, Any], variants: Specs) -> list[Any]:
    """A deal at each size of table that the rules allow. If they allow none, say why."""
    specs = [variants] if isinstance(variants, Variant | str | Mapping) else list(variants)
    return [game.new(players=size, variants=specs, seed=0) for size in allowed_sizes(game, specs)]
