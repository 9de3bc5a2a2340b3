"""Players for any game. A bot is a function of a view and a seed, so it cannot cheat.

>>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
>>> print(bots.find_bot("snitchems", "greedy")(snitchems.view(state, 0), seed=1))
0: AS takes 7H 8D
"""

from ..snitchems._bots._search import Search
from ._bot import Bot
from ._names import bot_names, default_bot, find_bot
from ._playing import MAX_STEPS, play_game, play_out
from ._reflex import Reflex
from ._seating import answer
from ._turns import MonteCarlo

__all__ = [
    "MAX_STEPS",
    "Bot",
    "MonteCarlo",
    "Reflex",
    "Search",
    "answer",
    "bot_names",
    "default_bot",
    "find_bot",
    "play_game",
    "play_out",
]
