"""Mutation-test the rules, the engines and the race, on a copy of the checkout.

    pip install -e ".[test]" cosmic-ray
    nice python tests/mutation/run.py [--journal FILE [--resume]] [TARGET ...]

The targets are the tables of ``targets.toml``. It prints each survivor that ``equivalent.toml``
does not list. It fails if under 98% of the unlisted mutants die, or if a listed one dies or no
longer exists. Each mutant lives in a fork of one pytest session, so this needs a POSIX system.
"""

import argparse
import gc
import importlib
import json
import mmap
import os
import resource
import shutil
import signal
import sys
import tempfile
import time
import tomllib
import traceback
import warnings
from contextlib import chdir
from functools import partial
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType, FunctionType

import pytest
from mutants import mutants

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TARGETS = tomllib.loads((HERE / "targets.toml").read_text("utf-8"))
EQUIVALENT = {
    name
    for group in tomllib.loads((HERE / "equivalent.toml").read_text("utf-8"))["equivalent"]
    for name in group["mutants"]
}
REQUIRED = 0.98
MEMORY = 1 << 30
UNUSED = "cacheprovider doctest junitxml logging terminal threadexception unraisableexception"
PYTEST = [
    "-s",
    "--assert=plain",
    "-onorecursedirs=",
    *(f"-pno:{plugin}" for plugin in UNUSED.split()),
]
IMPORTED = ["cardrules.host", "cardrules.snap", "cardrules.snitchems", "more_games.ratscrew"]


def in_fork(work):
    """What ``work`` returns, which must be JSON, or ``None`` if its process ends first."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            with open(writing, "w") as pipe:
                json.dump(work(), pipe)
        except BaseException:
            traceback.print_exc()
        finally:
            os._exit(0)
    os.close(writing)
    with open(reading) as pipe:
        answer = pipe.read()
    os.waitpid(child, 0)
    return json.loads(answer) if answer else None


def on_import(mutant):
    """Have the module be the mutant when it is imported."""
    get_code, code, path = SourceFileLoader.get_code, mutant.code, mutant.code.co_filename
    SourceFileLoader.get_code = lambda own, name: code if own.path == path else get_code(own, name)


def in_place(function, mutant):
    """Give the mutant's body to a function that nothing has called yet."""
    code = mutant.code
    for name in mutant.body_of.split("."):
        [code] = [c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name]
    function.__code__ = code


def import_library():
    for name in IMPORTED:
        importlib.import_module(name)


def not_called_by(prepare):
    """Prepare, and return the functions that were not called on the way, by file and name."""
    called = set()
    sys.setprofile(lambda frame, event, argument: called.add(frame.f_code))
    prepare()
    sys.setprofile(None)
    return {
        (found.__code__.co_filename, found.__code__.co_qualname): found
        for found in gc.get_objects()
        if type(found) is FunctionType and found.__code__ not in called
    }


