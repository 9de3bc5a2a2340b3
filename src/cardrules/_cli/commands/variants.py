"""List the variants that are built in or installed, with their options."""

import argparse
import shutil
import sys
import textwrap

from ... import SetupError, find_game, game_names
from ..._core.reprs import summary_of
from ..._core.variants import option_fields
from ..console import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", help="default: every game")


def run(options: argparse.Namespace) -> int:
    columns = shutil.get_terminal_size().columns if sys.stdout.isatty() else sys.maxsize
    for game in [find_game(options.game).NAME] if options.game else game_names():
        say(game)
        try:
            names = find_game(game).variant_names()
        except SetupError as error:
            say(f"  Cannot be used: {error}")
            continue
        if not names:
            say("  No variants.")
        for name in names:
            start = f"  {name:{max(map(len, names))}}  "
            lines = textwrap.wrap(_about(game, name), max(30, columns - len(start))) or [""]
            for number, line in enumerate(lines):
                say((" " * len(start) if number else start) + line)
    return 0


def _about(game: str, variant: str) -> str:
    try:
        cls = find_game(game).find_variant(variant)
    except SetupError as error:
        return f"Cannot be used: {error}"
    settings = ", ".join(option_fields(cls))
    return f"{summary_of(cls)}{settings and f' Options: {settings}.'}"
