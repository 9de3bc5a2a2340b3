"""A game from its rules alone: all that follows from a state with declared zones."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import groupby
from operator import itemgetter
from random import Random
from types import GenericAlias
from typing import Annotated, Any, ClassVar, TypeVar, get_args, get_origin, get_type_hints

import attrs

from .actions import Choose, Hidden, cards_in, hide_unshown
from .cards import Card
from .catalog import Catalog
from .checks import check_seat
from .definition import Between, Definition, Field, Layout, PerSeat, Players, Seat, Stored
from .english import SAY
from .errors import CardRulesError, FormatError, SetupError, show, unknown
from .notation import without_seat
from .race import Judgement, Race, Result, Shout
from .reprs import summary_of
from .says import Action, notation, read_action, read_hidden
from .seats import MAX_PLAYERS, clockwise
from .sentences import Sentence, Sentences
from .shuffle import derive, seed_bytes
from .turns import Turns
from .values import Event, Outcome, Refusal, Sides, Zone, highest, refuse, side_of, side_totals
from .variants import Variant
from .zones import ALL, BaseState, Pile, UnseenCard, each

S = TypeVar("S", bound=BaseState)
A = TypeVar("A", bound=Action)


class Rules(Turns[S, S, A]):
    """A game, given as ``Rules[State, Pass | Play]``: its state, and its classes of action.

    Set ``NAME`` and ``PLAYERS``, and write :meth:`setup`, :meth:`choices` and :meth:`play`. The
    rest of the :class:`~cardrules.Game` protocol follows, and :meth:`definition` gives all else.
    """

    TITLE: ClassVar[str]
    """Its name for people. By default it is made from ``NAME``."""
    LOWEST_WINS: ClassVar[bool] = False
    """Whether a lower score is the better one."""
    CALLS: ClassVar[tuple[str, ...]] = ()
    """The notation of each action that seats race to make out of turn, such as ``"slap"``."""
    SENTENCES: ClassVar[Mapping[str, str]] = {}
    """English templates, by ids without the game's name. One named after a rule tells of its
    events, with ``seat``, ``cards``, ``count``, the ``owner`` of the zone and, unless it is sealed,
    the action's fields. ``<class>.said`` tells of any other action, ``help.*`` are the rules in
    brief, and ``zone.*`` are captions."""

    State: ClassVar[type[Any]]
    View: ClassVar[type[Any]]
    _declared: ClassVar[type[Any]]
    _actions: ClassVar[tuple[type[Any], ...]]
    _hidden: ClassVar[list[int]]  # where among a state's values the hidden zones are
    _calls: ClassVar[list[dict[str, Any]]]  # by seat and word
    _words: ClassVar[dict[object, str]]  # by call

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        for base in vars(cls).get("__orig_bases__", ()):
            if get_origin(base) is Rules:
                cls._declared, actions = get_args(base)
                cls._actions = get_args(actions) or (actions,)
        if hasattr(cls, "NAME"):
            _check_declarations(cls)
            catalog, name = cls.VARIANTS, cls.NAME
            invariants = {f"{name}.waiting": _waiting_fits, f"{name}.ruled-out": _ruled_out_holds}
            title = name.replace("-", " ").title() if catalog.title == name else catalog.title
            cls.VARIANTS = attrs.evolve(
                catalog,
                title=vars(cls).get("TITLE", title),
                state_invariants={**invariants, **catalog.state_invariants},
            )
            cls.State, cls.View = _kind(cls, "State", "luck"), _kind(cls, "View", "seat")
            zones, index = cls.State._zones, cls.State._index
            cls._hidden = [index[name] for name in zones if zones[name].kind.seen_by != "all"]
            cls._calls = [
                {word: read_action(cls._actions, f"{seat}: {word}") for word in cls.CALLS}
                for seat in range(MAX_PLAYERS)
            ]
            cls._words = {call: word for calls in cls._calls for word, call in calls.items()}

    # What an author writes

    @abstractmethod
    def setup(self, s: S, /) -> S:
        """The first state, given one with the whole deck in ``stock``."""

    @abstractmethod
    def choices(self, s: S, seat: int, /) -> Iterable[A | Choose[A]]:
        """What a seat that is to act may do, given only its view: actions, or a :class:`Choose`."""

    @abstractmethod
    def play(self, s: S, action: A, /) -> S:
        """The state after a legal action."""

    def scores(self, s: S, /) -> Sequence[int]:
        """Each seat's own score so far, from what all can see. By default, its ``cards``."""
        return s.cards

    def winners(self, s: S, /) -> Iterable[int]:
        """Who has won a finished game. By default, the seats with the best score."""
        totals = side_totals(self.scores(s), self.sides(s))
        return highest([-total for total in totals] if self._lowest_wins(s) else totals)

    def sides(self, s: S, /) -> Sides:
        """The seats of each side, which share a score. By default everybody plays alone."""
        return self.VARIANTS.rules_of(s).sides

    def callers(self, s: S, /) -> Iterable[int]:
        """The seats that may make the ``CALLS`` now, rightly or wrongly. By default, all."""
        return range(s.players)

    def contested(self, s: S, /) -> bool:
        """Whether a call would be right now, so that the turn waits for the race."""
        return False

    def refusal(self, s: S, action: A, /) -> Refusal | None:
        """Why an action in turn, or a call, is not legal, given the seat's view: :meth:`refuse`."""
        return None

    def order(self, card: Card, /) -> Any:
        """The key by which a spread is sorted in pictures. By default, by rank from the ace."""
        return card

    def status(self, s: S, /) -> Iterable[Sentence]:
        """Lines to keep on show beside a view of a game in play, from :meth:`say`."""
        return ()

    def tell_end(self, s: S, /) -> Iterable[Sentence]:
        """What to say before the result, given the last view."""
        return ()

    def say(self, id: str, /, **values: object) -> Sentence:
        """One of the ``SENTENCES``, with these values."""
        if id not in self.SENTENCES:
            raise SetupError(f"{self.NAME}: {unknown('sentence', id, self.SENTENCES)}")
        return Sentence(f"{self.NAME}.{id}", values, self.SENTENCES[id])

    def refuse(self, rule: str, /, **values: object) -> Refusal:
        """The refusal by this rule, in the words of the sentence ``<rule>.refused``."""
        return refuse(f"{self.NAME}.{rule}", self.say(f"{rule}.refused", **values))

    def layout(self, s: S, /) -> Layout:
        """What to draw of a view. To add to it, ``attrs.evolve`` what this gives."""
        zones = {
            pile.zone: self._laid(s, pile)
            for pile in s._piles()
            if pile or not (pile._declared.hide_empty or self._is_spare(pile.zone.name))
        }
        sides, scored = self.sides(s), type(self).scores is not Rules.scores
        return Layout(
            zones,
            status=() if s.turn is None else tuple(self.status(s)),
            scores=side_totals(self.scores(s), sides) if scored else None,
            lowest_wins=self._lowest_wins(s),
            sides=sides,
        )

    def definition(self, **more: Any) -> Definition:
        """The game's :class:`Definition`. Keywords add to it, as ``bots`` or ``learning`` do."""
        name, zones = self.NAME, self.State._zones
        lines = [id for id in self.SENTENCES if id.startswith("help.")]
        derived: dict[str, Any] = {
            "state": self.State,
            "view": self.View,
            "actions": self._actions,
            "zones": tuple(zones[key].kind for key in zones if not self._is_spare(key)),
            "layout": self.layout,
            "exposed": _exposed,
            "conceal": lambda one, events: (
                "chooses in secret" if one.sealed else hide_unshown(one, events)
            ),
            "decision": lambda state: state.decisions,
            "stored": (_stored(self, self.State), _stored(self, self.View)),
            "sentences": Sentences({f"{name}.{id}": text for id, text in self.SENTENCES.items()}),
            "tell": self._tell,
            "tell_hidden": self._tell,
            "tell_end": self.tell_end,
            "help": lambda view: list(map(self.say, lines)),
            "race": self._race() if self.CALLS else None,
        }
        return Definition(game=self, **derived | more)

    # What Turns asks for

    def deal(
        self, deck: Sequence[Card], players: int, dealer: int, variants: tuple[Variant, ...]
    ) -> S:
        first = self.State(
            players=players,
            dealer=dealer,
            variants=variants,
            turn=(dealer + 1) % players,
            stock=deck,
            luck=bytes([card._index for card in deck]).hex(),
            log=([], 0),
        )
        return self._closed(self.setup(first), "setup")[0]._changed({"luck": ""})

    def move(self, state: S, action: A) -> tuple[S, tuple[Event, ...]]:
        self._require_state(state)
        if not state.waiting:
            return self._closed(self.play(state._changed({"_log": ([], 0)}), action), "play")
        waiting, due = tuple([seat for seat in state.waiting if seat != action.seat]), [action]
        if waiting and action.sealed:
            sealed = tuple(sorted([*state._sealed, (action.seat, str(action))]))
            return state._changed({"waiting": waiting, "turn": waiting[0], "_sealed": sealed}), ()
        if not waiting:
            due += [self.parse_action(text) for _, text in state._sealed]
            due.sort(key=lambda one: one.seat)
        s = state._changed({"_log": ([], 0), "_sealed": state._sealed if waiting else ()})
        for place, one in enumerate(due, 1):
            rest = waiting or tuple([later.seat for later in due[place:]])
            s = self.play(s._changed({"waiting": rest, "turn": (*rest, one.seat)[0]}), one)
            if type(s) is not self.State or (s.waiting, s.decisions) != (rest, state.decisions):
                break  # that play has closed the decision
        return self._closed(s, "play")

    def _require_state(self, state: object) -> None:
        if type(state) is not self.State:
            raise TypeError(f"expected a state, not {show(state)}: see sample_state")

    def _closed(self, state: S, maker: str) -> tuple[S, tuple[Event, ...]]:
        """A state that the author's code has just made, and the events on the way to it."""
        if type(state) is not self.State:
            raise CardRulesError(f"{self.NAME}'s {maker} must return a state, not {show(state)}")
        events = tuple(filter(None, state._whole_log()))
        if self._is_spare("stock") and (
            state.stock or (maker == "play" and any(e.target.name == "stock" for e in events))
        ):
            raise SetupError(f"{self.NAME} keeps cards in its stock, so its state must declare it")
        object.__setattr__(state, "_log", None)
        return state, events

    def _lowest_wins(self, s: S) -> bool:
        return getattr(self.hooks(s), "lowest_wins", self.LOWEST_WINS)

    def _is_spare(self, zone: str) -> bool:
        """Whether this is the stock of a game that needs none after the deal."""
        return zone == "stock" and self.State._index[zone] < self.State._index["_log"]

    def _laid(self, view: S, pile: Pile) -> Sequence[Card | None] | int:
        known = list(filter(None, pile.known))
        sees = pile._viewers == ALL or (view.seat is not None and pile._viewers == 1 << view.seat)
        if not (known or sees):
            return len(pile)
        if pile._declared.spread and type(self).order is not Rules.order:
            return (*sorted(known, key=self.order), *pile.known[len(known) :])
        return pile.known

    def outcome(self, state: S) -> Outcome | None:
        if state.turn is not None:
            return None
        sides, reason = self.sides(state), f"{self.NAME}.win"
        winners = sorted({one for seat in self.winners(state) for one in side_of(seat, sides)})
        scores = side_totals(self.scores(state), sides)
        return Outcome(tuple(winners), reason, state.cards, scores, sides=sides)

    def view(self, state: S, seat: int | None) -> S:
        self._require_state(state)
        if seat is not None and (type(seat) is not int or not 0 <= seat < state.players):
            seat = check_seat(seat, state.players, "the viewer")
        values, me = list(state._values(state)), 0 if seat is None else 1 << seat
        for at in self._hidden:
            held = values[at]
            values[at] = (
                tuple([pile._as_seen(me) for pile in held])
                if type(held) is tuple
                else held._as_seen(me)
            )
        if state._sealed:
            sealed = [(one, text if one == seat else "") for one, text in state._sealed]
            values[state._index["_sealed"]] = tuple(sealed)
        values[state._index["_log"]], values[-1] = None, seat  # in place of the luck
        view: S = self.View._build(*values)
        return view

    def sample_state(self, view: S, *, seed: int | str) -> S:
        if type(view) is not self.View:
            raise TypeError(f"expected a view of {self.NAME}, not {show(view)}")
        piles, random = [p for p in view._piles() if not all(p.known)], Random(seed_bytes(seed))
        known = [card for pile in view._piles() for card in pile.known if card]
        shares = _shared_out(self.VARIANTS.rules_of(view).unseen(known), piles, random)
        filled = [
            pile._holding([card or share.pop() for card in pile.known], pile._marks(), pile._lacks)
            for pile, share in zip(piles, shares, strict=True)
        ]
        state: S = self.State._build(*view._values(view)[:-1], derive(seed, "sample"))
        state = state._changed({}, *filled)
        sealed = [(n, text or random.choice(self._sealable(state, n))) for n, text in view._sealed]
        return state._changed({"_sealed": tuple(sealed)})

    def _sealable(self, state: S, seat: int) -> list[str]:
        """What a seat that has made a sealed choice could have chosen."""
        offers = self.choices(self.view(state, seat), seat)
        actions = [a for offer in offers for a in (offer if isinstance(offer, Choose) else [offer])]
        return [str(action) for action in actions if action.sealed]

    def violations(self, state: S) -> tuple[str, ...]:
        seats = [seat for seat, _ in state._sealed]
        fit = not seats or (state.waiting and seats == sorted({*seats} - {*state.waiting}))
        fit = fit and all(text in self._sealable(state, seat) for seat, text in state._sealed)
        return super().violations(state) + (() if fit else (f"{self.NAME}.sealed",))

    def parse_action(self, text: str) -> A:
        action: A = read_action(self._actions, text)
        return action

    def to_act(self, state: S) -> tuple[int, ...]:
        if state.turn is None:
            return ()
        asked = state.waiting or (state.turn,)
        return tuple(sorted({*asked, *self.callers(state)})) if self.CALLS else asked

    def _filled(self, state: S, **fields: object) -> S:
        return state._changed(fields)

    def _why_not(self, state: S, action: A) -> Refusal:
        seat, is_view = action.seat, type(state) is self.View
        if not isinstance(action, self._actions) or (is_view and state.seat != seat):
            return super()._why_not(state, action)
        if seat not in (asked := state.waiting or (state.turn or 0,)) and action not in self._words:
            return self._out_of_turn(asked, seat)
        view = state if is_view else self.view(state, seat)
        known = {card for pile in view._piles() for card in pile.known if card}
        if absent := [card for card in cards_in(action) if card not in known]:
            return refuse("game.action", SAY("game.held", seat=seat, cards=absent))
        try:
            self.parse_action(str(action))
        except FormatError:  # such as a word that its Literal lacks
            return self._unlisted(action)
        return (self.refusal(view, action) or self._unlisted(action)).under(state.variants)

    # Races

    def _offers(self, state: S, seat: int) -> tuple[A | Choose[A], ...]:
        if not self.CALLS:
            return super()._offers(state, seat)
        moves: tuple[A | Choose[A], ...] = ()
        is_asked = seat in (state.waiting or (state.turn,))
        if is_asked and type(state) is self.View and state.seat != seat:
            with suppress(UnseenCard):  # all can tell that a flip is due
                moves = tuple(self.choices(state, seat))
        elif is_asked:
            moves = super()._offers(state, seat)
        may_call = state.turn is not None and seat in self.callers(state)
        return (*moves, *self._calls[seat].values()) if may_call else moves

    def legal_actions(self, state: S, seat: int | None = None) -> tuple[A, ...]:
        legal = super().legal_actions(state, seat)
        return tuple(sorted(legal, key=self._words.__contains__)) if self.CALLS else legal

    def _race(self) -> Race:
        return Race(
            words=lambda position, seat: self.CALLS if tuple(self.callers(position)) else (),
            call=lambda seat, word: self.parse_action(f"{seat}: {word}"),
            word=self._words.get,
            contested=lambda position: position.turn is not None and self.contested(position),
            judge=self.judge,
        )

    def judge(self, s: S, shouts: Sequence[Shout], /) -> Judgement[A]:
        """Calls count in order of time, and then from the left of the seat in turn.

        Each seat has one. A call that an earlier one has made right, wrong or illegal is late.
        """
        order, right, called = clockwise(s.turn or 0, s.players), self.contested(s), set()
        results, calls = [Result.REFUSED] * len(shouts), list[A]()
        callers = () if s.turn is None else tuple(self.callers(s))
        legal = [
            n for n, one in enumerate(shouts) if one.word in self.CALLS and one.seat in callers
        ]
        for n in sorted(legal, key=lambda n: (shouts[n].at_ms, order.index(shouts[n].seat))):
            call = self._calls[shouts[n].seat][shouts[n].word]
            if call.seat in called:
                results[n] = Result.REPEATED
            elif self.why_illegal(s, call) or self.contested(s) != right:
                results[n] = Result.LATE
            else:
                results[n], s = Result.WON if right else Result.WRONG, self.apply(s, call)
                calls.append(call)
            called.add(call.seat)
        return Judgement(tuple(calls), tuple(results))

    # Sentences

    def _tell(self, before: S | None, action: Any, events: Sequence[Event]) -> Iterator[Sentence]:
        """The action, unless its first rule tells of it, and then each rule that has a sentence."""
        rules = [event.rule.removeprefix(f"{self.NAME}.") for event in events]
        cls, fields = type(action), attrs.asdict(action, recurse=False)
        if cls is Hidden:
            known, fields = read_hidden(self._actions, action.text)
            cls, fields = known or cls, fields | {"seat": action.seat}
        said = f"{cls.__name__.lower()}.said"
        is_sealed = cls is Hidden or cls.sealed or bool(before and before._sealed)
        if not rules or rules[0] not in self.SENTENCES:
            plain = SAY("game.move", seat=action.seat, action=without_seat(action))
            yield self.say(said, **fields) if said in self.SENTENCES else plain
        shown = {card for event in events for card in event.cards}
        unshown = [card for card in cards_in(action) if card not in shown]
        # Sealed actions are played together, and each is known by the seat that its cards leave.
        seats = [
            self._owner(one.source, action.seat) if is_sealed else action.seat for one in events
        ]
        for (rule, seat), run in groupby(zip(rules, seats, events, strict=True), itemgetter(0, 1)):
            if rule in self.SENTENCES:
                moves = [event for *_, event in run]
                source, target = moves[0].source.index, moves[0].target.index
                moved = {
                    "seat": seat,
                    "owner": source if target is None else target,
                    "cards": [card for event in moves for card in event.cards],
                    "count": sum(event.count for event in moves),
                }
                yield self.say(rule, **(moved if is_sealed else fields | moved))
                if unshown and (rule, seat) == (rules[0], action.seat):  # in the actor's own copy
                    yield SAY("game.face-down", cards=unshown)

    def _owner(self, zone: Zone, otherwise: int) -> int:
        return (zone.index or 0) if self.State._zones[zone.name].kind.per == "seat" else otherwise


