"""The plug-ins that the playground's tests install, and the site that its visitors see."""

import json
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from cardrules._core import catalog
from tests.playground.browser import serving

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"
STRANGERS = {
    "cardrules.games": {
        "broken": "no_such_module:DEFINITION",
        "higher-lower": "higher_lower:DEFINITION",
        "twins": "twins:DEFINITION",
    },
    "cardrules.twins": {"broken": "no_such_module:Broken"},
}


def install(folder, name, entry_points):
    info = folder / f"{name}-1.0.dist-info"
    info.mkdir()
    (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
    lines = [
        line
        for group, entries in entry_points.items()
        for line in (f"[{group}]", *map(" = ".join, entries.items()))
    ]
    (info / "entry_points.txt").write_text("\n".join(lines))


@pytest.fixture(scope="session")
def strangers(tmp_path_factory):
    """A package that the site does not ship: plain buttons, repeated cards, and broken entries."""
    folder = tmp_path_factory.mktemp("strangers")
    install(folder, "strangers", STRANGERS)
    for module in (EXAMPLES / "higher_lower.py", Path(__file__).with_name("twins.py")):
        shutil.copy(module, folder)
    return folder


@pytest.fixture(scope="session")
def examples(tmp_path_factory):
    folder = tmp_path_factory.mktemp("examples")
    for name in ("house_rules", "more_games"):
        project = tomllib.loads((EXAMPLES / name / "pyproject.toml").read_text())["project"]
        install(folder, name, project["entry-points"])
    return folder


@pytest.fixture(autouse=True)
def installed(strangers, examples, monkeypatch):
    monkeypatch.syspath_prepend(strangers)
    monkeypatch.syspath_prepend(examples)
    yield
    catalog._load.cache_clear()


@pytest.fixture(scope="session")
def site(tmp_path_factory, strangers):
    folder = tmp_path_factory.mktemp("site")
    subprocess.run([sys.executable, ROOT / "docs" / "build_site.py", folder], check=True)
    runtime = folder / "_static" / "playground" / "runtime"
    shutil.make_archive(runtime / "strangers", "zip", strangers)
    manifest = json.loads((runtime / "manifest.json").read_text())
    manifest["packages"].append("strangers.zip")
    (runtime / "manifest.json").write_text(json.dumps(manifest))
    with serving(folder) as url:
        yield url
