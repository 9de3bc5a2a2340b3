"""Fresh environments outside the checkout. pip needs a package index for the dependencies."""

import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PROJECT = ["pyproject.toml", "README.md", "LICENSE", ".gitignore", "src"]


def run(*command, cwd, status=0):
    """Run a program that knows nothing of the checkout, and return all that it prints."""
    hidden = ("PYTHONPATH", "MYPYPATH", "PYTEST_", "COV_", "COVERAGE_", "GIT_")
    env = {key: value for key, value in os.environ.items() if not key.startswith(hidden)}
    done = subprocess.run(
        command, cwd=cwd, env=env, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    assert done.returncode == status, done.stdout
    return done.stdout


class Environment:
    def __init__(self, folder):
        self.folder = folder
        venv.create(folder / "venv", symlinks=os.name != "nt")
        self.bin = folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.python = shutil.which("python", path=self.bin)

    def install(self, requirement):
        pip = (sys.executable, "-m", "pip", "--python", self.python)
        run(*pip, "install", "--no-compile", requirement, cwd=self.folder)

    def run(self, program, *arguments, cwd=None, status=0):
        found = shutil.which(program, path=self.bin)
        assert found, f"{program} is not installed"
        return run(found, *arguments, cwd=cwd or self.folder, status=status)

    def mypy(self, *paths, status=0):
        mypy = (sys.executable, "-m", "mypy", "--strict", "--python-executable", self.python)
        return run(*mypy, *paths, cwd=self.folder, status=status)

    def copy(self, path):
        """Bring a file or folder of the checkout here."""
        return copy(ROOT / path, self.folder)


def copy(source, folder):
    target = folder / source.name
    if source.is_dir():
        return shutil.copytree(source, target, ignore=shutil.ignore_patterns("__pycache__", ".*"))
    return shutil.copy(source, target)


@pytest.fixture(scope="session")
def project(tmp_path_factory):
    """A git repository of the project as it stands, committed or not."""
    folder = tmp_path_factory.mktemp("project")
    for name in PROJECT:
        copy(ROOT / name, folder)
    author = ("-c", "user.name=test", "-c", "user.email=test@example.invalid")
    run("git", "init", cwd=folder)
    run("git", "add", *PROJECT, cwd=folder)
    run("git", *author, "-c", "commit.gpgsign=false", "commit", "-m", "Snapshot", cwd=folder)
    return folder


@pytest.fixture(scope="session")
def wheel(project, tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", project, cwd=folder)
    [built] = folder.glob("cardrules-*-py3-none-any.whl")
    return built


@pytest.fixture(scope="session", params=["wheel", "git"])
def installed(request, project, tmp_path_factory):
    """An environment with cardrules, and no extra."""
    environment = Environment(tmp_path_factory.mktemp(f"from-{request.param}"))
    from_git = request.param == "git"
    environment.install(f"git+{project.as_uri()}" if from_git else request.getfixturevalue("wheel"))
    return environment
