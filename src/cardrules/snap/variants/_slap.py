from types import MappingProxyType

import attrs

from ..._core.game import rule
from .._hooks import Hooks, Variant
from .._rules import SHARED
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
            "snap.void.touch": "{seat:Name} called with no hand on the pile, which wins nothing.",
        }
    )

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, winning_time=time_of_touch, slapped=SHARED)
