from typing import SupportsIndex

import attrs

from ..._core.errors import SetupError, show
from ..._core.rule_ids import rule
from ..._core.seats import whole
from .._hooks import Hooks, Variant

_MAX_WINDOW = 2**53 - 1  # the most that every reader of JSON keeps exact


def _window(within_ms: SupportsIndex) -> int:
    number = whole(within_ms)
    if number is None or not 0 <= number <= _MAX_WINDOW:
        raise SetupError(f"within_ms is a whole number from 0 to 2**53 - 1, not {show(within_ms)}")
    return number


@rule("snap.tie")
@attrs.frozen
class Tie(Variant):
    """Winning calls made at the same time turn the matching piles into a new pool."""

    name = "tie"

    within_ms: int = attrs.field(default=0, converter=_window)
    """How many milliseconds apart still count as the same time."""

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, tie_window=self.within_ms)
