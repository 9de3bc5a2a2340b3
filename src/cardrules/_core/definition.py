"""All that shared code may know of a game."""

from __future__ import annotations

from collections.abc import (
    Callable,
    Collection,
    Hashable,
    Iterable,
    Iterator,
    Mapping,
    MutableSequence,
    Sequence,
)
from inspect import signature
from random import Random
from typing import Annotated, Any, Literal, NamedTuple, TypeAlias, TypeVar

import attrs

from .actions import Choose, Hidden, hide_unshown
from .cards import MAX_CARDS, Card
from .catalog import Catalog
from .checks import check_count
from .errors import SetupError, show, unknown
from .game import Game
from .plugins import NAME
from .race import Race
from .reprs import pictured
from .seats import MAX_PLAYERS
from .sentences import Sentence, Sentences
from .values import Event, Sides, Zone

T = TypeVar("T")


class Between(NamedTuple):
    """The bounds of a whole number, as in ``Annotated[int, Between(0, 9)]``."""

    least: int
    most: int


Players: TypeAlias = Annotated[int, Between(1, MAX_PLAYERS), "players"]
"""The number of seats. The fields after it are checked against it."""
Seat: TypeAlias = Annotated[int, "seat"]
PerSeat: TypeAlias = Annotated[tuple[T, ...], "per seat"]
Count: TypeAlias = Annotated[int, Between(0, MAX_CARDS)]
"""A number of cards."""


@attrs.frozen
class Field:
    """One key of a stored type, where its type alone does not say enough."""

    kind: object
    """Its type: an annotation, a :class:`Stored`, or either in a list for a tuple of them."""
    get: Callable[[Any], object] | None = None
    """Its value, given the object. By default it is the attribute of the same name."""
    derived: bool = attrs.field(default=False, kw_only=True)
    """Whether it is written only so that a client needs no rules, and ignored in reading."""
    optional: bool = attrs.field(default=False, kw_only=True)
    """Whether it may be missing or null. It is then not passed to ``build``."""


@attrs.frozen(eq=False)
class Stored:
    """How one type is kept as JSON. The reader, the writer and the schema all come from this."""

    cls: type
    """The type."""
    about: str
    """A sentence for the schema."""
    fields: Mapping[str, object]
    """The keys, in order, each with its type or a :class:`Field`."""
    build: Callable[..., object] | None = None
    """Makes the value from the keys, as keywords, or raises ``SetupError``. By default, ``cls``."""


EXACT = 2**24
"""A ``float32`` holds every whole number up to here."""


@attrs.frozen
class Part:
    """One named piece of an observation: an array of whole numbers."""

    shape: tuple[int, ...]
    """The length of each axis."""
    high: int = 1
    """The greatest value."""
    low: int = attrs.field(default=0, kw_only=True)
    """The least value."""
    private: bool = attrs.field(default=False, kw_only=True)
    """Whether it holds what only the observer may know."""


@attrs.frozen(kw_only=True, eq=False)
class Learning:
    """What the toolkits need to know of a game, for one number of players and one set of variants.

    PettingZoo needs none of it. OpenSpiel needs ``stock``, ``deals`` and ``longest_game``.
    """

    most_actions: int | None = None
    """The most legal actions that a seat can have, not counting calls or those with a ``number``.
    They are numbered by their place in ``legal_actions``. By default 1,024, or with a race 1."""
    names: Sequence[str] = ()
    """In a game of turns, the name of each action that has a fixed number. These come first.
    OpenSpiel shows them, so they must differ."""
    number: Callable[[Any], int | None] = lambda action: None
    """An action's fixed number, which is its place in ``names``, or ``None``. If legal actions
    share one, the first gets it, and the others are numbered by place. With ``most_actions=0``
    they are left out instead, as being the same in effect."""

    parts: Mapping[str, Part] | None = None
    """The pieces of an observation, in order. By default, the zones as planes."""
    write: Callable[[Any, int, MutableSequence[float], Mapping[str, int]], None] | None = None
    """Fills in the ``parts``, given a view, the seat at which each axis of seats starts, a flat
    array of zeros, and where in it each part starts. The view may be a spectator's."""
    lines: Callable[[Any, bool], Iterable[str]] | None = None
    """A view as lines of text, given whether to add those that are private. By default, a line
    for each zone."""
    can_win: Callable[[Any], Collection[int]] | None = None
    """The seats that can still win, given an unfinished state; the others must be out of play.
    PettingZoo ends their episodes at once, unless a partner can win. By default all stay."""

    stock: str | None = None
    """The zone from whose top all cards are dealt. It is an attrs field of the state, and holds
    the rest of the deck in order."""
    deals: int | None = None
    """The most times that cards are dealt in a game, the first included."""
    longest_game: int | None = None
    """The most actions in a game."""
    shown: Callable[[Any], tuple[Iterable[Card], Iterable[Card]]] | None = None
    """The cards that an action plays, and those that it takes. By default its events tell."""

    def __attrs_post_init__(self) -> None:
        for together in (("parts", "write"), ("stock", "deals", "longest_game")):
            if len({getattr(self, name) is None for name in together}) > 1:
                raise SetupError(f"a Learning needs all of {', '.join(together)}, or none")


