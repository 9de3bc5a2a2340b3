"""Summaries as tables, JSON or CSV."""

import csv
import json
import sys
from collections.abc import Iterator, Sequence
from math import isfinite

import attrs

from .... import Variant, find_definition
from ...._core.variants import changed_options
from ....simulate import Estimate, Standing, Summary
from ...console import say

_ORDINALS = (
    *("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"),
    *("tenth", "eleventh", "twelfth", "thirteenth", "fourteenth", "fifteenth"),
)


def print_json(summaries: Sequence[Summary], interrupted: bool) -> None:
    first, *others = (summary.to_mapping() for summary in summaries)
    print(json.dumps(first | {"interrupted": interrupted, "versus": others}))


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
