"""List the variants that are built in or installed, with their options."""

import argparse

import attrs

from ... import SetupError, find_game
from ..console import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", help="snap or snitchems (default: both)")


def run(options: argparse.Namespace) -> int:
    for game in map(find_game, [options.game] if options.game else ["snap", "snitchems"]):
        say(game.NAME)
        names = game.variant_names()
        width = max(map(len, names))
        for name in names:
            try:
                cls = game.find_variant(name)
            except SetupError as error:
                say(f"  {name:{width}}  Cannot be used: {error}")
                continue
            summary = (cls.__doc__ or "").strip().split("\n")[0]
            settings = ", ".join(field.alias for field in attrs.fields(cls) if field.init)
            say(f"  {name:{width}}  {summary}{settings and f' Options: {settings}.'}")
    return 0
