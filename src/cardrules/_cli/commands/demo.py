"""Have bots play one whole game, or one of each built-in kind, and tell it move by move."""

import argparse
from pathlib import Path

from ... import SetupError, find_definition, find_game, records
from ..._core.registry import BUILT_IN
from ..console import say
from ..options import add_variants, table_size, variant_specs
from ..story import story

_NAMES = "Anna Ben Carla Dev Ella Finn Gita Hugo Ines Jun Kofi Lena Mo Nina Omar Pia"


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help="default: each built-in game")
    parser.add_argument("--players", type=int, metavar="N", help="default: 2, if the rules allow")
    add_variants(parser)
    parser.add_argument("--seed", default="12", help="any text or number (default: %(default)s)")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the record; needs --game")


def run(options: argparse.Namespace) -> int:
    from ... import bots

    turns_first = sorted(BUILT_IN, key=lambda game: find_definition(game).race is not None)
    games = turns_first if options.game is None else [find_game(options.game).NAME]
    if options.save and len(games) > 1:
        raise SetupError("a record holds one game: name it with --game")
    played = []
    for game, variants in _share_out(variant_specs(options.variants), games).items():
        names = _NAMES.split()[: table_size(game, variants, options.players)]
        lineup = [bots.default_bot(game)] * len(names)
        played.append(
            bots.play_game(game, lineup, seed=options.seed, variants=variants, names=names)
        )
    if options.save:
        records.write(played[0], options.save)
    for number, record in enumerate(played):
        if number:
            say()
        for line in story(record):
            say(line)
    return 0


def _share_out(
    specs: list[dict[str, object]], games: list[str]
) -> dict[str, list[dict[str, object]]]:
    """Give each variant to the games that have it."""
    shares: dict[str, list[dict[str, object]]] = {game: [] for game in games}
    for spec in specs:
        errors = []
        for game in games:
            try:
                find_game(game).find_variant(str(spec["name"]))
                shares[game].append(spec)
            except SetupError as error:
                errors.append(str(error))
        if len(errors) == len(games):
            raise SetupError(" Also: ".join(errors))
    return shares
