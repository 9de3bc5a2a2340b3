"""What the playground, the example server, ``simulate`` and the adapters left with their users."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
from websockets.sync.client import connect

from cardrules import host
from tests.adapters.support import require
from tests.host.serving import heard
from tests.released import games, reports, talks, toolkits
from tests.released.store import DATA, load

SERVER = Path(__file__).parents[2] / "docs/examples/multiplayer/server.py"
LINKS = load("links.json.xz")
SIMULATED = ["simulate.json.xz", "format2/simulate.json.xz"]


def follow(link):
    """A link's record and bots. Nothing else here knows the bridge: change this when it moves."""
    from docs.playground.bridge.links import unpack

    record, bots, _ = unpack(link.partition("#game=")[2])
    return record, list(bots)


@pytest.mark.parametrize("name", LINKS)
def test_a_playground_link_opens_whole(name):
    record, bots = follow(LINKS[name]["link"])
    assert (games.meaning(record), bots) == (LINKS[name]["meaning"], LINKS[name]["bots"])


def test_the_example_server_opens_its_table_and_honours_its_links(tmp_path):
    stored = (DATA / "table.json").read_bytes()
    (tmp_path / "table.json").write_bytes(stored)
    tokens, updates = json.loads(stored)["tokens"], []
    command = [sys.executable, SERVER, "snap", "Other", "Names", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        try:
            link = next(line for line in server.stdout if line.startswith("http"))
            origin = "/".join(link.split("/")[:3])
            address = f"{origin.replace('http', 'ws')}/play"
            for token in tokens:
                with connect(address, origin=origin, proxy=None, open_timeout=60) as socket:
                    socket.send(token)
                    socket.send(host.dumps(host.Join()))
                    updates.append(json.dumps(heard(socket, "message")))
        finally:
            server.kill()
    # A server may ask the host for a later format, which holds more.
    for now, was in zip(updates, load("server.json")["updates"], strict=True):
        now, was = talks.without_sentences(now), talks.without_sentences(was)
        for key in ("position", "view", "legal", "names"):
            assert talks.as_it_was(now[key], was[key]) == was[key]


@pytest.mark.parametrize("file", SIMULATED)
@pytest.mark.parametrize("run", reports.RUNS)
def test_simulate_keeps_the_keys_of_its_json(run, file):
    was = reports.json_shape(load(file)[run]["json"])
    assert was - reports.json_shape(reports.printed(run, "--json")) == set()


@pytest.mark.parametrize("file", SIMULATED)
@pytest.mark.parametrize("run", reports.RUNS)
def test_simulate_keeps_the_columns_and_rows_of_its_csv(run, file):
    old_columns, old_rows = reports.csv_shape(load(file)[run]["csv"])
    columns, rows = reports.csv_shape(reports.printed(run, "--csv"))
    assert columns[: len(old_columns)] == old_columns
    assert [row for row in rows if row in old_rows] == old_rows


@pytest.mark.parametrize(("name", "form"), toolkits.FORMS)
def test_pettingzoo_numbers_observes_and_rewards_as_it_did(name, form):
    require("pettingzoo")
    assert toolkits.pettingzoo_game(name, form) == load("pettingzoo.json")[f"{name} {form}"]


@pytest.mark.parametrize("name", toolkits.OPENSPIEL)
def test_an_openspiel_history_means_what_it_did(name):
    require("pyspiel")
    stored = load("openspiel.json")[name]
    assert toolkits.openspiel_game(name, stored["history"]) == stored["digests"]
