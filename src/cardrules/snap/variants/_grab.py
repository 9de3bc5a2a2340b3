from types import MappingProxyType

import attrs

from ..._core.game import rule
from ..._core.race import Shout
from .._hooks import Hooks, Variant


@rule("snap.grab")
@attrs.frozen
class Grab(Variant):
    """A call wins only with the object in hand: the first to grab it, whoever shouted first."""

    name = "grab"
    sentences = MappingProxyType(
        {"snap.void.touch": "{seat:Name} called without the object in hand, which wins nothing."}
    )

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, winning_time=time_of_touch)


def time_of_touch(shout: Shout) -> int | None:
    return shout.touch_ms
