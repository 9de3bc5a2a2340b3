"""States with declared zones: where each card lies, who knows it, and the ways to move it.

Who knows a card is a mask of seats, or ``ALL``, which takes in the spectators. Three rules keep
that memory from giving anything away. A view says only "I know" and "all know". A secret choice
from a zone wipes the onlookers' memory of that zone. And the order of a spread, which is sorted,
never shows: a view puts the unknown cards last.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import reduce
from itertools import combinations
from operator import and_, attrgetter
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self, TypeVar, overload

import attrs

from .cards import Card, Cards, mask_of, spell, to_card_set, to_cards
from .checks import check_seat
from .definition import ZoneKind
from .errors import CardRulesError, SetupError, unknown
from .reprs import describe
from .seats import replaced
from .shuffle import reshuffle
from .speed import builder
from .values import Event, Zone
from .variants import Tallies, Variant

T = TypeVar("T")

ALL = -1
_NOBODY: tuple[int, ...] = ()
_order = attrgetter("_index")


class UnseenCard(CardRulesError):
    """A game's rules looked at a card that the view in their hands does not show."""


class Declared(NamedTuple):
    """What :func:`zone` was told."""

    kind: ZoneKind
    spread: bool
    remembered: bool
    hide_empty: bool

    def empty(self, index: int | None) -> Pile:
        seen_by = self.kind.seen_by
        viewers = ALL if seen_by == "all" else 1 << (index or 0) if seen_by == "owner" else 0
        return _pile(Zone(self.kind.name, index), self, viewers, (), (), 0)


def zone(
    *,
    seen_by: Literal["all", "owner", "nobody"],
    per: Literal["table", "seat", "row"] = "table",
    places: int | None = None,
    spread: bool = False,
    showing: int = 1,
    remembered: bool = True,
    hide_empty: bool = False,
) -> Any:
    """Declare a state's field as a zone: a :class:`Pile`, or a tuple of them per seat or in a row.

    The arguments up to ``showing`` are those of :class:`ZoneKind`, and a row needs its ``places``.
    Whoever sees a card go into a hidden zone goes on knowing it, unless the zone is not
    ``remembered``. With ``hide_empty`` it is drawn only while it holds cards, and with
    ``showing=0`` even a spread is drawn as a face-down heap.
    """
    fanned = showing != 0 and spread
    kind = ZoneKind("", per=per, seen_by=seen_by, spread=fanned, showing=showing, places=places)
    if per == "row" and not places:
        raise SetupError("a row needs its number of places, as in places=7")
    return attrs.field(
        default=(), metadata={Declared: Declared(kind, spread, remembered, hide_empty)}
    )


def each(value: T) -> tuple[T, ...]:
    """Declare a state's field that holds a value for each seat, and starts with this one."""
    start = attrs.Factory(lambda state: (value,) * state.players, takes_self=True)
    field: tuple[T, ...] = attrs.field(default=start, metadata={each: True})
    return field


