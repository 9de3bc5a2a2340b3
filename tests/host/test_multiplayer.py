"""The multiplayer example, as a process with real sockets."""

import asyncio
import json
import os
import re
import runpy
import sqlite3
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, asynccontextmanager, closing, suppress
from urllib.request import ProxyHandler, build_opener

import pytest
from multiplayer.store import LIVE_MS, Store, now_ms
from websockets.asyncio.client import connect as connect_async
from websockets.asyncio.server import serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.http11 import Request

from cardrules import host, records, snap, snitchems, web
from tests.host.serving import (
    NAMES,
    PATIENCE,
    SCRIPT,
    SERVER,
    a_match,
    add_table,
    answer,
    ask,
    break_saving,
    close_code,
    heard,
    install_examples,
    run,
    running,
    save_table,
    saved_table,
    sql,
    tokens_of,
)


@pytest.fixture
def example(monkeypatch):
    """Runs one of its modules in this process."""
    monkeypatch.syspath_prepend(SERVER.parent)
    return lambda name: runpy.run_path(str(SERVER.with_name(name)))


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
    fetch = build_opener(ProxyHandler({})).open
    for path in ("", "/?utm_source=chat"):
        with fetch(server.origin + path) as page:
            assert page.headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
            assert page.read() == SERVER.with_name("index.html").read_bytes()
    with fetch(f"{server.origin}/table/card-table.js") as script:
        assert script.read() == web.FILES["card-table.js"].read_bytes()
    for path in ("/table.db", "/store.py", "/table/__init__.py"):
        with pytest.raises(OSError, match="404"):
            fetch(server.origin + path)


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
@pytest.mark.parametrize("before", ["nothing", "an empty file", "a database in use"])
def test_only_its_owner_can_read_the_database(tmp_path, before):
    path = tmp_path / "table.db"
    with ExitStack() as stack:
        if before != "nothing":
            path.touch()
            path.chmod(0o644)
        if before == "a database in use":
            other = stack.enter_context(closing(sqlite3.connect(path)))
            other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE notes (text)")
        stack.enter_context(closing(Store(path).db))
        modes = {file.name: file.stat().st_mode & 0o777 for file in tmp_path.iterdir()}
    assert modes == {f"table.db{ending}": 0o600 for ending in ("", "-wal", "-shm")}


@pytest.mark.parametrize("origin", ["http://elsewhere.example", "http://localhost:1"])
def test_another_origin_is_refused(server, origin):
    with pytest.raises(InvalidStatus, match="403"), server.connected(server.tokens[0], origin):
        pass


@pytest.mark.parametrize(
    ("given", "sent"),
    [
        ("https://Cards.example:443", "https://cards.example"),
        ("HTTP://cards.example:80/", "http://cards.example"),
        ("https://cards.example:80", "https://cards.example:80"),
        ("https://Bücher.example", "https://xn--bcher-kva.example"),
        ("http://[::1]:8765", "http://[::1]:8765"),
    ],
)
def test_an_origin_is_read_as_a_browser_reads_it(example, given, sent):
    assert example("server.py")["origin"](given) == sent


def test_the_page_may_come_from_the_public_address(example):
    class Connection:
        def respond(self, status, text):
            return status

    module = example("server.py")
    public = module["origin"]("https://Cards.example:443")
    for page, status in [("https://cards.example", None), ("https://other.example", 403)]:
        request = Request("/play", Headers({"Host": "127.0.0.1:8765", "Origin": page}))
        assert module["respond"](public, Connection(), request) == status


@pytest.mark.parametrize(
    ("option", "error"),
    [
        ("--origin=cards.example", "no address like https://cards.example"),
        ("--bot=Robot", "one of the names"),
        ("--bot=Ben=clever", "easy"),
    ],
)
def test_a_bad_option_is_explained(tmp_path, option, error):
    done = run(tmp_path, "snap", ["Anna", "Ben"], option)
    assert done.returncode and error in done.stderr and "Traceback" not in done.stderr


def test_it_names_no_game():
    for name in ("server.py", "relay.py", "store.py", "index.html", "page.js"):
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
            text = json.dumps(update := heard(socket, "message"))
            assert update["view"]["seat"] == update["scene"]["seat"] == seat
            for holder, hand in enumerate(state.hands):
                assert all((f'"{card}"' in text) == (holder == seat) for card in hand)
            assert not any(secret in text for secret in server.tokens)
            if seat != state.turn:
                assert ask(socket, act).rule == "host.seat"
    assert saved_table(folder).state == state


