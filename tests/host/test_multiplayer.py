"""The multiplayer example, as a process with real sockets."""

import asyncio
import json
import os
import re
import runpy
import shutil
import sqlite3
import subprocess
import sys
import time
import tomllib
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from xml.etree import ElementTree

import attrs
import pytest
from jsonschema import Draft202012Validator
from websockets.asyncio.client import connect as connect_async
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardrules import host, records, snap, snitchems, svg
from tests.host.driving import flipped

SERVER = Path(__file__).parents[2] / "docs/examples/multiplayer/server.py"
SCRIPT = "<script>document.body.id='ran'</script>"
PATIENCE = 60
DEFS = host.schema(format=2)["$defs"]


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
    socket.send(host.dumps(message))
    return answer(socket)


def answer(socket):
    data = json.loads(socket.recv(PATIENCE))["message"]
    Draft202012Validator({"$defs": DEFS, **DEFS[data["type"]]}).validate(data)
    return host.loads(json.dumps(data))


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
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


def save_table(folder, table):
    tokens = [f"token-{seat}" for seat in range(table.state.players + 1)]
    (folder / "table.json").write_text(json.dumps({"tokens": tokens, "table": host.save(table)}))


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("table")


@pytest.fixture(scope="module")
def server(folder):
    with running(folder, "snitchems", [SCRIPT, "Ben"]) as started:
        yield started


def test_it_listens_on_loopback_and_keeps_its_secrets(server, folder):
    assert server.origin.startswith("http://127.0.0.1:")
    assert len(set(server.tokens)) == 3 and min(map(len, server.tokens)) >= 32
    assert os.name == "nt" or (folder / "table.db").stat().st_mode & 0o077 == 0
    fetch = build_opener(ProxyHandler({})).open
    for path in ("", "/?utm_source=chat"):
        with fetch(server.origin + path) as page:
            assert page.headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
            assert page.read() == SERVER.with_name("index.html").read_bytes()
    with pytest.raises(OSError, match="404"):
        fetch(f"{server.origin}/table.db")


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1"])
def test_another_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"), server.connected(server.tokens[0], origin):
        pass


def test_the_page_may_be_opened_as_localhost(server):
    origin = server.origin.replace("127.0.0.1", "localhost")
    with server.connected(server.tokens[0], origin) as socket:
        assert ask(socket, host.Join()).view.seat == 0


def test_it_names_no_game():
    for name in ("server.py", "store.py", "index.html"):
        words = re.findall("[a-z]+", SERVER.with_name(name).read_text("utf-8").lower())
        assert {*words}.isdisjoint({"snap", "snitchems", "scopa", "ratscrew", "flip", "trail"})


@pytest.mark.parametrize("token", ["", "0", "é" * 32, b"\xff"])
def test_without_a_token_nothing_is_seen(server, token):
    with server.connected(token) as socket, pytest.raises(ConnectionClosed, match="1008"):
        socket.recv(PATIENCE)


def test_nobody_can_act_for_or_see_another_seat(server, folder):
    state = saved_table(folder).state
    act = host.Act(0, snitchems.legal_actions(state)[0])
    for seat, token in zip([0, 1, None], server.tokens, strict=True):
        with server.connected(token) as socket:
            socket.send(host.dumps(host.Join()))
            text = socket.recv(PATIENCE)
            assert json.loads(text)["message"]["view"]["seat"] == seat
            for holder, hand in enumerate(state.hands):
                assert all((f'"{card}"' in text) == (holder == seat) for card in hand)
            picture = svg.draw(snitchems.view(state, seat), names=[SCRIPT, "Ben"])
            assert json.loads(text)["picture"] == picture
            assert not any(secret in text for secret in server.tokens)
            if seat != state.turn:
                assert ask(socket, act).rule == "host.seat"
    assert saved_table(folder).state == state


def test_a_name_stays_text_in_the_picture(server):
    with server.connected(server.tokens[1]) as socket:
        socket.send(host.dumps(host.Join()))
        picture = ElementTree.fromstring(json.loads(socket.recv(PATIENCE))["picture"])
    assert SCRIPT in "".join(picture.itertext())
    assert not [part for part in picture.iter() if part.tag.endswith("script")]


