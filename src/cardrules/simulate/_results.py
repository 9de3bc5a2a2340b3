"""What a simulation found, and the counting behind it, whose size does not grow with the games.

Games of one deal are not independent, so the deal is the unit of sampling for the 95% intervals.
"""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate
from math import inf, isfinite, lcm, nan, sqrt
from typing import Any, NamedTuple

import attrs

from .._core.errors import SetupError
from .._core.seats import MAX_PLAYERS
from .._core.shuffle import exact_seed
from .._core.values import Outcome, Sides, side_of
from .._core.variants import Variant
from ..analysis._advising import student
from ..host import Timing

_PERCENTILES = (0, 50, 90, 99, 100)
_WHOLE_SHARE = lcm(*range(1, MAX_PLAYERS + 1))  # it splits evenly among any number of winners
_Measure = str | tuple[str, str, int]


@attrs.frozen
class Estimate:
    """A measured rate or mean, with its 95% confidence interval."""

    value: float
    """What was measured; NaN before the first game."""
    low: float
    """The lower end of the interval."""
    high: float
    """The upper end."""


@attrs.frozen
class Standing:
    """How one bot, or one place at the table, fared."""

    wins: int
    """The games that it won, alone or with its side. A draw is not a win."""
    win_rate: Estimate
    """Those, as a fraction of all games."""
    share: Estimate
    """The same, but with each draw split among the seats or sides that drew."""
    cards: Estimate
    """The mean number of its cards at the end."""
    score: Estimate | None = attrs.field(default=None, kw_only=True)
    """Its mean score, or its side's, in the games that ended; ``None`` if all scores were cards."""


@attrs.frozen(kw_only=True)
class Summary:
    """The results under one rule set. ``games == won + draws + capped``."""

    game: str
    """The game's name."""
    variants: tuple[Variant, ...]
    """The variants in play."""
    sides: Sides = ()
    """The places of each side; none if everybody plays alone."""
    bots: tuple[str, ...]
    """A label for each bot, in the order given."""
    seed: int | str
    """The seed of the whole simulation."""
    max_steps: int
    """The step cap."""
    timing: Timing | None = None
    """The timing of the races; ``None`` in a game of turns."""
    pause_ms: int | None = None
    """How long a bot waited before a flip; ``None`` in a game of turns."""
    games: int
    """How many games were played."""
    draws: int
    """The games that ended with no single winning seat or side."""
    stalemates: int
    """The games that ended by the rule ``<game>.stalemate``. Each is also a win or a draw."""
    capped: int
    """The games given up at the step cap. Nobody wins them."""
    by_bot: tuple[Standing, ...]
    """Each bot's results."""
    by_place: tuple[Standing, ...]
    """The results of each place at the table, from the dealer's left round to the dealer."""
    draw_rate: Estimate
    """``draws`` as a fraction of all games."""
    stalemate_rate: Estimate
    """``stalemates`` as a fraction of all games."""
    capped_rate: Estimate
    """``capped`` as a fraction of all games."""
    length: Estimate
    """The mean number of actions in a game. A capped game counts as ``max_steps``."""
    lengths: tuple[tuple[int, int], ...] = attrs.field(repr=False)
    """Each length that occurred, ascending, with its number of games."""

    @property
    def wins(self) -> tuple[int, ...]:
        """How many games each bot won, alone or with its side."""
        return tuple(standing.wins for standing in self.by_bot)

    @property
    def won(self) -> int:
        """How many games one seat or one side won. Without sides, it is ``sum(wins)``."""
        return self.games - self.draws - self.capped

    def length_percentile(self, percent: float) -> int | None:
        """The least length that so many percent of the games kept within; ``None`` if no games."""
        if not 0 <= percent <= 100:
            raise SetupError(f"a percentile is from 0 to 100, not {percent}")
        within = list(accumulate(100 * count for _, count in self.lengths))
        return self.lengths[bisect_left(within, percent * self.games)][0] if within else None

    def to_mapping(self) -> dict[str, Any]:
        """The summary as plain data, fit for JSON. Percentiles stand in for ``lengths``."""
        percentiles = {str(p): self.length_percentile(p) for p in _PERCENTILES}
        more = {"seed": exact_seed(self.seed), "wins": list(self.wins), "won": self.won}
        fields = {"format": 1, **_plain(self), **more, "length_percentiles": percentiles}
        del fields["lengths"]
        return fields


