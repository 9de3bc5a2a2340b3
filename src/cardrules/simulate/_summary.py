"""What a simulation found."""

from bisect import bisect_left
from itertools import accumulate
from math import isnan
from typing import Any

import attrs

from .. import SetupError, Variant
from ._intervals import Estimate

_FORMAT = 1
_PERCENTILES = (0, 50, 90, 99, 100)


@attrs.frozen
class Standing:
    """How one bot, or one place at the table, fared."""

    wins: int
    """The games that it won alone."""
    win_rate: Estimate
    """Those, as a fraction of all games."""
    share: Estimate
    """The same, but with each draw split among those who drew."""
    cards: Estimate
    """The mean number of its cards at the end."""


@attrs.frozen(kw_only=True)
class Summary:
    """The results under one rule set. ``games == sum(wins) + draws + capped``."""

    game: str
    """The game's name."""
    variants: tuple[Variant, ...]
    """The variants in play."""
    bots: tuple[str, ...]
    """A label for each bot, in the order given."""
    seed: int | str
    """The seed of the whole simulation."""
    max_steps: int
    """The step cap."""
    games: int
    """How many games were played."""
    draws: int
    """The games with several winners."""
    stalemates: int
    """The games that ended by ``snap.stalemate``. Each is also a win or a draw."""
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
        """How many games each bot won alone."""
        return tuple(standing.wins for standing in self.by_bot)

    def length_percentile(self, percent: float) -> int | None:
        """The least length that so many percent of the games kept within; ``None`` if no games."""
        if not 0 <= percent <= 100:
            raise SetupError(f"a percentile is from 0 to 100, not {percent}")
        within = list(accumulate(100 * count for _, count in self.lengths))
        return self.lengths[bisect_left(within, percent * self.games)][0] if within else None

    def to_mapping(self) -> dict[str, Any]:
        """The summary as plain data, fit for JSON. Percentiles stand in for ``lengths``."""
        fields = attrs.asdict(self, recurse=False)
        del fields["lengths"]
        return {
            "format": _FORMAT,
            **{name: _plain(value) for name, value in fields.items()},
            "wins": list(self.wins),
            "length_percentiles": {str(p): self.length_percentile(p) for p in _PERCENTILES},
        }


def _plain(value: object) -> object:
    if isinstance(value, Variant):
        return {key: _plain(option) for key, option in value.to_mapping().items()}
    if isinstance(value, Standing | Estimate):
        return {name: _plain(part) for name, part in attrs.asdict(value, recurse=False).items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return None if isinstance(value, float) and isnan(value) else value
