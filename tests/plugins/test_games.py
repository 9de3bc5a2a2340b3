"""Games from outside: installed, handed in, or broken."""

import json
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import attrs
import more_games
import pytest
from more_games import ratscrew, scopa

import cardrules
from cardrules import FormatError, SetupError, kit, narration, snap
from cardrules._core import registry as games

ROOT = Path(__file__).parents[2]


def entry_points_of(project):
    return tomllib.loads((project / "pyproject.toml").read_text())["project"]["entry-points"]


@pytest.fixture
def installed(install):
    return install("more_games", entry_points_of(Path(more_games.__file__).parents[1]))


def test_the_built_in_games_are_entry_points_like_any_other():
    declared = entry_points_of(ROOT)[games.GROUP]
    assert {name: {source} for name, source in declared.items()} == games.BUILT_IN


def test_installed_games_are_listed_and_found(installed):
    assert cardrules.game_names() == ("snap", "snitchems", "cheat", "hearts", "ratscrew", "scopa")
    assert cardrules.find_game("Scopa") is scopa.GAME
    assert cardrules.find_definition(ratscrew.GAME) is ratscrew.DEFINITION
    assert ratscrew.GAME.variant_names() == ("beggar",)


def test_listing_imports_none_and_a_value_finds_its_own(installed):
    code = (
        f"import sys; sys.path[:0] = {[str(installed), str(Path(more_games.__file__).parents[1])]};"
        "import cardrules; cardrules.game_names(); print('more_games' in sys.modules);"
        "from more_games import ratscrew; print(cardrules.dumps(ratscrew.Move(0, 'flip')))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()
    assert printed == ["False", '{"format": 1, "type": "ratscrew.move", "seat": 0, "verb": "flip"}']


def test_a_game_that_is_not_installed_is_handed_in():
    state = scopa.GAME.new(seed=1)
    with pytest.raises(SetupError, match="unknown game 'scopa'"):
        cardrules.dumps(state)
    cardrules.add_game(scopa.DEFINITION)
    assert cardrules.loads(cardrules.dumps(state)) == state
    assert "scopa" in cardrules.game_names()
    again = attrs.evolve(scopa.DEFINITION, title="Scopa, from a cell that was run again")
    cardrules.add_game(again)
    assert cardrules.find_definition("scopa") is again


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("raise SystemExit", "SystemExit"),
        ("", "no attribute 'DEFINITION'"),
        ("DEFINITION = 7", "expected a kit.Definition"),
        ("from more_games.scopa import DEFINITION", "its entry point says 'whist'"),
    ],
)
def test_a_broken_game_breaks_only_itself(installed, install, source, cause):
    install("faulty", {games.GROUP: {"whist": "faulty:DEFINITION"}}, source)
    named = rf"installed game 'whist' \(faulty:DEFINITION\) is broken: .*{cause}"
    with pytest.raises(SetupError, match=named):
        cardrules.find_game("whist")
    with pytest.raises(FormatError, match=named):
        cardrules.loads('{"format": 1, "type": "whist.state"}')
    assert cardrules.loads(cardrules.dumps(ratscrew.Move(0, "flip"))) == ratscrew.Move(0, "flip")
    assert [one.name for one in games.working_definitions()][2:] == [
        "cheat",
        "hearts",
        "ratscrew",
        "scopa",
    ]


def test_a_built_in_name_cannot_be_taken(install):
    install("usurper", {games.GROUP: {"snap": "usurper:DEFINITION"}}, "1 / 0")
    assert cardrules.find_game("snap") is snap
    with pytest.raises(SetupError, match="built-in 'snap'"):
        cardrules.add_game(attrs.evolve(cardrules.find_definition(snap)))


def test_a_definition_is_checked():
    rules = SimpleNamespace(**{k: v for k, v in vars(snap).items() if k not in ("step", "view")})
    with pytest.raises(SetupError, match="lacks step, view"):
        cardrules.add_game(attrs.evolve(scopa.DEFINITION, game=rules))
    with pytest.raises(SetupError, match="lower-case words"):
        attrs.evolve(scopa.DEFINITION, name="My.Game")


def test_outside_rule_ids_stay_out_of_the_list():
    assert scopa.catches.rule_id == "scopa.take"
    assert "scopa.take" not in cardrules.rule_ids()


def test_a_game_without_sentences_is_told_in_its_notation():
    cardrules.add_game(attrs.evolve(ratscrew.DEFINITION, tell=None, sentences=kit.Sentences()))
    assert narration.tell(ratscrew.Move(1, "slap"), (), ["Anna", "Ben"]) == "Ben: slap."


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"table": ["8C"]}, "not in the pack: 8C"),
        ({"stock": []}, "missing"),
        ({"turn": 9}, "turn: "),
        ({"sweeps": []}, "sweeps: "),
        ({"players": 3}, "hands: expected"),
        ({"hands": 3}, "hands: expected a list"),
    ],
)
def test_a_derived_reader_refuses_what_cannot_be(installed, changes, cause):
    data = json.loads(cardrules.dumps(scopa.GAME.new(seed=1))) | changes
    with pytest.raises(FormatError, match=cause):
        cardrules.loads(json.dumps(data))


def test_a_derived_reader_refuses_a_view_that_no_state_gives(installed):
    data = json.loads(cardrules.dumps(scopa.GAME.view(scopa.GAME.new(seed=1), 0))) | {
        "stock": [None] * 3
    }
    with pytest.raises(FormatError, match="do not fit its zones"):
        cardrules.loads(json.dumps(data))


@pytest.mark.parametrize("game", [scopa, ratscrew], ids=lambda game: game.__name__)
def test_an_example_uses_public_names_only(game):
    source = Path(game.__file__).read_text()
    assert "._" not in source
    assert "ignore" not in source


def test_a_game_that_is_added_again_is_written_by_its_new_definition():
    cardrules.add_game(scopa.DEFINITION)
    action = scopa.GAME.legal_actions(scopa.GAME.new(seed=1))[0]
    assert "seat" in cardrules.dumps(action)
    stored = kit.Stored(type(action), "Renamed.", {"who": kit.Field(int, lambda one: one.seat)})
    cardrules.add_game(attrs.evolve(scopa.DEFINITION, stored=(*scopa.DEFINITION.stored, stored)))
    assert '"who"' in cardrules.dumps(action)
