"""With their package installed and no other change, outside games are served as our own are."""

import json
from pathlib import Path

import higher_lower
import more_games
import pytest
from jsonschema import Draft202012Validator

import cardrules
from cardrules import IllegalAction, bots, host, narration, records, svg
from tests.plugins.test_games import entry_points_of

GAMES = pytest.mark.parametrize("name", ["cheat", "hearts", "higher-lower", "ratscrew", "scopa"])


@pytest.fixture(autouse=True)
def installed(install):
    install("more_games", entry_points_of(Path(more_games.__file__).parents[1]))
    install("higher_lower", {"cardrules.games": {"higher-lower": "higher_lower:DEFINITION"}})


@GAMES
def test_a_game_is_demonstrated_saved_and_replayed(name, cli, tmp_path):
    status, told, _ = cli("demo", "--game", name, "--seed", 3, "--save", tmp_path / "game.toml")
    outcome = cardrules.find_game(name).outcome(
        records.replay(records.read(tmp_path / "game.toml"))
    )
    assert (status, outcome.reason) == (0, f"{name}.win")
    assert cli("replay", tmp_path / "game.toml") == (0, told, "")


@GAMES
def test_a_game_is_simulated(name, cli):
    bot = "careful" if name == "cheat" else bots.bot_names(name)[0]
    lineup = ",".join([bot] * min(cardrules.find_definition(name).players))
    status, out, _ = cli("simulate", name, "--bots", lineup, "--games", 2, "--workers", 1, "--json")
    assert status == 0
    assert f'"game": "{name}"' in out


@GAMES
def test_a_game_is_hosted_within_the_schema_drawn_and_told(name):
    validator = Draft202012Validator(host.schema())
    players = min(cardrules.find_definition(name).players)
    names = ["Anna", "Ben", "Cleo", "Dev"][:players]
    table = host.new(name, seed=1, dealer=players - 1, names=names, scenes=True)
    step = host.receive(table, 0, host.Join(), now_ms=0)
    act = host.dumps(host.Act(0, cardrules.find_game(name).legal_actions(table.state, 0)[0]))
    step = host.receive(step.table, 0, act, now_ms=10)
    update = step.mail[0].message
    validator.validate(json.loads(host.dumps(update)))
    validator.validate(json.loads(cardrules.dumps(step.table.state)))
    assert host.loads(host.dumps(update)).view == update.view
    assert host.resume(host.save(step.table)).state == step.table.state
    assert update.story[0].startswith("Anna")
    assert cardrules.find_definition(name).title in svg.draw(update.view)


def test_the_rest_of_a_game_of_turns_comes_from_the_kit():
    game = higher_lower.DEFINITION.game
    state = game.new(players=3, deck=cardrules.DECK, dealer=2)
    assert [game.legal_actions(game.view(state, seat)) for seat in (1, None)] == [(), ()]
    assert game.legal_actions(state, 1) == ()
    assert game.rematch(state, seed=1).dealer == 0
    assert game.variant_names() == ()
    with pytest.raises(cardrules.SetupError, match="unknown higher-lower variant"):
        game.find_variant("aces-high")
    with pytest.raises(IllegalAction) as caught:
        game.apply(state, game.parse_action("1: higher"))
    assert narration.tell_refusal(caught.value, ["Anna"]) == "It is Anna's turn, not seat 1's."
