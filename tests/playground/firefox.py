"""A stock Firefox, headless, driven through WebDriver BiDi, which Playwright does not speak."""

import json
import os
import shutil
import subprocess
import time
from contextlib import contextmanager
from itertools import count

from websockets.sync.client import connect

from tests.playground.browser import PATIENCE_MS

PATIENCE_S = PATIENCE_MS / 1000
# Under remote control Firefox turns off its updates and telemetry by itself. These are the rest.
PREFERENCES = {
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "ui.prefersReducedMotion": 1,
}


def matching(selector):
    """An expression for the elements that match, in the page and in its table."""
    roots = "[document, document.querySelector('card-table')?.shadowRoot]"
    return f"{roots}.flatMap(root => [...root?.querySelectorAll({selector!r}) ?? []])"


def until(condition, what):
    deadline = time.monotonic() + PATIENCE_S
    while not (found := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


@contextmanager
def firefox(profile):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    assert path, "this test needs firefox-esr on PATH"
    lines = [f"user_pref({json.dumps(key)}, {json.dumps(on)});" for key, on in PREFERENCES.items()]
    (profile / "user.js").write_text("\n".join(lines))
    command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    address = profile / "WebDriverBiDiServer.json"
    with subprocess.Popen(command, env=os.environ | {"HOME": str(profile)}) as process:
        try:
            until(
                lambda: address.exists() and address.read_text().rstrip().endswith("}"), "Firefox"
            )
            port = json.loads(address.read_text())["ws_port"]
            url = f"ws://127.0.0.1:{port}/session"
            with connect(url, proxy=None, open_timeout=PATIENCE_S, ping_interval=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


class Tab:
    """Firefox's first tab. Its clicks and keys are real input. It notes every error."""

    def __init__(self, socket):
        self._socket, self._ids, self.errors = socket, count(1), []
        self._ask("session.new", capabilities={})
        self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = self._ask("browsingContext.create", type="tab")["context"]
        viewport = {"width": 1280, "height": 900}
        self._ask("browsingContext.setViewport", context=self._context, viewport=viewport)

    def _ask(self, method, **params):
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params}))
        while (reply := json.loads(self._socket.recv(PATIENCE_S))).get("id") != id:
            if reply["params"].get("level") == "error":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _evaluate(self, expression):
        target = {"context": self._context}
        reply = self._ask(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        assert reply["type"] == "success", reply
        return reply["result"]

    def _perform(self, kind, *actions):
        source = {"type": kind, "id": kind, "actions": actions}
        self._ask("input.performActions", context=self._context, actions=[source])

    def go(self, url):
        self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    def value(self, expression):
        return self._evaluate(expression).get("value")

    def text(self, selector):
        return self.value(f"{matching(selector)}[0]?.textContent")

    def await_text(self, selector, text):
        until(lambda: text in (self.text(selector) or ""), f"{text!r} in {selector}")

    def find(self, selector):
        """The first element that matches, once there is one and it shows."""
        shown = "one => one.checkVisibility({visibilityProperty: true})"
        search = f"{matching(selector)}.find({shown})"
        return until(lambda: self._evaluate(search).get("sharedId"), selector)

    def click(self, selector):
        origin = {"type": "element", "element": {"sharedId": self.find(selector)}}
        at_once = "{block: 'nearest', behavior: 'instant'}"
        self.value(f"{matching(selector)}[0].scrollIntoView({at_once})")
        self._perform(
            "pointer",
            {"type": "pointerMove", "x": 0, "y": 0, "origin": origin},
            {"type": "pointerDown", "button": 0},
            {"type": "pointerUp", "button": 0},
        )

    def type(self, keys):
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self._perform("key", *presses)
