"""What a picture of a view shows, whether it is drawn in SVG, in a terminal or on a page."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from .actions import CARD
from .cards import Card
from .definition import Definition, Layout, ZoneKind
from .english import SAY
from .game import AnyView
from .notation import without_seat
from .registry import find_definition
from .sentences import Sentence
from .values import Zone
from .variants import Variant


class Place(NamedTuple):
    """A zone, as it is seen."""

    caption: Sentence
    size: int
    faces: tuple[Card | None, ...]
    """The cards to draw: all of a spread, or the top ones of a stack, with ``None`` for one that
    lies face down. It is empty if no face is on show."""
    known: tuple[Card | None, ...]
    """All its cards, face up or not, with ``None`` for one that the viewer may not know. It is
    empty if the viewer knows none."""
    spread: bool
    showing: bool
    """Whether it is a stack that the viewer sees face up, even if it is empty now."""
    newest: bool
    """Whether its top card was turned up last."""
    zone: Zone
    kind: ZoneKind

    @property
    def bottom(self) -> Card | None:
        """The known card at the foot of a face-down stack, such as a trump under the stock."""
        return self.known[-1] if self.known and not (self.spread or self.known[0]) else None


class Sitter(NamedTuple):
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
    seats: tuple[Sitter, ...]
    middle: tuple[Place, ...]
    partners: tuple[Sentence, ...]
    """Who is on whose side, unless a line of scores says so already."""
    layout: Layout


class Option(NamedTuple):
    """A legal action, as it is offered to a player."""

    action: Any
    label: Sentence
    cards: tuple[Card, ...]
    """The cards on show that a player picks to make it, one from the hand first; or none."""
    reason: Sentence | None


def scene_of(view: AnyView) -> Scene:
    definition = find_definition(view.game)
    layout, outcome = definition.layout(view), definition.game.outcome(view)
    deciding = (view.turn,) if definition.race else definition.game.to_act(view)
    caption = _captions(definition, view.variants).__getitem__

    def place(zone: Zone, cards: Sequence[Card | None] | int) -> Place:
        kind = definition.zone_kind(zone)
        size = cards if isinstance(cards, int) else len(cards)
        known = () if isinstance(cards, int) or not any(cards) else tuple(cards)
        faces = known if kind.spread else known[: kind.showing]
        faces = faces if any(faces) else ()
        showing = not (kind.spread or isinstance(cards, int)) and kind.showing > 0
        name, newest = caption(f"zone.{zone.name}"), zone == layout.newest
        return Place(name, size, faces, known, kind.spread, showing, newest, zone, kind)

    def seat(number: int) -> Sitter:
        won = outcome is not None and number in outcome.winners
        notes = [
            number == view.dealer and SAY("table.dealer"),
            layout.notes.get(number),
            number in deciding and caption("to-act"),
            number in layout.out and SAY("table.out"),
            outcome and won and SAY("table.draws" if outcome.is_draw else "table.wins"),
        ]
        worded = tuple(note.under(view.variants) for note in notes if isinstance(note, Sentence))
        return Sitter(number, worded, won or number in deciding, tuple(places.get(number, ())))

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
        layout,
    )


@lru_cache(maxsize=32)
def _captions(definition: Definition, variants: tuple[Variant, ...]) -> dict[str, Sentence]:
    captions = definition.captions()
    return {id.partition(".")[2]: captions(id).under(variants) for id in captions.templates}


def options_of(view: AnyView, scene: Scene, actions: Iterable[Any]) -> list[Option]:
    """Some of the viewer's legal actions, in the same order, each with its label and cards."""
    definition = find_definition(view.game)
    places = [*scene.middle, *(place for seat in scene.seats for place in seat.places)]
    on_show = {card for place in places if place.spread for card in place.faces}

    def option(action: Any) -> Option:
        label = label_of(without_seat(action), view)
        cards = tuple(map(Card.parse, label.values["cards"]))
        reason = definition.reason(view, action)
        picked = cards if on_show.issuperset(cards) else ()
        return Option(action, label, picked, reason and reason.under(view.variants))

    return list(map(option, actions))


def label_of(notation: str, view: AnyView) -> Sentence:
    """What to write on the button for an action, given its notation without the seat."""
    return SAY("table.action", action=notation, cards=CARD.findall(notation)).under(view.variants)