def _check_declarations(rules: type[Rules[Any, Any]]) -> None:
    state = getattr(rules, "_declared", None)
    if not (isinstance(state, type) and issubclass(state, BaseState) and "_zones" in vars(state)):
        raise SetupError(
            f"{rules.__name__} must subclass kit.Rules[State, Action], where State is a "
            "kit.BaseState with @attrs.frozen"
        )
    if Catalog(rules.NAME).players == rules.PLAYERS:
        raise SetupError(f"{rules.__name__} needs its table sizes, as in PLAYERS = range(2, 5)")
    for name, hint in get_type_hints(state).items():
        zone = state._zones.get(name)
        wanted = zone and (Pile if zone.kind.per == "table" else tuple[Pile, ...])
        if (zone or hint in (Pile, tuple[Pile, ...])) and hint != wanted:
            raise SetupError(
                f"{state.__name__}.{name} must be a Pile = zone(...), "
                'or a tuple[Pile, ...] = zone(per="seat" or "row", ...)'
            )
        if name in ("luck", "seat", "seen", "lacks", "sealed", "log"):
            raise SetupError(f"{state.__name__}.{name} is a name that the kit uses: rename it")
    for cls in rules._actions:
        if not (isinstance(cls, type) and issubclass(cls, Action)):
            raise SetupError(f"{rules.__name__}'s actions must subclass kit.Action: {show(cls)}")
        notation(cls)


