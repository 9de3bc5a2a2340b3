"""Seeded players, for whole games."""

from itertools import count
from random import Random
from typing import Any

from ._checking import Player
from ._kits import KITS

MAX_ACTIONS = 2_000
"""Where a game that has not ended is given up."""


def seeded_player(game: str, seed: int | str, most: int = MAX_ACTIONS) -> Player:
    """Play all the seats until the game ends, or for so many actions."""
    choose, clock = KITS[game].player(Random(seed)), count()

    def player(state: Any) -> Any:
        return choose(state) if state.turn is not None and next(clock) < most else None

    return player
