"""What a simulation found."""

from bisect import bisect_left
from concurrent.futures import BrokenExecutor
from itertools import accumulate
from math import isfinite
from typing import Any

import attrs

from .._core.errors import CardRulesError, SetupError
from .._core.shuffle import exact_seed
from .._core.values import Sides
from .._core.variants import Variant
from ..host import Timing
from ._intervals import Estimate

_FORMAT = 1
_PERCENTILES = (0, 50, 90, 99, 100)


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
        fields = _plain(self)
        del fields["lengths"]
        fields["seed"] = exact_seed(self.seed)
        return {
            "format": _FORMAT,
            **fields,
            "wins": list(self.wins),
            **({"won": self.won} if self.sides or self.won != sum(self.wins) else {}),
            "length_percentiles": {str(p): self.length_percentile(p) for p in _PERCENTILES},
        }


class WorkerError(CardRulesError, BrokenExecutor):
    """A worker died, as when the system ran out of memory and killed it."""

    summaries: tuple[Summary, ...] = ()
    """The results of the games before those that it had, for each rule set."""


def _plain(value: object) -> Any:
    """Plain data. A field that may be left out is written only when it is set."""
    if isinstance(value, Variant):
        return {key: _plain(option) for key, option in value.to_mapping().items()}
    if isinstance(value, Summary | Standing | Estimate | Timing):
        parts = attrs.asdict(value, recurse=False, filter=lambda _, part: part is not None)
        return {name: _plain(part) for name, part in parts.items() if part or name != "sides"}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return None if isinstance(value, float) and not isfinite(value) else value
