"""Any game's zones as arrays and as text, for a game that has none of its own."""

from collections.abc import Iterator, Mapping, MutableSequence, Sequence
from typing import Any

from .. import narration
from .._core.cards import DECK, Card, spell
from .._core.definition import EXACT, Definition, Part, ZoneKind

CARDS = len(DECK)


def clipped(number: float) -> float:
    return float(max(-EXACT, min(number, EXACT)))


class Planes:
    """The zones of one setup. Those of a row share one plane."""

    def __init__(self, definition: Definition, dealt: Any) -> None:
        self._definition, self._seats = definition, dealt.players
        self._kinds = {kind.name: kind for kind in definition.zones}
        pack = definition.pack_of(dealt)
        self._copies = copies = max(map(pack.count, pack))
        self.seen: dict[str, Part] = {}
        """The parts that ``write_seen`` fills."""
        self.hidden: dict[str, Part] = {}
        """The parts that ``write_hidden`` fills."""
        for name, kind in self._kinds.items():
            each, private = (self._seats,) * (kind.per == "seat"), kind.seen_by == "owner"
            if kind.seen_by != "nobody":
                self.seen[name] = Part((*each, CARDS), copies, private=private)
            if tops := _tops(kind):
                self.seen[f"{name}_tops"] = Part((*each, tops, CARDS), copies, private=private)
            self.seen[f"{name}_size"] = Part(each or (1,), len(pack))
            if kind.seen_by != "all":
                shape = (*each, CARDS) if copies == 1 else (*each, copies, CARDS)
                self.hidden[f"hidden_{name}"] = Part(shape, 1 if kind.spread else len(pack))
        self.seen["is_out"] = Part((self._seats,))
        self.seen["score"] = Part((self._seats,), EXACT, low=-EXACT)

    def write_seen(
        self, view: Any, observer: int, out: MutableSequence[float], at: Mapping[str, int]
    ) -> None:
        layout = self._definition.layout(view)
        for zone, cards in layout.zones.items():
            name, kind = zone.name, self._kinds[zone.name]
            place = ((zone.index or 0) - observer) % self._seats if kind.per == "seat" else 0
            out[at[f"{name}_size"] + place] += cards if isinstance(cards, int) else len(cards)
            if isinstance(cards, int) or kind.seen_by == "nobody":
                continue
            start, tops = at[name] + place * CARDS, _tops(kind)
            for card in cards:
                out[start + card._index] += 1
            for depth, card in enumerate(cards[:tops]):
                out[at[f"{name}_tops"] + (place * tops + depth) * CARDS + card._index] += 1
        for seat in layout.out:
            out[at["is_out"] + (seat - observer) % self._seats] = 1.0
        for seat, score in enumerate(layout.scores or view.cards):
            out[at["score"] + (seat - observer) % self._seats] = clipped(score)

    def write_hidden(self, state: Any, out: MutableSequence[float], at: Mapping[str, int]) -> None:
        """Each hidden card's depth in its stack, or 1. A copy takes the first row that is free."""
        for zone, cards in self._definition.zones_of(state).items():
            kind = self._kinds[zone.name]
            if kind.seen_by != "all":
                place = (zone.index or 0) if kind.per == "seat" else 0
                for depth, card in enumerate(cards, 1):
                    index = at[f"hidden_{zone.name}"] + place * self._copies * CARDS + card._index
                    while out[index]:
                        index += CARDS
                    out[index] = 1 if kind.spread else depth

    def lines(self, view: Any, private: bool) -> Iterator[str]:
        """A stack is listed top first, and cards that the viewer may not know are counted."""
        for zone, cards in self._definition.layout(view).zones.items():
            yield f"{zone}: {_spell(cards)}"
        yield f"dealer: {view.dealer}" + ("" if view.turn is None else f", next: {view.turn}")
        yield from map(str, narration.status_sentences(view))


def _tops(kind: ZoneKind) -> int:
    return 0 if kind.spread or kind.seen_by == "nobody" else kind.showing


def _spell(cards: Sequence[Card] | int) -> str:
    return (cards and (f"{cards} hidden" if isinstance(cards, int) else spell(cards))) or "-"
