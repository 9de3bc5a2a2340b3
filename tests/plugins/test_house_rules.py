"""The example house rules. tests/install/ installs their package and runs its own tests."""

import inspect
import pickle
import tomllib
from pathlib import Path
from pkgutil import resolve_name

import house_rules
import pytest

import cardrules
from cardrules import FormatError, narration, records, svg, testing
from cardrules.testing._playing import seeded_player, tables

PROJECT = tomllib.loads((Path(house_rules.__file__).parents[1] / "pyproject.toml").read_text())
GROUPS = PROJECT["project"]["entry-points"].values()
RULES = pytest.mark.parametrize(
    "rule", [resolve_name(source)() for group in GROUPS for source in group.values()], ids=repr
)
RULE_SETS = {"irish": 1, "slapjack": 2, "sandwich": 12}
"""Those that exclude some built-in variant."""


@RULES
def test_it_is_short_and_uses_public_names_only(rule):
    source = inspect.getsource(inspect.getmodule(rule))
    assert sum(bool(line.strip()) for line in source.splitlines()) <= 42
    assert "._" not in source
    assert "ignore" not in source


@RULES
def test_it_works_with_each_built_in_rule_set(rule):
    game, handed = cardrules.find_game(rule.game), [type(rule)]
    rule_sets = testing.rule_sets(game, [rule])
    assert len(rule_sets) == RULE_SETS.get(rule.name, len(testing.rule_sets(game)))
    for seed, variants in enumerate(rule_sets):
        sizes = [dealt.players for dealt in tables(game, variants)]
        setup = {"players": sizes[-1 - seed % len(sizes)], "seed": seed, "variants": variants[::-1]}
        state, actions = game.new(**setup), []
        player = seeded_player(game.NAME, seed, 48)
        while (action := player(state)) is not None:
            before, state = state, game.apply(state, action)
            assert game.step_violations(before, action, state) == ()
            actions.append(action)
        testing.check_state(state)
        text = records.dumps(records.Record(game.NAME, actions=actions, **setup))
        for copy in (
            pickle.loads(pickle.dumps(state)),
            cardrules.loads(cardrules.dumps(state), variants=handed),
            records.replay(records.loads(text, variants=handed)),
        ):
            assert (copy, game.outcome(copy)) == (state, game.outcome(state))
        assert svg.draw(game.view(state, 0)).startswith("<svg")


@RULES
def test_it_has_its_line_in_the_help(rule):
    game = cardrules.find_game(rule.game)
    lines = narration.help_sentences(game.view(tables(game, [rule])[0], 0))
    assert f"{rule.id}.help" in [line.id for line in lines]


@pytest.mark.parametrize("name", ["sweep", "prial"])
def test_a_line_in_the_help_follows_the_options(name, installed_house_rules):
    state = cardrules.snitchems.new(seed=1, variants=[{"name": name, "points": 37}])
    assert "scores 37." in str(narration.help_sentences(cardrules.snitchems.view(state, 0))[-1])


@pytest.mark.parametrize(
    "names", ["slapjack irish", "slapjack match-by-suit", "slapjack sandwich", "pay-all irish"]
)
def test_two_rules_conflict_if_one_would_make_the_others_help_false(names, installed_house_rules):
    with pytest.raises(cardrules.SetupError, match="conflict"):
        cardrules.snap.new(seed=1, variants=names.split())


@RULES
def test_it_is_unknown_until_it_is_installed_or_handed_over(rule):
    state = tables(cardrules.find_game(rule.game), [rule])[0]
    with pytest.raises(FormatError, match=f"unknown {rule.game} variant '{rule.name}'"):
        cardrules.loads(cardrules.dumps(state))