def _plain(value: Any) -> Any:
    if isinstance(value, Variant):
        value = value.to_mapping()
    elif isinstance(value, Summary | Standing | Estimate | Timing):
        value = attrs.asdict(value, recurse=False)
    if isinstance(value, Mapping):
        return {key: _plain(part) for key, part in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not isfinite(value) else value


@attrs.define
class Sums:
    """Running sums of one measure over deals. They are exact, so their order cannot matter."""

    deals: int = 0
    games: int = 0
    total: int | Fraction = 0
    games_squared: int = 0
    total_squared: int | Fraction = 0
    products: int | Fraction = 0

    def add(self, games: int, total: int | Fraction) -> None:
        """Count one deal: how many games were played from it, and the measure's sum over them."""
        self.deals += 1
        self.games += games
        self.total += total
        self.games_squared += games * games
        self.total_squared += total * total
        self.products += games * total

    def __add__(self, other: Sums) -> Sums:
        return Sums(*map(sum, zip(attrs.astuple(self), attrs.astuple(other), strict=True)))

    def mean(self, least: float = -inf, most: float = inf) -> Estimate:
        """The mean of a measure that lies within these bounds, with Student's interval."""
        value = float(self.total / self.games) if self.games else nan
        if self.deals < 2:
            return Estimate(value, float(least), float(most))
        margin = student(self.deals - 1) * sqrt(self._variance())
        return Estimate(value, float(max(least, value - margin)), float(min(most, value + margin)))

    def rate(self, unit: int = 1) -> Estimate:
        """The mean of a measure between 0 and ``unit``, as a fraction, with Wilson's interval.

        That is taken at the number of independent games that would vary as much as these do.
        If the deals all came out alike, each counts as one game.
        """
        value = float(self.total / (self.games * unit)) if self.games else nan
        if self.deals < 2:
            return Estimate(value, 0.0, 1.0)
        spread, variance = value * (1 - value), self._variance() / unit**2
        size = spread / variance if variance else self.deals
        weight = student(self.deals - 1) ** 2 / size
        middle = (value + weight / 2) / (1 + weight)
        margin = sqrt(weight * spread + weight**2 / 4) / (1 + weight)
        low, high = max(0.0, middle - margin), min(1.0, middle + margin)
        return Estimate(value, min(low, value), max(high, value))

    def _variance(self) -> float:
        """The variance of ``total / games``, from how far each deal lies from that mean."""
        residuals = (
            self.total_squared * self.games**2
            - 2 * self.products * self.total * self.games
            + self.games_squared * self.total**2
        )
        return float(residuals * self.deals / ((self.deals - 1) * self.games**4))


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


class Counts:
    """The sums of every measure, under one rule set."""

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

    def absorb(self, other: Counts) -> None:
        self._lengths.update(other._lengths)
        for measure, sums in other._sums.items():
            self._sums[measure] += sums

    def summary(self, pack_size: int, **run: Any) -> Summary:
        """The summary, given the fields that describe the run."""
        sums = self._sums

        def standings(by: str) -> tuple[Standing, ...]:
            return tuple(
                Standing(
                    int(sums["wins", by, index].total),
                    sums["wins", by, index].rate(),
                    sums["share", by, index].rate(_WHOLE_SHARE),
                    sums["cards", by, index].mean(0, pack_size),
                    score=sums["score", by, index].mean() if sums["scored"].total else None,
                )
                for index in range(len(run["bots"]))
            )

        return Summary(
            **run,
            games=sums["length"].games,
            draws=int(sums["draws"].total),
            stalemates=int(sums["stalemates"].total),
            capped=int(sums["capped"].total),
            by_bot=standings("bot"),
            by_place=standings("place"),
            draw_rate=sums["draws"].rate(),
            stalemate_rate=sums["stalemates"].rate(),
            capped_rate=sums["capped"].rate(),
            length=sums["length"].mean(0, run["max_steps"]),
            lengths=tuple(sorted(self._lengths.items())),
        )
