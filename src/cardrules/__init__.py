"""A rules engine for the card games Snap and Snitch'ems.

States are immutable, and every rule is a pure function. Start with :mod:`cardrules.snap` or
:mod:`cardrules.snitchems`.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from ._core.cards import DECK, Card, Rank, Suit
from ._core.cardset import CardSet
from ._core.errors import CardRulesError, FormatError, IllegalAction, SetupError
from ._core.game import AnyState, AnyView, Game
from ._core.values import Event, Outcome, Refusal, Zone
from ._core.variant import Variant

if TYPE_CHECKING:
    from . import snap, snitchems
    from ._games import find_game, rule_ids
    from ._wire.text import dumps, loads
else:
    # These load on first use, so that a program pays only for the game that it plays.
    _HOMES = {
        "dumps": "._wire.text",
        "find_game": "._games",
        "loads": "._wire.text",
        "rule_ids": "._games",
    }

    def __getattr__(name: str) -> object:
        if name in ("snap", "snitchems"):
            return _import_module(f".{name}", __name__)
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = value = getattr(_import_module(_HOMES[name], __name__), name)
        return value

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__all__ = [
    "DECK",
    "AnyState",
    "AnyView",
    "Card",
    "CardRulesError",
    "CardSet",
    "Event",
    "FormatError",
    "Game",
    "IllegalAction",
    "Outcome",
    "Rank",
    "Refusal",
    "SetupError",
    "Suit",
    "Variant",
    "Zone",
    "dumps",
    "find_game",
    "loads",
    "rule_ids",
    "snap",
    "snitchems",
]
