"""Each game's particulars."""

from collections.abc import Iterator
from typing import Any

from .. import Card, Zone, find_definition


class Kit:
    def __init__(self, name: str) -> None:
        self._definition = definition = find_definition(name)
        self.GAME: Any = definition.game
        self.ORDERED = not any(kind.spread for kind in definition.zones)
        strategies: Any = definition.strategies
        self.near_misses, self.adapt = strategies.near_misses, strategies.adapt
        self.player = strategies.player

    def zones(self, view: Any) -> dict[Zone, tuple[Card, ...] | int]:
        laid = self._definition.layout(view).zones
        return {zone: held if isinstance(held, int) else tuple(held) for zone, held in laid.items()}

    def hidden(self, state: Any, seat: int | None) -> Iterator[Card]:
        for zone, cards in self._definition.zones_of(state).items():
            seen_by = self._definition.zone_kind(zone).seen_by
            if seen_by == "nobody" or (seen_by == "owner" and zone.index != seat):
                yield from cards


KITS = {name: Kit(name) for name in ("snap", "snitchems")}
