"""The cards of a view by place, and a step's events as beats that carry them between places.

A place's key is its zone's name, then a hyphen and the index if it has one. ``SHOWN`` is where
a card from a hand is held up before it goes, with its catch, to a stack.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

from cardrules import Card, Event, Zone, find_definition, kit

Held: TypeAlias = list[Card | None]
"""A place's cards, top first. One that the viewer cannot know is ``None``."""

SHOWN = Zone("card shown")
_SHOWN_KIND = kit.ZoneKind(SHOWN.name, spread=True)
_HEAP_DEPTH = 3


def key(zone: Zone) -> str:
    return zone.name if zone.index is None else f"{zone.name}-{zone.index}"


class Places:
    """Where the cards of a view lie. Making beats moves them."""

    def __init__(self, view: Any) -> None:
        self._definition = definition = find_definition(view.game)
        self._variants = view.variants
        self._captions = definition.captions()
        self._kinds = {kind.name: kind for kind in (*definition.zones, _SHOWN_KIND)}
        self.layout = definition.layout(view)
        self._held: dict[Zone, Held] = {
            zone: [None] * cards if isinstance(cards, int) else [*cards]
            for zone, cards in self.layout.zones.items()
        }
        if any(kind.spread and kind.per != "seat" for kind in definition.zones):
            self._held[SHOWN] = []

    def drawn(self, zones: Iterable[Zone] = ()) -> dict[str, object]:
        """Some places, or all, as the page draws them."""
        return {key(zone): self._drawn(zone) for zone in zones or self._held}

    def held(self, zone: Zone) -> Held:
        return self._held.get(zone, [])

    def beats(self, events: Sequence[Event], after: "Places") -> list[dict[str, object]]:
        """Each beat has moves made together, and the places that they change as those then lie."""
        told, pending = [], [event for event in events if event.count]
        while pending:
            event = pending.pop(0)
            source, target = self._found(event.source), self._found(event.target)
            cards: Sequence[Card | None] = event.cards or [None] * event.count
            if pending and self._catches(event, pending[0]):
                catch = pending.pop(0)
                told.append(self._beat([(source, SHOWN, cards)]) | {"lit": _texts(catch.cards)})
                told.append(
                    self._beat([(catch.source, target, catch.cards), (SHOWN, target, cards)])
                )
                continue
            # An event tells neither the faces dealt to the viewer, nor where in a stack cards go.
            touched_later = any(target in (later.source, later.target) for later in pending)
            is_final = not touched_later and self._kinds[target.name].per != "row"
            final = after.held(target) if is_final else None
            if final and not event.cards and self._kinds[target.name].spread:
                cards = [*(Counter(final) - Counter(self.held(target))).elements()]
            told.append(self._beat([(source, target, cards)], final))
        return told

    def _catches(self, played: Event, following: Event) -> bool:
        caught = self._kinds[following.source.name]
        return (
            self._kinds[played.source.name].seen_by == "owner"
            and bool(played.cards and following.cards)
            and played.target == following.target
            and caught.spread
            and caught.per == "table"
        )

    def _found(self, zone: Zone) -> Zone:
        """An emptied place in a row is kept until the step is over, so the others lie still."""
        if self._kinds[zone.name].per != "row":
            return zone
        row = [other for other in self._held if other.name == zone.name]
        return [*filter(self.held, row), Zone(zone.name, len(row))][zone.index or 0]

    def _beat(
        self, moves: list[tuple[Zone, Zone, Sequence[Card | None]]], final: Held | None = None
    ) -> dict[str, object]:
        for source, target, cards in moves:
            left = self._held.setdefault(source, [])
            for card in cards[: len(left)]:
                del left[left.index(card) if card in left else 0]
            lying = [*cards, *self.held(target)]
            if self._kinds[target.name].spread and all(lying):
                lying = [*sorted(filter(None, lying))]
            self._held[target] = [*(final or lying)]
        return {
            "moves": [
                {"from": key(source), "to": key(target), "cards": _texts(cards)}
                for source, target, cards in moves
            ],
            "zones": self.drawn(zone for move in moves for zone in move[:2]),
        }

    def _drawn(self, zone: Zone) -> dict[str, object]:
        """Of a stack, only the top few cards are sent."""
        kind, cards = self._kinds[zone.name], self._held[zone]
        if kind.seen_by == "nobody" or not (kind.spread or kind.showing):
            cards = [None] * len(cards)
        return {
            "caption": self._caption(zone),
            "seat": zone.index if kind.per == "seat" else None,
            "order": [*self._kinds].index(zone.name),
            "shape": _shape(kind),
            "count": len(cards),
            "cards": _texts(cards if kind.spread else cards[: _depth(kind)]),
        }

    def _caption(self, zone: Zone) -> str:
        if zone == SHOWN:
            return zone.name
        caption = self._captions(f"{self._definition.name}.zone.{zone.name}")
        return str(caption.under(self._variants))


def _shape(kind: kit.ZoneKind) -> str:
    if kind is _SHOWN_KIND:
        return "shown"
    if kind.spread:
        return "hand" if kind.seen_by == "owner" else "spread"
    return "fan" if kind.showing > 1 else "heap"


def _depth(kind: kit.ZoneKind) -> int:
    return kind.showing if kind.showing > 1 else _HEAP_DEPTH


def _texts(cards: Iterable[Card | None]) -> list[str | None]:
    return [None if card is None else str(card) for card in cards]