@attrs.frozen(repr=False, weakref_slot=False)
class Pile(Sequence[Card]):
    """The cards in a zone: top first in a stack, and sorted in a spread.

    A view knows the ``len`` of every pile. Reading a card that it does not show raises an error.
    """

    zone: Zone
    """Where it lies."""
    _declared: Declared = attrs.field(eq=False)
    _viewers: int = attrs.field(eq=False)
    _cards: tuple[Any, ...]
    _seen: tuple[int, ...]  # who knows each card beside the viewers; empty if nobody knows any
    _lacks: int  # the cards that all know not to be here, as in a CardSet

    @property
    def known(self) -> tuple[Card | None, ...]:
        """The cards, with ``None`` for each that this view does not show."""
        return self._cards

    def __len__(self) -> int:
        return len(self._cards)

    def __iter__(self) -> Iterator[Card]:
        return iter(self._cards if all(self._cards) else self[:])

    @overload
    def __getitem__(self, index: int) -> Card: ...
    @overload
    def __getitem__(self, index: slice) -> tuple[Card, ...]: ...
    def __getitem__(self, index: int | slice) -> Card | tuple[Card, ...]:
        found: Card | tuple[Card, ...] | None = self._cards[index]
        if found is None or (isinstance(found, tuple) and not all(found)):
            raise UnseenCard(f"this view does not show the cards in {self.zone}: see Pile.known")
        return found

    def __str__(self) -> str:
        return " ".join(str(card or "??") for card in self._cards)

    def __repr__(self) -> str:
        return f"<Pile {self.zone}: {self}>"

    def _marks(self) -> list[int]:
        """Who knows each card."""
        viewers = self._viewers
        return [mark | viewers for mark in self._seen] or [viewers] * len(self._cards)

    def _holding(self, cards: Sequence[Any], marks: Sequence[int] = (), lacks: int = 0) -> Pile:
        """This zone with other cards, in the one form that equal piles share."""
        declared, viewers, seen = self._declared, self._viewers, _NOBODY
        if marks and viewers != ALL and declared.remembered:
            seen = tuple([mark if mark == ALL else mark & ~viewers for mark in marks])
            seen = seen if any(seen) else ()
        if declared.spread and (seen or not all(cards)):
            cards, seen = _in_order(cards, seen)
        elif declared.spread:
            cards = sorted(cards, key=_order)
        return _pile(self.zone, declared, viewers, tuple(cards), seen, lacks if cards else 0)

    def _without(self, chosen: Sequence[Card], watchers: int) -> tuple[Pile, tuple[int, ...]]:
        """What a choice of cards leaves, and who beside the watchers knows the chosen ones."""
        rest, marks, known = list(self._cards), list(self._seen), _NOBODY
        for place in sorted(_places(self, chosen), reverse=True):
            del rest[place]
            known += (marks.pop(place),) if self._seen else ()
        if not known:  # which needs no tidying, and is the common case
            lacks, seen = self._lacks if rest else 0, self._seen
            return _pile(self.zone, self._declared, self._viewers, tuple(rest), seen, lacks), ()
        left = self._holding(rest, [mark & watchers for mark in marks], self._lacks)
        no_choice = not rest and self._declared.spread
        return left, (reduce(and_, known),) * len(known) if no_choice else ()

    def _with(
        self, cards: tuple[Card, ...], known: Sequence[int], under: bool, shown: bool
    ) -> Pile:
        """The pile with more cards, given who knows each."""
        lacks = self._lacks & ~mask_of(cards) if shown and self._lacks else 0
        held, marks = self._cards + cards if under else cards + self._cards, []
        if self._viewers != ALL and self._declared.remembered:
            marks = [*self._marks(), *known] if under else [*known, *self._marks()]
        return self._holding(held, marks, lacks)

    def _as_seen(self, me: int) -> Pile:
        """The pile in the view of the seat with this mask, which is 0 for a spectator."""
        if not self._seen:
            if self._viewers & me:
                return self
            blank = (None,) * len(self._cards)
            return _pile(self.zone, self._declared, self._viewers, blank, (), self._lacks)
        marks = [mark if mark == ALL else mark & me for mark in self._marks()]
        cards = [card if mark else None for card, mark in zip(self._cards, marks, strict=True)]
        return self._holding(cards, marks, self._lacks)


_pile = builder(Pile)


def _in_order(
    cards: Sequence[Card | None], seen: Sequence[int]
) -> tuple[list[Any], tuple[int, ...]]:
    """A spread, with the unknown cards last. Whoever knows one copy of a card knows the first,
    which is the one that leaves: so nobody learns that there was another."""
    keys = [card._index if card else 52 + at for at, card in enumerate(cards)]
    order = sorted(range(len(cards)), key=keys.__getitem__)
    marks = [seen[at] for at in order] if seen else []
    for one, other in combinations(range(len(marks)), 2) if len(set(keys)) < len(keys) else ():
        if keys[order[one]] == keys[order[other]]:
            marks[one], marks[other] = marks[one] | marks[other], marks[one] & marks[other]
    return [cards[at] for at in order], tuple(marks)


def _named(cards: Card | Cards) -> tuple[Card, ...]:
    if type(cards) is tuple and set(map(type, cards)) <= {Card}:
        return cards
    return (cards,) if isinstance(cards, Card) else to_cards(cards)


