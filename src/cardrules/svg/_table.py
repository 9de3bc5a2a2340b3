"""A view of any game, drawn and described."""

from collections.abc import Iterator, Sequence
from functools import cache

import attrs

from .. import narration
from .._core.cards import Card, CardSet
from .._core.english import SAY
from .._core.game import AnyView
from .._core.registry import find_definition
from .._core.scene import Place, Scene, Seat, scene_of
from .._core.sentences import Sentence, Templates, capitalized, say, seat_name
from . import _cards as cards
from ._blocks import Block, above, chalked, picture, plate, wrapped
from ._text import shortened

_ROOM, _SPREAD_ROOM = 600, 470
_FACE_STEP, _BACK_STEP, _MOST_FANNED = 32, 14, 13


@attrs.frozen
class Artist:
    view: AnyView
    names: Sequence[str]
    ringed: CardSet
    templates: Templates | None

    def draw(self) -> str:
        scene = scene_of(self.view)
        far, near = self._seating(scene)
        rows = [
            *wrapped([self._seat(seat) for seat in far], 20, _ROOM),
            *wrapped([self._place(place) for place in scene.middle], 18, _ROOM - 30),
            *wrapped([self._seat(seat) for seat in near], 20, _ROOM),
        ]
        brief = [shortened(name, 13, 160) for name in self.names]
        lines = [say(line, brief, self.templates) for line in self._status(scene)]
        return picture(rows, lines, self.describe(scene))

    def describe(self, scene: Scene) -> str:
        return " ".join([*self._described(scene), *map(self._say, self._status(scene))])

    def _say(self, sentence: Sentence) -> str:
        return say(sentence.under(self.view.variants), self.names, self.templates)

    def _seating(self, scene: Scene) -> tuple[Sequence[Seat], Sequence[Seat]]:
        """The far and near seats, clockwise. Where each has secrets, the viewer is near alone."""
        seats = scene.seats
        if any(kind.seen_by == "owner" for kind in find_definition(self.view.game).zones):
            own = self.view.seat or 0
            return seats[own + 1 :] + seats[:own], [seats[own]]
        far = len(seats) if len(seats) <= 3 else (len(seats) + 1) // 2
        return seats[:far], seats[far:][::-1]

    def _status(self, scene: Scene) -> list[Sentence]:
        """The lines under the cards. Each seat's cards are in the picture already."""
        if outcome := find_definition(self.view.game).game.outcome(self.view):
            told = narration.outcome_sentences(outcome, self.view)
            return [sentence for sentence in told if sentence.id != "result.cards"]
        return [*scene.partners, *narration.status_sentences(self.view)]

    def _seat(self, seat: Seat) -> Block:
        rows = wrapped([self._place(place) for place in seat.places], 10, _ROOM)
        name = seat_name(seat.number, self.names, self.templates)
        note = self._say(SAY("table.notes", notes=seat.notes)) if seat.notes else ""
        least_width = max((row.width for row in rows), default=0)
        return above([plate(name, note, least_width, lit=seat.lit), *rows], 9)

    def _place(self, place: Place) -> Block:
        caption = SAY("table.caption", zone=place.caption, count=place.size)
        if place.spread and place.faces:
            faces = [self._fan([card], 1) for card in place.faces]
            drawn, caption = above(wrapped(faces, 12, _SPREAD_ROOM), 12), place.caption
        elif place.spread and place.size:
            steps = range(0, _BACK_STEP * min(place.size, _MOST_FANNED), _BACK_STEP)
            backs = "".join(cards.back(x, 0) for x in steps)
            drawn = Block(cards.WIDTH + steps[-1], cards.HEIGHT, backs)
        elif place.faces:
            shown, under = place.faces[::-1], place.size - len(place.faces)
            starts = range(0, len(shown), _MOST_FANNED)
            fans = [self._fan(shown[at:][:_MOST_FANNED], 1 if at else 1 + under) for at in starts]
            drawn = above(fans, 8)
        else:
            drawn = Block(cards.WIDTH, cards.HEIGHT, cards.heap(0, 0, place.size, cards.back(0, 0)))
        return above([drawn, chalked(self._say(caption), 11, max(drawn.width, 140))], 5)

    def _fan(self, shown: Sequence[Card], depth: int) -> Block:
        """Overlapping faces, of which the first tops a heap of ``depth`` cards."""
        faces = ""
        for place, card in enumerate(shown):
            title = self._say(self._card(card))
            faces += cards.face(_FACE_STEP * place, 0, card, title, ringed=card in self.ringed)
        wide = cards.WIDTH + _FACE_STEP * (len(shown) - 1)
        return Block(wide, cards.HEIGHT, cards.heap(0, 0, depth, faces))

    def _described(self, scene: Scene) -> Iterator[str]:
        yield self._say(SAY("words.title", title=scene.title))
        yield from map(self._contents, scene.middle)
        for seat in scene.seats:
            id = "words.seat.notes" if seat.notes else "words.seat"
            yield self._say(SAY(id, seat=seat.number, notes=seat.notes))
            yield from map(self._contents, seat.places)

    def _contents(self, place: Place) -> str:
        if not place.faces:
            kind = "hidden" if place.size else "empty"
        else:
            kind = "spread" if place.spread else "fan" if len(place.faces) > 1 else "stack"
        faces = map(self._card, place.faces)
        contents = SAY(f"words.zone.{kind}", zone=place.caption, count=place.size, cards=faces)
        return capitalized(self._say(contents))

    def _card(self, card: Card) -> Sentence:
        return SAY("words.ringed", card=_named(card)) if card in self.ringed else _named(card)


@cache
def _named(card: Card) -> Sentence:
    rank, suit = SAY(f"words.rank.{card.rank}"), SAY(f"words.suit.{card.suit.name.lower()}")
    return SAY("words.card", rank=rank, suit=suit)
