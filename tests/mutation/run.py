"""Mutation-test the rules with Cosmic Ray's operators, on a copy of the checkout.

    pip install cosmic-ray pytest attrs
    nice python tests/mutation/run.py [TARGET ...]

The targets are the tables of ``targets.toml``; by default, those that hold rules. It prints each
survivor, and fails if under 95% of the rules' mutants die. Decorated functions and constants are
mutated too; only type annotations are left alone. Each mutant is imported afresh in a fork of this
process, which spares it the start of Python and pytest, so this needs a POSIX system.
"""

import argparse
import ast
import compileall
import gc
import hashlib
import os
import py_compile
import resource
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider

ROOT = Path(__file__).resolve().parents[2]
TARGETS = tomllib.loads(Path(__file__).with_name("targets.toml").read_text())
RULES = [name for name, target in TARGETS.items() if target.get("rules", True)]
REQUIRED = 0.95
CPU_SECONDS = 10  # not the clock's, so that a busy machine kills no mutant
MEMORY = 1 << 30
PYTEST = ["-xq", "--tb=no", "--assert=plain", "--noconftest"]
PYTEST += [
    f"-pno:{name}" for name in ("cacheprovider", "unraisableexception", "doctest", "junitxml")
]
PASSED = 255


def enter_copy(copy):
    for folder in ("src", "tests", "docs/examples"):
        shutil.copytree(ROOT / folder, copy / folder, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", copy)
    # Byte code that is checked by hash spares the compiler, and can never hide a mutant.
    checked = py_compile.PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(copy, quiet=2, invalidation_mode=checked)
    os.chdir(copy)
    sys.path.insert(0, str(copy / "src"))
    sys.dont_write_bytecode = True
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    pytest.main([*PYTEST, "-qq", "tests/mutation"])  # there are no tests: it loads pytest's parts


def mutants(source):
    """Each mutant's line number and text."""
    annotations = [
        ((span.lineno, span.col_offset), (span.end_lineno, span.end_col_offset))
        for node in ast.walk(ast.parse(source))
        if (span := getattr(node, "annotation", None) or getattr(node, "returns", None))
    ]
    nodes, provider, found = list(ast_nodes(get_ast(source))), OperatorProvider(), []
    for operator in (provider[name]() for name in provider if not provider[name].arguments()):
        places = [start for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, place in enumerate(places):
            if not any(start <= place < end for start, end in annotations):
                found.append((place, occurrence, operator))
    for place, occurrence, operator in sorted(found, key=lambda mutation: mutation[:2]):
        yield place[0], mutate_code(source, operator, occurrence)


def survives(tests):
    """Run the test files in turn. One that fails moves to the front, for the next mutant."""
    if not (child := os.fork()):
        status = 0
        try:
            gc.disable()
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
            resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
            for stream in (1, 2):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
            status = next((n for n, t in enumerate(tests) if pytest.main([*PYTEST, t])), PASSED)
        finally:
            os._exit(status)
    status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    if 0 < status < PASSED:
        tests.insert(0, tests.pop(status))
    return status == PASSED


def matching(folder, patterns):
    paths = (path for pattern in patterns for path in sorted(Path(folder).glob(pattern)))
    return list(dict.fromkeys(paths))


def mutate(name, journal):
    """Print a target's survivors, and return how many mutants died and how many there were."""
    tests = list(map(str, matching("tests", TARGETS[name]["tests"])))
    if not survives(tests):
        sys.exit(f"{name}: {tests[0]} fails without any mutant")
    journal.seek(0)
    dead, died, tried = set(journal.read().split()), 0, 0
    for module in matching("src/cardrules", TARGETS[name]["modules"]):
        source = module.read_text("utf-8")
        for line, mutant in mutants(source):
            tried += 1
            module.write_text(mutant, "utf-8")
            digest = hashlib.sha256(mutant.encode()).hexdigest()
            if digest not in dead and survives(tests):
                changed = mutant.splitlines()[line - 1].strip()
                if mutant.count("\n") < source.count("\n"):
                    changed = f"without {source.splitlines()[line - 1].strip()}"
                print(f"{module}:{line}: {changed}", flush=True)
            else:
                died += 1
                print(digest, file=journal, flush=True)
        module.write_text(source, "utf-8")
    print(f"{name}: {died} of {tried} mutants died", flush=True)
    return died, tried


def main():
    parser = argparse.ArgumentParser(description=__doc__.split("\n")[0])
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument(
        "--journal", default=os.devnull, help="a file of dead mutants, which are not tried again"
    )
    options = parser.parse_args()
    if unknown := set(options.targets) - set(TARGETS):
        parser.error(f"no such target: {', '.join(sorted(unknown))}")
    with open(options.journal, "a+") as journal, tempfile.TemporaryDirectory() as folder:
        enter_copy(Path(folder))
        counts = {name: mutate(name, journal) for name in options.targets or RULES}
        os.chdir(ROOT)
    died, tried = (sum(counts[name][part] for name in counts if name in RULES) for part in (0, 1))
    if tried:
        print(f"the rules: {died} of {tried} mutants died ({died / tried:.1%})")
    return died < REQUIRED * tried


if __name__ == "__main__":
    sys.exit(main())
