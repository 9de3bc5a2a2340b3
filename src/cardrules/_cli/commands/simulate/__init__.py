"""Compare bots or rule sets over many games.

Each deal is played once for each seat, with the bots moved round the table. After an interrupt or
an error, the results so far are printed.
"""

import argparse
from collections.abc import Sequence
from typing import Any

from .... import SetupError, find_game
from ...options import add_variants, simulated_bot, table_size, variant_specs


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", help="one of the games below")
    add("--bots", metavar="A,B", help="one for each player (default: the one marked below)")
    add("--players", type=int, metavar="N", help="default: the number of bots, or 2 if allowed")
    parser.set_defaults(default_bot=True)  # the help marks it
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
    add = parser.add_argument_group("the timing of races, in milliseconds").add_argument
    for flag, about in {
        "--pause-ms": "a bot's wait before it flips (default: 1000)",
        "--react-ms": "the time to call a match before a flip may cover it (default: 1000)",
        "--window-ms": "how long shouts are gathered after the first (default: 500)",
    }.items():
        add(flag, type=int, metavar="MS", help=about)


def run(options: argparse.Namespace) -> int:
    from ....host import Timing
    from ....simulate import compare
    from .progress import Progress

    def given(*names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(options, name)) is not None}

    game, progress = find_game(options.game).NAME, Progress(options.games)
    rule_sets = [variant_specs(names) for names in (options.variants, *options.versus)]
    try:
        with progress:
            compare(
                game,
                _bots(game, rule_sets[0], options.bots, options.players),
                rule_sets,
                seed=_seed(options.seed),
                timing=Timing(**given("react_ms", "window_ms")),
                progress=progress.show,
                **given("games", "max_steps", "pause_ms", "workers"),
            )
    except KeyboardInterrupt:
        if progress.summaries:
            progress.show_interrupt()
            _report(options, progress.summaries, interrupted=True)
        return 130
    except Exception:
        if progress.summaries and progress.summaries[0].games:
            _report(options, progress.summaries, interrupted=True)
        raise
    _report(options, progress.summaries, interrupted=False)
    return 0


def _report(options: argparse.Namespace, summaries: Sequence[Any], *, interrupted: bool) -> None:
    from . import report

    if options.json:
        report.print_json(summaries, interrupted)
    elif options.csv:
        report.print_csv(summaries)
    else:
        report.print_tables(summaries)


def _bots(
    game: str, variants: list[dict[str, object]], listed: str | None, players: int | None
) -> list[str]:
    if listed is None:
        return [simulated_bot(game)] * table_size(game, variants, players)
    names = listed.replace(",", " ").split()
    if players is not None and players != len(names):
        raise SetupError(f"{players} players need {players} bots, but --bots names {len(names)}")
    return names


def _seed(text: str) -> int | str:
    """Both are the same seed, but a number given should come back as a number in JSON."""
    short_number = text.isascii() and text.isdigit() and len(text) < 16
    return int(text) if short_number and text == str(int(text)) else text
