"""The built site on a loopback server, and a visitor to its playground in headless Chromium."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from cardrules import records
from docs.playground.bridge.setups import untagged
from tests.playground.client import NAMES

PATIENCE_MS = int(os.environ.get("PATIENCE_MS", 180_000))
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"width": 1280, "height": 900}
PORTRAIT = {"width": 390, "height": 720}
LANDSCAPE = {"width": 720, "height": 390}
TOUCH = {"viewport": PORTRAIT, "has_touch": True, "is_mobile": True}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if self.path == "/favicon.ico":  # browsers ask for it unbidden
            self.send_response(204)
            self.end_headers()
        else:
            super().do_GET()


@contextmanager
def serving(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@contextmanager
def chromium():
    from playwright.sync_api import expect, sync_playwright

    path = shutil.which("chromium") or shutil.which("chromium-browser")
    assert path, "these tests need chromium on PATH"
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=path, args=FLAGS, ignore_default_args=["--disable-back-forward-cache"]
        )


def expect(locator):
    from playwright import sync_api

    return sync_api.expect(locator)


class Visitor:
    """One tab. It notes every console error and every request, the worker's included."""

    def __init__(self, context, site):
        self.site, self.context = site, context
        context.set_default_timeout(PATIENCE_MS)
        self.errors, self.requests = [], []
        context.on("request", lambda request: self.requests.append(request.url))
        context.on("weberror", lambda event: self.errors.append(str(event.error)))
        context.on("console", self._note_console)
        self.page = context.new_page()

    def _note_console(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def __getitem__(self, name):
        """A part of the page, or else of the table."""
        return self.page.locator(f"#pg-{name}, #pg-table #{name}").first

    def arrive(self, url=None):
        self.page.goto(url or f"{self.site}playground.html")
        self.await_table()

    def reload(self):
        self.page.reload()
        self.await_table()

    def await_table(self):
        self["loading"].wait_for(state="detached")
        self.settle()

    def settle(self):
        """Wait until the engine has answered every request, and the table shows the answers."""
        self.page.wait_for_function("""() => [
            document.getElementById("pg-history"),
            document.getElementById("pg-table").shadowRoot.getElementById("felt"),
        ].every(one => one.ariaBusy === "false")""")

    def set_pace(self, label):
        self["pace"].select_option(label=label)
        self.settle()

    def reach(self, at, length=None):
        expect(self["place"]).to_have_text(f"{at} / {at if length is None else length}")
        self.settle()

    def button(self, name):
        return self.page.locator("#playground").get_by_role("button", name=name, exact=True)

    def pad(self, seat, label):
        return self.page.locator(f'[data-pad="{seat}"]').get_by_role(
            "button", name=label, exact=True
        )

    def card(self, card):
        return self.page.locator(f'.zone [data-card="{card}"]')

    def cards(self, selector=".zone [data-card]"):
        return self.page.locator(selector).evaluate_all("all => all.map(one => one.dataset.card)")

    def await_form(self):
        self.page.locator("#pg-form[open][aria-busy=false]").wait_for()

    def fill_form(self, title, players, seed, variants=(), names=NAMES[:2]):
        """``players`` are bots' names, with an empty one for a person."""
        self.button("New game").click()
        self.await_form()
        self.page.get_by_role("radio", name=title, exact=True).check()
        self.await_form()
        ticked = self["variants"].locator("> div > label :checked")
        for name in {*ticked.evaluate_all("all => all.map(box => box.value)")} ^ {*variants}:
            self["variants"].locator(f"[value={name}]").click()
        self.await_form()
        self["count"].select_option(str(len(players)))
        for seat, player in enumerate(players):
            self["seats"].get_by_label(f"Player of seat {seat}").select_option(value=player)
        for seat, name in enumerate(names):
            self["seats"].get_by_label(f"Name of seat {seat}").fill(name)
        self["seed"].fill(str(seed))

    def deal(self, *choices, **more):
        self.fill_form(*choices, **more)
        self.submit()

    def submit(self):
        self.button("Deal").click()
        self["form"].wait_for(state="hidden")
        self.settle()

    def start(self, press="click"):
        getattr(self.button("Start"), press)()
        self.await_running()

    def await_running(self):
        expect(self.page.locator("#felt.running")).to_be_visible()
        self.settle()

    def open(self, name, data):
        self["file"].set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self):
        with self.page.expect_download() as download:
            self.button("Download").click()
        return download.value.path().read_bytes()

    def record(self):
        return untagged(records.loads(self.download())).record

    def share(self):
        self["link"].evaluate("link => link.hidden = true")
        self.button("Share").click()
        expect(self["link"]).to_be_visible()
        return self["link"].locator("input").input_value()

    def play_a_card(self):
        """Make a capture if there is one, and else play the first card alone."""
        expect(self["offers"]).to_contain_text("Your turn")
        if (able := self.page.locator(".hand .lit")).count():
            able.first.click()
            self["offers"].get_by_role("button").last.click()
        else:
            self.page.keyboard.press("1")
            self["commit"].click()
