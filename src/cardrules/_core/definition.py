"""All that shared code may know of a game."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, Literal

import attrs

from .cards import Card
from .catalog import Catalog
from .errors import SetupError, show
from .fields import Stored
from .game import Game
from .learning import Learning
from .plugins import NAME
from .race import Race
from .sentences import Sentence, Sentences
from .values import Event, Sides, Zone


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


@attrs.frozen
class Layout:
    """What there is to draw of a view."""

    zones: Mapping[Zone, Sequence[Card] | int]
    """The cards of each zone in use, or just their number where the viewer may not know them."""
    status: tuple[Sentence, ...] = attrs.field(default=(), kw_only=True)
    """Lines to keep on show, such as a spoken count."""
    notes: Mapping[int, Sentence] = attrs.field(factory=dict, kw_only=True)
    """A word or two to put beside a seat's name."""
    out: tuple[int, ...] = attrs.field(default=(), kw_only=True)
    """The seats that are out of the game."""
    scores: tuple[int, ...] | None = attrs.field(default=None, kw_only=True)
    """Each seat's score so far, or its side's; ``None`` if the score is just its cards."""
    sides: Sides = attrs.field(default=(), kw_only=True)
    """The seats of each side; none if everybody plays alone."""
    newest: Zone | None = attrs.field(default=None, kw_only=True)
    """The stack whose top card was turned up last."""
    slapped: Zone | None = attrs.field(default=None, kw_only=True)
    """The zone that a caller touches. Without one, a touch is the grab of an object."""


@attrs.frozen(kw_only=True)
class Strategies:
    """How ``cardrules.testing`` explores a game, where random legal play is not enough."""

    player: Callable[[Random], Callable[[Any], Any]] | None = None
    """Makes the player of every seat of one game: a function from a state to an action."""
    near_misses: Callable[[Any], Iterable[Any]] | None = None
    """Given a state, actions that are legal or would be but for one thing."""
    adapt: Callable[[Any, Any], Any] = lambda state, action: action
    """Given a state and an action, the nearest action once earlier ones have been cut."""


def _name(name: str) -> str:
    if not (isinstance(name, str) and NAME.fullmatch(name)):
        raise SetupError(f"a game's name is lower-case words joined by hyphens, not {show(name)}")
    return name


@attrs.frozen(kw_only=True, eq=False, repr=False)
class Definition:
    """A game, for everything that is not its rules: files, frontends, bots and tests.

    The fields up to ``layout`` are required. Each of the rest has a default that works.
    """

    name: str = attrs.field(converter=_name)
    """Its name in files and ids: its module's ``NAME``, and its states' and views' ``game``."""
    title: str
    """Its name for people."""
    players: Sequence[int]
    """The table sizes of its standard rules. A variant may allow others."""
    game: Game[Any, Any, Any]
    """Its rules: a module, or any object with the same functions."""
    state: type
    """The class of its states."""
    view: type
    """The class of its views."""
    actions: tuple[type, ...]
    """The classes of its actions. Each has a ``seat``, and ``str`` gives its notation."""
    variants: Catalog
    """Its variants."""
    zones: tuple[ZoneKind, ...]
    """Where its cards can lie, in the order in which they are drawn."""
    layout: Callable[[Any], Layout]
    """What to draw of a view."""

    exposed: Callable[[Any], Iterable[Card]] = lambda state: ()
    """Given a state, the cards in hidden zones that everybody has seen, such as a trump turned up
    from the dealer's hand. A view may name these, and no other hidden card."""
    stored: tuple[Stored, ...] = ()
    """How its types are kept as JSON. One that is not here is kept by its attrs fields."""
    sentences: Sentences = attrs.field(factory=Sentences)
    """Its English. ``<reason>.result`` is said before an outcome of that reason, and
    :meth:`captions` lists the ids that label a picture."""
    tell: Callable[[Any, Any, Sequence[Event]], Iterable[Sentence]] | None = None
    """What happened in a step, given a spectator's view before it (or ``None``, if the caller has
    none), the action and its events. By default, the action's notation."""
    help: Callable[[Any], Iterable[Sentence]] = lambda view: ()
    """The rules in brief, given a view. Each variant's own line is added."""
    pick: Callable[[int, Sequence[Card]], Any] | None = None
    """The action, legal or not, of a seat that picks these cards, one from its hand first. By
    default a frontend offers the legal actions by their notation."""
    reason: Callable[[Any, Any], Sentence | None] = lambda view, action: None
    """Given a view and a legal action, a few words on what it does."""
    race: Race | None = None
    """How its seats race to call. By default it is a game of turns."""
    bots: Mapping[str, Callable[..., Any]] = attrs.field(factory=dict)
    """Its bots by name, weakest first. By default ``random`` and ``search``, or with a race
    ``easy``, ``medium`` and ``hard``."""
    default_bot: str | None = None
    """The name of the bot that sits down unless another is asked for."""
    learning: Callable[[Any], Learning] = lambda dealt: Learning()
    """What PettingZoo and OpenSpiel need, given any newly dealt state of the setup in play."""
    invariants: Mapping[str, Callable[..., bool]] = attrs.field(factory=dict)
    """The functions behind the ids that ``violations`` and ``step_violations`` give. A report
    quotes their docstrings."""
    strategies: Strategies = attrs.field(factory=Strategies)
    """How to explore it in tests."""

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
        return tuple(sorted(card for cards in self.zones_of(state).values() for card in cards))

    def __repr__(self) -> str:
        return f"<Definition of {self.name}>"