def await_here(socket, seats):
    assert any(set(heard(socket, "here")) == seats for _ in range(PATIENCE))


def test_a_bot_plays_its_seat_until_its_person_takes_it(tmp_path):
    with running(tmp_path, "snitchems", ["Anna", "Robot"], "--bot", "Robot") as server:
        with server.connected(server.tokens[0]) as anna:
            update = ask(anna, host.Join())
            if update.legal:
                ask(anna, host.Act(0, update.legal[0]))
            assert answer(anna).story[0].startswith("Robot ") and update.bots == (None, "greedy")
            assert ask(anna, "person 1").rule == "server.seat"
        with server.connected(server.tokens[1]) as latecomer:
            assert ask(latecomer, "person 1").bots == (None, None)


def test_only_a_player_can_find_a_bot_and_only_for_one_who_is_away(tmp_path):
    save_table(tmp_path, host.new("snap", names=NAMES, dealer=2, scenes=True))
    with (
        running(tmp_path, "snap", NAMES) as one,
        running(tmp_path, "snap", NAMES) as other,
        one.connected("token-0") as anna,
        one.connected("token-3") as spectator,
    ):
        with other.connected("token-1"):
            await_here(anna, {0, 1, None})
            for socket, request in [(anna, "bot 1"), (anna, "bot 3"), (spectator, "bot 2")]:
                assert ask(socket, request).rule == "server.seat"
            assert ask(anna, "bot 2").bots == (None, None, "medium")
        await_here(anna, {0, None})
        assert ask(anna, "bot 1").bots == (None, "medium", "medium")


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


def test_a_long_story_is_not_told_over_and_over_and_costs_no_move(tmp_path):
    flips = [snap.Flip(number % 2) for number in range(1_000)]
    record = records.Record("snap", names=["Anna", "Ben"], dealer=1, seed=1, actions=flips)
    save_table(tmp_path, host.from_record(record))
    with running(tmp_path, "snap", record.names) as server, server.connected("token-0") as socket:
        for message in [*[host.Join(recap=True)] * 20, host.Act(1_000, "flip")]:
            socket.send(host.dumps(message))
        *joins, moved = [heard(socket, "message") for _ in range(21)]
    assert len(joins[0]["story"]) >= 1_000 and joins[-1]["story"] == []
    assert moved["position"] == 1_001


def test_a_link_takes_only_so_many_connections(tmp_path):
    with running(tmp_path, "snap", ["Anna", "Ben"]) as server, ExitStack() as stack:
        sockets = [stack.enter_context(server.connected(server.tokens[0])) for _ in range(20)]
        assert {ask(socket, host.Join()).position for socket in sockets} == {0}
        with server.connected(server.tokens[0]) as socket:
            assert close_code(socket) == 1013


@asynccontextmanager
async def relaying(relay):
    """The relay in this process. It gives a function that connects with a token."""

    async def connected(token, **options):
        address = f"ws://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
        socket = await connect_async(address, proxy=None, close_timeout=0, **options)
        await socket.send(token)
        return socket

    options = {"ping_interval": None, "close_timeout": 0}
    async with (
        serve(relay.handle, "127.0.0.1", 0, **options) as listener,
        asyncio.timeout(PATIENCE),
    ):
        chores = asyncio.create_task(relay.run())
        yield connected
        chores.cancel()


async def next_message(socket):
    async for text in socket:
        if message := json.loads(text).get("message"):
            return host.loads(message)
    raise AssertionError("the server hung up")


def test_a_client_that_does_not_read_is_dropped(tmp_path, example):
    module = example("relay.py")
    add_table(tmp_path, "t", host.new("snitchems"))
    relay = module["Relay"](Store(tmp_path / "table.db"))

    async def hoard():
        async with relaying(relay) as connected:
            socket = await connected("t-0", compression=None)
            await socket.send(host.dumps(host.Join()))
            await next_message(socket)
            for _ in range(1_000):
                relay.send([module["Letter"]("t", 0, " " * 100_000)])
                await asyncio.sleep(0)
            return relay.connected()

    assert asyncio.run(hoard()) == []


