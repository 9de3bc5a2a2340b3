"""The built-in bots by name."""

from difflib import get_close_matches
from reprlib import repr as brief

from .. import SetupError, find_game
from ..snitchems._bots._search import Search
from ..snitchems._bots._simple import Greedy, Random
from ._protocol import Bot
from ._reflex import Reflex

_BOTS: dict[str, dict[str, Bot]] = {
    "snitchems": {"random": Random(), "greedy": Greedy(), "search": Search()},
    "snap": {
        "easy": Reflex(reaction_ms=900, reach_ms=200, spread=0.3, wrong_rate=0.01, miss_rate=0.1),
        "medium": Reflex(),
        "hard": Reflex(reaction_ms=450, reach_ms=100, spread=0.2, wrong_rate=0.002, miss_rate=0.02),
    },
}


def bot_names(game: str) -> tuple[str, ...]:
    """The names of a game's built-in bots, weakest first.

    >>> bots.bot_names("snitchems"), bots.bot_names("snap")
    (('random', 'greedy', 'search'), ('easy', 'medium', 'hard'))
    """
    return tuple(_BOTS[find_game(game).NAME])


def find_bot(game: str, bot: str | Bot) -> Bot:
    """A game's built-in bot of that name, or :class:`~cardrules.SetupError`.

    Given a bot in place of a name, it returns that bot.
    """
    game = find_game(game).NAME
    known = _BOTS[game]
    if isinstance(bot, str):
        name = bot.strip().lower()
        if name in known:
            return known[name]
        nearest = get_close_matches(name[:60], known, 1)
        hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
        raise SetupError(f"unknown {game} bot {brief(bot)}.{hint} Known: {', '.join(known)}.")
    if isinstance(bot, type) or not callable(bot):
        raise SetupError(f"a bot is a name, or a function of a view and a seed, not {brief(bot)}")
    for other, theirs in _BOTS.items():
        if other != game and type(bot) in map(type, theirs.values()):
            raise SetupError(f"{type(bot).__name__} plays {other}, not {game}")
    return bot
