"""The multiplayer example, as a process with real sockets."""

import asyncio
import json
import os
import runpy
import shutil
import subprocess
import sys
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener
from xml.etree import ElementTree

import attrs
import pytest
from websockets.asyncio.client import connect as connect_async
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from cardrules import host, records, snap, snitchems, svg
from tests.host.driving import check_schema, flipped

SERVER = Path(__file__).parents[2] / "docs/examples/multiplayer/server.py"
SCRIPT = "<script>document.body.id='ran'</script>"
PATIENCE = 60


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


@contextmanager
def running(folder, game, names, *options):
    command = [sys.executable, SERVER, game, *names, "--port", "0", *options]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield Running(process, len(names))
        finally:
            process.kill()


def ask(socket, message):
    socket.send(host.dumps(message))
    return answer(socket)


def answer(socket):
    data = json.loads(socket.recv(PATIENCE))["message"]
    check_schema(data)
    return host.loads(json.dumps(data))


def close_code(socket):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            socket.recv(PATIENCE)
    return closed.value.rcvd.code


def saved_table(folder):
    return host.resume(json.loads((folder / "table.json").read_text())["table"])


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
    assert os.name == "nt" or (folder / "table.json").stat().st_mode & 0o077 == 0
    fetch = build_opener(ProxyHandler({})).open
    with fetch(server.origin) as page:
        assert page.headers.get_all("Content-Type") == ["text/html; charset=utf-8"]
        assert page.read() == SERVER.with_name("index.html").read_bytes()
    with pytest.raises(OSError, match="404"):
        fetch(f"{server.origin}/table.json")


def test_another_origin_is_refused(server):
    refused = pytest.raises(InvalidStatus, match="403")
    with refused, server.connected(server.tokens[0], "http://elsewhere.example"):
        pass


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


def test_a_link_takes_only_so_many_connections(tmp_path):
    with running(tmp_path, "snap", ["Anna", "Ben"]) as server, ExitStack() as stack:
        sockets = [stack.enter_context(server.connected(server.tokens[0])) for _ in range(20)]
        assert {ask(socket, host.Join()).position for socket in sockets} == {0}
        with server.connected(server.tokens[0]) as socket:
            assert close_code(socket) == 1013


@pytest.mark.slow
def test_a_client_that_does_not_read_is_dropped(tmp_path):
    example = runpy.run_path(str(SERVER))
    server = example["Server"](host.new("snitchems"), ["a", "b", "c"], tmp_path / "table.json")
    server.links[0].allows_message = lambda: True  # or filling the buffers takes long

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


def test_what_cannot_be_saved_is_not_acknowledged(tmp_path):
    with running(tmp_path, "snitchems", ["Anna", "Ben"]) as server:
        (tmp_path / "table.json.tmp").mkdir()
        play = snitchems.legal_actions(saved_table(tmp_path).state)[0]
        failed = pytest.raises(ConnectionClosed, match="1011")
        with server.connected(server.tokens[play.seat]) as socket, failed:
            ask(socket, host.Act(0, play))
        with server.connected(server.tokens[play.seat]) as socket:
            assert ask(socket, host.Join()).position == 0


def test_a_damaged_file_is_named_and_kept(tmp_path):
    (tmp_path / "table.json").write_text("{")
    command = [sys.executable, SERVER, "snap", "Anna", "Ben", "--port", "0"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=PATIENCE)
    assert done.returncode == 1 and done.stderr.startswith("table.json is not a saved table")
    assert (tmp_path / "table.json").read_text() == "{"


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
            expect(page.locator("#story")).to_have_text(f'{SCRIPT} calls "snap" and wins 2 cards.')
            page.wait_for_function("document.images[0].naturalWidth > 0")
            assert page.locator("script").count() == 1 and page.locator("#ran").count() == 0
    assert errors == []
