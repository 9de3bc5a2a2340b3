"""A view of any game as a picture in SVG, in words, or as lines of text."""

from collections.abc import Iterable, Iterator, Sequence

from .. import narration
from .._core.cards import Card, CardSet
from .._core.english import SAY
from .._core.errors import SetupError
from .._core.game import AnyView
from .._core.registry import definition_of
from .._core.scene import Place, Sitter, scene_of
from .._core.sentences import Sentence, Templates, capitalized, say, seat_name
from . import _shapes as shapes
from ._shapes import HEIGHT, WIDTH, Block, above, wrapped

__all__ = ["as_text", "describe", "draw"]

_ROOM, _FAR_ROOM, _SPREAD_ROOM = 600, 720, 470
_FACE_STEP, _BACK_STEP, _MOST_FANNED, _ROW = 32, 5, 13, 6


def draw(
    view: AnyView,
    *,
    names: Sequence[str] = (),
    highlight: str | Iterable[Card | str] = (),
    templates: Templates | None = None,
) -> str:
    """Draw a view of any game, as one ``<svg>`` element.

    ``names`` are by seat. Those cards of ``highlight`` that lie face up in the picture are ringed.
    ``templates`` overrule the English, as in :mod:`cardrules.narration`.
    A state is refused with :class:`~cardrules.SetupError`: take a view of it first.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> picture = svg.draw(snitchems.view(state, 0), names=["Anna", "Ben"], highlight="AS 7H")
    >>> "Table: 7 of hearts (ringed), 8 of diamonds." in picture
    True
    """
    return _Artist(view, names, templates, highlight).draw()


def describe(
    view: AnyView, *, names: Sequence[str] = (), templates: Templates | None = None
) -> str:
    """The picture in words, as plain text: what :func:`draw` gives to a screen reader.

    >>> view = snap.view(snap.position(piles=["7H", ""]), 0)
    >>> svg.describe(view, names=["Anna", "Ben"])
    'Snap. Anna (dealer). Stock: 26 cards. Pile: 1 card, showing 7 of hearts. Ben (to flip)...'
    """
    return " ".join(_Artist(view, names, templates).lines(spoken=True))


def as_text(view: AnyView, *, names: Sequence[str] = (), templates: Templates | None = None) -> str:
    """The picture as a few lines, with cards in their notation: what ``print(view)`` shows.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> print(svg.as_text(snitchems.view(state, 0), names=["Anna", "Ben"]))
    Snitch'ems.
    Stock: 42 cards. Table: 7H 8D.
    Anna (to play). Hand: AS 6C KD. Captured: no cards.
    Ben (dealer). Hand: 3 cards. Captured: 2 cards.
    """
    return "\n".join(_Artist(view, names, templates).lines(spoken=False))


