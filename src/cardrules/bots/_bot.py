"""What a bot is, for people and for type checkers."""

from collections.abc import Callable, Sequence
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, overload

from .._core.definition import Definition
from .._core.errors import show
from .._core.game import A, Game, S, V
from .._core.games import find_definition
from .._core.race import Shout

P = ParamSpec("P")
T = TypeVar("T", covariant=True)

if TYPE_CHECKING:  # before Python 3.13, only type checkers know of defaults
    import typing_extensions

    V_contra = typing_extensions.TypeVar("V_contra", contravariant=True, default=Any)
    R_co = typing_extensions.TypeVar("R_co", covariant=True, default=Any)
else:
    V_contra, R_co = TypeVar("V"), TypeVar("R")


class Bot(Protocol[V_contra, R_co]):
    """Any callable of this shape is a bot. Given the same view and seed, it should act alike.

    ``Bot[snitchems.View, snitchems.Play]`` is one for Snitch'ems. A type left out is ``Any``.
    """

    def __call__(self, view: V_contra, /, *, seed: int | str) -> R_co:
        """Decide for the view's seat.

        In a game of turns a bot is asked on its turn, and returns an action. In a game with a
        race it is asked at every position, and returns a :class:`~cardrules.snap.Shout` timed from
        when the position appeared, or ``None`` to keep quiet. Its flips are made for it.
        """

    if not TYPE_CHECKING:
        __class_getitem__ = classmethod(GenericAlias)


class RacingGame(Game[S, V, A], Protocol[S, V, A]):
    """A game whose bots return shouts. A type checker knows it by its ``judge``."""

    @property
    def judge(self) -> object: ...


class _Matched(Protocol[P, T]):
    __name__: str
    __qualname__: str

    @overload
    def __call__(self, game: str, bots: Sequence[str | Bot], *a: P.args, **k: P.kwargs) -> T: ...
    @overload
    def __call__(
        self, game: Game[Any, V, A], bots: Sequence[str | Bot[V, A]], *a: P.args, **k: P.kwargs
    ) -> T: ...
    @overload
    def __call__(
        self,
        game: RacingGame[Any, V, Any],
        bots: Sequence[str | Bot[V, Shout | None]],
        *a: P.args,
        **k: P.kwargs,
    ) -> T: ...


def bots_match_game(function: Callable[Concatenate[Any, Any, P], T]) -> _Matched[P, T]:
    """Tell type checkers that a function's bots must suit its game, if that is a module."""
    return cast(_Matched[P, T], function)


def game_of(view: Any) -> Definition:
    """The game of the view that a bot for any game is given."""
    if not isinstance(name := getattr(view, "game", None), str):
        raise TypeError(f"this bot takes a game's View, not {show(view)}")
    return find_definition(name)
