"""An installed variant works by name wherever a built-in one does."""

import json
import os
import subprocess
import sys
from pathlib import Path

import house_rules
import pytest
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich
from house_rules.sweep import Sweep

import cardrules
from cardrules import SetupError, host, records, snap, snitchems

pytestmark = pytest.mark.usefixtures("installed_house_rules")

SPECS = pytest.mark.parametrize(
    ("spec", "rule"),
    [
        ("Match by_suit", MatchBySuit()),
        ("snap.sandwich", Sandwich()),
        ({"name": "sweep", "points": 3}, Sweep(points=3)),
    ],
    ids=["match-by-suit", "sandwich", "sweep"],
)


def test_the_names_follow_the_built_in_ones():
    assert snap.variant_names()[6:9] == ("irish", "match-by-suit", "pay-all")
    assert snitchems.variant_names()[-1] == "sweep"


@SPECS
def test_in_new_json_and_records(spec, rule):
    game = cardrules.find_game(rule.game)
    state = game.new(seed=7, variants=[spec])
    assert state == game.new(seed=7, variants=[rule])
    for value in (state, game.view(state, 0)):
        assert cardrules.loads(cardrules.dumps(value)) == value
    text = records.dumps(records.Record(rule.game, seed=7, variants=[spec]))
    assert "house_rules" not in text + cardrules.dumps(state)
    assert records.replay(records.loads(text)) == state


@SPECS
def test_at_a_host(spec, rule):
    table = host.new(rule.game, variants=[spec], seed=7)
    seat = table.state.turn
    update = host.receive(table, seat, host.Join(), now_ms=0).mail[0].message
    assert rule in update.view.variants
    assert host.loads(host.dumps(update)) == update
    table = host.receive(table, seat, host.Act(0, update.legal[0]), now_ms=1).table
    assert table.position == 1
    assert host.resume(host.save(table)) == table


def test_a_host_awards_a_sandwich():
    deck = sorted(cardrules.DECK, key=lambda card: str(card) not in ("AC", "2C", "2D"))
    deck[:2] = deck[1::-1]
    flips = ["1: flip", "0: flip", "1: flip"]
    record = records.Record("snap", variants=["sandwich"], deck=deck, actions=flips)
    table = host.from_record(record, timing=host.Timing(window_ms=0))
    step = host.receive(table, 0, host.Act(3, snap.Call(0, "snap")), now_ms=0)
    assert step.table.state.cards == (28, 24)


def test_a_misspelt_name_or_option_gets_the_nearest():
    with pytest.raises(SetupError, match="Did you mean 'sandwich'"):
        snap.new(seed=7, variants=["sandwhich"])
    with pytest.raises(SetupError, match="Did you mean 'points'"):
        snitchems.new(seed=7, variants=[{"name": "sweep", "point": 2}])
    with pytest.raises(SetupError, match="points must be of type int"):
        snitchems.new(seed=7, variants=[{"name": "sweep", "points": "2"}])
    with pytest.raises(SetupError, match="unknown snap variant 'sweep'"):
        snap.new(seed=7, variants=["sweep"])


def test_the_variants_command(cli):
    status, output, _ = cli("variants")
    of_snap, of_snitchems = " ".join(output.split()).split(" snitchems ")
    assert status == 0
    assert f"sandwich {Sandwich.__doc__}" in of_snap
    assert f"match-by-suit {MatchBySuit.__doc__}" in of_snap
    assert f"sweep {Sweep.__doc__} Options: points." in of_snitchems


def test_demo_and_replay(cli, tmp_path):
    path = tmp_path / "game.toml"
    arguments = ("--game", "snitchems", "--variants", "sweep:points=100,groups", "--save", path)
    assert cli("demo", *arguments)[0] == 0
    assert Sweep(points=100) in records.read(path).variants
    result = json.loads(cli("replay", path, "--json")[1])
    assert sum(result["scores"]) > 100
    assert [score % 100 for score in result["scores"]] == result["cards"]


def test_in_a_fresh_process_over_json_lines(installed_house_rules):
    request = {"format": 1, "type": "room.open", "game": "snap"}
    lines = [
        request | {"table": "a", "variants": ["sandwhich"]},
        request | {"table": "b", "variants": ["sandwich"]},
    ]
    path = os.pathsep.join(map(str, (installed_house_rules, Path(house_rules.__file__).parents[1])))
    done = subprocess.run(
        [sys.executable, "-m", "cardrules", "serve", "--stdio"],
        input="".join(f"{json.dumps(line)}\n" for line in lines),
        env=os.environ | {"PYTHONPATH": path},
        capture_output=True,
        text=True,
        check=True,
    )
    refused, opened = done.stdout.splitlines()
    assert "Did you mean 'sandwich'" in refused
    assert json.loads(opened)["type"] == "room.mail"


@pytest.mark.parametrize("text", [b"[console_scripts]\nno sign of equality\n", b"[\xff\xfe]\n"])
def test_another_packages_broken_entry_points_harm_nothing(text, install, cli):
    (install("careless", {}) / "careless-1.0.dist-info" / "entry_points.txt").write_bytes(text)
    status, listed, _ = cli("variants")
    assert (status, "sandwich" in listed) == (0, True)
    assert cardrules.game_names()[:2] == ("snap", "snitchems")
    assert snitchems.new(seed=1, variants=["sweep"]).variants == (Sweep(),)
