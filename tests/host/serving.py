"""The multiplayer example as a process, and ways to talk to it."""

import json
import os
import sqlite3
import subprocess
import sys
import tomllib
from contextlib import closing, contextmanager
from pathlib import Path

import attrs
import pytest
from jsonschema import Draft202012Validator
from multiplayer.store import Store
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from cardrules import host
from tests.host.driving import flipped

SERVER = Path(__file__).parents[2] / "docs/examples/multiplayer/server.py"
SCRIPT = "<script>document.body.id='ran'</script>"
NAMES = ["Anna", "Ben", "Carla"]
PATIENCE = 60
DEFS = host.schema()["$defs"]


class Running:
    def __init__(self, process, seats):
        self.process, lines = process, []
        while len(lines) <= seats:
            printed = process.stdout.readline()
            assert printed, "the server stopped"
            lines += printed.split()[:1] if printed.startswith("http") else []
        self.links, self.origin = lines, lines[0].partition("/#")[0]
        self.tokens = [link.partition("#")[2] for link in lines]
        self.address = f"{self.origin.replace('http', 'ws')}/play"

    @contextmanager
    def connected(self, token, origin=None):
        options = {"origin": origin or self.origin, "proxy": None, "max_queue": None}
        with connect(self.address, open_timeout=PATIENCE, **options) as socket:
            socket.send(token)
            yield socket


def command(game, names, *options):
    return [sys.executable, SERVER, game, *names, "--port", "0", *options]


def run(folder, *arguments):
    options = {"capture_output": True, "text": True, "timeout": PATIENCE}
    return subprocess.run(command(*arguments), cwd=folder, **options)


@contextmanager
def running(folder, game, names, *options, stderr=None):
    pipes = {"stdout": subprocess.PIPE, "stderr": stderr, "text": True}
    with subprocess.Popen(command(game, names, *options), cwd=folder, **pipes) as process:
        try:
            yield Running(process, len(names))
        finally:
            process.kill()


def ask(socket, message):
    socket.send(message if isinstance(message, str) else host.dumps(message))
    return answer(socket)


def heard(socket, key):
    """The value of the next line that has this key. Signs of life come between the messages."""
    for _ in range(PATIENCE):
        if key in (line := json.loads(socket.recv(PATIENCE))):
            return line[key]
    raise AssertionError(f"no {key} came")


def answer(socket):
    data = heard(socket, "message")
    Draft202012Validator({"$defs": DEFS, **DEFS[data["type"]]}).validate(data)
    return host.loads(data)


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        for _ in range(1_000):
            socket.recv(PATIENCE)
    return closed.value.rcvd.code


def sql(folder, query, *values):
    with closing(sqlite3.connect(folder / "table.db", timeout=PATIENCE)) as db, db:
        return db.execute(query, values).fetchall()


def saved_table(folder, name="first"):
    return host.resume(dict(sql(folder, "SELECT number, text FROM parts WHERE name = ?", name)))


def break_saving(folder):
    """Writing fails at the end of a step, when the table itself has been written."""
    fail = "SELECT RAISE(ABORT, 'the disk is full')"
    sql(folder, f"CREATE TRIGGER full BEFORE INSERT ON mail BEGIN {fail}; END")


def tokens_of(table, name="token"):
    return [f"{name}-{seat}" for seat in range(table.state.players + 1)]


def add_table(folder, name, table):
    """Its tokens are its name, a hyphen and a seat."""
    store = Store(folder / "table.db")
    with closing(store.db):
        store.add(name, table, tokens_of(table, name))


def a_match(**timing):
    """A table of three at position 2, where two sevens show."""
    record = attrs.evolve(host.to_record(flipped("7H 7C").table), names=NAMES)
    return host.from_record(record, timing=host.Timing(**timing), scenes=True)


def save_table(folder, table):
    tokens = tokens_of(table)
    (folder / "table.json").write_text(json.dumps({"tokens": tokens, "table": host.save(table)}))


def install_examples(tmp_path, monkeypatch):
    """The example games and house rules, as a new process finds them."""
    projects = [SERVER.parents[1] / name for name in ("more_games", "house_rules")]
    for project in projects:
        declared = tomllib.loads((project / "pyproject.toml").read_text())["project"]
        (info := tmp_path / f"{project.name}-1.0.dist-info").mkdir()
        (info / "METADATA").write_text(f"Name: {declared['name']}\nVersion: 1.0\n")
        with (info / "entry_points.txt").open("w") as file:
            for group, entries in declared["entry-points"].items():
                print(f"[{group}]", *map("=".join, entries.items()), sep="\n", file=file)
    paths = os.pathsep.join(map(str, [tmp_path, *projects]))
    monkeypatch.setenv("PYTHONPATH", paths, prepend=os.pathsep)
