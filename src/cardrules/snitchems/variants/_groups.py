from collections.abc import Iterator

import attrs

from cardrules import Card, CardSet
from cardrules.kit import rule

from .._actions import Explanation
from .._rules import Value, adding_to
from .._state import Hooks, Variant
from .._story import MAKES


@rule("snitchems.groups")
@attrs.frozen
class Groups(Variant):
    """Once a total is made, further groups that add up to the same total may be taken too."""

    name = "groups"

    def wrap(self, inner: Hooks) -> Hooks:
        def captures(hooks: Hooks, card: Card, table: CardSet) -> Iterator[Explanation]:
            made: dict[tuple[int, Value], list[Explanation]] = {}
            for capture in inner.captures(hooks, card, table):
                yield capture
                if capture.rule in MAKES:
                    made.setdefault(total_made(hooks, card, capture), []).append(capture)
            for (total, value), found in made.items():
                yield from with_further_groups(found, table, total, value)

        return attrs.evolve(inner, captures=captures)


def total_made(hooks: Hooks, card: Card, capture: Explanation) -> tuple[int, Value]:
    """A capture's total, and how it counts cards: by rank, if a variant made a total of its own."""
    cards = (card, *capture.groups[0])
    values = [hooks.value(one) or 0 for one in cards]
    if all(values) and sum(values) in hooks.totals:
        return sum(values), hooks.value
    return sum(map(_rank, cards)), _rank


def _rank(card: Card) -> int:
    return card.rank


def with_further_groups(
    captures: list[Explanation], table: CardSet, total: int, value: Value
) -> Iterator[Explanation]:
    """Grow captures a group at a time, giving each new catch once. A lone 8 or 10 is no group."""
    groups = [group for group in adding_to(total, table, value) if len(group) > 1]
    queue = [(capture.taken._mask, capture.groups) for capture in captures]
    seen = {taken for taken, _ in queue}
    for taken, (first, *others) in queue:
        for group in groups:
            if not taken & group._mask and (grown := taken | group._mask) not in seen:
                seen.add(grown)
                queue.append((grown, (first, group, *others)))
                yield Explanation("snitchems.make-and-pair", queue[-1][1])
