"""Games, bots and variants: how the commands are given them, and how they are listed."""

import argparse
import re
import shutil
import sys
import textwrap
import tomllib
from collections.abc import Collection, Iterable

from .. import SetupError, find_definition, find_game, game_names
from .._core.registry import allowed_sizes
from .._core.reprs import summary_of
from .._core.seats import MAX_PLAYERS
from .._core.variants import VariantSpec, option_fields
from .console import printable, say

_OPTION_BREAK = re.compile(r":(?=\s*\w+\s*=)")
_VARIANT_BREAK = re.compile(r",(?![^\[]*\])")


def list_games() -> str:
    """A section of help. It imports no game."""
    return f"\ngames:\n  {printable(', '.join(game_names()))}\n"


def quick_bot(game: str) -> str:
    """The game's default bot, unless that is the general search, which is slow for many games."""
    from ..bots import Search, bot_names, default_bot, find_bot

    usual = default_bot(game)
    return bot_names(game)[0] if isinstance(find_bot(game, usual), Search) else usual


def list_bots(*, marked: bool) -> str:
    """A section of help, with each game's default bot ``marked`` if the command seats that one."""
    from ..bots import bot_names

    lines, games = ["", "games, and their bots from the weakest:"], game_names()
    for game in games:
        try:
            usual = marked and quick_bot(game)
            about = ", ".join(bot + " (default)" * (bot == usual) for bot in bot_names(game))
        except SetupError as error:
            about = f"Cannot be used: {error}"
        lines.append(printable(f"  {game:{max(map(len, games))}}  {about}"))
    return "\n".join([*lines, ""])


def table_size(
    game: str, variants: Collection[VariantSpec], asked: int | None, least: int = 1
) -> int:
    """The number of players asked for, checked. By default the fewest that can play and that
    seat ``least``, though two rather than one."""
    rules = find_definition(game).game
    if asked is None:
        sizes = [*range(max(2, least), MAX_PLAYERS + 1), max(1, least)]
        asked = next(allowed_sizes(rules, variants, sizes))
    players: int = rules.new(players=asked, variants=variants, seed=0).players
    return players


def add_variants(parser: argparse.ArgumentParser) -> None:
    """Add ``--variants``, whose values :func:`variant_specs` reads."""
    parser.add_argument(
        "--variants",
        "--variant",
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME",
        help="variants, parted by commas or spaces; an option follows a colon: tie:within_ms=50",
    )


def variant_specs(values: Iterable[str]) -> list[dict[str, object]]:
    """Read ``one-pile,tie:within_ms=50``. An option's value is TOML, or else plain text."""
    specs = []
    for text in filter(str.strip, _VARIANT_BREAK.split(",".join(values))):
        name, *options = _OPTION_BREAK.split(text)
        spec: dict[str, object] = {"name": name}
        for key, _, value in (option.partition("=") for option in options):
            try:
                spec[key.strip()] = tomllib.loads(f"value = {value}")["value"]
            except ValueError:
                spec[key.strip()] = value
            except RecursionError:
                raise SetupError(f"the option {key.strip()!r} is nested too deep") from None
        specs.append(spec)
    return specs


def add_encoding(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the encoding of a record that is not Unicode, such as cp1251 or shift_jis",
    )


def configure_variants(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", help="default: every game")


def list_variants(options: argparse.Namespace) -> int:
    """List the variants that are built in or installed, with their options."""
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
