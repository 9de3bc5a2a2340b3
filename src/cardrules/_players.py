"""What a bot is, the bots that suit any game, and finding a game's bots by name."""

from collections.abc import Callable, Mapping, Sequence
from math import exp
from random import Random as Dice
from statistics import NormalDist
from types import GenericAlias
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, Protocol, TypeVar, cast, overload

import attrs

from ._core.actions import Choose
from ._core.checks import check_count, check_number, seat_of
from ._core.definition import Definition
from ._core.errors import SetupError, show, unknown
from ._core.game import A, AnyView, Game, S, V
from ._core.race import Race, Result, Shout
from ._core.registry import BUILT_IN, find_definition
from ._core.shuffle import fractions
from .analysis._advising import advise, offered
from .analysis._solving import any_action, game_of, game_of_turns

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


_NORMAL = NormalDist()
_MOST = {"reaction_ms": 60_000, "reach_ms": 60_000, "spread": 1, "wrong_rate": 1, "miss_rate": 1}


@attrs.frozen(kw_only=True)
class Reflex:
    """A racer. It knows the rules in play, but takes time to react and makes mistakes.

    >>> view = snap.view(snap.position(piles=["7H", "7C"]), 1)
    >>> bots.Reflex(reaction_ms=400, reach_ms=100, spread=0, miss_rate=0)(view, seed=1)
    Shout(seat=1, word='snap', at_ms=400, touch_ms=500)
    """

    reaction_ms: float = 650
    """The median time from a position's appearing to the shout."""
    reach_ms: float = 150
    """The median time from the shout to the hand's landing, where the rules need a touch."""
    spread: float = 0.25
    """The standard deviation of the logarithm of both times, which are log-normal."""
    wrong_rate: float = 0.005
    """The chance, at a position where it can win nothing, that it calls all the same."""
    miss_rate: float = 0.05
    """The chance that it overlooks a match that it could win."""

    def __attrs_post_init__(self) -> None:
        for name, most in _MOST.items():
            object.__setattr__(self, name, check_number(getattr(self, name), name, 0, most))

    def __call__(self, view: AnyView, *, seed: int | str) -> Shout | None:
        definition = game_of(view)
        game, race, seat = definition.game, definition.race, seat_of(view, definition.view)
        if race is None:
            raise TypeError(f"this bot takes a View of a game with a race, not of {view.game}")
        if seat not in game.to_act(view):
            return None
        winning = _winning_words(game, race, view, seat) if race.contested(view) else ()
        slip, choice, voice, hand, *_ = fractions(seed, seat, view.turn, view.cards)
        if slip < self.miss_rate if winning else slip >= self.wrong_rate:
            return None
        if not (words := winning or _legal_words(game, race, view, seat)):
            return None
        at_ms = self._around(self.reaction_ms, voice)
        touch_ms = at_ms + self._around(self.reach_ms, hand)
        return Shout(seat, words[int(choice * len(words))], at_ms=at_ms, touch_ms=touch_ms)

    def _around(self, median: float, fraction: float) -> int:
        return round(median * exp(self.spread * _NORMAL.inv_cdf(fraction)))


def _legal_words(game: Game[Any, Any, Any], race: Race, view: Any, seat: int) -> Sequence[str]:
    words = race.words(view, seat)
    return [word for word in words if not game.why_illegal(view, race.call(seat, word))]


def _winning_words(game: Game[Any, Any, Any], race: Race, view: Any, seat: int) -> Sequence[str]:
    """The words that would win the race if nobody else called."""
    words = race.words(view, seat)
    if race.wins:
        return [word for word in words if race.wins(view, race.call(seat, word))]
    state = game.sample_state(view, seed=0)
    shouts = [Shout(seat, word, at_ms=0, touch_ms=0) for word in words]
    return [shout.word for shout in shouts if Result.WON in race.judge(state, [shout]).results]


@attrs.frozen
class Random:
    """Makes any legal action. Of a choice of cards it takes any number, and then any cards."""

    def __call__(self, view: AnyView, *, seed: int | str) -> Any:
        offers = offered(game_of(view), view)
        labels = (str(offer.cards if isinstance(offer, Choose) else offer) for offer in offers)
        luck = fractions(seed, *labels)[0]
        offer = offers[int(luck * len(offers))]
        return any_action(offers, Dice(luck)) if isinstance(offer, Choose) else offer


def _first_choice(view: AnyView, seed: int | str, **budget: Any) -> Any:
    offer, *others = offered(game_of_turns(view), view)
    if others or isinstance(offer, Choose):
        return advise(view, seed=seed, **budget)[0].action
    return offer


