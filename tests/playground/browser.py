"""The built site on a loopback server, and a visitor to its playground in headless Chromium."""

import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

PATIENCE_MS = 180_000
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def do_GET(self):
        if self.path == "/favicon.ico":  # Chromium asks for it unbidden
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
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


class Visitor:
    """One tab. It notes every console error and every request, the worker's included."""

    def __init__(self, browser, site, **device):
        self.site = site
        self.context = browser.new_context(**device)
        self.context.set_default_timeout(PATIENCE_MS)
        self.errors, self.requests = [], []
        self.context.on("request", lambda request: self.requests.append(request.url))
        self.context.on("weberror", lambda event: self.errors.append(str(event.error)))
        self.context.on("console", self._note_console)
        self.page = self.context.new_page()

    def _note_console(self, message):
        if message.type == "error":
            self.errors.append(message.text)

    def __getitem__(self, name):
        return self.page.locator(f"#pg-{name}")

    def arrive(self, url=None):
        self.page.goto(url or f"{self.site}playground.html")
        self["loading"].wait_for(state="hidden")
        self.settle()

    def settle(self):
        self.page.locator("#pg-felt[aria-busy=false]").wait_for()

    def button(self, name):
        return self.page.locator("#playground").get_by_role("button", name=name, exact=True)

    def card(self, card):
        return self.page.locator(f'.pg-zone [data-card="{card}"]')

    def cards(self, selector):
        return self.page.locator(selector).evaluate_all("all => all.map(one => one.dataset.card)")

    def fill_form(self, title, players, seed, variants=(), names=()):
        """``players`` are bots' names, with an empty one for a person."""
        self.button(f"New {title}").click()
        self["count"].select_option(str(len(players)))
        for seat, player in enumerate(players):
            self.page.get_by_label(f"Player of seat {seat}").select_option(value=player)
        for seat, name in enumerate(names):
            self.page.get_by_label(f"Name of seat {seat}").fill(name)
        for box in self["variants"].locator("input[type=checkbox][value]").all():
            box.set_checked(box.get_attribute("value") in variants)
        self["seed"].fill(seed)

    def deal(self, *choices, **more):
        self.fill_form(*choices, **more)
        self.button("Deal").click()
        self["form"].wait_for(state="hidden")
        self.settle()

    def open(self, name, data):
        self["file"].set_input_files({"name": name, "mimeType": "text/plain", "buffer": data})

    def download(self):
        with self.page.expect_download() as download:
            self.button("Download").click()
        return download.value.path().read_text(encoding="utf-8")
