"""The multiplayer example's page in Chromium, on lines that are slow or dead."""

import asyncio
import threading
from contextlib import ExitStack, contextmanager, suppress

import pytest
from more_games import hearts

from cardrules import add_game, host
from tests.host.serving import (
    NAMES,
    SCRIPT,
    a_match,
    add_table,
    answer,
    ask,
    install_examples,
    running,
    saved_table,
)
from tests.playground.browser import DESKTOP, PATIENCE_MS, TOUCH, chromium, expect

pytestmark = pytest.mark.slow


class Line:
    """A relay on loopback. It can delay all that it carries, or lose it and close nothing."""

    def __init__(self, port):
        self.port, self.delay, self.is_cut = port, 0, False

    async def connect(self, *near):
        far = await asyncio.open_connection("127.0.0.1", self.port)
        with suppress(asyncio.CancelledError):  # at the end of the test
            await asyncio.gather(self.carry(near[0], far[1]), self.carry(far[0], near[1]))

    async def carry(self, reader, writer):
        is_dead, later = False, asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await reader.read(1 << 16):
                if not (is_dead := is_dead or self.is_cut):
                    later(self.delay, writer.write, data)
        if not is_dead:
            later(self.delay, writer.close)

    @contextmanager
    def open(self):
        async def relay():
            async with await asyncio.start_server(self.connect, "127.0.0.1", 0) as listener:
                self.origin = f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"
                opened.set()
                await asyncio.to_thread(done.wait)

        opened, done = threading.Event(), threading.Event()
        threading.Thread(target=asyncio.run, args=[relay()], daemon=True).start()
        opened.wait()
        try:
            yield self
        finally:
            done.set()


@pytest.fixture(scope="module")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("tables")


@pytest.fixture(scope="module")
def server(folder):
    with pytest.MonkeyPatch.context() as patch:
        install_examples(folder, patch)
        with running(folder, "snap", NAMES) as started:
            yield started


@pytest.fixture
def line(server):
    with Line(int(server.origin.rpartition(":")[2])).open() as opened:
        yield opened


@pytest.fixture
def visit(browser, server):
    """Opens a token's link, and waits for the table."""
    errors = []

    def visiting(token, origin=server.origin, **device):
        context = stack.enter_context(browser.new_context(**device or {"viewport": DESKTOP}))
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda said: "Security Policy" in said.text and errors.append(said.text))
        page.goto(f"{origin}/?from=chat#{token}")
        page.locator("#felt[aria-busy=false]").wait_for()
        return page

    with ExitStack() as stack:
        yield visiting
    assert errors == []


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def test_the_quicker_player_wins_on_the_slower_line(folder, server, line, visit):
    """Anna calls after Ben has, and her call arrives a second before his."""
    add_table(folder, "slow", a_match(window_ms=5_000))
    line.delay = 0.1
    with server.connected("slow-0") as anna, server.connected("slow-2") as carla:
        ben, sent = visit("slow-1", line.origin), []
        ben.expose_function("note", sent.append)
        ben.locator("card-table").evaluate(
            "one => one.addEventListener('send', e => note(e.detail))"
        )
        line.delay = 1
        button(ben, "snap").click()
        ben.evaluate("0")  # so that the note has come
        for socket in (anna, carla):
            socket.send(host.dumps(host.Act(2, "snap", at_ms=sent[0]["message"]["at_ms"] + 20)))
        assert answer(anna).result == "late"
    expect(ben.locator("#story li").last).to_have_text('Ben calls "snap" and wins 2 cards.')


def test_a_dead_line_shows_on_both_sides_and_play_goes_on_after_it(folder, line, visit):
    add_table(folder, "cut", host.new("snitchems", names=NAMES[:2], dealer=1, seed=7))
    anna, ben = visit("cut-0", line.origin), visit("cut-1")
    away, sign = ben.locator(".seat.away"), anna.locator("#reconnecting")

    def play():
        anna.locator(".hand .lit").first.click()
        anna.locator("#offers button").last.click()

    expect(away).to_have_count(0)
    line.is_cut = True
    play()  # which is lost
    expect(sign).to_be_visible(timeout=15_000)
    expect(away).to_contain_text("Anna", timeout=15_000)
    line.is_cut = False
    expect(sign).to_be_hidden()
    expect(away).to_have_count(0)
    assert saved_table(folder, "cut").position == 0
    play()
    expect(ben.locator("#latest")).to_contain_text("Anna plays")


