"""The cards of a view by place, and a step's events as beats that carry them between places.

A place's key is its zone's name, then a hyphen and the index if it has one. ``shown`` is where
a capturing card is held up before it goes, with its catch, to the captured pile.
"""

from collections.abc import Iterable, Sequence
from typing import TypeAlias

from cardrules import Card, Event, Zone, snap, snitchems

Places: TypeAlias = dict[str, list[Card | None]]
"""Each place's cards, top first. A card that lies face down is ``None``."""

_SPREAD = ("table", "hands", "shown")
_FACE_DOWN = ("stock", "stocks", "captured")
_HEAP_DEPTH = 3


def places(view: snap.View | snitchems.View) -> Places:
    found: Places = {}
    if isinstance(view, snap.View):
        found |= {f"stocks-{seat}": [None] * size for seat, size in enumerate(view.stock_sizes)}
        found |= {f"pools-{index}": [*pool] for index, pool in enumerate(view.pools)}
        if any(isinstance(rule, snap.variants.OnePile) for rule in view.variants):
            return found | {"shared": [*view.shared]}
        return found | {f"piles-{seat}": [*pile] for seat, pile in enumerate(view.piles)}
    for seat, size in enumerate(view.hand_sizes):
        found[f"hands-{seat}"] = [*view.hand] if seat == view.seat else [None] * size
        found[f"captured-{seat}"] = [None] * view.cards[seat]
    return found | {"stock": [None] * view.stock_size, "table": [*view.table], "shown": []}


def drawn(laid: Places, keys: Iterable[str] = ()) -> dict[str, object]:
    """Some places, or all, as the page draws them: of a heap, only the top few cards."""
    return {
        key: {
            "count": len(laid[key]),
            "cards": _texts(laid[key][: None if key.startswith(_SPREAD) else _HEAP_DEPTH]),
        }
        for key in keys or laid
    }


def beats(
    before: snap.View | snitchems.View, events: Sequence[Event], after: snap.View | snitchems.View
) -> list[dict[str, object]]:
    """Each beat has moves made together, and the places that they change as those then lie."""
    laid, told = places(before), []
    pending = list(events)
    while pending:
        event = pending.pop(0)
        source, target = _key(laid, event.source), _key(laid, event.target)
        if event.target.name == "captured" and event.source.name == "hands":
            catch = pending.pop(0).cards
            told.append(_beat(laid, (source, "shown", event.cards)) | {"lit": _texts(catch)})
            told.append(_beat(laid, ("table", target, catch), ("shown", target, event.cards)))
        elif event.target.name == "hands":
            told.append(_beat(laid, (source, target, places(after)[target])))
        else:
            told.append(_beat(laid, (source, target, event.cards or [None] * event.count)))
    return told


def _key(laid: Places, zone: Zone) -> str:
    """An emptied pool keeps its place until the step is over, so that the others lie still."""
    if zone.name != "pools":
        return zone.name if zone.index is None else f"{zone.name}-{zone.index}"
    pools = [key for key in laid if key.startswith("pools")]
    return [*(key for key in pools if laid[key]), f"pools-{len(pools)}"][zone.index or 0]


def _beat(laid: Places, *moves: tuple[str, str, Sequence[Card | None]]) -> dict[str, object]:
    for source, target, cards in moves:
        for card in cards:
            laid[source].remove(card if card in laid[source] else None)
        arriving = [None if target.startswith(_FACE_DOWN) else card for card in cards]
        laid[target] = arriving + laid.get(target, [])
        if target == "table":
            laid[target] = [*sorted(filter(None, laid[target]))]
    return {
        "moves": [
            {"from": here, "to": there, "cards": _texts(cards)} for here, there, cards in moves
        ],
        "zones": drawn(laid, [key for move in moves for key in move[:2]]),
    }


def _texts(cards: Iterable[Card | None]) -> list[str | None]:
    return [None if card is None else str(card) for card in cards]