def _iterations(value: int | None) -> int | None:
    return None if value is None else check_count(value, "iterations")


def _seconds(value: float | None) -> float | None:
    return None if value is None else check_number(value, "seconds", 0, 3_600)


def _steps(steps: int) -> int:
    return check_count(steps, "steps")


@attrs.frozen(kw_only=True)
class Search:
    """The ``search`` bot: it plays the first choice of :func:`cardrules.analysis.advise`.

    It stops at whichever limit comes first. The defaults are those of ``advise``.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> print(bots.Search(iterations=20)(snitchems.view(state, 0), seed=1))
    0: AS takes 7H 8D
    """

    iterations: int | None = attrs.field(default=None, converter=_iterations)
    """The most states to sample for one decision."""
    seconds: float | None = attrs.field(default=None, converter=_seconds)
    """The most time to spend on one. Its choices then depend on the machine's speed."""

    def __call__(self, view: AnyView, *, seed: int | str) -> Any:
        return _first_choice(view, seed, iterations=self.iterations, seconds=self.seconds)


@attrs.frozen(kw_only=True)
class MonteCarlo:
    """As :class:`Search`, by the general search even in a game that has its own."""

    steps: int = attrs.field(default=1_000, converter=_steps)
    """The most actions to try out for one decision."""

    def __call__(self, view: AnyView, *, seed: int | str) -> Any:
        return _first_choice(view, seed, steps=self.steps)


_FOR_TURNS: dict[str, Bot] = {"random": Random(), "search": Search()}
_FOR_RACES: dict[str, Bot] = {
    "easy": Reflex(reaction_ms=900, reach_ms=200, spread=0.3, wrong_rate=0.01, miss_rate=0.1),
    "medium": Reflex(),
    "hard": Reflex(reaction_ms=450, reach_ms=100, spread=0.2, wrong_rate=0.002, miss_rate=0.02),
}


def _bots(definition: Definition) -> Mapping[str, Bot]:
    general = _FOR_RACES if definition.race else _FOR_TURNS
    own = {}
    for name, bot in definition.bots.items():
        if isinstance(bot, str) and bot not in general:
            raise SetupError(f"{definition.name} names an {unknown('general bot', bot, general)}")
        own[name] = general[bot] if isinstance(bot, str) else bot
    return own or general


def bot_names(game: str | Game[Any, Any, Any]) -> tuple[str, ...]:
    """The names of a game's bots, weakest first.

    >>> bots.bot_names("snitchems"), bots.bot_names(snap)
    (('random', 'greedy', 'search'), ('easy', 'medium', 'hard'))
    """
    return tuple(_bots(find_definition(game)))


def default_bot(game: str | Game[Any, Any, Any]) -> str:
    """The name of the bot that sits down unless another is asked for.

    If the game names none, it is the middle one, or the stronger of the middle two.

    >>> bots.default_bot("snitchems"), bots.default_bot(snap)
    ('greedy', 'medium')
    """
    names = bot_names(game)
    return find_definition(game).default_bot or names[len(names) // 2]


@overload
def find_bot(game: str, bot: str | Bot) -> Bot: ...
@overload
def find_bot(
    game: RacingGame[Any, V, Any], bot: str | Bot[V, Shout | None]
) -> Bot[V, Shout | None]: ...
@overload
def find_bot(game: Game[Any, V, A], bot: str | Bot[V, A]) -> Bot[V, A]: ...
def find_bot(game: str | Game[Any, Any, Any], bot: str | Bot) -> Bot:
    """A game's bot of that name, or :class:`~cardrules.SetupError`.

    Given a bot in place of a name, it returns that bot.
    """
    definition = find_definition(game)
    if isinstance(bot, str):
        known = _bots(definition)
        if (found := known.get(bot, known.get(bot.strip().lower()))) is None:
            raise SetupError(unknown(f"{definition.name} bot", bot, known))
        return found
    if isinstance(bot, type) or not callable(bot):
        raise SetupError(f"a bot is a name, or a function of a view and a seed, not {show(bot)}")
    if other := _meant_for(type(bot), definition):
        raise SetupError(f"{type(bot).__name__} plays {other}, not {definition.name}")
    return bot


def _meant_for(kind: type, definition: Definition) -> str | None:
    """What a class of the library's bots plays, if it is not this game."""
    if kind is Reflex:
        return None if definition.race else "games with a race"
    if kind in (Random, Search, MonteCarlo):
        return "games of turns" if definition.race else None
    others = (find_definition(name) for name in BUILT_IN if name != definition.name)
    return next((other.name for other in others if kind in map(type, other.bots.values())), None)