def _places(pile: Pile, cards: Iterable[Card]) -> list[int]:
    """Where these cards lie in the pile."""
    left, places = list(map(_order, pile._cards)), []
    for card in cards:
        if card._index not in left:
            raise CardRulesError(f"the rules ask for {card} from {pile.zone}, which lacks it")
        places.append(left.index(card._index))
        left[places[-1]] = None
    return places


@attrs.frozen(kw_only=True)
class BaseState:
    """The base of a game's state. Add fields with :func:`zone`, :func:`each` or a plain default.

    Every field that is no zone is public. A view is the same class with the cards that its ``seat``
    does not know turned down. Each method gives a new state, so write ``s = s.move(...)``: a result
    that is dropped is an error. A ``rule`` is the name in the event, after the game's own.
    """

    game: ClassVar[str]
    _zones: ClassVar[Mapping[str, Declared]]
    _index: ClassVar[Mapping[str, int]]
    _values: ClassVar[Any]  # gives a state's fields as a tuple
    _build: ClassVar[Any]  # and this a state of them

    players: int
    """How many seats were dealt in."""
    dealer: int
    """The dealer's seat."""
    variants: tuple[Variant, ...] = ()
    """The variants in play."""
    tallies: Tallies = ()
    """What the variants count."""
    turn: int | None
    """The seat to play, at first the dealer's left; ``None`` once the game is over."""
    waiting: tuple[int, ...] = ()
    """The seats that have yet to act after :meth:`at_once`."""
    decisions: int = 0
    """How often seats have been asked at once."""
    stock: Pile = zone(seen_by="nobody")  # noqa: RUF009
    """Where the deck starts. Declare it again, unless ``setup`` empties it for good."""
    _sealed: tuple[tuple[int, str], ...] = ()  # seats that have chosen, each with its notation
    _log: tuple[list[Event | None], int] | None = attrs.field(default=None, eq=False, repr=False)
    # During a play: a list that all its states share, and its length when this one was made.

    if TYPE_CHECKING:

        @property
        def seat(self) -> int | None:
            """Whose view it is. A whole state has no such attribute."""

    @classmethod
    def __attrs_init_subclass__(cls) -> None:
        fields, zones = attrs.fields(cls), {}
        for field in fields:
            own = field.name not in attrs.fields_dict(BaseState)
            if own and field.name != "cards" and hasattr(BaseState, field.name):
                raise SetupError(f"{cls.__name__}.{field.name} hides a method: rename the field")
            if own and field.default is attrs.NOTHING:
                raise SetupError(f"{cls.__name__}.{field.name} needs a value to start with")
            declared = field.metadata.get(Declared)
            if declared:
                kind = attrs.evolve(declared.kind, name=field.name)
                zones[field.name] = declared._replace(kind=kind)
        cls._zones, cls._index = zones, {field.name: at for at, field in enumerate(fields)}
        cls._values, cls._build = attrgetter(*cls._index), staticmethod(builder(cls))

    def __attrs_post_init__(self) -> None:
        """Take any cards for a zone, so that ``attrs.evolve`` can make up a state."""

        def pile(declared: Declared, index: int | None, cards: Any) -> Pile:
            if type(cards) is Pile and cards.zone == Zone(declared.kind.name, index):
                return cards
            return declared.empty(index)._holding(_named(cards))

        for name, declared in self._zones.items():
            given, kind = getattr(self, name), declared.kind
            if kind.per == "table":
                object.__setattr__(self, name, pile(declared, None, given))
            else:
                held = given or [()] * (kind.places or self.players)
                piles = [pile(declared, index, cards) for index, cards in enumerate(held)]
                object.__setattr__(self, name, tuple(piles))

    # Reading

    @property
    def cards(self) -> tuple[int, ...]:
        """How many cards lie in each seat's zones. Override it to count only some."""
        own = [getattr(self, name) for name, one in self._zones.items() if one.kind.per == "seat"]
        return tuple([sum([len(piles[seat]) for piles in own]) for seat in range(self.players)])

    def left(self, seat: int, places: int = 1) -> int:
        """The seat so many places to the left of this one, which is clockwise."""
        return (seat + places) % self.players

    def _piles(self) -> Iterator[Pile]:
        for name in self._zones:
            held = getattr(self, name)
            yield from held if type(held) is tuple else (held,)

    def _now(self, pile: Pile) -> Pile:
        """What lies in a pile's zone by now: the pile may be from an earlier state."""
        if type(pile) is not Pile:
            raise TypeError(f"expected one of the state's piles, such as s.hands[seat]: {pile!r}")
        held, index = getattr(self, pile.zone.name), pile.zone.index
        found: Pile = held if index is None else held[index]
        return found

    # Moving cards

    def move(
        self,
        rule: str,
        source: Pile,
        target: Pile,
        cards: int | Card | Cards | None = None,
        *,
        face_up: bool = False,
        under: bool = False,
    ) -> Self:
        """Move all of a pile, or these cards in this order, or up to so many from its top.

        A spread has no top, so a number of its cards is drawn at random. The cards are seen by
        whoever sees either zone, or by everybody if they go ``face_up``.
        """
        source, target = self._now(source), self._now(target)
        watchers, held = ALL if face_up else source._viewers | target._viewers, source._cards
        if cards is None or isinstance(cards, int):
            count = len(held) if cards is None else max(cards, 0)
            if source._declared.spread and 0 < count < len(held):
                drawn, after = self._shuffled(source)
                return after.move(rule, source, target, drawn[:count], face_up=face_up, under=under)
            moved, known = held[:count], source._seen[:count]
            left = source._holding(held[count:], source._seen[count:], source._lacks)
        else:
            moved = _named(cards)
            left, known = source._without(moved, watchers)
        if not moved:
            return self._changed({})
        if known and source._declared.spread and not target._declared.spread:
            known = (reduce(and_, known),) * len(known)  # or a sorted order would give ranks away
        known = tuple([mark | watchers for mark in known]) if known else (watchers,) * len(moved)
        shown = moved if known.count(ALL) == len(known) else ()
        event = _event(self._id(rule), source.zone, target.zone, len(moved), shown, under=under)
        filled = (left if target is source else target)._with(moved, known, under, bool(shown))
        return self._changed({}, left, filled, event=event)

    def deal(
        self,
        rule: str,
        source: Pile,
        targets: Sequence[Pile],
        count: int | None = None,
        *,
        together: bool = False,
    ) -> Self:
        """Deal so many cards to each pile, or all of them: to seats, from the dealer's left.

        They go one at a time, unless each seat's go ``together``. The first lands on top.
        """
        source, turns = self._now(source), len(targets)
        size = len(source) if count is None else min(count * turns, len(source))
        hands, state = [range(first, size, turns) for first in range(turns)], self
        if not together:  # stack the cards so that each hand lies together
            order = [at for hand in (*hands, range(size, len(source))) for at in hand]
            cards, marks = [source[at] for at in order], source._marks()
            stacked = source._holding(cards, [marks[at] for at in order], source._lacks)
            state = self._changed({}, stacked)
        if all(self._now(pile)._declared.kind.per == "seat" for pile in targets):
            targets = sorted(targets, key=lambda p: self.left(p.zone.index or 0, -self.dealer - 1))
        for pile, hand in zip(targets, hands, strict=True):
            state = state.move(rule, source, pile, count if together and count else len(hand))
        return state

    def shuffle(self, pile: Pile) -> Self:
        """Shuffle a pile by the game's secret luck. Nobody knows any longer where its cards lie."""
        cards, after = self._shuffled(pile := self._now(pile))
        return after._changed({}, pile._holding(cards, (), pile._lacks))

    def show(
        self,
        rule: str,
        pile: Pile,
        cards: int | Card | Cards | None = None,
        *,
        to: int | None = None,
    ) -> Self:
        """Show a whole pile, these cards or its top few where they lie: to all, or to one seat."""
        pile = self._now(pile)
        if cards is None or isinstance(cards, int):
            drawn = pile._declared.spread and cards is not None
            order, state = self._shuffled(pile) if drawn else (pile[:], self)
            places = _places(pile, order[:cards])
        else:
            places, state = _places(pile, _named(cards)), self
        marks, shown = pile._marks(), tuple(pile[place] for place in places)
        for place in places:
            marks[place] |= ALL if to is None else 1 << check_seat(to, self.players, "to")
        event = Event(self._id(rule), pile.zone, pile.zone, len(shown), shown)
        pile = pile._holding(pile._cards, marks, pile._lacks)
        return state._changed({}, pile, event=event if shown and to is None else None)

    def rule_out(self, pile: Pile, cards: Cards) -> Self:
        """Note that play has told everybody that none of these cards is in the pile.

        ``sample_state`` then puts none there, until the pile gets cards that not all have seen.
        """
        pile, mask = self._now(pile), to_card_set(cards)._mask
        if there := [card for card in pile if card._bit & mask]:
            raise CardRulesError(f"the rules rule out {spell(there)}, which lies in {pile.zone}")
        return self._changed({}, pile._holding(pile._cards, pile._marks(), pile._lacks | mask))

    # Whose turn it is, and the other fields

    def turn_to(self, seat: int) -> Self:
        """Give the turn to one seat. Until then it stays where it is."""
        if type(seat) is not int or not 0 <= seat < self.players:
            seat = check_seat(seat, self.players, "the turn")
        return self._changed({"turn": seat, "waiting": (), "_sealed": ()})

    def at_once(self, seats: Iterable[int]) -> Self:
        """Ask these seats for one action each, in any order. ``waiting`` has those yet to act."""
        asked = tuple(sorted({check_seat(seat, self.players, "each asked") for seat in seats}))
        if not asked:
            raise SetupError("at_once needs a seat to ask")
        opened = {"waiting": asked, "decisions": self.decisions + 1, "_sealed": ()}
        return self._changed({"turn": asked[0], **opened})

    def end(self) -> Self:
        """End the game."""
        return self._changed({"turn": None, "waiting": (), "_sealed": ()})

    def replace(self, **fields: object) -> Self:
        """Change the ``dealer``, or fields of your own that are no zones."""
        for name in fields:
            if name in self._zones or name in _KEPT or name not in self._index:
                own = self._index.keys() - self._zones - _KEPT
                hint = "Cards go by move, and the turn by turn_to, at_once or end."
                raise SetupError(f"replace: {unknown('field', name, own)} {hint}")
        return self._changed(fields)

    def _id(self, rule: str) -> str:
        return rule if "." in rule else f"{self.game}.{rule}"

    def _shuffled(self, pile: Pile) -> tuple[tuple[Card, ...], Self]:
        cards, luck = reshuffle(pile, attrgetter("luck")(self))
        return cards, self._changed({"luck": luck})

    def _changed(self, fields: Mapping[str, Any], *piles: Pile, event: Event | None = None) -> Self:
        values, index = list(self._values(self)), self._index
        for name, value in fields.items():
            values[index[name]] = value
        for pile in piles:
            at, seat = index[pile.zone.name], pile.zone.index
            values[at] = pile if seat is None else replaced(values[at], seat, pile)
        if self._log:
            log = self._whole_log()
            log.append(event)
            values[index["_log"]] = log, len(log)
        state: Self = self._build(*values)
        return state

    def _whole_log(self) -> list[Event | None]:
        if self._log is None or len(self._log[0]) != self._log[1]:
            raise CardRulesError(
                f"the rules of {self.game} made a new state and dropped it: states never change, "
                "so write s = s.move(...), and return the last one"
            )
        return self._log[0]

    def __repr__(self) -> str:
        shown: dict[str, Any] = {}
        for name, value in zip(self._index, self._values(self), strict=True):
            if name == "stock" and not value:
                continue
            if name in self._zones:
                shown[name] = list(map(str, value)) if type(value) is tuple else str(value)
            elif name not in _KEPT or name in ("turn", "seat") or (name == "waiting" and value):
                shown[name] = value
        return describe(f"{self.game} {type(self).__name__}", self.variants, **shown)


_KEPT = frozenset({*attrs.fields_dict(BaseState), "luck", "seat"} - {"dealer"})
_event = builder(Event)
