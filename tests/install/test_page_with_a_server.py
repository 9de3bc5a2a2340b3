"""The how-to's page with a server, as it is printed, from the wheel and outside the checkout."""

import os
import re
import shlex
import socket
import subprocess
import time

import pytest

from tests.install.conftest import ROOT, Environment
from tests.playground.browser import PATIENCE_MS, chromium, expect, serving

pytestmark = pytest.mark.slow
HOW_TO = (ROOT / "docs/howto/in-a-web-page.md").read_text("utf-8").partition("## With a server")[2]
BLOCKS = dict(re.findall(r"^```(\w+)\n(.*?)^```$", HOW_TO, re.MULTILINE | re.DOTALL))


def listens(port):
    time.sleep(0.1)
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_visitor_plays_against_the_bot(wheel, tmp_path):
    environment = Environment(tmp_path)
    install, copy = map(shlex.split, BLOCKS["sh"].splitlines())
    for requirement in install[2:]:
        environment.install(wheel if requirement == "../cardrules" else requirement)
    environment.run(*copy)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(tmp_path / "site") as site, chromium() as browser:
        for name, language in [("server.py", "py"), ("site/index.html", "html")]:
            text = BLOCKS[language].replace("8765", str(port))
            (tmp_path / name).write_text(text.replace("http://127.0.0.1:8000", site.rstrip("/")))
        env = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
        with subprocess.Popen([environment.python, "server.py"], cwd=tmp_path, env=env) as server:
            try:
                assert any(listens(port) for _ in range(600))
                page, errors = browser.new_page(), []
                page.set_default_timeout(PATIENCE_MS)
                page.on("pageerror", errors.append)
                page.goto(site)
                for left in (2, 1):
                    expect(page.locator("#offers")).to_contain_text("Your turn")
                    if (able := page.locator(".hand .lit")).count():
                        able.first.click()
                        page.locator("#offers button").last.click()
                    else:
                        page.keyboard.press("1")
                        page.locator("#commit").click()
                    expect(page.locator(".own .hand [data-card]")).to_have_count(left)
                    expect(page.locator("#latest")).to_contain_text("Robot ")
            finally:
                server.kill()
    assert errors == []
