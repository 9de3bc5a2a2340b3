"""The games by name."""

from typing import Any

from . import snap, snitchems
from ._core.catalog import normal_name
from ._core.errors import SetupError, unknown
from ._core.game import Game

_GAMES: dict[str, Game[Any, Any, Any]] = {"snap": snap, "snitchems": snitchems}


def find_game(name: str) -> Game[Any, Any, Any]:
    """The game module of that name, or :class:`SetupError`. Case and apostrophes are forgiven.

    >>> find_game("Snitch'ems") is snitchems
    True
    """
    key = normal_name(name) if isinstance(name, str) else ""
    if key not in _GAMES:
        raise SetupError(unknown("game", name, _GAMES))
    return _GAMES[key]
