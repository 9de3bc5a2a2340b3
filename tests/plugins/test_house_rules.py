"""The example package, not installed. tests/install/ installs it and runs its own tests."""

import inspect
import pickle

import pytest
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich
from house_rules.sweep import Sweep

import cardrules
from cardrules import FormatError, records, testing
from cardrules.testing._playing import seeded_player

RULES = pytest.mark.parametrize("rule", [MatchBySuit(), Sandwich(), Sweep(points=3)], ids=repr)


@RULES
def test_it_is_short_and_uses_public_names_only(rule):
    source = inspect.getsource(inspect.getmodule(rule))
    assert len(source.splitlines()) < 30
    assert "._" not in source
    assert "ignore" not in source


@RULES
def test_with_each_built_in_rule_set_it_survives_pickle_json_and_records(rule):
    game, handed = cardrules.find_game(rule.game), [type(rule)]
    rule_sets = testing.rule_sets(game, [rule])
    assert len(rule_sets) == {"match-by-suit": 24, "sandwich": 12, "sweep": 8}[rule.name]
    for seed, variants in enumerate(rule_sets):
        state, actions = game.new(seed=seed, variants=variants[::-1]), []
        player = seeded_player(game.NAME, seed, 48)
        while (action := player(state)) is not None:
            state = game.apply(state, action)
            actions.append(action)
        text = records.dumps(
            records.Record(game.NAME, seed=seed, variants=variants, actions=actions)
        )
        for copy in (
            pickle.loads(pickle.dumps(state)),
            cardrules.loads(cardrules.dumps(state), variants=handed),
            records.replay(records.loads(text, variants=handed)),
        ):
            assert (copy, game.outcome(copy)) == (state, game.outcome(state))


@RULES
def test_it_is_unknown_until_it_is_installed_or_handed_over(rule):
    state = cardrules.find_game(rule.game).new(seed=1, variants=[rule])
    with pytest.raises(FormatError, match=f"unknown {rule.game} variant '{rule.name}'"):
        cardrules.loads(cardrules.dumps(state))
