"""The mutants of a module, by Cosmic Ray's operators, each with a name that outlives most edits."""

import ast
from collections import Counter
from copy import deepcopy
from itertools import accumulate
from types import CodeType
from typing import NamedTuple

from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.operators.provider import OperatorProvider

_PROVIDER = OperatorProvider()
OPERATORS = [_PROVIDER[name]() for name in _PROVIDER if not _PROVIDER[name].arguments()]


class Mutant(NamedTuple):
    name: str
    """Such as ``snap/_rules.py: ending: if len(seats) <= 2:``, which ends with the changed line."""
    code: CodeType
    """The whole module."""
    body_of: str | None
    """The function or method in whose body the change lies, if any."""


def mutants(file, module, function=""):
    """The mutants of a file, or of one function, that compile. Type annotations are left alone."""
    source = file.read_text("utf-8")
    annotations = [
        ((span.lineno, span.col_offset), (span.end_lineno, span.end_col_offset))
        for node in ast.walk(ast.parse(source))
        if (span := getattr(node, "annotation", None) or getattr(node, "returns", None))
    ]
    lines = source.splitlines(keepends=True)
    offsets, names, seen = [0, 0, *accumulate(map(len, lines))], Counter(), {source}
    for node in ast_nodes(get_ast(source)):
        for operator in OPERATORS:
            for index, (place, _) in enumerate(operator.mutation_positions(node)):
                path, body_of = _scope(node)
                if function not in ("", body_of) or any(a <= place < b for a, b in annotations):
                    continue
                changed = operator.mutate(deepcopy(node, {id(node.parent): node.parent}), index)
                end = offsets[node.end_pos[0]] + node.end_pos[1]
                old = node.get_code(include_prefix=False)
                new = changed.get_code(include_prefix=False) if changed else "\n"
                mutated = source[: end - len(old)] + new + source[end:]
                if mutated in seen:
                    continue
                seen.add(mutated)
                try:
                    code = compile(mutated, str(file.resolve()), "exec")
                except SyntaxError:
                    continue
                line = mutated.splitlines()[place[0] - 1] if changed else f"without {old}"
                name = f"{module}: {path}: {' '.join(line.split('  #')[0].split())}"
                names[name] += 1
                again = f" (no. {names[name]})" if names[name] > 1 else ""
                yield Mutant(name + again, code, body_of)


def _scope(node):
    """The dotted name of the definition that holds the node, and of the outermost function body."""
    path, depth = [], None
    while parent := node.parent:
        if parent.type in ("funcdef", "classdef"):
            path.insert(0, parent.name.value)
            if parent.type == "funcdef" and node is parent.children[-1]:
                depth = len(path) - 1
        elif parent.type == "decorated" and node is not parent.children[-1]:
            path.insert(0, parent.children[-1].name.value)
        node = parent
    return ".".join(path) or "module", None if depth is None else ".".join(
        path[: len(path) - depth]
    )
