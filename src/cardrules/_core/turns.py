"""The part of a game's rules that is the same in every game of turns."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Sequence
from typing import Any, ClassVar, Generic, cast

import attrs

from .actions import Choose
from .cards import Card, Cards, spell
from .catalog import Catalog, rematch
from .english import SAY
from .errors import SetupError, show
from .game import A, S, V, foreign_action, game_over, is_ours, unknown_seat
from .notation import without_seat
from .seats import as_int
from .shuffle import derive
from .values import Event, Outcome, Refusal, refuse
from .variants import Variant, VariantSpec

_latest: list[tuple[Any, ...]] = [(None, None, None, ())]
"""The game, position and seat last asked about, with the offers: a step mostly comes next."""


class Turns(ABC, Generic[S, V, A]):
    """A :class:`~cardrules.Game` with states and views of its own. :class:`Rules` is less work.

    Set ``NAME`` and ``PLAYERS``, write the abstract methods, and override any other that you need,
    such as :meth:`to_act`. Its parameters are the types of state, view and action.

    It fills two fields of a state that has them: ``luck: str = ""``, which is a secret for
    :func:`reshuffle`, and ``tallies: kit.Tallies = ()``, which views must show.
    """

    NAME: str
    """Its name in files and ids: lower-case words joined by hyphens."""
    PLAYERS: ClassVar[Sequence[int]]
    """The table sizes. ``new`` deals to the smallest, unless it is given ``players``."""
    PACK: ClassVar[Sequence[Card]]
    """The cards. By default, the 52."""
    VARIANTS: ClassVar[Catalog[Any]]
    """Its variants, hooks and invariants, if it has any. This may state the other three."""
    _lists: ClassVar[bool]  # whether the game has its own legal_actions, which then has the say

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        cls._lists = not is_ours(cls.legal_actions)
        own = {key: getattr(cls, key.upper(), None) for key in ("name", "players", "pack")}
        catalog = getattr(cls, "VARIANTS", None)
        if catalog is not None and not isinstance(catalog, Catalog):
            raise SetupError(f"{cls.__name__}.VARIANTS must be a kit.Catalog, not {show(catalog)}")
        if catalog is None and not isinstance(own["name"], str):
            return  # a base for other games
        if own["players"] is not None and not isinstance(own["players"], Collection):
            raise SetupError(f"{cls.__name__}.PLAYERS must be table sizes, such as range(2, 5)")
        catalog = catalog or Catalog(cls.NAME)
        if "VARIANTS" not in vars(cls) and isinstance(vars(cls).get("NAME"), str):
            catalog = attrs.evolve(catalog, game=cls.NAME, title=cls.NAME)
        cls.NAME, cls.PLAYERS = (
            vars(cls).get("NAME", catalog.game),
            cast(Sequence[int], own["players"] or catalog.players),
        )
        cls.PACK = own["pack"] or catalog.pack
        cls.VARIANTS = attrs.evolve(catalog, players=cls.PLAYERS, pack=tuple(sorted(cls.PACK)))

    @abstractmethod
    def deal(
        self, deck: tuple[Card, ...], players: int, dealer: int, variants: tuple[Variant, ...], /
    ) -> S:
        """The first state, given the cards top first."""

    @abstractmethod
    def choices(self, view: V, seat: int, /) -> Iterable[A | Choose[A]]:
        """What a seat that is to act may do, given its view."""

    @abstractmethod
    def move(self, state: S, action: A, /) -> tuple[S, tuple[Event, ...]]:
        """The state after a legal action, and the movements of cards that led to it."""

    @abstractmethod
    def outcome(self, state: S | V) -> Outcome | None:
        """How the game ended, or ``None``."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """All that a seat, or a spectator, may know."""

    @abstractmethod
    def sample_state(self, view: V, *, seed: int | str) -> S:
        """A state that gives this view."""

    @abstractmethod
    def parse_action(self, text: str) -> A:
        """Read an action's notation. Any other text raises :class:`~cardrules.FormatError`."""

    def to_act(self, state: S | V) -> tuple[int, ...]:
        """The seats that may act now. If several decide at once, ``turn`` is the first of them."""
        return () if state.turn is None else (state.turn,)

    def hooks(self, state: S | V) -> Any:
        """The ``hooks`` of the game's catalog, as the variants in play have changed them."""
        return self.VARIANTS.rules_of(state).hooks

    def offers(self, state: S | V, seat: int) -> tuple[A | Choose[A], ...]:
        """A seat's legal actions, with each :class:`Choose` left as one."""
        return self.legal_actions(state, seat) if self._lists else self._offers(state, seat)

    def _offers(self, state: S | V, seat: int) -> tuple[A | Choose[A], ...]:
        game, position, asked, found = _latest[0]
        if position is state and asked == seat and game is self:
            return cast(tuple[A], found)
        if seat not in self.to_act(state) or getattr(state, "seat", seat) != seat:
            return ()
        seat = int(seat)
        view: Any = state if hasattr(state, "seat") else self.view(state, seat)
        given: Any = self.choices(view, seat)
        offers = (given,) if type(given) is Choose else tuple(given)
        _latest[0] = self, state, seat, offers
        return offers

    # The rest of the protocol

    def new(
        self,
        *,
        players: int | None = None,
        variants: Iterable[VariantSpec] = (),
        dealer: int | None = None,
        seed: int | str | None = None,
        deck: Cards | None = None,
    ) -> S:
        rules, cards, dealer = self.VARIANTS.set_up(
            players=players, variants=variants, dealer=dealer, seed=seed, deck=deck
        )
        state = self.deal(cards, rules.players, dealer, rules.variants)
        if getattr(state, "luck", None) == "":
            state = self._filled(state, luck=derive(spell(cards) if seed is None else seed, "luck"))
        if rules.first_tallies and not hasattr(state, "tallies"):
            name = rules.first_tallies[0][0]
            raise SetupError(
                f"variant {name!r} keeps a tally, so the state needs a field 'tallies'"
            )
        return self._filled(state, tallies=rules.first_tallies) if rules.first_tallies else state

    def _filled(self, state: S, **fields: object) -> S:
        return cast(S, attrs.evolve(cast(Any, state), **fields))

    def rematch(self, state: S, *, seed: int | str | None = None, deck: Cards | None = None) -> S:
        return rematch(self.new, state, seed=seed, deck=deck)

    def legal_actions(self, state: S | V, seat: int | None = None) -> tuple[A, ...]:
        seat = getattr(state, "seat", None) if seat is None else seat
        legal: list[A] = []
        for one in self.to_act(state) if seat is None else (seat,):
            for offer in self._offers(state, one):
                legal += offer if type(offer) is Choose else [cast(A, offer)]
        return tuple(legal)

    def why_illegal(self, state: S | V, action: A) -> Refusal | None:
        seat = getattr(action, "seat", state.turn)
        offers: Sequence[object] = self.legal_actions(state) if self._lists else ()
        if not self._lists and (number := as_int(seat)) is not None:
            offers = self._offers(state, number)
        if action in offers or any(type(one) is Choose and action in one for one in offers):
            return None
        if over := game_over(self.outcome(state)):
            return over
        if getattr(action, "seat", None) is None:
            return foreign_action(action)
        return unknown_seat(cast(int, seat), state.players) or self._why_not(state, action)

    def _why_not(self, state: S | V, action: Any) -> Refusal:
        """Why a seat's action is not on offer, in a game that is not over."""
        deciding, seat = self.to_act(state), action.seat
        return self._unlisted(action) if seat in deciding else self._out_of_turn(deciding, seat)

    @staticmethod
    def _unlisted(action: Any) -> Refusal:
        said = SAY("game.unlisted", action=show(without_seat(action)), seat=action.seat)
        return refuse("game.action", said)

    @staticmethod
    def _out_of_turn(deciding: Sequence[int], seat: int) -> Refusal:
        if len(deciding) == 1:
            return refuse("game.action", SAY("game.turn", turn=deciding[0], seat=seat))
        return refuse("game.action", SAY("game.waiting", seats=deciding, seat=seat))

    def step(self, state: S, action: A) -> tuple[S, tuple[Event, ...]]:
        if refusal := self.why_illegal(state, action):
            raise refusal.error()
        after, events = self.move(state, action)
        if state.variants and (rules := self.VARIANTS.rules_of(state)).first_tallies:
            tallies = rules.next_tallies(cast(Any, state).tallies, self.view(state, None), action)
            after = self._filled(after, tallies=tallies)
        return after, events

    def apply(self, state: S, action: A) -> S:
        return self.step(state, action)[0]

    def violations(self, state: S) -> tuple[str, ...]:
        rules = self.VARIANTS.rules_of(state)
        fits = rules.tallies_fit(getattr(state, "tallies", ()) if state.variants else ())
        return rules.violations(state) if fits else (f"{self.NAME}.tallies",)

    def step_violations(self, before: S, action: A, after: S) -> tuple[str, ...]:
        return self.VARIANTS.rules_of(before).step_violations(before, action, after)

    def variant_names(self) -> tuple[str, ...]:
        return self.VARIANTS.names()

    def find_variant(self, name: str) -> type[Variant]:
        return self.VARIANTS.find(name)