class Runner:
    """A pytest plugin that takes over the session before anything is imported or collected."""

    def __init__(self, options, journal):
        self.options, self.journal = options, journal
        journal.seek(0)
        self.killers = dict(map(json.loads, journal))
        self.running = mmap.mmap(-1, 4096)  # the test that a fork was at when it ended

    def pytest_collection(self, session):
        self.session, self.items, self.died = session, {}, {}
        warnings.simplefilter("ignore", SyntaxWarning)  # such as for ``is 0``
        gc.disable()
        for name in self.options.targets or TARGETS:
            self.died |= self.target(name)
        return True

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_makereport(self, call):
        if call.excinfo and not call.excinfo.errisinstance(pytest.skip.Exception):
            os._exit(0)  # a test failed

    @pytest.hookimpl(tryfirst=True)
    def pytest_exception_interact(self):
        os._exit(0)  # a file could not be imported

    def target(self, name):
        """Whether each of a target's mutants died."""
        files = [str(path) for path in matching("tests", TARGETS[name]["tests"])]
        self.seconds = in_fork(lambda: self.run(self.tests_in(files), {}))
        if not self.seconds:
            pytest.exit(f"{name}: {self.last_test()} fails without any mutant")
        self.order = sorted(self.seconds, key=self.seconds.get)
        self.sound = set()
        found, died = list(mutants_of(TARGETS[name])), {}

        def after(prepare):
            functions = not_called_by(prepare)
            return {
                mutant.name: self.dies(mutant, partial(in_place, function))
                for mutant in found
                if mutant.name not in died
                and (function := functions.get((mutant.code.co_filename, mutant.body_of)))
            }

        # A mutant goes in as late as it can: once the tests are collected, or the library is
        # imported, if that did not call its function. So most are spared that work.
        for prepare in (lambda: self.tests_in(files), import_library):
            if (more := in_fork(partial(after, prepare))) is None:
                pytest.exit(f"{name} did not finish")
            died |= more
        for mutant in found:
            if mutant.name not in died:
                died[mutant.name] = self.dies(mutant, on_import)
        print(f"{name}: {score(died)}", flush=True)
        return died

    def dies(self, mutant, install):
        """Try the mutant's last killer first, then the latest killers, then the quickest tests."""
        known = self.killers.get(mutant.name)
        if known and self.options.resume:
            return True

        def work():
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            install(mutant)
            return self.run(sorted(self.order, key=lambda test: test != known), self.seconds)

        self.running[:1] = b"\0"
        if in_fork(work):
            killer = None
            if mutant.name not in EQUIVALENT:
                print(f"survived: {mutant.name}", flush=True)
        else:
            killer = self.last_test()  # which counts only if it passes alone, without the mutant
            if killer not in self.sound and not in_fork(lambda: self.run([killer], self.seconds)):
                pytest.exit(f"{killer or mutant.name} fails by itself, without any mutant")
            self.sound.add(killer)
            self.order.sort(key=lambda test: test != killer)
        print(json.dumps([mutant.name, killer]), file=self.journal, flush=True)
        return killer is not None

    def tests_in(self, files):
        return [test for file in files for test in self.collect(file)]

    def run(self, tests, usual):
        """Each test's CPU seconds. One that fails, or takes far longer than usual, ends the fork.

        The time is not the clock's, so that a busy machine kills no mutant.
        """
        seconds = {}
        for test in tests:
            self.running.seek(0)
            self.running.write(test.encode() + b"\0")
            signal.setitimer(signal.ITIMER_PROF, 1 + 10 * usual.get(test, 10))
            if not (item := self.collect(test.split("::")[0]).get(test)):
                return None
            start = time.process_time()
            item.ihook.pytest_runtest_protocol(item=item, nextitem=None)
            seconds[test] = time.process_time() - start
        return seconds

    def collect(self, file):
        if file not in self.items:
            self.items[file] = {item.nodeid: item for item in self.session.perform_collect([file])}
        return self.items[file]

    def last_test(self):
        return self.running[: self.running.find(b"\0", 0)].decode()


def matching(folder, patterns):
    found = {pattern: sorted(Path(folder).glob(pattern)) for pattern in patterns}
    if missing := [pattern for pattern in patterns if not found[pattern]]:
        pytest.exit(f"targets.toml: nothing in {folder} matches {', '.join(missing)}")
    return list(dict.fromkeys(path for paths in found.values() for path in paths))


def mutants_of(target):
    for pattern, _, function in (module.partition(":") for module in target["modules"]):
        for path in matching("src/cardrules", [pattern]):
            yield from mutants(path, path.relative_to("src/cardrules"), function)


def score(died):
    others = [dead for name, dead in died.items() if name not in EQUIVALENT]
    return (
        f"{len(died)} mutants, {len(died) - len(others)} equivalent; "
        f"{sum(others)} of the other {len(others)} died ({sum(others) / len(others):.1%})"
    )


def faults(died, whole):
    """What fails the run. Only a whole run knows every module."""
    modules = {name.split(":")[0] for name in died}
    for name in sorted(EQUIVALENT):
        if died.get(name):
            yield f"listed as equivalent, but died: {name}"
        elif name not in died and (whole or name.split(":")[0] in modules):
            yield f"listed as equivalent, but does not exist: {name}"
    others = [dead for name, dead in died.items() if name not in EQUIVALENT]
    if sum(others) < REQUIRED * len(others):
        yield f"under {REQUIRED:.0%} died"


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument(
        "--journal", default=os.devnull, help="a file of each mutant's killer, to be tried first"
    )
    parser.add_argument("--resume", action="store_true", help="trust the journal's kills")
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")

    importlib.import_module("hypothesis")  # once, and not in each fork
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    sys.dont_write_bytecode = False
    with open(options.journal, "a+") as journal, tempfile.TemporaryDirectory() as copy:
        for folder in ("src", "tests", "docs/examples"):
            shutil.copytree(ROOT / folder, Path(copy, folder))
        shutil.copy(ROOT / "pyproject.toml", copy)
        sys.path.insert(0, str(Path(copy, "src").resolve()))
        runner = Runner(options, journal)
        with chdir(copy):
            status = pytest.main([*PYTEST, "src"], plugins=[runner])
    if status != pytest.ExitCode.NO_TESTS_COLLECTED:
        return 1
    print(f"in all: {score(runner.died)}")
    return "\n".join(faults(runner.died, whole=not options.targets)) or 0


if __name__ == "__main__":
    sys.exit(main())