def test_the_size_and_rate_of_messages_are_limited(tmp_path):
    with running(tmp_path, "snap", ["Anna", "Ben"]) as server:
        with server.connected(server.tokens[0]) as socket:
            socket.send(" " * 2_001)
            assert close_code(socket) == 1009
        with server.connected(server.tokens[0]) as socket:
            with suppress(ConnectionClosed):
                for _ in range(5_000):
                    socket.send("junk")
            assert close_code(socket) == 1013
        with server.connected(server.tokens[1]) as socket:
            assert ask(socket, host.Join()).position == 0


def test_a_long_story_is_not_told_over_and_over(tmp_path):
    flips = [snap.Flip(number % 2) for number in range(1_000)]
    record = records.Record("snap", names=["Anna", "Ben"], dealer=1, seed=1, actions=flips)
    save_table(tmp_path, host.from_record(record))
    with running(tmp_path, "snap", record.names) as server, server.connected("token-2") as socket:
        with suppress(ConnectionClosed):
            for _ in range(20):  # within a burst
                socket.send(host.dumps(host.Join(recap=True)))
        assert close_code(socket) == 1013


def test_a_link_takes_only_so_many_connections(tmp_path):
    with running(tmp_path, "snap", ["Anna", "Ben"]) as server, ExitStack() as stack:
        sockets = [stack.enter_context(server.connected(server.tokens[0])) for _ in range(20)]
        assert {ask(socket, host.Join()).position for socket in sockets} == {0}
        with server.connected(server.tokens[0]) as socket:
            assert close_code(socket) == 1013


