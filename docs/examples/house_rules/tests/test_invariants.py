from importlib.metadata import distribution

import pytest

from cardrules import find_game, testing

RULES = [entry.load()() for entry in distribution("house-rules").entry_points]


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_it_keeps_every_invariant(rule):
    testing.check_variant(rule)


@pytest.mark.parametrize("rule", RULES, ids=repr)
def test_it_is_installed(rule):
    assert find_game(rule.game).find_variant(rule.name) is type(rule)