def test_a_bots_thinking_changes_no_race_at_another_table(tmp_path, example, monkeypatch):
    """The bot is held in mid-thought until the whole race has been judged."""
    thinking, judged, think = threading.Event(), threading.Event(), host.think

    def slowly(table):
        thinking.set()
        assert judged.wait(PATIENCE)
        return think(table)

    monkeypatch.setattr(host, "think", slowly)
    pace = host.Timing(pause_ms=0)
    slow = host.new("snitchems", dealer=0, bots={1: "greedy"}, timing=pace, scenes=True)
    add_table(tmp_path, "slow", slow)
    add_table(tmp_path, "race", a_match(window_ms=5_000))
    relay = example("relay.py")["Relay"](Store(tmp_path / "table.db"))

    async def play():
        async with relaying(relay) as connected:
            waiting, *callers = [
                await connected(t) for t in ("slow-0", *tokens_of(a_match(), "race")[:3])
            ]
            await waiting.send(host.dumps(host.Join()))
            assert await asyncio.to_thread(thinking.wait, PATIENCE)
            for socket, at_ms in zip(callers, (4_002, 4_000, 4_001), strict=True):
                await socket.send(host.dumps(host.Act(2, "snap", at_ms=at_ms)))
            results = [(await next_message(socket)).result for socket in callers]
            judged.set()
            return results, [(await next_message(waiting)).position for _ in range(2)]

    assert asyncio.run(play()) == (["late", "won", "late"], [0, 1])


@pytest.mark.parametrize("lock", ["BEGIN", "BEGIN IMMEDIATE"], ids=["reader", "writer"])
def test_another_program_in_the_database_reverses_no_race(tmp_path, lock):
    """It stays for longer than the window. Ben is the quicker, but his call is the second."""
    save_table(tmp_path, a_match(window_ms=1_500))
    with running(tmp_path, "snap", NAMES) as server, ExitStack() as stack:
        anna, ben, carla = [stack.enter_context(server.connected(t)) for t in server.tokens[:3]]
        for socket in (anna, ben, carla):
            heard(socket, "here")
        ask(carla, host.Join())  # which starts the clock
        other = stack.enter_context(closing(sqlite3.connect(tmp_path / "table.db", PATIENCE)))
        other.execute(lock)
        other.execute("SELECT * FROM parts").fetchall()
        anna.send(host.dumps(host.Act(2, "snap", at_ms=1_100)))
        ben.send(host.dumps(host.Act(2, "snap", at_ms=1_000)))
        if lock != "BEGIN":  # a reader need not even leave
            time.sleep(3)
            other.rollback()
        told = answer(ben)
        assert (told.result, told.at_ms, answer(anna).result) == ("won", 1_000, "late")


@pytest.fixture
def clock(monkeypatch):
    """Unix time in milliseconds, which a test moves."""
    now = [1_800_000_000_000]
    monkeypatch.setattr(time, "time_ns", lambda: now[0] * 10**6)
    return now


def joining(table, now):
    return host.receive(table, 0, host.Join(), now_ms=now)


def ticking(table, now):
    return host.tick(table, now_ms=now)


def test_a_position_that_was_slow_to_store_still_has_its_whole_time(tmp_path, clock):
    add_table(tmp_path, "t", host.new("snap", dealer=1, timing=host.Timing(turn_ms=30_000)))
    store, arrived = Store(tmp_path / "table.db"), now_ms()
    clock[0] += 20_000
    store.step(
        "t", lambda table, now: host.receive(table, 0, host.Act(0, "flip"), now_ms=now), arrived
    )
    store.step("t", joining, arrived + 1)  # which waited behind it
    assert [store.due(now_ms() + ms) for ms in (29_999, 30_000)] == [[], ["t"]]


@pytest.mark.parametrize(("another_runs", "position"), [(False, 0), (True, 1)])
def test_downtime_costs_nobody_a_turn(tmp_path, clock, another_runs, position):
    add_table(tmp_path, "t", host.new("snitchems", timing=host.Timing(turn_ms=30_000)))
    first = Store(tmp_path / "table.db")
    first.start()
    first.step("t", joining, now_ms())
    clock[0] += 60_000 - LIVE_MS
    if another_runs:
        first.report([])
    clock[0] += LIVE_MS
    second = Store(tmp_path / "table.db")
    second.start()
    second.step("t", ticking, now_ms())
    assert second.load("t").position == position
    assert [second.due(now_ms() + ms) for ms in (29_999, 30_000)] == [[], ["t"]]


