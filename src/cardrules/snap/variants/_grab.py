from types import MappingProxyType

import attrs

from cardrules.kit import Shout, rule

from .._state import Hooks, Variant


@rule("snap.grab")
@attrs.frozen
class Grab(Variant):
    """A call wins only with the object in hand: the first to grab it, whoever shouted first."""

    name = "grab"
    sentences = MappingProxyType(
        {
            "snap.won": "{seat:Name} grabs the object and wins {count:# card|# cards}.",
            "snap.idle": "{seat:Name} grabs the object, but nothing moves.",
            "snap.wrong-call": "{seat:Name} grabs the object wrongly, and {costs:and}.",
            "snap.tied": "{seats:Name} grab together: a new pool takes {count:# card|# cards}.",
            "snap.wrong": "{seat:Name} grabbed the object wrongly.",
            "snap.void.touch": "{seat:Name} called without the object in hand, which wins nothing.",
        }
    )

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, winning_time=time_of_touch)


def time_of_touch(shout: Shout) -> int | None:
    return shout.touch_ms
