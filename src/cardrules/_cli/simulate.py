"""``cardrules simulate``: its options, its progress and its reports."""

from __future__ import annotations

import argparse
import csv
import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import closing
from datetime import timedelta
from math import isfinite
from time import monotonic
from typing import TYPE_CHECKING, Any

import attrs

from .. import SetupError, Variant, find_definition, find_game
from .._core.variants import changed_options
from .console import complain, say
from .options import add_variants, quick_bot, table_size, variant_specs

if TYPE_CHECKING:
    from ..simulate import Estimate, Standing, Summary

_BAR_WIDTH, _BAR_EVERY, _LINE_EVERY = 24, 0.1, 5.0
_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth"),
)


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
    """Compare bots or rule sets over many games.

    Each deal is played once for each seat, with the bots moved round the table. After an interrupt
    or an error, the results so far are printed.
    """
    from ..host import Timing
    from ..simulate import compare

    def given(*names: str) -> dict[str, Any]:
        return {name: value for name in names if (value := getattr(options, name)) is not None}

    game, progress = find_game(options.game).NAME, Progress(options.games)
    rule_sets = [variant_specs(names) for names in (options.variants, *options.versus)]
    try:
        with closing(progress):
            compare(
                game,
                _bots(game, rule_sets[0], options.bots, options.players),
                rule_sets,
                seed=_seed(options.seed),
                timing=Timing(**given("react_ms", "window_ms")),
                progress=progress.show,
                **given("games", "max_steps", "pause_ms", "workers"),
            )
    except BaseException as error:
        stopped, so_far = isinstance(error, KeyboardInterrupt), progress.summaries
        if so_far and stopped:
            complain(f"interrupted after {so_far[0].games:,} of {options.games:,} games")
        if so_far and (stopped or so_far[0].games):
            _report(options, so_far, interrupted=True)
        raise
    _report(options, progress.summaries, interrupted=False)
    return 0


def _report(
    options: argparse.Namespace, summaries: Sequence[Summary], *, interrupted: bool
) -> None:
    if options.json:
        first, *others = (summary.to_mapping() for summary in summaries)
        print(json.dumps(first | {"interrupted": interrupted, "versus": others}))
    elif options.csv:
        print_csv(summaries)
    else:
        print_tables(summaries)


def _bots(
    game: str, variants: list[dict[str, object]], listed: str | None, players: int | None
) -> list[str]:
    if listed is None:
        return [quick_bot(game)] * table_size(game, variants, players)
    names = listed.replace(",", " ").split()
    if players is not None and players != len(names):
        raise SetupError(f"{players} players need {players} bots, but --bots names {len(names)}")
    return names


def _seed(text: str) -> int | str:
    """Both are the same seed, but a number given should come back as a number in JSON."""
    short_number = text.isascii() and text.isdigit() and len(text) < 16
    return int(text) if short_number and text == str(int(text)) else text


class Progress:
    """Progress on stderr: a bar in a terminal, and elsewhere a line now and then."""

    def __init__(self, games: int) -> None:
        self.summaries: tuple[Summary, ...] = ()
        self._games = games
        self._live = sys.stderr.isatty()
        self._started = monotonic()
        self._due = self._started + (0 if self._live else _LINE_EVERY)
        self._width = 0

    def close(self) -> None:
        if self._width:
            self._draw("")

    def show(self, summaries: tuple[Summary, ...]) -> None:
        self.summaries = summaries
        now, done = monotonic(), summaries[0].games
        if now < self._due:
            return
        self._due = now + (_BAR_EVERY if self._live else _LINE_EVERY)
        text = f"{done:,} of {self._games:,} games"
        if done:
            left = (now - self._started) * (self._games - done) / done
            text += f", {timedelta(seconds=round(min(left, 1e9)))} left"
        if self._live:
            filled = _BAR_WIDTH * done // self._games
            self._draw(f"[{'#' * filled:{_BAR_WIDTH}}] {text}")
        else:
            print(text, file=sys.stderr, flush=True)

    def _draw(self, text: str) -> None:
        """Overwrite the line, and the ^C that a terminal may have echoed after it."""
        room = shutil.get_terminal_size().columns - 3
        self._width = min(room, max(self._width, len(text)))
        line = text[:room].ljust(self._width) if text else " " * (self._width + 2) + "\r"
        print("\r" + line, end="", file=sys.stderr, flush=True)


