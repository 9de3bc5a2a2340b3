from typing import SupportsIndex

import attrs

from ..._core.checks import check_count
from ..._core.game import rule
from .._hooks import Hooks, Variant


def _window(within_ms: SupportsIndex) -> int:
    return check_count(within_ms, "within_ms", 0)


@rule("snap.tie")
@attrs.frozen
class Tie(Variant):
    """Winning calls made at the same time turn the matching piles into a new pool."""

    name = "tie"

    within_ms: int = attrs.field(default=0, converter=_window)
    """How many milliseconds apart still count as the same time."""

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, tie_window=self.within_ms)