class _Artist:
    def __init__(
        self,
        view: AnyView,
        names: Sequence[str],
        templates: Templates | None,
        ringed: str | Iterable[Card | str] = (),
    ) -> None:
        definition = definition_of(view)
        # Either class may inherit from the other, so the nearer one says what this is.
        kinds = (definition.view, definition.state) if definition else ()
        nearest = [kind for kind in type(view).__mro__ if kind in kinds][:1]
        if definition is None or nearest != [definition.view]:
            raise SetupError(
                f"expected a view, not a {type(view).__name__}: get one with view(state, seat)"
            )
        if isinstance(names, str) or not all(isinstance(name, str) for name in names):
            raise SetupError("names must be a list of texts, one for each seat")
        if definition.view is definition.state:  # it may be either, so hide what a view would
            view = definition.game.view(view, view.seat)
        self.view, self.names, self.templates = view, names, templates
        self.definition, self.scene, self.ringed = definition, scene_of(view), CardSet(ringed)

    def draw(self) -> str:
        far, near = self._seating()
        rows = [
            *wrapped([self._seat(seat) for seat in far], 20, _FAR_ROOM),
            *wrapped([self._place(place) for place in self.scene.middle], 18, _ROOM - 30),
            *wrapped([self._seat(seat) for seat in near], 20, _ROOM),
        ]
        brief = [shapes.shortened(name, 13, 160) for name in self.names]
        status = [say(line, brief, self.templates) for line in self._status()]
        return shapes.picture(rows, status, " ".join(self.lines(spoken=True)))

    def lines(self, *, spoken: bool) -> Iterator[str]:
        yield self._say(SAY("words.title", title=self.scene.title))
        if self.scene.middle:
            yield " ".join(self._contents(place, spoken) for place in self.scene.middle)
        for seat in self.scene.seats:
            id = "words.seat.notes" if seat.notes else "words.seat"
            who = self._say(SAY(id, seat=seat.number, notes=seat.notes))
            yield " ".join([who, *(self._contents(place, spoken) for place in seat.places)])
        yield from map(self._say, self._status())

    def _say(self, sentence: Sentence) -> str:
        return say(sentence.under(self.view.variants), self.names, self.templates)

    def _seating(self) -> tuple[Sequence[Sitter], Sequence[Sitter]]:
        """The far and near seats, clockwise. Where each has secrets, the viewer is near alone."""
        seats = self.scene.seats
        if any(kind.seen_by == "owner" for kind in self.definition.zones):
            own = self.view.seat or 0
            return seats[own + 1 :] + seats[:own], [seats[own]]
        far = len(seats) if len(seats) <= 3 else (len(seats) + 1) // 2
        return seats[:far], seats[far:][::-1]

    def _status(self) -> list[Sentence]:
        """The lines under the cards. Each seat's cards are in the picture already."""
        if outcome := self.definition.game.outcome(self.view):
            told = narration.outcome_sentences(outcome, self.view)
            return [sentence for sentence in told if sentence.id != "result.cards"]
        return [*self.scene.partners, *narration.status_sentences(self.view)]

    def _seat(self, seat: Sitter) -> Block:
        rows = wrapped([self._place(place, held=True) for place in seat.places], 10, _ROOM)
        name = seat_name(seat.number, self.names, self.templates)
        note = self._say(SAY("table.notes", notes=seat.notes)) if seat.notes else ""
        least_width = max((row.width for row in rows), default=0)
        return above([shapes.plate(name, note, least_width, lit=seat.lit), *rows], 9)

    def _place(self, place: Place, *, held: bool = False) -> Block:
        """A spread lies side by side, but it is fanned if a seat holds more than a row."""
        known = [card for card in place.faces if card]
        caption = SAY("table.caption", zone=place.caption, count=place.size)
        if place.spread and 0 < len(known) == place.size and not (held and place.size > _ROW):
            faces = [self._fan([card], 1) for card in known]
            drawn, caption = above(wrapped(faces, 12, _SPREAD_ROOM), 12), place.caption
        elif place.spread and place.size:
            drawn = self._fans([None] * min(place.size - len(known), _MOST_FANNED) + known, 0)
        else:
            shown = place.faces[::-1] or ((place.bottom, None) if place.bottom else (None,))
            drawn = self._fans(shown, place.size - len(shown))
        return above([drawn, shapes.chalked(self._say(caption), 11, max(drawn.width, 140))], 5)

    def _fans(self, shown: Sequence[Card | None], under: int) -> Block:
        starts = range(0, len(shown), _MOST_FANNED)
        fans = [self._fan(shown[at:][:_MOST_FANNED], 1 if at else 1 + under) for at in starts]
        return above(fans, 8)

    def _fan(self, shown: Sequence[Card | None], depth: int) -> Block:
        """Overlapping cards, of which the first tops a heap of ``depth``. ``None`` is a back."""
        drawn, left, step = "", 0, 0
        for card in shown:
            left, step = left + step, _FACE_STEP if card else _BACK_STEP
            if card is None:
                drawn += shapes.back(left, 0)
            else:
                title = self._say(self._card(card))
                drawn += shapes.face(left, 0, card, title, ringed=card in self.ringed)
        return Block(left + WIDTH, HEIGHT, shapes.heap(0, 0, depth, drawn))

    def _contents(self, place: Place, spoken: bool) -> str:
        known = [card for card in place.faces if card]
        if place.bottom and not known:
            kind, known = "bottom", [place.bottom]
        elif not known:
            kind = "hidden" if place.size else "empty"
        elif len(known) < (place.size if place.spread else len(place.faces)):
            kind = "partly"
        else:
            kind = "spread" if place.spread else "fan" if len(known) > 1 else "stack"
        cards = map(self._card, known) if spoken else " ".join(map(str, known))
        contents = SAY(f"words.zone.{kind}", zone=place.caption, count=place.size, cards=cards)
        return capitalized(self._say(contents))

    def _card(self, card: Card) -> Sentence:
        rank, suit = SAY(f"words.rank.{card.rank}"), SAY(f"words.suit.{card.suit.name.lower()}")
        named = SAY("words.card", rank=rank, suit=suit)
        return SAY("words.ringed", card=named) if card in self.ringed else named
