"""Find what carries each rule id: Python functions, Lean definitions and theorems, and tests."""

import ast
import inspect
import re
import textwrap
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import cardrules
from cardrules._core.game import RULES

ROOT = Path(__file__).parents[2]

# A doc comment, and the declaration under it: up to the next line that starts a new one.
_DECLARATION = re.compile(
    r"^/--(?P<doc>(?:(?!-/).)*)-/\s*(?P<code>(?:@\[[^\]]*\]\s*)?[^\n]*"
    r"(?:\n+(?:[ |]|where|deriving|termination_by|decreasing_by)[^\n]*)*)",
    re.MULTILINE | re.DOTALL,
)
_LEAN_NAME = re.compile(r"\b(?:def|abbrev|theorem|structure|inductive|instance)\s+([^\s:({]+)")
_PROOF = re.compile(r"\s*:=\s*(?:by\b|\n|fun\b|⟨|rfl\b).*|\n\s+\| .*=>.*", re.DOTALL)


class Source(NamedTuple):
    name: str
    path: str
    code: str


Traces = dict[str, list[Source]]


def _python() -> Iterator[tuple[str, Source]]:
    installed = Path(cardrules.__file__).parents[1]
    for rule_id in cardrules.rule_ids():
        for carrier in RULES[rule_id]:
            path = f"src/{Path(inspect.getfile(carrier)).relative_to(installed).as_posix()}"
            # A variant's file is that variant, helpers and all.
            code = inspect.getsource(
                inspect.getmodule(carrier) if inspect.isclass(carrier) else carrier
            )
            yield rule_id, Source(carrier.__name__, path, code[code.index("@rule") :])


def _lean(folder: str) -> Iterator[tuple[str, Source]]:
    for path in sorted((ROOT / "spec" / folder).rglob("*.lean")):
        for found in _DECLARATION.finditer(path.read_text("utf-8")):
            _, marked, rule_ids = found["doc"].rpartition("Rule:")
            if marked and (name := _LEAN_NAME.search(found["code"])):
                is_theorem = name[0].startswith("theorem")
                code = _PROOF.sub("", found["code"]) if is_theorem else found["code"]
                where = path.relative_to(ROOT).as_posix()
                for rule_id in re.findall(r"`([^`]+)`", rule_ids):
                    yield rule_id, Source(name[1], where, f"/--{found['doc']}-/\n{code}")


def _tests() -> Iterator[tuple[str, Source]]:
    for path in sorted((ROOT / "tests").rglob("test_*.py")):
        text = path.read_text("utf-8")
        if "mark.rule(" not in text:
            continue
        lines = text.splitlines()
        for node in ast.walk(ast.parse(text)):
            for mark in getattr(node, "decorator_list", ()):
                if isinstance(mark, ast.Call) and ast.unparse(mark.func) == "pytest.mark.rule":
                    start = node.decorator_list[0].lineno - 1
                    code = textwrap.dedent("\n".join(lines[start : node.end_lineno]))
                    source = Source(node.name, path.relative_to(ROOT).as_posix(), code)
                    yield from ((ast.literal_eval(rule_id), source) for rule_id in mark.args)


@cache
def traces() -> dict[str, Traces]:
    """The sources of each kind, by rule id."""
    kinds = {
        "Python": _python(),
        "Lean definition": _lean("Spec"),
        "Theorem": _lean("Thm"),
        "Test": _tests(),
    }
    found: dict[str, Traces] = {kind: defaultdict(list) for kind in kinds}
    for kind, sources in kinds.items():
        for rule_id, source in sources:
            found[kind][rule_id].append(source)
    return {kind: dict(by_id) for kind, by_id in found.items()}
