"""Run every example in the README, the docs and the docstrings."""

import doctest
import importlib
import pkgutil
import re
import shlex
import shutil
import subprocess
import sys
import types
from pathlib import Path

import pytest

import cardrules

ROOT = Path(__file__).parents[2]
PAGES = [
    ROOT / "README.md",
    *(page for page in sorted(ROOT.glob("docs/**/*.md")) if "node_modules" not in page.parts),
]
MODULES = [
    found.name
    for found in pkgutil.walk_packages(cardrules.__path__, "cardrules.", onerror=lambda name: None)
]
FENCE = re.compile(r"^```(python|pycon|console|toml)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FILE_NAME = re.compile(r"# ([\w.-]+\.toml)\n")
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
TOOLKITS = {
    "adapters.pettingzoo": "pettingzoo",
    "adapters.openspiel": "pyspiel",
    "import supersuit": "supersuit",
}


def skip_without_toolkit(text):
    for adapter, toolkit in TOOLKITS.items():
        if adapter in text:
            pytest.importorskip(toolkit)


def check_doctest(test):
    report = []
    result = doctest.DocTestRunner(optionflags=FLAGS).run(
        test, out=report.append, clear_globs=False
    )
    assert not result.failed, "".join(report)


def check_console(block):
    for example in re.split(r"^\$ ", block.replace("\\\n", ""), flags=re.MULTILINE)[1:]:
        command, _, wanted = example.partition("\n")
        program, *arguments = shlex.split(command)
        assert program == "cardrules", f"a console block runs only cardrules: {command}"
        done = subprocess.run(
            [sys.executable, "-m", "cardrules", *arguments],
            input="",
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        assert (done.returncode != 0) == ("cardrules: " in wanted), done.stdout
        if wanted.strip():
            assert doctest.OutputChecker().check_output(wanted, done.stdout, FLAGS), done.stdout


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if FENCE.search(page.read_text("utf-8"))],
    ids=lambda page: page.relative_to(ROOT).as_posix(),
)
def test_page(page, tmp_path, monkeypatch):
    """A TOML block whose first line is a comment with a file's name is saved as that file."""
    blocks = FENCE.findall(page.read_text("utf-8"))
    skip_without_toolkit("".join(block for _, block in blocks))
    shutil.copytree(ROOT / "tests/games", tmp_path / "tests/games")
    monkeypatch.chdir(tmp_path)
    module = types.ModuleType("example")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    scope = vars(module)
    for number, (language, block) in enumerate(blocks):
        if language == "python":
            source = tmp_path / f"block_{number}.py"  # a real file, which Hypothesis reads back
            source.write_text(block, "utf-8")
            exec(compile(block, source, "exec"), scope)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, {}, page.name, str(page), 0)
            test.globs = scope
            check_doctest(test)
        elif language == "console":
            check_console(block)
        elif named := FILE_NAME.match(block):
            Path(named[1]).write_text(block, "utf-8")


def has_examples(name):
    stem = Path(cardrules.__file__).parents[1].joinpath(*name.split("."))
    source = stem / "__init__.py" if stem.is_dir() else stem.with_suffix(".py")
    return ">>> " in source.read_text("utf-8")


@pytest.mark.parametrize("name", list(filter(has_examples, MODULES)))
def test_docstrings(name):
    skip_without_toolkit(name)
    module = importlib.import_module(name)
    for public in MODULES:
        if public.count(".") == 1 and "._" not in public:
            importlib.import_module(public)
    for public in cardrules.__all__:
        getattr(cardrules, public)
    tests = doctest.DocTestFinder().find(
        module, extraglobs=vars(cardrules) | {"cardrules": cardrules}
    )
    assert any(test.examples for test in tests)
    for test in tests:
        check_doctest(test)
