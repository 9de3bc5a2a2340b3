from collections.abc import Iterator

import attrs

from ..._core.cards import Card
from ..._core.cardset import CardSet
from ..._core.rule_ids import rule
from .._actions import Explanation
from .._hooks import Hooks, Variant
from .._sums import adding_to

_MAKES = ("snitchems.make", "snitchems.make-and-pair")


@rule("snitchems.groups")
@attrs.frozen
class Groups(Variant):
    """Once 8 or 10 is made, further groups that add up to the same total may be taken too."""

    name = "groups"

    def wrap(self, inner: Hooks) -> Hooks:
        def captures(hooks: Hooks, card: Card, table: CardSet) -> Iterator[Explanation]:
            made: dict[int, list[Explanation]] = {}
            for capture in inner.captures(hooks, card, table):
                yield capture
                if capture.rule in _MAKES:
                    total = card.rank + sum(other.rank for other in capture.groups[0])
                    made.setdefault(total, []).append(capture)
            for total, found in made.items():
                yield from with_further_groups(found, table, total)

        return attrs.evolve(inner, captures=captures)


def with_further_groups(
    captures: list[Explanation], table: CardSet, total: int
) -> Iterator[Explanation]:
    """Grow captures a group at a time, giving each new catch once."""
    groups = adding_to(table - table.of_rank(total), total)  # a lone 8 or 10 is no group
    queue = [(capture.taken._mask, capture.groups) for capture in captures]
    seen = {taken for taken, _ in queue}
    for taken, (first, *others) in queue:
        for group in groups:
            if not taken & group._mask and (grown := taken | group._mask) not in seen:
                seen.add(grown)
                queue.append((grown, (first, group, *others)))
                yield Explanation("snitchems.make-and-pair", queue[-1][1])
