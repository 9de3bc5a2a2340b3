from types import MappingProxyType

import attrs

from cardrules.kit import rule

from .._state import SHARED, Hooks, Variant
from ._grab import time_of_touch
from ._one_pile import OnePile


@rule("snap.slap")
@attrs.frozen
class Slap(Variant):
    """One shared pile, won by the first hand on it, whoever shouted first."""

    name = "slap"
    includes = (OnePile(),)
    excludes = MappingProxyType({"grab": "a call is won by the pile or by the object, not by both"})
    sentences = MappingProxyType(
        {
            "snap.slap.help": "",
            "snap.help.call": "The first hand on the pile wins it, whoever shouted first.",
            "snap.won": "{seat:Name} slaps and wins {count:# card|# cards}.",
            "snap.idle": "{seat:Name} slaps, but nothing moves.",
            "snap.wrong-call": "{seat:Name} slaps wrongly, and {costs:and}.",
            "snap.tied": "{seats:Name} slap together: a new pool takes {count:# card|# cards}.",
            "snap.wrong": "{seat:Name} slapped wrongly.",
            "snap.void.touch": "{seat:Name} called with no hand on the pile, which wins nothing.",
        }
    )

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, winning_time=time_of_touch, slapped=SHARED)
