"""Play in the terminal, against bots or at one keyboard.

A game is saved after every move, and leaving it prints the command that resumes it.
"""

import argparse
import os
import sys
from pathlib import Path

from ...console import complain
from ...options import add_encoding, add_variants


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", help="snitchems (the default), snap, or any installed game")
    add("--players", type=int, metavar="N", help="seats (default: as few as will do)")
    add("--people", type=int, metavar="N", help="at the keyboard (default: one a name, or 1)")
    add("--names", metavar="A,B", help="the people's names")
    add(
        "--bots",
        "--bot",
        metavar="A,B",
        help="one for each other seat, or one for all: such as random, greedy or search in a game "
        "of turns, and easy (the default), medium or hard in a race",
    )
    add_variants(parser)
    add("--seed", help="any text or number (default: a secret deal)")
    add("--pace", type=int, default=800, metavar="MS", help="a bot's turn takes (default: 800)")
    add("--save", type=Path, metavar="FILE", help="a new file to keep the game in, over or not")
    add("--resume", type=Path, metavar="FILE", help="go on with a saved game, or any record")
    add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    from .opening import open_session

    session, resumed = open_session(options)
    if needs := _needs():
        complain(f"play needs {', and '.join(needs)}")
        return 2

    from .loop import play

    return play(session, options.save, resumed)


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
