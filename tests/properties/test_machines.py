"""The state machines, at every size of table under every rule set."""

import hypothesis
import pytest
from hypothesis.stateful import run_state_machine_as_test

from cardrules import snap, snitchems, testing
from tests.properties.machines import SnapTable, SnitchemsTable


def label(variants):
    return "+".join(variant.name for variant in variants) or "plain"


TABLES = [
    pytest.param(machine, players, variants, id=f"{machine.game.NAME}-{players}-{label(variants)}")
    for machine, most in ((SnitchemsTable, 4), (SnapTable, 6))
    for variants in testing.rule_sets(machine.game)
    for players in range(2, most + 1)
]


def test_the_tables_are_all_there_are():
    assert len(set(testing.rule_sets(snitchems))) == 8
    assert len(set(testing.rule_sets(snap))) == 24
    assert len({table.id for table in TABLES}) == 8 * 3 + 24 * 5


def run(machine, players, variants, *, runs, steps):
    endings = []

    @hypothesis.seed(f"{players} {label(variants)} {runs}")
    def table():
        return machine(players, variants, endings)

    settings = hypothesis.settings(max_examples=runs, stateful_step_count=steps, derandomize=False)
    run_state_machine_as_test(table, settings=settings)
    assert len(endings) >= runs
    assert {(end.players, end.variants, end.turn) for end in endings} == {(players, variants, None)}


@pytest.mark.parametrize(("machine", "players", "variants"), TABLES)
def test_a_whole_game(machine, players, variants):
    run(machine, players, variants, runs=1, steps=6)


@pytest.mark.slow
@pytest.mark.parametrize(("machine", "players", "variants"), TABLES)
def test_longer_runs(machine, players, variants):
    run(machine, players, variants, runs=2, steps=10)
