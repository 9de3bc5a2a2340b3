"""Whatever release 0.2 stored opens, and means what it meant."""

import base64
import json
import sqlite3
from contextlib import closing

import pytest

import cardrules
from cardrules import host, records
from tests.adapters.support import require
from tests.released.format2 import meaning, toolkits
from tests.released.store import load

TABLES, RECORDS, VALUES, MESSAGES, PLAYGROUND = (
    load(f"format2/{name}.json.xz")
    for name in ("tables", "records", "values", "messages", "playground")
)
# A corrected result: seat 0 had resigned, so its partner alone has won.
CORRECTED = TABLES["snitchems-partners resigned"]["meaning"]
CORRECTED["outcome"]["winners"].remove(0)
CORRECTED["totals"][1][0] -= 1


@pytest.fixture(autouse=True)
def example_games():
    meaning.add_games()


@pytest.mark.parametrize("name", TABLES)
def test_a_saved_table_opens_whole_and_survives_another_save(name):
    stored = TABLES[name]
    table = meaning.opened(stored["saved"])
    assert meaning.of_table(table) == stored["meaning"]
    assert meaning.of_table(meaning.opened(host.save(table))) == stored["meaning"]


@pytest.mark.parametrize("name", [name for name in TABLES if "parts" in TABLES[name]])
def test_a_table_in_parts_opens_whole_and_takes_further_parts(name):
    parts = {int(number): part for number, part in TABLES[name]["parts"].items()}
    table = meaning.opened(parts)
    assert meaning.of_table(table) == TABLES[name]["meaning"]
    later = host.tick(table, now_ms=0).table
    reopened = meaning.opened(parts | host.save_parts(later, since=table))
    assert meaning.of_table(reopened) == TABLES[name]["meaning"]


@pytest.mark.parametrize("game", ["snap", "snitchems"])
def test_time_has_run_on_for_a_save_in_unix_time_but_not_for_one_by_a_rooms_own_clock(game):
    own, unix = (TABLES[f"{game} from a room with {at}"] for at in ("its own clock", "Unix time"))
    now_ms = unix["clock_ms"] + 31_000  # a turn lasts 30 seconds
    for stored, turns in ((own, 0), (unix, 1)):
        table = host.tick(host.resume(stored["saved"]), now_ms=now_ms).table
        assert table.position == stored["meaning"]["position"] + turns


@pytest.mark.parametrize("name", RECORDS)
def test_a_record_opens_whole_and_survives_another_save(name):
    record = records.loads(RECORDS[name]["text"].encode(), variants=meaning.CLASSES)
    assert meaning.of_record(record) == RECORDS[name]["meaning"]
    assert records.loads(records.dumps(record), variants=meaning.CLASSES) == record


@pytest.mark.parametrize("name", VALUES)
def test_states_views_actions_and_events_open_whole(name):
    for stored in VALUES[name]:
        value = cardrules.loads(stored["text"], variants=meaning.CLASSES)
        assert meaning.OF_VALUE[stored["kind"]](value) == stored["meaning"]
        assert cardrules.loads(cardrules.dumps(value), variants=meaning.CLASSES) == value


@pytest.mark.parametrize("name", MESSAGES)
def test_a_message_opens_whole(name):
    message = host.loads(MESSAGES[name]["text"], variants=meaning.CLASSES)
    assert meaning.of_message(message) == MESSAGES[name]["meaning"]


def test_the_schema_keeps_every_key_of_what_the_host_sent():
    was, now = load("format2/schema.json.xz")["$defs"], host.schema()["$defs"]
    sent = ["host.update", "host.judged", "host.refused", "room.mail", "room.saved", "room.error"]
    for name in [*sent, "snap.view", "snitchems.view", "event", "outcome", "sentence", "totals"]:
        assert was[name]["properties"].keys() <= now[name]["properties"].keys(), name


def follow(token):
    """A token's game, bots and place. Nothing else here knows the bridge."""
    from docs.playground.bridge.links import unpack

    record, bots, at = unpack(token)
    return meaning.of_record(record), list(bots), at


@pytest.mark.parametrize("name", PLAYGROUND)
def test_the_playground_opens_its_links_storage_and_downloads(name):
    stored = PLAYGROUND[name]
    entries = [*stored["localStorage"].values(), *stored["sessionStorage"].values()]
    tokens = {stored["link"].partition("#game=")[2], *(json.loads(e)["token"] for e in entries)}
    for token in tokens:
        assert follow(token) == (stored["meaning"], stored["bots"], stored["at"])
    downloaded = meaning.of_record(records.loads(stored["download"]))
    assert downloaded["tags"].pop("bots").split() == [bot or "-" for bot in stored["bots"]]
    assert downloaded == stored["meaning"]


def database(name, folder):
    """Lay out an example's SQLite file as the release left it."""
    path = folder / f"{name}.db"
    path.write_bytes(base64.b64decode(load(f"format2/{name}.json.xz")["file"]))
    return path


def test_the_example_server_opens_its_database(tmp_path):
    from multiplayer.store import Store

    store = Store(database("server", tmp_path))
    with closing(store.db):
        for name, stored in load("format2/server.json.xz")["tables"].items():
            table = meaning.opened(host.save_parts(store.load(name)))
            assert meaning.of_table(table) == stored["meaning"]
            seats = [*range(table.state.players), None]
            found = [tuple(store.find(token.encode())) for token in stored["tokens"]]
            assert found == [(name, seat) for seat in seats]


def test_the_example_server_gives_its_old_tables_scenes(tmp_path):
    from tests.host.serving import heard, install_examples, running

    tables = load("format2/server.json.xz")["tables"]
    first, stored = next(iter(tables.items()))
    options = "--file", database("server", tmp_path), "--table", first
    with pytest.MonkeyPatch.context() as patch:
        install_examples(tmp_path, patch)
        with running(tmp_path, "snap", stored["meaning"]["names"], *options) as server:
            for stored in tables.values():
                with server.connected(stored["tokens"][0]) as socket:
                    socket.send(host.dumps(host.Join()))
                    update = heard(socket, "message")
                assert (update["position"], update["scene"]["seat"]) == (
                    stored["meaning"]["position"],
                    0,
                )


def test_the_chat_bot_opens_its_database(tmp_path):
    import chat_bot

    with closing(sqlite3.connect(database("chat", tmp_path))) as db:
        db.executescript(chat_bot.SCHEMA)
        for chat, stored in load("format2/chat.json.xz")["tables"].items():
            parts = dict(db.execute("SELECT number, text FROM parts WHERE chat = ?", [chat]))
            assert meaning.of_table(meaning.opened(parts)) == stored
            user = stored["names"][stored["view"]["turn"]]
            posts = chat_bot.hear(db, chat, user, "look", 1_790_000_041_000)
            offered = {text.partition(" ")[0] for _, text in posts if text.startswith("#")}
            assert offered == (set() if stored["outcome"] else {f"#{stored['position']}"})


@pytest.mark.parametrize("name", toolkits.PETTINGZOO)
def test_pettingzoo_numbers_the_example_games_as_it_did(name):
    require("pettingzoo")
    assert toolkits.pettingzoo_game(name) == load("format2/adapters.json.xz")[name]


@pytest.mark.parametrize("name", toolkits.OPENSPIEL)
def test_an_openspiel_history_of_scopa_means_what_it_did(name):
    require("pyspiel")
    assert toolkits.openspiel_game(name) == load("format2/adapters.json.xz")[name]
