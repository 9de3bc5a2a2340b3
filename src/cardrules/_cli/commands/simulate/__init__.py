"""Compare bots or rule sets over many games.

Each deal is played once for each seat, with the bots moved round the table. An interrupt prints
the results so far, and exits with 130.
"""

import argparse

from .... import SetupError, find_game
from ...options import add_variants, variant_specs

_USUAL_BOT = {"snitchems": "greedy", "snap": "medium"}


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", help="snap or snitchems")
    add(
        "--bots",
        metavar="A,B",
        help="one for each player: random, greedy (the default) or search in Snitch'ems; "
        "easy, medium (the default) or hard in Snap",
    )
    add("--players", type=int, metavar="N", help="default: the number of bots, or 2")
    add_variants(parser)
    add(
        "--versus",
        action="append",
        nargs="*",
        default=[],
        metavar="NAME",
        help="the variants of another rule set to play on the same deals; may be repeated",
    )
    add("--games", type=int, default=1_000, metavar="N", help="for each rule set (default: 1000)")
    add("--seed", default="0", help="a number or a text (default: 0)")
    add("--workers", type=int, metavar="N", help="processes (default: one for each core)")
    add("--max-steps", type=int, metavar="N", help="give a game up here (default: 10000 actions)")
    formats = parser.add_mutually_exclusive_group()
    formats.add_argument("--json", action="store_true", help="print one JSON object")
    formats.add_argument("--csv", action="store_true", help="print a row for each measure")


def run(options: argparse.Namespace) -> int:
    from ....bots import MAX_STEPS
    from ....simulate import compare
    from . import report
    from .progress import Progress

    game = find_game(options.game).NAME
    progress, interrupted = Progress(options.games), False
    try:
        with progress:
            compare(
                game,
                _bots(game, options.bots, options.players),
                [variant_specs(names) for names in (options.variants, *options.versus)],
                games=options.games,
                seed=_seed(options.seed),
                max_steps=MAX_STEPS if options.max_steps is None else options.max_steps,
                workers=options.workers,
                progress=progress.show,
            )
    except KeyboardInterrupt:
        if not progress.summaries:
            raise
        interrupted = True
        progress.show_interrupt()
    if options.json:
        report.print_json(progress.summaries, interrupted)
    elif options.csv:
        report.print_csv(progress.summaries)
    else:
        report.print_tables(progress.summaries)
    return 130 if interrupted else 0


def _bots(game: str, listed: str | None, players: int | None) -> list[str]:
    if listed is None:
        count = 2 if players is None else find_game(game).new(players=players, seed=0).players
        return [_USUAL_BOT[game]] * count
    names = listed.replace(",", " ").split()
    if players is not None and players != len(names):
        raise SetupError(f"{players} players need {players} bots, but --bots names {len(names)}")
    return names


def _seed(text: str) -> int | str:
    """Both are the same seed, but a number given should come back as a number in JSON."""
    short_number = text.isascii() and text.isdigit() and len(text) < 16
    return int(text) if short_number and text == str(int(text)) else text
