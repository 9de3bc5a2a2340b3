import attrs

from ..._core.cards import Card
from ..._core.game import rule
from .._hooks import Hooks, Variant


@rule("snitchems.free-trail")
@attrs.frozen
class FreeTrail(Variant):
    """A card that cannot capture may be trailed, although another in the hand could."""

    name = "free-trail"

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, forbids_trail=only_itself)


def only_itself(trailed: Card, able: Card) -> bool:
    return trailed == able
