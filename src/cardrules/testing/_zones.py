"""The promises about where cards lie: none is lost, none is given away, and events follow them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .. import Card, Event, Variant, Zone, dumps
from .._core.cards import spell
from .._core.checks import deck_fault
from .._core.definition import Definition
from .._core.shuffle import shuffled

Faults = Iterator[str]
Laid = dict[Zone, list[Card] | int]

_CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")

IF_SHOWN = " (if all saw one, list it in the definition's 'exposed')"


class Step(NamedTuple):
    before: Any
    action: Any
    after: Any
    events: tuple[Event, ...]


def conservation(definition: Definition, state: Any) -> Faults:
    """The declared zones hold just the cards that were dealt."""
    cards = [card for held in definition.zones_of(state).values() for card in held]
    if fault := deck_fault(cards, _pack(definition, state.players, state.variants)):
        yield f"the zones do not hold the pack that was dealt; {fault}"


@lru_cache(maxsize=256)
def _pack(definition: Definition, players: int, variants: tuple[Variant, ...]) -> tuple[Card, ...]:
    return definition.pack_of(definition.game.new(players=players, variants=variants, seed=0))


def _may_know(definition: Definition, zone: Zone, seat: int | None) -> bool:
    seen_by = definition.zone_kind(zone).seen_by
    return seen_by == "all" or (seen_by == "owner" and seat is not None and zone.index == seat)


def hidden(definition: Definition, state: Any, seat: int | None) -> set[Card]:
    """The cards of which a seat can see no copy, and that were not shown to all."""
    known = set(definition.exposed(state, seat))
    unknown: set[Card] = set()
    for zone, cards in definition.zones_of(state).items():
        (known if _may_know(definition, zone, seat) else unknown).update(cards)
    return unknown - known


def viewers(state: Any) -> list[int | None]:
    """The seat in turn, the next, and a spectator."""
    return [state.turn or 0, ((state.turn or 0) + 1) % state.players, None]


def leaks(definition: Definition, state: Any, seat: int | None) -> str:
    """The hidden cards that a seat's view names. A variant's options may name any."""
    view = definition.game.view(state, seat)
    named = set(_CARD.findall(f"{dumps(view)} {view!r}"))
    named.intersection_update(map(str, hidden(definition, state, seat)))
    if named:
        options = [(variant, variant.to_mapping()) for variant in state.variants]
        named.difference_update(_CARD.findall(repr(options)))
    return " ".join(sorted(named))


def deal_secrets(definition: Definition, dealt: Any) -> Faults:
    """With the cards that a seat cannot see changed round, a deal gives it the same view."""
    game, pack = definition.game, definition.pack_of(dealt)
    setup = {"players": dealt.players, "variants": dealt.variants, "dealer": dealt.dealer}
    deck = shuffled(
        pack, spell(card for held in definition.zones_of(dealt).values() for card in held)
    )
    first = game.new(**setup, deck=deck)
    for seat in (*range(dealt.players), None):
        unseen = hidden(definition, first, seat)
        others = iter(shuffled([card for card in deck if card in unseen], 0))
        second = game.new(**setup, deck=[next(others) if card in unseen else card for card in deck])
        if game.view(second, seat) != game.view(first, seat):
            yield f"the first view of seat {seat} depends on cards that it cannot see{IF_SHOWN}"


def layout(definition: Definition, state: Any) -> Faults:
    """A layout has the cards that its viewer may know, and the number of all others."""
    zones = definition.zones_of(state)
    for seat in viewers(state):
        laid = _laid(definition, state, seat)
        for zone in {**zones, **laid}:
            cards, shown = list(zones.get(zone, ())), laid.get(zone)
            if definition.zone_kind(zone).spread and isinstance(shown, list):
                cards, shown = sorted(cards), sorted(shown)
            if (shown or cards) and shown != (
                cards if _may_know(definition, zone, seat) else len(cards)
            ):
                yield f"seat {seat}'s layout has {shown} in {zone}, where '{spell(cards)}' lie"


def _laid(definition: Definition, state: Any, seat: int | None) -> Laid:
    zones = definition.layout(definition.game.view(state, seat)).zones
    return {zone: held if isinstance(held, int) else list(held) for zone, held in zones.items()}


def events(definition: Definition, step: Step) -> Faults:
    """Events turn a spectator's old zones into the new, and name no card that stays hidden."""
    if definition.game.apply(step.before, step.action) != step.after:
        yield "apply and step give different states"
    zones = _laid(definition, step.before, None)
    for event in step.events:
        if not _follow(definition, zones, event):
            yield f"{event} does not fit the zones as they lay"
    if _contents(zones) != _contents(_laid(definition, step.after, None)):
        yield f"the events do not lead to the spectator's new view: {step.events}"
    leaked = {
        card
        for event in step.events
        if not any(_may_know(definition, zone, None) for zone in (event.source, event.target))
        for card in event.cards
    }
    if leaked := leaked and leaked & hidden(definition, step.after, None):
        leaked &= hidden(definition, step.before, None)
    if leaked:
        yield f"the events name {spell(sorted(leaked))}, which nobody saw"


def _follow(definition: Definition, zones: Laid, event: Event) -> bool:
    """Follow an event as a client would. Say whether it could be done."""
    source, cards = zones.get(event.source, []), list(event.cards)
    if isinstance(source, int):
        fits = source >= event.count and len(cards) in (0, event.count)
        zones[event.source] = source - event.count
    else:
        spread = definition.zone_kind(event.source).spread
        in_order = spread or _is_within(cards, source)
        fits = in_order and len(cards) == event.count and Counter(cards) <= Counter(source)
        zones[event.source] = source = source[:]
        for card in cards if fits else ():
            source.remove(card)
    target = zones.get(event.target, [] if _may_know(definition, event.target, None) else 0)
    zones[event.target] = (
        target + event.count
        if isinstance(target, int)
        else cards[:: -1 if isinstance(source, int) else 1] + target
    )
    for kind in definition.zones:
        if kind.per == "row":
            row = [zones.pop(zone) for zone in list(zones) if zone.name == kind.name]
            zones.update({Zone(kind.name, at): held for at, held in enumerate(filter(None, row))})
    return fits


def _is_within(cards: Sequence[Card], stack: Sequence[Card]) -> bool:
    """Whether the cards lie in the stack in this order."""
    rest = iter(stack)
    return all(card in rest for card in cards)


def _contents(zones: Laid) -> dict[Zone, object]:
    """An event does not say whether its cards go on top or underneath."""
    return {
        zone: held if isinstance(held, int) else sorted(held)
        for zone, held in zones.items()
        if held
    }
