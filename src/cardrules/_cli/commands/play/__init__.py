"""Play in the terminal, against bots or at one keyboard.

Leaving a game that is not over saves it, and prints the command that resumes it.
"""

import argparse
import os
import sys
from pathlib import Path

from ...console import complain
from ...options import add_variants


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", help="snitchems (the default) or snap")
    add("--players", type=int, metavar="N", help="seats (default: the people and bots, or 2)")
    add("--people", type=int, metavar="N", help="at the keyboard (default: one a name, or 1)")
    add("--names", metavar="A,B", help="the people's names")
    add(
        "--bots",
        "--bot",
        metavar="A,B",
        help="one for each other seat, or one for all: random, greedy (the default) or search "
        "in Snitch'ems; easy (the default), medium or hard in Snap",
    )
    add_variants(parser)
    add("--seed", help="any text or number (default: a secret deal)")
    add("--pace", type=int, default=800, metavar="MS", help="a bot's turn takes (default: 800)")
    add("--save", type=Path, metavar="FILE", help="a new file to keep the game in, over or not")
    add("--resume", type=Path, metavar="FILE", help="go on with a saved game, or any record")


def run(options: argparse.Namespace) -> int:
    from .opening import open_session

    session = open_session(options)
    if needs := _needs():
        complain(f"play needs {', and '.join(needs)}")
        return 2

    from .loop import play
    from .saving import Saver

    return play(session, Saver(session, options.save, options.resume))


def _needs() -> list[str]:
    needs = []
    try:
        import rich.console  # noqa: F401
    except ImportError:
        needs.append("the cli extra: pip install 'cardrules[cli]'")
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        needs.append("a terminal for its input and output ('cardrules demo' needs none)")
    elif os.environ.get("TERM", "").lower() in ("dumb", "unknown"):
        needs.append(f"a terminal that can move its cursor, but TERM is {os.environ['TERM']}")
    return needs
