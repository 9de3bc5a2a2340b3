"""Counting results, in a space that does not grow with the number of games."""

from __future__ import annotations

from collections import Counter, defaultdict
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from .._core.seats import MAX_PLAYERS
from .._core.values import Outcome, side_of
from ._intervals import Sums
from ._plan import Plan, RuleSet
from ._summary import Standing, Summary

_WHOLE_SHARE = lcm(*range(1, MAX_PLAYERS + 1))  # it splits evenly among any number of winners

_Measure = str | tuple[str, str, int]


class GameResult(NamedTuple):
    """One game. A seat's number is its place, since the last seat always deals."""

    seating: tuple[int, ...]
    """Which bot had each seat."""
    outcome: Outcome | None
    cards: tuple[int, ...]
    length: int


def _shares(outcome: Outcome) -> dict[int, int]:
    """Each winning seat's share of the game, which is its side's."""
    sides = {side_of(seat, outcome.sides) for seat in outcome.winners}
    return {seat: _WHOLE_SHARE // len(sides) for seat in outcome.winners}


def _exact(score: float) -> int | Fraction:
    return Fraction(float(score)) if score % 1 else int(score)


class Tally:
    def __init__(self) -> None:
        self._sums: defaultdict[_Measure, Sums] = defaultdict(Sums)
        self._lengths: Counter[int] = Counter()

    def add_deal(self, game: str, results: list[GameResult]) -> None:
        totals: defaultdict[_Measure, int] = defaultdict(int)
        scores: defaultdict[_Measure, list[int | Fraction]] = defaultdict(list)
        for seating, outcome, cards, length in results:
            self._lengths[length] += 1
            totals["length"] += length
            totals["capped"] += outcome is None
            shares = _shares(outcome) if outcome else {}
            totals["draws"] += outcome is not None and _WHOLE_SHARE not in shares.values()
            totals["stalemates"] += outcome is not None and outcome.reason == f"{game}.stalemate"
            totals["scored"] += outcome is not None and outcome.scores != outcome.cards
            for seat, bot in enumerate(seating):
                share = shares.get(seat, 0)
                for by, index in (("place", seat), ("bot", bot)):
                    totals["wins", by, index] += share == _WHOLE_SHARE
                    totals["share", by, index] += share
                    totals["cards", by, index] += cards[seat]
                    if outcome:  # a capped game has no score
                        scores["score", by, index].append(_exact(outcome.scores[seat]))
        for measure, total in totals.items():
            self._sums[measure].add(len(results), total)
        for measure, each in scores.items():
            self._sums[measure].add(len(each), sum(each))

    def absorb(self, other: Tally) -> None:
        self._lengths.update(other._lengths)
        for measure, sums in other._sums.items():
            self._sums[measure] += sums

    def summary(self, plan: Plan, rules: RuleSet) -> Summary:
        sums = self._sums

        def standings(by: str) -> tuple[Standing, ...]:
            return tuple(
                Standing(
                    int(sums["wins", by, index].total),
                    sums["wins", by, index].rate(),
                    sums["share", by, index].rate(_WHOLE_SHARE),
                    sums["cards", by, index].mean(0, rules.pack_size),
                    score=sums["score", by, index].mean() if sums["scored"].total else None,
                )
                for index in range(len(plan.bots))
            )

        return Summary(
            game=plan.game,
            variants=rules.variants,
            sides=rules.sides,
            bots=plan.labels,
            seed=plan.seed,
            max_steps=plan.max_steps,
            timing=plan.timing,
            pause_ms=plan.pause_ms if plan.timing else None,
            games=sums["length"].games,
            draws=int(sums["draws"].total),
            stalemates=int(sums["stalemates"].total),
            capped=int(sums["capped"].total),
            by_bot=standings("bot"),
            by_place=standings("place"),
            draw_rate=sums["draws"].rate(),
            stalemate_rate=sums["stalemates"].rate(),
            capped_rate=sums["capped"].rate(),
            length=sums["length"].mean(0, plan.max_steps),
            lengths=tuple(sorted(self._lengths.items())),
        )
