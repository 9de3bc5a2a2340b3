"""What a picture of a view shows, whether it is drawn in SVG or in a terminal."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import Card
from .english import SAY
from .game import AnyView
from .registry import find_definition
from .sentences import Sentence
from .values import Zone


class Place(NamedTuple):
    """A zone, as it is seen."""

    caption: Sentence
    size: int
    faces: tuple[Card, ...]
    """The cards that lie face up: all of a spread, or the top ones of a stack, or none."""
    known: tuple[Card, ...]
    """The cards that the viewer may know, face up or not."""
    spread: bool
    showing: bool
    """Whether it is a stack that the viewer sees face up, even if it is empty now."""
    newest: bool
    """Whether its top card was turned up last."""


class Seat(NamedTuple):
    """A seat, with what lies before it."""

    number: int
    notes: tuple[Sentence, ...]
    """A word each on how it stands: it deals, is to play, is out, has won."""
    lit: bool
    """Whether it is to play, or has won."""
    places: tuple[Place, ...]


class Scene(NamedTuple):
    """The whole table."""

    title: Sentence
    seats: tuple[Seat, ...]
    middle: tuple[Place, ...]
    partners: tuple[Sentence, ...]
    """Who is on whose side, unless a line of scores says so already."""


def scene_of(view: AnyView) -> Scene:
    definition = find_definition(view.game)
    layout, outcome = definition.layout(view), definition.game.outcome(view)
    captions = definition.captions()

    def caption(key: str) -> Sentence:
        return captions(f"{definition.name}.{key}").under(view.variants)

    def place(zone: Zone, cards: Sequence[Card] | int) -> Place:
        kind = definition.zone_kind(zone)
        size, known = (cards, ()) if isinstance(cards, int) else (len(cards), tuple(cards))
        faces = known if kind.spread else known[: kind.showing]
        showing = not (kind.spread or isinstance(cards, int)) and kind.showing > 0
        name, newest = caption(f"zone.{zone.name}"), zone == layout.newest
        return Place(name, size, faces, known, kind.spread, showing, newest)

    def seat(number: int) -> Seat:
        won = outcome is not None and number in outcome.winners
        notes = [
            number == view.dealer and SAY("table.dealer"),
            layout.notes.get(number),
            number == view.turn and caption("to-act"),
            number in layout.out and SAY("table.out"),
            outcome and won and SAY("table.draws" if outcome.is_draw else "table.wins"),
        ]
        worded = tuple(note.under(view.variants) for note in notes if isinstance(note, Sentence))
        return Seat(number, worded, won or number == view.turn, tuple(places.get(number, ())))

    places: dict[int | None, list[Place]] = {}
    order = definition.zones.index
    for zone in sorted(layout.zones, key=lambda z: (order(definition.zone_kind(z)), z.index or 0)):
        owner = zone.index if definition.zone_kind(zone).per == "seat" else None
        places.setdefault(owner, []).append(place(zone, layout.zones[zone]))
    sides = [side for side in layout.sides if len(side) > 1 and layout.scores is None]
    return Scene(
        caption("title"),
        tuple(map(seat, range(view.players))),
        tuple(places.get(None, ())),
        tuple(SAY("story.side", seats=side).under(view.variants) for side in sides),
    )