@attrs.frozen
class ZoneKind:
    """A kind of place where cards lie. A state has an attribute of this name that holds them."""

    name: str
    """The name in :class:`~cardrules.Zone`. Its caption is the sentence ``<game>.zone.<name>``."""
    per: Literal["table", "seat", "row"] = attrs.field(default="table", kw_only=True)
    """Whether the table has one, each seat has one, or the table has a row of any number, from
    which an empty one is removed."""
    seen_by: Literal["all", "owner", "nobody"] = attrs.field(default="all", kw_only=True)
    """Who may know its cards. Everybody knows how many there are."""
    spread: bool = attrs.field(default=False, kw_only=True)
    """Whether its cards lie side by side, in no order that matters, or in a stack, top first."""
    showing: int = attrs.field(default=1, kw_only=True)
    """How many cards at the top of a known stack are drawn face up."""
    places: int | None = attrs.field(default=None, kw_only=True)
    """For a row, a fixed number of places. An empty one is then not removed."""

    def __attrs_post_init__(self) -> None:
        words = {"per": ("table", "seat", "row"), "seen_by": ("all", "owner", "nobody")}
        for key, known in words.items():
            if getattr(self, key) not in known:
                raise SetupError(f"a zone's {key}: {unknown('value', getattr(self, key), known)}")
        if self.seen_by == "owner" and self.per != "seat":
            raise SetupError('a zone that is seen_by="owner" needs one: give it per="seat"')
        if self.places is not None:
            check_count(self.places, "a zone's places", 1, MAX_CARDS)
        if self.places and self.per != "row":
            raise SetupError('a zone with places is a row: give it per="row"')
        if type(self.spread) is not bool:
            raise SetupError(f"a zone's spread is True or False, not {show(self.spread)}")
        check_count(self.showing, "a zone's showing", 0, MAX_CARDS)


@attrs.frozen
class Layout:
    """What there is to draw of a view."""

    zones: Mapping[Zone, Sequence[Card | None] | int]
    """The cards of each zone in use, or just their number where the viewer knows none. Where it
    knows some, each of the others is ``None``: in its place in a stack, and last in a spread."""
    status: tuple[Sentence, ...] = attrs.field(default=(), kw_only=True)
    """Lines to keep on show, such as a spoken count."""
    notes: Mapping[int, Sentence] = attrs.field(factory=dict, kw_only=True)
    """A word or two to put beside a seat's name."""
    out: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    """The seats that are out of the game."""
    scores: tuple[int, ...] | None = attrs.field(default=None, kw_only=True)
    """Each seat's score so far, or its side's; ``None`` if the score is just its cards."""
    lowest_wins: bool | None = attrs.field(default=None, kw_only=True)
    """Whether a lower score is the better one. By default, it is if it won a finished game."""
    sides: Sides = attrs.field(default=(), kw_only=True)
    """The seats of each side; none if everybody plays alone."""
    newest: Zone | None = attrs.field(default=None, kw_only=True)
    """The stack whose top card was turned up last."""
    slapped: Zone | None = attrs.field(default=None, kw_only=True)
    """The zone that a caller touches. Without one, a touch is the grab of an object."""
    tapped: Zone | None = attrs.field(default=None, kw_only=True)
    """The zone that the seat in turn touches to make its one move, such as a pile that it is
    owed. If it is ``slapped`` too, that seat's touch is the move, and no call."""


@attrs.frozen(kw_only=True)
class Strategies:
    """How ``cardrules.testing`` explores a game, where random legal play is not enough."""

    player: Callable[[Random], Callable[[Any], Any]] | None = None
    """Makes the player of every seat of one game: a function from a state to an action."""
    near_misses: Callable[[Any], Iterable[Any]] | None = None
    """Given a state, actions that are legal or would be but for one thing."""
    adapt: Callable[[Any, Any], Any] = lambda state, action: action
    """Given a state and an action, the nearest action once earlier ones have been cut."""


@attrs.frozen(kw_only=True)
class Shortcuts:
    """What :mod:`cardrules.analysis` may assume under the rules in play, to be quicker."""

    key: Callable[[Any], Hashable] = lambda state: state
    """The part of a state that matters: two states of one game with equal keys play on alike, to
    the same results. By default it is the whole state, which is always right."""
    banked: Callable[[Any], tuple[int, ...]] | None = None
    """Each seat's score so far, or its side's. Give it only if the best final score always wins,
    and points once scored have no bearing on later ones. The ``key`` may then leave them out."""
    promise: Callable[[Any], float] | None = None
    """A number for an action, higher if it is likely to be good. It sets the order of trial."""
    lookahead: Callable[[Iterator[Any], Sequence[Any], str], Mapping[Any, list[float]]] | None = (
        None
    )
    """The game's own search. Given sampled states, some of a seat's actions and a seed, it says
    what each action that it tries adds to the side's lead in each state. By default, play is
    random."""


