import attrs

from cardrules import Card
from cardrules.kit import rule

from .._state import Hooks, Variant


@rule("snitchems.free-trail")
@attrs.frozen
class FreeTrail(Variant):
    """A card that cannot capture may be trailed, although another in the hand could."""

    name = "free-trail"

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, forbids_trail=only_itself)


def only_itself(trailed: Card, able: Card) -> bool:
    return trailed == able
