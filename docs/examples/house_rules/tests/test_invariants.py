import pytest
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich
from house_rules.sweep import Sweep

from cardrules import find_game, testing

RULES = [MatchBySuit(), Sandwich(), Sweep(points=3)]


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_it_keeps_every_invariant(rule):
    testing.check_variant(rule)


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_it_is_installed(rule):
    assert find_game(rule.game).find_variant(rule.name) is type(rule)
