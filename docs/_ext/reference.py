"""Reference pages made from the code: the command line, and the ids of the invariants."""

import argparse
from functools import partial

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util.docutils import SphinxDirective

import cardrules
from cardrules._cli.main import build_parser


class Commands(SphinxDirective):
    """Each command's ``--help``, under a heading."""

    def run(self) -> list[nodes.Node]:
        [commands] = [action.choices for action in build_parser()._actions if action.choices]
        text = ""
        for name, parser in commands.items():
            parser.formatter_class = partial(argparse.HelpFormatter, width=84)
            parser.color = False
            text += f"## `cardrules {name}`\n\n```text\n{parser.format_help()}```\n\n"
        return self.parse_text_to_nodes(text, allow_section_headings=True)


class Invariants(SphinxDirective):
    """``{invariants} GAME``: the id of each invariant, with its function."""

    required_arguments = 1

    def run(self) -> list[nodes.Node]:
        module = cardrules.find_game(self.arguments[0]).invariants
        rows = [
            f"| `{name}` | {kind} | {{func}}`~{module.__name__}.{function.__name__}` |\n"
            for kind, table in (("state", module.OF_STATE), ("step", module.OF_STEP))
            for name, function in table.items()
        ]
        return self.parse_text_to_nodes(f"| Id | Of a | Function |\n|---|---|---|\n{''.join(rows)}")


def setup(app: Sphinx) -> dict[str, bool]:
    app.add_directive("commands", Commands)
    app.add_directive("invariants", Invariants)
    return {"parallel_read_safe": True}