def test_a_bot_stands_in_for_a_player_who_leaves_until_they_come_back(folder, visit):
    add_table(folder, "left", host.new("snitchems", names=NAMES[:2], dealer=0))
    anna, ben = visit("left-0"), visit("left-1", **TOUCH)
    link = ben.url
    ben.goto("about:blank")
    expect(anna.locator(".seat.away")).to_contain_text("Ben", timeout=15_000)
    button(anna, "Let a bot play for Ben").click()
    expect(anna.locator("#story li").first).to_contain_text("Ben ")
    ben.go_back(wait_until="commit")
    expect(button(ben, "Take my seat back")).to_be_in_viewport()
    button(ben, "Take my seat back").tap()
    expect(button(ben, "Let a bot play for me")).to_be_visible()
    assert (ben.url, saved_table(folder, "left").bots) == (link, (None, None))


def test_resign_asks_first_and_a_late_tap_deals_nothing(folder, server, visit):
    add_table(folder, "end", host.new("snap", names=[SCRIPT, "Ben"], dealer=1))
    anna, ben = visit("end-0", **TOUCH), visit("end-1")
    places = [one.bounding_box() for one in anna.locator(".pad button").all()]
    ben.locator("#resign").dblclick()
    expect(ben.locator("#question")).to_be_visible()
    anna.locator(".pad .move").tap()
    expect(ben.locator("#latest")).to_contain_text(f"{SCRIPT} flips")  # so he has not resigned
    ben.locator("#leave").click()
    expect(anna.locator("#result")).to_contain_text(f"{SCRIPT} wins")
    for box in places:
        anna.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    with server.connected("end-2") as spectator:
        update = ask(spectator, host.Join())
    assert (update.status, update.bots) == ("resigned", (None, None))
    anna.locator("#next").tap()
    expect(ben.locator("#result")).to_be_hidden()
    ben.reload()
    expect(ben.locator("#story li")).to_contain_text(["Ben resigns.", f"{SCRIPT} wins"])
    assert ben.locator("script").count() == 1 and ben.locator("#ran").count() == 0


def test_ctrl_2_is_no_call_and_a_press_that_spans_an_update_counts(folder, server, visit):
    add_table(folder, "keys", host.new("snap", names=NAMES, dealer=2, seed=1, scenes=True))
    ben = visit("keys-1")
    with server.connected("keys-0") as anna:
        ask(anna, host.Act(0, "flip"))
        expect(ben.locator("#latest")).to_contain_text("Anna flips")
        for keys in ("Control+2", "Control+a", "Alt+a"):
            ben.keyboard.press(keys)
        ben.keyboard.press("Space")
        assert answer(anna).story[0].startswith("Ben flips")

    add_table(folder, "span", host.new("snitchems", names=NAMES, dealer=2, seed=7, scenes=True))
    anna = visit("span-0")
    anna.keyboard.press("1")
    press = anna.locator("#offers button, #commit.gold").locator("visible=true").first
    press.hover()
    anna.mouse.down()
    with server.connected("span-2") as carla:
        ask(carla, host.Resign(0))
        expect(anna.locator("#latest")).to_contain_text("Carla resigns")
        anna.mouse.up()
        assert answer(carla).story[0].startswith("Anna ")


def test_a_family_passes_cards_at_hearts_with_two_bots(folder, visit):
    add_game(hearts.DEFINITION)
    seats = {"names": [*NAMES, "Dan"], "bots": {2: "random", 3: "random"}}
    add_table(folder, "hearts", host.new("hearts", **seats, timing=host.Timing(pause_ms=1)))
    pages = [visit("hearts-0", **TOUCH), visit("hearts-1")]
    for page in pages:
        for key in "123":
            page.keyboard.press(key)
    for page in pages:  # Ben's picks outlast Anna's pass
        page.locator("#commit.gold").click()
        expect(pages[1].locator("#story")).to_contain_text("Anna passes")
    expect(pages[0].locator("#story")).to_contain_text("Ben passes")


def test_the_page_outlasts_a_restart_and_explains_a_bad_link(tmp_path, visit):
    add_table(tmp_path, "first", host.new("snap", names=NAMES[:2], dealer=1))
    with running(tmp_path, "snap", NAMES[:2]) as first:
        page = visit("first-0", first.origin)
    expect(page.locator("#reconnecting")).to_be_visible()
    with running(tmp_path, "snap", NAMES[:2], "--port", first.origin.rpartition(":")[2]):
        expect(page.locator("#reconnecting")).to_be_hidden()
        page.keyboard.press("Space")
        expect(page.locator("#latest")).to_contain_text("Anna flips")
        page.goto(f"{first.origin}/#unknown")
        expect(page.locator("body > #status")).to_have_text("This link is for no table here.")
