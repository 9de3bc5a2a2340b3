"""The part of a game's rules that is the same in every game of turns."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, Generic, cast

from .cards import DECK, Card, Cards
from .catalog import Catalog
from .checks import check_players
from .english import SAY
from .errors import show
from .game import A, S, V, foreign_action, game_over, unknown_seat
from .notation import without_seat
from .shuffle import deck_and_dealer
from .values import Event, Outcome, Refusal, refuse
from .variants import Variant, VariantSpec


class Turns(ABC, Generic[S, V, A]):
    """A quick way to a :class:`~cardrules.Game` in which one seat acts at a time.

    Set ``VARIANTS`` and ``PLAYERS``, write the abstract methods, and override any other that you
    need. Its parameters are the types of state, view and action.
    """

    VARIANTS: ClassVar[Catalog]
    """The game's variants, under its name."""
    PLAYERS: ClassVar[Sequence[int]]
    """The table sizes. ``new`` deals to the smallest, unless it is given ``players``."""
    PACK: ClassVar[Sequence[Card]] = DECK
    """The cards, sorted."""

    @abstractmethod
    def deal(
        self, deck: tuple[Card, ...], players: int, dealer: int, variants: tuple[Variant, ...], /
    ) -> S:
        """The first state, given the cards top first."""

    @abstractmethod
    def choices(self, view: V, seat: int, /) -> Iterable[A]:
        """The legal actions of the seat in turn, given its view."""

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

    # The rest of the protocol

    @property
    def NAME(self) -> str:
        return self.VARIANTS.game

    def new(
        self,
        *,
        players: int | None = None,
        variants: Iterable[VariantSpec] = (),
        dealer: int | None = None,
        seed: int | str | None = None,
        deck: Cards | None = None,
    ) -> S:
        players = min(self.PLAYERS) if players is None else players
        players = check_players(players, self.NAME, self.PLAYERS)
        cards, dealer = deck_and_dealer(self.PACK, players, dealer, seed, deck)
        return self.deal(cards, players, dealer, self.VARIANTS.resolve(variants))

    def rematch(self, state: S, *, seed: int | str | None = None, deck: Cards | None = None) -> S:
        players, dealer = state.players, (state.dealer + 1) % state.players
        return self.new(
            players=players, variants=state.variants, dealer=dealer, seed=seed, deck=deck
        )

    def to_act(self, state: S | V) -> tuple[int, ...]:
        return () if state.turn is None else (state.turn,)

    def legal_actions(self, state: S | V, seat: int | None = None) -> tuple[A, ...]:
        turn = state.turn
        if turn is None or seat not in (None, turn) or getattr(state, "seat", turn) != turn:
            return ()
        view = cast(V, state) if hasattr(state, "seat") else self.view(state, turn)
        return tuple(self.choices(view, turn))

    def why_illegal(self, state: S | V, action: A) -> Refusal | None:
        if action in self.legal_actions(state):
            return None
        seat, result = getattr(action, "seat", None), self.outcome(state)
        if seat is None:
            return game_over(result) or foreign_action(action)
        id = "game.unlisted" if seat == state.turn else "game.turn"
        said = SAY(id, action=show(without_seat(action)), seat=seat, turn=state.turn)
        return game_over(result) or unknown_seat(seat, state.players) or refuse("game.action", said)

    def step(self, state: S, action: A) -> tuple[S, tuple[Event, ...]]:
        if refusal := self.why_illegal(state, action):
            raise refusal.error()
        return self.move(state, action)

    def apply(self, state: S, action: A) -> S:
        return self.step(state, action)[0]

    def violations(self, state: S) -> tuple[str, ...]:
        return ()

    def step_violations(self, before: S, action: A, after: S) -> tuple[str, ...]:
        return ()

    def variant_names(self) -> tuple[str, ...]:
        return self.VARIANTS.names()

    def find_variant(self, name: str) -> type[Variant]:
        return self.VARIANTS.find(name)
