"""Packages that are installed for one test, as a folder on the path."""

import importlib
import os
import sys
import tomllib
from pathlib import Path

import house_rules
import pytest

from cardrules._cli.main import main
from cardrules._core import catalog


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Write a package's metadata, and its one module if it has any, as an installer would."""
    site, modules = tmp_path / "site", []
    site.mkdir()

    def install(name, entry_points, source=None):
        info = site / f"{name}-1.0.dist-info"
        info.mkdir()
        (info / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (info / "entry_points.txt").write_text(
            "".join(
                f"[{group}]\n" + "".join(f"{key} = {value}\n" for key, value in entries.items())
                for group, entries in entry_points.items()
            )
        )
        if source is not None:
            (site / f"{name}.py").write_text(source)
            modules.append(name)
        # Both finders cache a folder by its time of change, which may be too coarse.
        os.utime(site, (len(list(site.iterdir())),) * 2)
        importlib.invalidate_caches()
        return site

    monkeypatch.syspath_prepend(site)
    yield install
    catalog._load.cache_clear()
    for name in modules:
        sys.modules.pop(name, None)


@pytest.fixture
def installed_house_rules(install):
    """The example package, with the entry points of its own pyproject.toml."""
    project = tomllib.loads((Path(house_rules.__file__).parents[1] / "pyproject.toml").read_text())
    return install("house_rules", project["project"]["entry-points"])


@pytest.fixture
def cli(capsys):
    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run
