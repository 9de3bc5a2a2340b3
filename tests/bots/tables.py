"""Every rule set for the bots to play, and bots quick enough for tests."""

import pytest
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich
from house_rules.sweep import Sweep

from cardrules import bots, snap, snitchems, testing

QUICK_SEARCH = bots.Search(iterations=3)
CLUMSY = bots.Reflex(wrong_rate=0.1, miss_rate=0.2)
_LINEUPS = {
    snitchems: [QUICK_SEARCH, "greedy", "random", QUICK_SEARCH],
    snap: [CLUMSY, "hard", "easy", "medium", CLUMSY, "medium"],
}
_HOUSE_RULES = {snitchems: [Sweep()], snap: [MatchBySuit(), Sandwich()]}


def _tables():
    for game, lineup in _LINEUPS.items():
        rule_sets = [*testing.rule_sets(game), *([rule] for rule in _HOUSE_RULES[game])]
        for number, variants in enumerate(rule_sets):
            players = 2 + number % (len(lineup) - 1)
            label = "+".join([game.NAME, *(variant.name for variant in variants)])
            yield pytest.param(game, variants, lineup[:players], id=f"{label}-{players}")


every_table = pytest.mark.parametrize(("game", "variants", "lineup"), list(_tables()))