def _kind(rules: type[Rules[Any, Any]], name: str, last: str) -> type[Any]:
    """The author's class with one more field. So a state is no view, and a view has no luck."""
    body = {"game": rules.NAME, "__repr__": BaseState.__repr__, "__doc__": rules._declared.__doc__}
    fields = {last: attrs.field(default="" if last == "luck" else None, kw_only=True)}
    made = attrs.make_class(
        name, fields, (rules._declared,), body, frozen=True, slots=True, repr=False
    )
    made.__module__, made.__qualname__ = rules.__module__, f"{rules.__qualname__}.{name}"
    return made


def _waiting_fits(state: BaseState) -> bool:
    """The seats that are waited for are listed once and in order, and the first has the turn."""
    in_order = tuple(seat for seat in range(state.players) if seat in state.waiting)
    return state.waiting == in_order and in_order[:1] in ((), (state.turn,))


def _ruled_out_holds(state: BaseState) -> bool:
    """No pile holds a card that was ruled out of it."""
    return not any(card._bit & pile._lacks for pile in state._piles() for card in pile)


def _exposed(state: BaseState, seat: int | None = None) -> Iterator[Card]:
    for pile in state._piles():
        for card, mark in zip(pile, pile._seen, strict=False):
            if mark == ALL or (seat is not None and mark >> seat & 1):
                yield card


