"""Have bots play one whole game of each kind, and tell it move by move."""

import argparse
from pathlib import Path

from ... import SetupError, find_game, records
from ..console import say
from ..options import add_variants, variant_specs
from ..story import story

_BOTS = {"snitchems": "greedy", "snap": "medium"}
_NAMES = ("Anna", "Ben", "Carla", "Dev", "Ella", "Finn")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help="snap or snitchems (default: one of each)")
    parser.add_argument("--players", type=int, default=2, metavar="N", help="default: 2")
    add_variants(parser)
    parser.add_argument("--seed", default="2", help="any text or number (default: %(default)s)")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the record; needs --game")


def run(options: argparse.Namespace) -> int:
    from ... import bots

    games = [find_game(options.game).NAME] if options.game is not None else list(_BOTS)
    if options.save and len(games) > 1:
        raise SetupError("a record holds one game: give --game snap or --game snitchems")
    variants = _share_out(variant_specs(options.variants), games)
    played = []
    for game in games:
        start = find_game(game).new(players=options.players, variants=variants[game], seed=0)
        lineup, names = [_BOTS[game]] * start.players, _NAMES[: start.players]
        played.append(
            bots.play_game(game, lineup, seed=options.seed, variants=start.variants, names=names)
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
