"""What every game has: the protocol, ids for its rules, and the refusals that all share."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, Protocol, TypeVar

from .cards import Cards
from .english import SAY
from .errors import show
from .values import Event, Outcome, Refusal, refuse
from .variants import Variant, VariantSpec


class AnyState(Protocol):
    """What generic code may read of any state or view."""

    game: ClassVar[str]
    """The game's name, for :func:`~cardrules.find_game`."""

    @property
    def turn(self) -> int | None:
        """The seat to play or flip; ``None`` once the game is over."""

    @property
    def players(self) -> int:
        """How many seats were dealt in."""

    @property
    def dealer(self) -> int:
        """The dealer's seat."""

    @property
    def variants(self) -> tuple[Variant, ...]:
        """The variants in play."""

    @property
    def cards(self) -> tuple[int, ...]:
        """How many cards each seat has captured or holds so far."""


class AnyView(AnyState, Protocol):
    """What generic code may read of any view."""

    @property
    def seat(self) -> int | None:
        """Whose view it is; ``None`` for a spectator's."""


S = TypeVar("S", bound=AnyState)
V = TypeVar("V", bound=AnyView)
A = TypeVar("A")


class Game(Protocol[S, V, A]):
    """A game module, by its types of state, view and action. Write a frontend against it once.

    >>> def play_first_actions(game, state):
    ...     for _ in range(10_000):  # some games never end
    ...         if outcome := game.outcome(state):
    ...             return outcome.reason
    ...         state = game.apply(state, game.legal_actions(state)[0])
    >>> play_first_actions(snitchems, snitchems.new(seed=7))
    'snitchems.win'
    """

    @property
    def NAME(self) -> str:
        """The game's name in files and ids."""

    def new(
        self,
        *,
        players: int = 2,
        variants: Iterable[VariantSpec] = (),
        dealer: int | None = None,
        seed: int | str | None = None,
        deck: Cards | None = None,
    ) -> S:
        """Deal a game."""

    def rematch(self, state: S, *, seed: int | str | None = None, deck: Cards | None = None) -> S:
        """Deal the next game, with the deal passed to the left."""

    def to_act(self, state: S | V) -> tuple[int, ...]:
        """The seats that may act now."""

    def legal_actions(self, state: S | V, seat: int | None = None) -> tuple[A, ...]:
        """All that one seat, or any, may do."""

    def why_illegal(self, state: S | V, action: A) -> Refusal | None:
        """Why the action is refused, or ``None``."""

    def apply(self, state: S, action: A) -> S:
        """The state after the action."""

    def step(self, state: S, action: A) -> tuple[S, tuple[Event, ...]]:
        """The state after the action, and the movements of cards that led to it."""

    def outcome(self, state: S | V) -> Outcome | None:
        """How the game ended, or ``None``."""

    def view(self, state: S, seat: int | None) -> V:
        """All that a seat, or a spectator, may know."""

    def sample_state(self, view: V, *, seed: int | str) -> S:
        """A state that gives this view."""

    def violations(self, state: S) -> tuple[str, ...]:
        """The ids of the invariants that the state breaks."""

    def step_violations(self, before: S, action: A, after: S) -> tuple[str, ...]:
        """The ids of the invariants that the step breaks."""

    def parse_action(self, text: str) -> A:
        """Read an action's notation. Any other text raises :class:`FormatError`."""

    def variant_names(self) -> tuple[str, ...]:
        """The names of the built-in and installed variants."""

    def find_variant(self, name: str) -> type[Variant]:
        """The class of the variant of that name."""


F = TypeVar("F", bound=Callable[..., object])

RULES: dict[str, list[Callable[..., object]]] = {}
"""What carries each built-in id. It is filled as the built-in games are imported."""


def is_ours(carrier: Callable[..., object]) -> bool:
    """Whether a function or a class is part of this library."""
    return carrier.__module__.partition(".")[0] == __name__.partition(".")[0]


def rule(rule_id: str) -> Callable[[F], F]:
    """Mark a function, or a variant's class, as the rule with this id, in its ``rule_id``."""

    def mark(carrier: Any) -> Any:
        carrier.rule_id = rule_id
        if is_ours(carrier):
            RULES.setdefault(rule_id, []).append(carrier)
        return carrier

    return mark


@rule("game.over")
def game_over(outcome: Outcome | None) -> Refusal | None:
    """Nothing may be done once the game has ended."""
    return None if outcome is None else refuse("game.over", SAY("game.over"))


@rule("game.action")
def foreign_action(action: object) -> Refusal:
    """A game takes only its own actions."""
    sentence = "game.action.text" if isinstance(action, str) else "game.action"
    return refuse("game.action", SAY(sentence, action=show(action)))


@rule("game.seat")
def unknown_seat(seat: int, players: int) -> Refusal | None:
    """Only a seat that was dealt in may act."""
    if type(seat) is int and 0 <= seat < players:
        return None
    return refuse("game.seat", SAY("game.seat", seat=show(seat), last=players - 1))


def common_refusal(
    outcome: Outcome | None, players: int, action: object, kinds: tuple[type, ...]
) -> Refusal | None:
    """Refuse any action once the game is over, one of none of these kinds, and an unknown seat."""
    if outcome is not None:
        return game_over(outcome)
    if not isinstance(action, kinds):
        return foreign_action(action)
    return unknown_seat(getattr(action, "seat", 0), players)
