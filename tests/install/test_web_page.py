"""The how-to's page with no server, made from the wheel by the how-to's own commands."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from docs.build_site import PYODIDE
from tests.playground.browser import PATIENCE_MS, chromium, expect, serving

HOW_TO = (Path(__file__).parents[2] / "docs/howto/in-a-web-page.md").read_text("utf-8")
COMMANDS, PAGE = (re.search(rf"```{kind}\n(.*?)```", HOW_TO, re.S)[1] for kind in ("sh", "html"))


def test_the_page_is_short_and_uses_the_playgrounds_pyodide():
    assert len(PAGE.splitlines()) < 25 and f"pyodide@{PYODIDE}" in COMMANDS


@pytest.mark.slow
def test_a_whole_game_and_the_next_are_played_in_the_page(wheel, tmp_path):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    commands = COMMANDS.replace("../cardrules", str(wheel))
    subprocess.run(
        ["sh", "-ec", commands], cwd=tmp_path, env=os.environ | {"PATH": path}, check=True
    )
    hurried = PAGE.replace("scenes: true", "scenes: true, timing: { pause_ms: 1 }")
    (tmp_path / "site/index.html").write_text(hurried, "utf-8")
    with serving(tmp_path / "site") as url, chromium() as browser:
        page, errors = browser.new_page(reduced_motion="reduce"), []
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: errors.append(error.stack))
        page.goto(url)
        for _ in range(24):
            page.locator("#prompt", has_text="Your turn").wait_for()
            if (able := page.locator(".hand .lit")).count():
                able.first.click()
                page.locator("#offers button").first.click()
            else:
                page.keyboard.press("1")
                page.locator("#commit").click()
        expect(page.locator("#result")).to_contain_text(re.compile("Cards: Anna has"))
        page.get_by_role("button", name="Next game").click()
        expect(page.locator(".own .hand .card")).to_have_count(3)
        assert errors == []
