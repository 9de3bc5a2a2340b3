from types import MappingProxyType

import attrs

from cardrules.kit import rule

from .._actions import Match
from .._state import Hooks, Variant


@rule("snap.owners")
@attrs.frozen
class Owners(Variant):
    """Only a seat whose card is in a pile match can win it. Pool matches stay open to all."""

    name = "owners"
    sentences = MappingProxyType(
        {"snap.void.barred": "{seat:Name} has no card in this match, and so cannot win it."}
    )

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, may_win=owners_only)


def owners_only(seat: int, match: Match) -> bool:
    return bool(match.pools) or seat in match.owners
