"""Counting results, in a space that does not grow with the number of games."""

from __future__ import annotations

from collections import Counter, defaultdict
from typing import NamedTuple

from .. import DECK, Outcome, Variant
from ._intervals import Sums
from ._plan import Plan
from ._summary import Standing, Summary

_WHOLE_SHARE = 60  # it splits evenly among up to six winners

_Measure = str | tuple[str, str, int]


class Result(NamedTuple):
    """One game. A seat's number is its place, since the last seat always deals."""

    seating: tuple[int, ...]
    """Which bot had each seat."""
    outcome: Outcome | None
    cards: tuple[int, ...]
    length: int


class Tally:
    def __init__(self) -> None:
        self._sums: defaultdict[_Measure, Sums] = defaultdict(Sums)
        self._lengths: Counter[int] = Counter()

    def add_deal(self, results: list[Result]) -> None:
        totals: defaultdict[_Measure, int] = defaultdict(int)
        for seating, outcome, cards, length in results:
            winners = outcome.winners if outcome else ()
            self._lengths[length] += 1
            totals["length"] += length
            totals["draws"] += len(winners) > 1
            totals["capped"] += outcome is None
            totals["stalemates"] += outcome is not None and outcome.reason == "snap.stalemate"
            for seat, bot in enumerate(seating):
                share = _WHOLE_SHARE // len(winners) if seat in winners else 0
                for by, index in (("place", seat), ("bot", bot)):
                    totals["wins", by, index] += share == _WHOLE_SHARE
                    totals["share", by, index] += share
                    totals["cards", by, index] += cards[seat]
        for measure, total in totals.items():
            self._sums[measure].add(len(results), total)

    def absorb(self, other: Tally) -> None:
        self._lengths.update(other._lengths)
        for measure, sums in other._sums.items():
            self._sums[measure] += sums

    def summary(self, plan: Plan, variants: tuple[Variant, ...]) -> Summary:
        sums = self._sums

        def standings(by: str) -> tuple[Standing, ...]:
            return tuple(
                Standing(
                    sums["wins", by, index].total,
                    sums["wins", by, index].rate(),
                    sums["share", by, index].rate(_WHOLE_SHARE),
                    sums["cards", by, index].mean(len(DECK)),
                )
                for index in range(len(plan.bots))
            )

        return Summary(
            game=plan.game,
            variants=variants,
            bots=plan.labels,
            seed=plan.seed,
            max_steps=plan.max_steps,
            games=sums["length"].games,
            draws=sums["draws"].total,
            stalemates=sums["stalemates"].total,
            capped=sums["capped"].total,
            by_bot=standings("bot"),
            by_place=standings("place"),
            draw_rate=sums["draws"].rate(),
            stalemate_rate=sums["stalemates"].rate(),
            capped_rate=sums["capped"].rate(),
            length=sums["length"].mean(plan.max_steps),
            lengths=tuple(sorted(self._lengths.items())),
        )