def test_the_server_stops_the_clocks_as_it_starts(tmp_path):
    table = host.new("snitchems", names=NAMES, timing=host.Timing(turn_ms=600_000))
    add_table(tmp_path, "first", host.tick(table, now_ms=now_ms() - 700_000).table)
    sql(tmp_path, "UPDATE tables SET deadline_ms = ?", now_ms() - 100_000)
    with running(tmp_path, "snitchems", NAMES) as server, server.connected("first-0") as socket:
        assert ask(socket, host.Join()).position == 0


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
act = {host.dumps(host.Act(0, play))!r}
kept.step("first", lambda table, now: store.host.receive(table, {play.seat}, act, now_ms=now), 0)
"""
    assert subprocess.run([sys.executable, "-c", program], cwd=SERVER.parent).returncode == 9
    assert (tmp_path / "table.db-wal").exists()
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
            if message := json.loads(socket.recv(0.01)).get("message"):
                return host.loads(message)
    raise AssertionError("nobody was answered")


def test_a_deadline_outlives_the_process_that_set_it(tmp_path):
    save_table(tmp_path, a_match(window_ms=1_000))
    with running(tmp_path, "snap", NAMES) as one, running(tmp_path, "snap", NAMES) as other:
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


def test_a_finished_game_is_kept_and_who_comes_back_is_told_of_it(tmp_path):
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
    [[kept]] = sql(tmp_path, "SELECT record FROM games WHERE name = 'first'")
    assert records.loads(kept).resigned == (1,)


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


def test_a_table_that_everybody_left_rests(tmp_path, clock):
    store = Store(tmp_path / "table.db")
    store.db.execute("PRAGMA synchronous = OFF")
    store.add("first", host.new("snap", seed=1, timing=host.Timing(turn_ms=1)), ["a", "b", "c"])
    store.step("first", joining, now_ms())
    for _ in range(300):
        clock[0] += 10_000
        for name in store.due(now_ms()):
            store.step(name, ticking, now_ms())
    table = saved_table(tmp_path)
    assert (table.status, table.position, store.due(now_ms())) == ("resting", 200, [])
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


@pytest.mark.parametrize(
    ("game", "variants"),
    [("scopa", []), ("hearts", []), ("cheat", []), ("ratscrew", ["beggar"]), ("snap", ["irish"])],
)
def test_it_serves_any_installed_game(tmp_path, monkeypatch, game, variants):
    install_examples(tmp_path, monkeypatch)
    options = [f"--variant={variant}" for variant in variants]
    with running(tmp_path, game, list("ABCD"), *options) as server, ExitStack() as stack:
        sockets = [stack.enter_context(server.connected(token)) for token in server.tokens]
        for socket in sockets:
            socket.send(host.dumps(host.Join()))
        updates = [heard(socket, "message") for socket in sockets]
        turn = updates[0]["view"]["turn"]
        scene = updates[turn]["scene"]
        offer = [*scene["actions"], *scene["choices"]][0]
        cards = offer["cards"][: offer.get("sizes", [0])[0]]
        action = offer["action"].replace("{cards}", " ".join(cards))
        sockets[turn].send(json.dumps({"type": "host.act", "position": 0, "action": action}))
        update = heard(sockets[-1], "message")
    assert update["position"] == 1 and update["story"][0].startswith("ABCD"[turn])


@pytest.mark.slow
def test_six_clients_finish_a_game_of_snap(tmp_path):
    """The last seat is always the quickest, and a flip waits for its call, so the game is fixed."""

    async def client(server, seat):
        options = {"origin": server.origin, "proxy": None, "open_timeout": PATIENCE}
        async with connect_async(server.address, **options) as socket:
            await socket.send(server.tokens[seat])
            await socket.send(host.dumps(host.Join()))
            told, position = [], None
            while True:  # until the server hangs up, or the wait below runs out
                message = await next_message(socket)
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

    async def play(server):
        return await asyncio.wait_for(asyncio.gather(*(client(server, s) for s in range(6))), 600)

    names, timing = list("ABCDEF"), host.Timing(window_ms=5_000)
    save_table(tmp_path, host.new("snap", players=6, names=names, timing=timing, seed=27))
    with running(tmp_path, "snap", names) as server:
        outcomes, told = zip(*asyncio.run(play(server)), strict=True)
    assert set(outcomes) == {snap.outcome(records.replay(host.to_record(saved_table(tmp_path))))}
    assert outcomes[0].winners == (5,)
    assert set(told[5]) == {"won"} and all(set(others) == {"late"} for others in told[:5])
