"""A rules engine for card games. Snap and Snitch'ems are built in.

States are immutable, and every rule is a pure function. Start with :mod:`cardrules.snap` or
:mod:`cardrules.snitchems`.
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING

from ._core.cards import DECK, Card, Cards, CardSet, Rank, Suit
from ._core.errors import CardRulesError, FormatError, HookError, IllegalAction, SetupError
from ._core.game import AnyState, AnyView, Game
from ._core.sentences import Sentence
from ._core.values import Ending, Event, Outcome, Refusal, Zone
from ._core.variants import Variant

if TYPE_CHECKING:
    from . import snap, snitchems
    from ._core.registry import add_game, find_definition, find_game, game_names, rule_ids
    from ._wire.values import dumps, loads
else:
    # These load on first use, so that a program pays only for the game that it plays.
    _HOMES = {
        **dict.fromkeys(("dumps", "loads"), "._wire.values"),
        **dict.fromkeys(
            ("add_game", "find_definition", "find_game", "game_names", "rule_ids"),
            "._core.registry",
        ),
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


__version__ = "0.2.0"

__all__ = [
    "DECK",
    "AnyState",
    "AnyView",
    "Card",
    "CardRulesError",
    "CardSet",
    "Cards",
    "Ending",
    "Event",
    "FormatError",
    "Game",
    "HookError",
    "IllegalAction",
    "Outcome",
    "Rank",
    "Refusal",
    "Sentence",
    "SetupError",
    "Suit",
    "Variant",
    "Zone",
    "add_game",
    "dumps",
    "find_definition",
    "find_game",
    "game_names",
    "loads",
    "rule_ids",
    "snap",
    "snitchems",
]