def print_csv(summaries: Sequence[Summary]) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    header = "format,game,variants,games,measure,by,index,name,count,value,low,high"
    writer.writerow(header.split(","))
    for summary in summaries:
        setup = summary.to_mapping()["format"], summary.game, _rules(summary), summary.games
        for *measure, estimate in _measures(summary):
            figures = [n if summary.games and isfinite(n) else "" for n in attrs.astuple(estimate)]
            writer.writerow([*setup, *measure, *figures])


def _measures(summary: Summary) -> Iterator[tuple[str, str, int | str, str, int | str, Estimate]]:
    for by, named in _standings(summary).items():
        for index, (name, standing) in enumerate(named):
            yield "win_rate", by, index, name, standing.wins, standing.win_rate
            yield "share", by, index, name, "", standing.share
            yield "cards", by, index, name, "", standing.cards
            if standing.score:
                yield "score", by, index, name, "", standing.score
    yield "draw_rate", "", "", "", summary.draws, summary.draw_rate
    yield "stalemate_rate", "", "", "", summary.stalemates, summary.stalemate_rate
    yield "capped_rate", "", "", "", summary.capped, summary.capped_rate
    yield "length", "", "", "", "", summary.length


def print_tables(summaries: Sequence[Summary]) -> None:
    for number, summary in enumerate(summaries):
        if number:
            say()
        rules = _rules(summary) or "standard rules"
        games = f"{summary.games:,} game{'s' * (summary.games != 1)}"
        say(f"{summary.game}, {rules}: {games}, seed {summary.seed}")
        if summary.games:
            _print_table(summary)
    if summaries[0].games:
        say()
        say("In brackets: 95% intervals. A share splits each draw among those who drew.")


def _print_table(summary: Summary) -> None:
    rows: list[Sequence[str]] = []
    for by, named in _standings(summary).items():
        rows += [(), (by, "wins", "win rate", "share", "cards", "score" * bool(named[0][1].score))]
        for name, one in named:
            rates = _percent(one.win_rate), _percent(one.share)
            means = [_mean(mean) for mean in (one.cards, one.score) if mean]
            rows.append((name, f"{one.wins:,}", *rates, *means))
    rows += [(), ("draws", f"{summary.draws:,}", _percent(summary.draw_rate))]
    sentences = find_definition(summary.game).sentences.templates
    if summary.stalemates or f"{summary.game}.stalemate.result" in sentences:
        rows.append(("stalemates", f"{summary.stalemates:,}", _percent(summary.stalemate_rate)))
    if summary.capped:
        rows.append(("capped", f"{summary.capped:,}", _percent(summary.capped_rate)))
    widths = [max(len(row[at]) for row in rows if at < len(row)) for at in range(6)]
    for row in rows:
        cells = zip(row, "<><<<<", widths, strict=False)
        say("  ".join(f"{cell:{side}{width}}" for cell, side, width in cells).rstrip())

    if summary.sides:
        places = [name for name, _ in _standings(summary)["place"]]
        sides = "; ".join(" and ".join(places[seat] for seat in side) for side in summary.sides)
        say(f"Sides: {sides}. A side's win counts for each of its players.")
    shortest, median, long, longest = map(summary.length_percentile, (0, 50, 90, 100))
    if shortest == longest:
        say(f"Every game took {longest:,} actions.")
    else:
        say(f"A game took {_mean(summary.length)} actions on average.")
        say(f"Shortest {shortest:,}, median {median:,}, 90% within {long:,}, longest {longest:,}.")
    if summary.capped:
        say(f"Capped games were given up at the step cap of {summary.max_steps:,}, with no winner.")


def _standings(summary: Summary) -> dict[str, list[tuple[str, Standing]]]:
    places = (*_ORDINALS[: len(summary.bots) - 1], "dealer")
    return {
        "bot": list(zip(summary.bots, summary.by_bot, strict=True)),
        "place": list(zip(places, summary.by_place, strict=True)),
    }


def _rules(summary: Summary) -> str:
    return " ".join(map(_spelt, summary.variants))


def _spelt(variant: Variant) -> str:
    """A variant as the command line takes it, without the options left at their defaults."""
    return variant.name + "".join(
        f":{key}={json.dumps(value, ensure_ascii=False, separators=(',', ':'))}"
        for key, value in changed_options(variant).items()
    )


def _percent(rate: Estimate) -> str:
    return f"{rate.value:5.1%} ({100 * rate.low:.1f}-{100 * rate.high:.1f})"


def _mean(mean: Estimate) -> str:
    to = " to " if mean.low < 0 else "-"
    interval = f" ({mean.low:,.1f}{to}{mean.high:,.1f})" if isfinite(mean.low) else ""
    return f"{mean.value:,.1f}{interval}"