def _pictured(view: type) -> type:
    return pictured(view)  # mypy cannot take a generic function for a converter


def _name(name: str) -> str:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        raise SetupError(f"a game's name is lower-case words joined by hyphens, not {show(name)}")
    return name


def _own_catalog(definition: Definition) -> object:
    if not hasattr(definition.game, "VARIANTS"):
        raise SetupError("give the definition its variants: kit.Catalog(name, players=...)")
    return definition.game.VARIANTS


def _stated(read: Callable[[Catalog], object]) -> Any:
    """A default that the definition's catalog states."""
    return attrs.Factory(lambda definition: read(definition.variants), takes_self=True)


def _per_seat(exposed: Callable[..., Iterable[Card]]) -> Callable[..., Iterable[Card]]:
    if len(signature(exposed).parameters) > 1:
        return exposed
    return lambda state, seat=None: exposed(state)


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Definition:
    """A game, for everything that is not its rules: files, frontends, bots and tests.

    :meth:`Rules.definition` derives one. Otherwise give ``game``, ``state``, ``view``,
    ``actions``, ``zones`` and ``layout``. Each of the rest has a default that works.
    """

    game: Game[Any, Any, Any]
    """Its rules: a module, or any object with the same functions."""
    variants: Catalog = attrs.field(default=attrs.Factory(_own_catalog, takes_self=True))
    """Its catalog, by default ``game.VARIANTS``. It states the next three, and the invariants."""
    name: str = attrs.field(default=_stated(lambda catalog: catalog.game), converter=_name)
    """Its name in files and ids: its module's ``NAME``, and its states' and views' ``game``."""
    title: str = _stated(lambda catalog: catalog.title)
    """Its name for people."""
    players: Sequence[int] = _stated(lambda catalog: catalog.players)
    """The table sizes of its standard rules. A variant may allow others."""
    state: type
    """The class of its states."""
    view: type = attrs.field(converter=_pictured)
    """The class of its views. It is given a readable ``str`` and a picture for notebooks."""
    actions: tuple[type, ...]
    """The classes of its actions. Each has a ``seat``, and ``str`` gives its notation."""
    zones: tuple[ZoneKind, ...]
    """Where its cards can lie, in the order in which they are drawn."""
    layout: Callable[[Any], Layout]
    """What to draw of a view."""

    exposed: Callable[..., Iterable[Card]] = attrs.field(
        default=lambda state, seat=None: (), converter=_per_seat
    )
    """Given a state and a seat (``None`` for a spectator), the cards that it knows in zones that it
    cannot see, such as those that it passed. Its view may name these, and no other hidden card.
    A function of the state alone gives the cards that everybody knows."""
    conceal: Callable[[Any, Sequence[Event]], str | None] = hide_unshown
    """Given an action and its events, the notation after the seat that the others may see, or
    ``None`` if they may see it all. By default a card that no event shows is hidden."""
    decision: Callable[[Any], object] = lambda state: None
    """Given a state at which several seats decide at once, a value that changes with each new
    decision. It is needed only if a new one can offer the same seats the same choices."""
    stored: tuple[Stored, ...] = ()
    """How its types are kept as JSON. One that is not here is kept by its attrs fields."""
    upgrade: Callable[[str, dict[str, Any]], dict[str, Any]] = lambda kind, data: data
    """Given a kind (``state``, ``view`` or an action's class in lower case) and its JSON as any
    version of the game wrote it, that JSON as it is written now."""
    sentences: Sentences = attrs.field(factory=Sentences)
    """Its English. ``<reason>.result`` is said before an outcome of that reason, and
    :meth:`captions` lists the ids that label a picture."""
    tell: Callable[[Any, Any, Sequence[Event]], Iterable[Sentence]] | None = None
    """What happened in a step, given a spectator's view before it (or ``None``, if the caller has
    none), the action and its events. By default, the action's notation."""
    tell_hidden: Callable[[Any, Hidden, Sequence[Event]], Iterable[Sentence]] | None = None
    """As ``tell``, for an action that was made face down. By default, its notation."""
    tell_end: Callable[[Any], Iterable[Sentence]] = lambda view: ()
    """Given the last view, what to say before the result, such as who got which point."""
    help: Callable[[Any], Iterable[Sentence]] = lambda view: ()
    """The rules in brief, given a view. Each variant's own line is added."""
    pick: Callable[[int, Sequence[Card]], Any] | None = None
    """The action, legal or not, of a seat that picks these cards, one from its hand first. By
    default a frontend offers the legal actions by their notation."""
    reason: Callable[[Any, Any], Sentence | None] = lambda view, action: None
    """Given a view and a legal action, a few words on what it does."""
    race: Race | None = None
    """How its seats race to call. By default it is a game of turns."""
    bots: Mapping[str, str | Callable[..., Any]] = attrs.field(factory=dict)
    """Its bots by name, weakest first. By default ``random`` and ``search``, or with a race
    ``easy``, ``medium`` and ``hard``. One of those names stands for that bot."""
    shortcuts: Callable[[Any], Shortcuts] = lambda state: Shortcuts()
    """What analysis may assume, given a state of the setup in play."""
    default_bot: str | None = None
    """The name of the bot that sits down unless another is asked for."""
    learning: Callable[[Any], Learning] = lambda dealt: Learning()
    """What PettingZoo and OpenSpiel need, given any newly dealt state of the setup in play."""
    invariants: Mapping[str, Callable[..., bool]] = _stated(
        lambda catalog: {**catalog.state_invariants, **catalog.step_invariants}
    )
    """The functions behind the ids that ``violations`` and ``step_violations`` give. A report
    quotes their docstrings."""
    strategies: Strategies = attrs.field(factory=Strategies)
    """How to explore it in tests."""

    def offers(self, position: Any, seat: int) -> tuple[Any, ...]:
        """A seat's legal actions at a state or a view, with a :class:`Choose` in place of many.

        It is the game's own ``offers(position, seat)`` if it has one.
        """
        offers = getattr(self.game, "offers", self.game.legal_actions)(position, seat)
        return tuple([one for one in offers if type(one) is not Choose or one.sizes])

    def seen(self, action: Any, events: Sequence[Event], seat: int | None) -> Any:
        """An action as a seat, or a spectator, knows it: itself, or else a :class:`Hidden`."""
        actor = getattr(action, "seat", None)
        if actor is None or actor == seat or isinstance(action, Hidden):
            return action
        text = self.conceal(action, events)
        return action if text is None else Hidden(actor, text)

    def same_decision(self, before: Any, action: Any, after: Any) -> bool:
        """Whether the seats that were deciding along with the one that acted are deciding still.

        If that one is asked again, they are only if it showed them nothing, as when a pass is made
        card by card.
        """
        if self.race or len(deciding := self.game.to_act(before)) < 2:
            return False
        others, asked = set(deciding) - {action.seat}, set(self.game.to_act(after))
        if action.seat in asked:
            events = self.game.step(before, action)[1]
            if self.conceal(action, events) is None or any(event.cards for event in events):
                return False
        return (
            others == asked - {action.seat}
            and self.decision(before) == self.decision(after)
            and all(self.offers(before, seat) == self.offers(after, seat) for seat in others)
        )

    @property
    def has_luck(self) -> bool:
        """Whether its states have a field ``luck``: a secret text that seeds later shuffles."""
        luck = attrs.fields_dict(self.state).get("luck") if attrs.has(self.state) else None
        return luck is not None and luck.type in (str, "str", None)

    def captions(self) -> Sentences:
        """The sentences that label a picture, with a default for each that the game leaves out.

        They are ``<game>.title``, ``<game>.to-act`` for the seat in turn, and one
        ``<game>.zone.<name>`` for each kind of zone.
        """
        zones = {f"zone.{kind.name}": kind.name.replace("_", " ") for kind in self.zones}
        title = self.title.replace("{", "{{").replace("}", "}}")
        plain = {"title": title, "to-act": "to play", **zones}
        ids = {f"{self.name}.{key}": text for key, text in plain.items()}
        return Sentences({id: self.sentences.templates.get(id, text) for id, text in ids.items()})

    def zone_kind(self, zone: Zone) -> ZoneKind:
        """The kind of one of its zones, or :class:`~cardrules.SetupError`."""
        for kind in self.zones:
            if kind.name == zone.name:
                return kind
        raise SetupError(f"{self.name} declares no zone {zone.name!r}")

    def zones_of(self, state: Any) -> dict[Zone, tuple[Card, ...]]:
        """Where every card of a state lies, the hidden ones too."""
        found = {}
        for kind in self.zones:
            held = getattr(state, kind.name)
            for index, cards in [(None, held)] if kind.per == "table" else enumerate(held):
                found[Zone(kind.name, index)] = tuple(cards)
        return found

    def pack_of(self, state: Any) -> tuple[Card, ...]:
        """All the cards of a state, sorted."""
        cards = [card for held in self.zones_of(state).values() for card in held]
        return tuple(sorted(cards, key=lambda card: card._index))

    def __repr__(self) -> str:
        return f"<Definition of {self.name}>"