def _shared_out(cards: Sequence[Card], piles: Sequence[Pile], random: Random) -> list[list[Card]]:
    """Cards for the unknown places of each pile, none of them one that it is known to lack."""
    room = [sum(card is None for card in pile._cards) for pile in piles]
    shares: list[list[Card]] = [[] for _ in piles]

    def homes(card: Card) -> list[int]:
        return [at for at, pile in enumerate(piles) if not card._bit & pile._lacks]

    def place(card: Card, tried: set[int]) -> bool:
        """Where all its homes are full, a card takes the place of one that can move on."""
        untried = [at for at in homes(card) if at not in tried]
        if free := [at for at in untried for _ in range(room[at] - len(shares[at]))]:
            shares[random.choice(free)].append(card)
            return True
        tried.update(untried)
        for at in untried:
            for index, other in enumerate(shares[at]):
                if place(other, tried):
                    shares[at][index] = card
                    return True
        return False

    deck = random.sample(cards, len(cards))
    if len(deck) == sum(room) and not any(pile._lacks for pile in piles):
        return [[deck.pop() for _ in range(size)] for size in room]
    deck.sort(key=lambda card: len(homes(card)))
    if len(deck) != sum(room) or not all(place(card, set()) for card in deck):
        raise SetupError("impossible view: the unknown cards do not fit its zones")
    return [random.sample(share, len(share)) for share in shares]


