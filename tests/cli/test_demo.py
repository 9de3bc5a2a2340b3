"""`cardrules demo`."""

import json
import re
from copy import copy

import attrs
import higher_lower
import pytest
from more_games import cheat, hearts, ratscrew, scopa

from cardrules import add_game, kit, records, snap
from cardrules._cli.main import main


def run(capsys, *arguments):
    status = main(list(map(str, arguments)))
    return status, *capsys.readouterr()


def test_it_tells_one_whole_game_of_each_kind(capsys):
    status, output, _ = run(capsys, "demo")
    first, second = (game.splitlines() for game in output.split("\n\n"))
    assert status == 0
    assert first[0].startswith("Snitch'ems for 2") and first[-2].startswith("  48. ")
    assert second[0].startswith("Snap for 2") and len(second) < 150  # the seed is chosen so
    assert all(" wins. " in game[-1] or " draw. " in game[-1] for game in (first, second))


def test_the_seed_decides_the_games(capsys):
    one, again, other = (run(capsys, "demo", "--seed", seed) for seed in ("a", "a", "b"))
    assert one == again != other


def test_each_variant_goes_to_its_own_game(capsys):
    _, output, _ = run(capsys, "demo", "--players", 3, "--variants", "Free_Trail,slap", "tie")
    assert "Snitch'ems for 3 (free-trail)" in output
    assert "Snap for 3 (one-pile, slap, tie)" in output


def test_any_game_is_played_by_its_default_bot_at_a_table_that_it_allows(capsys):
    def new(*, players=2, **setup):
        return scopa.GAME.new(players=kit.check_players(players, "Scopa", [3, 4]), **setup)

    rules = copy(scopa.GAME)
    rules.new = new
    add_game(attrs.evolve(scopa.DEFINITION, game=rules, players=[3, 4], default_bot="random"))
    status, output, _ = run(capsys, "demo", "--game", "scopa")
    assert status == 0 and output.startswith("Scopa for 3") and "Scores: " in output
    assert "Scopa" not in run(capsys, "demo")[1]


def test_the_saved_record_replays_to_the_same_story(capsys, tmp_path):
    path = tmp_path / "game.toml"
    variants = 'tie:within_ms=50,animals:names=["fox","owl"]'
    told = run(capsys, "demo", "--game", "Snap", "--variants", variants, "--save", path)
    assert run(capsys, "replay", path) == told
    assert json.loads(run(capsys, "replay", path, "--json")[1])["over"]
    chosen = {snap.variants.Tie(50), snap.variants.Animals(["fox", "owl"])}
    assert chosen < set(records.read(path).variants)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--game", "snip"], "Did you mean 'snap'?"),
        (["--game", "snap", "--players", 7], "2 to 6 players, not 7"),
        (["--variants", "one-pil"], "Did you mean 'one-pile'?"),
        (["--game", "snap", "--variants", "groups"], "unknown snap variant 'groups'"),
        (["--variants", "slap,grab"], "conflict"),
        (["--variants", "tie:within_ms=soon"], "not 'soon'"),
        (["--save", "both.toml"], "--game"),
        (["--game", "snap", "--save", "no/such/folder.toml"], "no/such/folder.toml: No such file"),
    ],
)
def test_bad_options_are_refused_before_anything_is_told(capsys, arguments, cause):
    status, output, error = run(capsys, "demo", *arguments)
    assert (status, output) == (2, "")
    assert cause in error


@pytest.mark.parametrize("module", [higher_lower, scopa, ratscrew, hearts, cheat])
def test_every_example_game_is_told_to_its_end_and_again_from_its_record(capsys, tmp_path, module):
    add_game(module.DEFINITION)
    path = tmp_path / "game.toml"
    status, output, _ = told = run(capsys, "demo", "--game", module.DEFINITION.name, "--save", path)
    assert (
        status == 0
        and re.search(r" (wins|draw)\. ", output.splitlines()[-1])
        and "??" not in output
    )
    assert run(capsys, "replay", path) == told
