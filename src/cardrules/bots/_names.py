"""A game's bots by name: its own, or else those that suit any game of its kind."""

from collections.abc import Mapping
from typing import Any, overload

from .._core.definition import Definition
from .._core.errors import SetupError, show, unknown
from .._core.game import A, Game, V
from .._core.games import BUILT_IN, find_definition
from .._core.race import Shout
from ._bot import Bot, RacingGame
from ._reflex import Reflex
from ._turns import MonteCarlo, Random

_FOR_TURNS: dict[str, Bot] = {"random": Random(), "search": MonteCarlo()}
_FOR_RACES: dict[str, Bot] = {
    "easy": Reflex(reaction_ms=900, reach_ms=200, spread=0.3, wrong_rate=0.01, miss_rate=0.1),
    "medium": Reflex(),
    "hard": Reflex(reaction_ms=450, reach_ms=100, spread=0.2, wrong_rate=0.002, miss_rate=0.02),
}


def _bots(definition: Definition) -> Mapping[str, Bot]:
    return definition.bots or (_FOR_RACES if definition.race else _FOR_TURNS)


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
    if kind in (Random, MonteCarlo):
        return "games of turns" if definition.race else None
    others = (find_definition(name) for name in BUILT_IN if name != definition.name)
    return next((other.name for other in others if kind in map(type, other.bots.values())), None)
