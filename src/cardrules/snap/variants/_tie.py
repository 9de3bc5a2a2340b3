from typing import SupportsIndex

import attrs

from cardrules import kit
from cardrules.kit import rule

from .._state import Hooks, Variant


def _window(within_ms: SupportsIndex) -> int:
    return kit.check_count(within_ms, "within_ms", 0)


@rule("snap.tie")
@attrs.frozen
class Tie(Variant):
    """Winning calls made at the same time turn the matching piles into a new pool."""

    name = "tie"

    within_ms: int = attrs.field(default=0, converter=_window)
    """How many milliseconds apart still count as the same time."""

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, tie_window=self.within_ms)