def _stored(rules: Rules[Any, Any], cls: type[Any]) -> Stored:
    """A state or a view as JSON: its fields, with zones as lists, and what is known of them."""
    hints, is_view = get_type_hints(rules._declared, include_extras=True), cls is rules.View
    fields: dict[str, object] = {
        "players": Players,
        "dealer": Seat,
        "variants": tuple[Variant, ...],
        "turn": Seat | None,
    }
    per_seat: Any = PerSeat
    for field in attrs.fields(cls)[cls._index["_log"] + 1 : -1]:
        name, kind, zone = field.name, hints[field.name], cls._zones.get(field.name)
        if zone:
            hidden = is_view and zone.kind.seen_by != "all"
            kind = tuple[Card | None, ...] if hidden else tuple[Card, ...]
            kind = GenericAlias(tuple, (kind,) * zone.kind.places) if zone.kind.places else kind
            kind = per_seat[kind] if zone.kind.per == "seat" else kind
        elif each in field.metadata:
            kind = per_seat[get_args(kind)[0]]
        fields[name] = Field(kind, partial(_known, name) if zone else None)
    known: dict[str, tuple[object, Callable[[Any], object] | None]] = {
        "tallies": (Mapping[str, tuple[int, ...]], lambda s: dict(s.tallies)),
        "waiting": (tuple[Seat, ...], None),
        "decisions": (int, None),
        "sealed": (tuple[tuple[Seat, str], ...], lambda s: s._sealed),
        "seen": (
            Mapping[str, tuple[Annotated[int, Between(ALL, 2**MAX_PLAYERS - 1)], ...]],
            lambda s: {str(pile.zone): pile._seen for pile in s._piles() if pile._seen},
        ),
        "lacks": (
            Mapping[str, Annotated[int, Between(0, 2**52 - 1)]],
            lambda s: {str(pile.zone): pile._lacks for pile in s._piles() if pile._lacks},
        ),
        **({"seat": (Seat | None, None)} if is_view else {"luck": (str, None)}),
    }
    fields |= {key: Field(kind, get, optional=True) for key, (kind, get) in known.items()}
    about = f"{'A view' if is_view else 'A state'} of {rules.NAME}. {summary_of(cls)}"
    return Stored(cls, about.strip(), fields, partial(_read, cls))


def _known(zone: str, state: BaseState) -> object:
    held = getattr(state, zone)
    return [pile.known for pile in held] if type(held) is tuple else held.known


def _read(cls: type[Any], /, **given: Any) -> BaseState:
    seen, lacks = dict(given.pop("seen", {})), dict(given.pop("lacks", {}))
    zones = {name: given.pop(name) for name in cls._zones if name in given}
    state: BaseState = cls(**given | {"tallies": tuple(given.get("tallies", {}).items())})
    piles = []
    for pile in state._piles():
        key, cards = str(pile.zone), zones.get(pile.zone.name, ())
        cards = cards if pile.zone.index is None else cards[pile.zone.index]
        marks = seen.pop(key, ())
        if len(marks) not in (0, len(cards)) or max(marks, default=0) >= 1 << state.players:
            raise SetupError(f"seen: {key} needs a mask of seats, or -1, for each of its cards")
        piles.append(pile._holding(cards, marks, lacks.pop(key, 0)))
    if seen or lacks:
        raise SetupError(f"there is no zone {show(min(seen | lacks))}")
    return state._changed({}, *piles)