@pytest.mark.slow
def test_a_client_that_does_not_read_is_dropped(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(SERVER.parent)
    example = runpy.run_path(str(SERVER))
    server = example["Server"](example["Store"](tmp_path / "table.db"))
    server.store.add("first", host.new("snitchems"), ["a", "b", "c"])
    server.links["first", 0].allows_message = lambda: True  # or filling the buffers takes long

    async def hoard():
        async with serve(server.handle, "127.0.0.1", 0, ping_interval=None) as listener:
            address = f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
            options = {"compression": None, "ping_interval": None, "close_timeout": 0}
            async with connect_async(address, proxy=None, **options) as socket:
                await socket.send("a")
                for _ in range(20_000):
                    await socket.send(host.dumps(host.Join()))
                    await asyncio.sleep(0)

    with pytest.raises(ConnectionClosed):
        asyncio.run(hoard())


def test_no_acknowledged_action_is_lost_when_the_server_is_killed(tmp_path):
    acknowledged, tokens = [], set()
    for _ in range(3):
        with running(tmp_path, "snitchems", ["Anna", "Ben"]) as server:
            tokens.add(tuple(server.tokens))
            with server.connected(server.tokens[0]) as a, server.connected(server.tokens[1]) as b:
                updates = [ask(socket, host.Join()) for socket in (a, b)]
                assert updates[0].position == len(acknowledged)
                for _ in range(4):
                    turn = updates[0].view.turn
                    act = host.Act(len(acknowledged), updates[turn].legal[0])
                    (a, b)[turn].send(host.dumps(act))
                    updates = [answer(a), answer(b)]
                    acknowledged.append(updates[turn].played[0].action)
                server.process.kill()
    assert list(host.to_record(saved_table(tmp_path)).actions) == acknowledged
    assert len(tokens) == 1


def test_a_process_killed_in_mid_save_leaves_the_table_as_it_was(tmp_path):
    run(tmp_path, "snitchems", ["Anna", "Ben"], "--no-serve")
    before = saved_table(tmp_path)
    play = snitchems.legal_actions(before.state)[0]
    program = f"""
import os, pathlib, store
kept = store.Store(pathlib.Path({str(tmp_path / "table.db")!r}))
kept.db.execute("PRAGMA cache_size = 1")  # so that the half-made step reaches the file
kept.db.set_trace_callback(lambda query: query == "COMMIT" and os._exit(9))
kept.step("first", {play.seat}, {host.dumps(host.Act(0, play))!r})
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=SERVER.parent).returncode == 9
    assert (tmp_path / "table.db-journal").exists()
    assert saved_table(tmp_path) == before


def test_two_processes_serve_one_table(tmp_path):
    """Each move is sent to both at once. It counts once, and is told once through each."""
    start, played = (tmp_path, "snitchems", ["Anna", "Ben"]), []
    with running(*start) as one, running(*start) as other, ExitStack() as stack:
        assert one.tokens == other.tokens
        sockets = [
            [stack.enter_context(server.connected(token)) for server in (one, other)]
            for token in one.tokens[:2]
        ]
        updates = [[ask(socket, host.Join()) for socket in pair] for pair in sockets]
        for position in range(12):
            turn = updates[0][0].view.turn
            played.append(updates[turn][0].legal[0])
            for socket in sockets[turn]:
                socket.send(host.dumps(host.Act(position, played[-1])))
            updates = [[answer(socket) for socket in pair] for pair in sockets]
            assert {update.position for pair in updates for update in pair} == {position + 1}
            assert first_answer(sockets[turn]).rule == "host.stale"
    assert list(host.to_record(saved_table(tmp_path)).actions) == played


def first_answer(sockets):
    for socket in sockets * PATIENCE * 50:
        with suppress(TimeoutError):
            return host.loads(json.dumps(json.loads(socket.recv(0.01))["message"]))
    raise AssertionError("nobody was answered")


def test_a_deadline_outlives_the_process_that_set_it(tmp_path):
    record = host.to_record(flipped("7H 7C").table)
    names = ["Anna", "Ben", "Carla"]
    table = host.from_record(attrs.evolve(record, names=names), timing=host.Timing(window_ms=1_000))
    save_table(tmp_path, table)
    with running(tmp_path, "snap", names) as one, running(tmp_path, "snap", names) as other:
        with other.connected("token-1") as ben, one.connected("token-1") as ben_again:
            assert ask(ben, host.Join()).position == 2
            ben_again.send(host.dumps(host.Act(2, snap.Call(1, "snap"))))
            ask(ben_again, host.Join())  # so the call has been taken
            one.process.kill()
            assert answer(ben).result == "won"
        assert saved_table(tmp_path).position == 3


def test_a_table_is_added_while_another_is_served(tmp_path):
    with running(tmp_path, "snap", ["Anna", "Ben"]) as server:
        added = run(tmp_path, "snitchems", ["Carla", "Dan"], "--table", "7", "--no-serve")
        token = re.findall(r"#(\S+)", added.stdout)[0]
        with server.connected(server.tokens[0]) as anna, server.connected(token) as carla:
            assert ask(anna, host.Join()).names == ("Anna", "Ben")
            assert ask(carla, host.Resign(0)).story[0] == "Carla resigns."
            assert ask(anna, host.Join()).status == "playing"
    assert saved_table(tmp_path, "7").status == "resigned"


def test_who_comes_back_is_told_what_happened(tmp_path):
    with (
        running(tmp_path, "snap", ["Anna", "Ben"]) as server,
        server.connected(server.tokens[1]) as ben,
    ):
        ended = ask(ben, host.Resign(0))
        ask(ben, host.Rematch(ended.position))
    with (
        running(tmp_path, "snap", ["Anna", "Ben"]) as server,
        server.connected(server.tokens[0]) as anna,
    ):
        update = ask(anna, host.Join(recap=True))
    assert "Anna wins." in update.story[0] and update.totals.wins == (1, 0)


def test_a_move_that_cannot_be_saved_is_refused_aloud(tmp_path):
    with running(tmp_path, "snitchems", ["Anna", "Ben"]) as server:
        break_saving(tmp_path)
        play = snitchems.legal_actions(saved_table(tmp_path).state)[0]
        with server.connected(server.tokens[play.seat]) as socket:
            assert ask(socket, host.Act(0, play)).rule == "server.failed"
            assert ask(socket, host.Join()).position == 0
            sql(tmp_path, "DROP TRIGGER full")
            assert ask(socket, host.Act(0, play)).position == 1


def test_a_failed_save_does_not_stop_the_timer(tmp_path):
    start = tmp_path, "snitchems", ["Anna", "Ben"], "--turn-ms", "50"
    with running(*start, stderr=subprocess.PIPE) as server:
        break_saving(tmp_path)
        with server.connected(server.tokens[2]) as socket:
            assert ask(socket, host.Join()).position == 0
            assert any("the disk is full" in line for line in server.process.stderr)
            sql(tmp_path, "DROP TRIGGER full")
            assert [answer(socket).position for _ in range(3)] == [1, 2, 3]


def test_a_damaged_table_does_not_stop_the_others(tmp_path):
    run(tmp_path, "snap", ["Anna", "Ben"], "--table", "bad", "--no-serve")
    sql(tmp_path, "UPDATE parts SET text = '{'")
    sql(tmp_path, "UPDATE tables SET deadline_ms = 0")
    with (
        running(tmp_path, "snap", ["Anna", "Ben"], "--turn-ms", "50") as server,
        server.connected(server.tokens[2]) as socket,
    ):
        assert ask(socket, host.Join()).position == 0
        assert answer(socket).position == 1


def test_a_table_that_everybody_left_rests_and_writes_no_more(tmp_path, monkeypatch):
    example = runpy.run_path(str(SERVER.with_name("store.py")))
    store, now = example["Store"](tmp_path / "table.db"), 0
    store.db.execute("PRAGMA synchronous = OFF")
    monkeypatch.setattr(time, "time_ns", lambda: now * 10**9)
    store.add("first", host.new("snap", seed=1, timing=host.Timing(turn_ms=1)), ["a", "b", "c"])
    store.step("first", 0, host.dumps(host.Join()))
    for now in range(10, 3_000, 10):  # noqa: B007 (the clock reads it)
        for name in store.due():
            store.step(name, None, None)
    table = saved_table(tmp_path)
    assert (table.status, table.position, store.due()) == ("resting", 200, [])
    assert sql(tmp_path, "SELECT count(*) FROM mail") == [(7 * 3,)]  # the last minute's


@pytest.mark.parametrize("file", ["table.json", "saves.old"])
def test_a_table_in_json_is_copied_once_and_kept(tmp_path, file):
    save_table(tmp_path, host.new("snap", names=["Anna", "Ben"]))
    stored = (tmp_path / "table.json").rename(tmp_path / file).read_bytes()
    for status in ("playing", "resigned"):
        with (
            running(tmp_path, "snitchems", ["X", "Y"], "--file", file) as server,
            server.connected("token-0") as socket,
        ):
            update = ask(socket, host.Join())
            assert (update.names, update.status) == (("Anna", "Ben"), status)
            ask(socket, host.Resign(0))
    assert (tmp_path / file).read_bytes() == stored


@pytest.mark.parametrize(
    ("file", "text", "error"),
    [
        ("table.json", "{", "table.json is not a saved table"),
        ("table.json", "[]", "table.json is not a saved table"),
        ("table.db", "Dear Ben, " * 100, "table.db: file is not a database"),
    ],
)
def test_a_damaged_file_is_named_and_kept(tmp_path, file, text, error):
    (tmp_path / file).write_text(text)
    done = run(tmp_path, "snap", ["Anna", "Ben"])
    assert done.returncode == 1 and done.stderr.startswith(error)
    assert (tmp_path / file).read_text() == text


@pytest.fixture
def installed(tmp_path, monkeypatch):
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


@pytest.mark.parametrize(
    ("game", "variants", "label", "calls", "line"),
    [
        ("scopa", [], r"\w+ (takes .+|trails)", False, "Scores: A has"),
        ("ratscrew", [], "flip", True, ""),
        ("ratscrew", ["beggar"], "flip", False, ""),
        ("snap", ["irish"], "flip", True, "Spoken: A."),
        ("snitchems", ["partners"], r"\w+ (takes .+|trails)", False, "Scores: A and C have"),
    ],
)
def test_it_serves_any_installed_game(tmp_path, installed, game, variants, label, calls, line):
    options = [f"--variant={variant}" for variant in variants]
    with running(tmp_path, game, list("ABCD"), *options) as server, ExitStack() as stack:
        sockets, pages = [stack.enter_context(server.connected(t)) for t in server.tokens], []
        for socket in sockets:
            socket.send(host.dumps(host.Join()))
            pages.append(json.loads(socket.recv(PATIENCE)))
        turn = pages[0]["message"]["view"]["turn"]
        page = pages[turn]
        first, last = page["buttons"][0], page["buttons"][-1]
        assert re.fullmatch(label, first["label"]) and page["rules"]
        assert (first["call"], last["call"]) == (False, calls)
        act = {"type": "host.act", "position": 0, "action": first["action"]}
        sockets[turn].send(json.dumps({"format": 2, **act}))
        update = json.loads(sockets[-1].recv(PATIENCE))["message"]
    assert update["position"] == 1 and update["story"][0].startswith("ABCD"[turn])
    assert " ".join(update["status_lines"]).startswith(line)


@pytest.mark.slow
def test_six_clients_finish_a_game_of_snap(tmp_path):
    """The last seat is always the quickest, and a flip waits for its call, so the game is fixed."""

    async def client(server, seat):
        options = {"origin": server.origin, "proxy": None, "open_timeout": PATIENCE}
        async with connect_async(server.address, **options) as socket:
            await socket.send(server.tokens[seat])
            await socket.send(host.dumps(host.Join()))
            told, position = [], None
            async for text in socket:
                message = host.loads(json.dumps(json.loads(text)["message"]))
                if not isinstance(message, host.Update):
                    told.append(message.result)
                    continue
                assert message.view.seat == seat
                if outcome := snap.outcome(message.view):
                    return outcome, told
                if message.position == position:
                    continue
                position, calling = message.position, bool(snap.matches(message.view))
                action = snap.Call(seat, "snap") if calling else snap.Flip(seat)
                if action in message.legal:
                    await asyncio.sleep(0.05)  # within the server's rate
                    await socket.send(host.dumps(host.Act(position, action, at_ms=9_000 - seat)))
        raise AssertionError("the server hung up")

    async def play(server):
        return await asyncio.wait_for(asyncio.gather(*(client(server, s) for s in range(6))), 600)

    names, timing = list("ABCDEF"), host.Timing(window_ms=5_000)
    save_table(tmp_path, host.new("snap", players=6, names=names, timing=timing, seed=27))
    with running(tmp_path, "snap", names) as server:
        outcomes, told = zip(*asyncio.run(play(server)), strict=True)
    assert set(outcomes) == {snap.outcome(records.replay(host.to_record(saved_table(tmp_path))))}
    assert outcomes[0].winners == (5,)
    assert set(told[5]) == {"won"} and all(set(others) == {"late"} for others in told[:5])


@pytest.mark.slow
def test_the_page_plays_reconnects_and_keeps_a_name_as_text(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    record = attrs.evolve(host.to_record(flipped("7H 7C").table), names=[SCRIPT, "Ben", "Carla"])
    save_table(tmp_path, host.from_record(record))
    expect.set_options(timeout=PATIENCE * 1_000)
    chromium = shutil.which("chromium")
    assert chromium, "Chromium is not on PATH"
    with sync_playwright() as playwright:
        page, errors = playwright.chromium.launch(executable_path=chromium).new_page(), []
        page.on("pageerror", errors.append)
        with running(tmp_path, "snap", record.names) as server:
            page.goto(server.links[0])
            expect(page.locator("h1")).to_have_text(SCRIPT)
        expect(page.locator("#status")).to_have_text("Reconnecting…")
        port = server.origin.rpartition(":")[2]
        with running(tmp_path, "snap", record.names, "--port", port):
            expect(page.locator("#status")).to_have_text("Carla’s turn")
            page.get_by_role("button", name="Snap!").click()
            story = [
                f'{SCRIPT} calls "snap" and wins 2 cards.',
                "Ben flips 7C.",
                f"{SCRIPT} flips 7H.",
            ]
            expect(page.locator("#story li")).to_have_text(story)
            page.wait_for_function("document.images[0].naturalWidth > 0")
            assert page.locator("script").count() == 1 and page.locator("#ran").count() == 0
    assert errors == []


@pytest.mark.slow
def test_the_page_resigns_rematches_and_shows_a_rest_and_a_stop(tmp_path, installed):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=PATIENCE * 1_000)
    names, hurried = ["Anna", "Ben"], host.Timing(window_ms=0, react_ms=0, turn_ms=1)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, errors = browser.new_page(), []
        page.on("pageerror", errors.append)
        with running(tmp_path, "scopa", names, "--file", "scopa.db") as server:
            page.goto(server.links[0].replace("127.0.0.1", "localhost").replace("#", "?from=a#"))
            expect(page.locator("#lines")).to_contain_text("Scores: Anna has 0")
            page.get_by_role("button", name="Resign").click()
            page.get_by_role("button", name="Really resign?").click()
            expect(page.locator("#status")).to_have_text("Game over, by resignation")
            expect(page.locator("#totals tr").nth(1).locator("td")).to_have_text(["0", "1"])
            page.get_by_role("button", name="Play again").click()
            expect(page.locator("#status")).to_contain_text("turn")
            page.reload()
            expect(page.locator("#story")).to_contain_text("Ben wins.")
        flips = [snap.Flip(number % 2) for number in range(29_790)]
        record = records.Record("snap", names=names, dealer=1, seed=1, actions=flips)
        save_table(tmp_path, host.from_record(record, timing=hurried))
        with running(tmp_path, "snap", names) as server:
            page.goto(server.links[0])
            expect(page.locator("#status")).to_have_text("Resting")
            page.get_by_role("button", name="Carry on").click()
            expect(page.locator("#status")).to_have_text("Stopped: the game is too long")
            expect(page.locator("#actions button")).to_have_text(["Play again"])
    assert errors == []
