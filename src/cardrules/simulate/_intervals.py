"""95% intervals for games that come in groups, each group dealt the same cards.

Games of one deal are not independent, so the deal is the unit of sampling.
"""

from __future__ import annotations

from fractions import Fraction
from math import inf, nan, sqrt

import attrs

_Z = 1.959964
_SMALL_T = (12.706, 4.303, 3.182, 2.776)  # Student's t, for 1 to 4 degrees of freedom


@attrs.frozen
class Estimate:
    """A measured rate or mean, with its 95% confidence interval."""

    value: float
    """What was measured; NaN before the first game."""
    low: float
    """The lower end of the interval."""
    high: float
    """The upper end."""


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
        margin = _t(self.deals - 1) * sqrt(self._variance())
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
        weight = _t(self.deals - 1) ** 2 / size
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


def _t(freedom: int) -> float:
    """The 97.5th percentile of Student's t, by its series in 1 / freedom: within 0.2%."""
    if freedom <= len(_SMALL_T):
        return _SMALL_T[freedom - 1]
    return _Z + 2.372271 / freedom + 2.822499 / freedom**2 + 2.555850 / freedom**3
