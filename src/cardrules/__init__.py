"""A rules engine for card games. Snap and Snitch'ems are built in.

States are immutable, and every rule is a pure function. Start with :mod:`cardrules.snap` or
:mod:`cardrules.snitchems`.
"""

from importlib import import_module as _import_module
from importlib.util import find_spec as _find_spec
from typing import TYPE_CHECKING

from ._core.cards import DECK, Card, Cards, CardSet, Rank, Suit
from ._core.errors import CardRulesError, FormatError, HookError, IllegalAction, SetupError
from ._core.game import AnyState, AnyView, Game
from ._core.reprs import document_fields as _document_fields
from ._core.sentences import Sentence
from ._core.values import Ending, Event, Outcome, Refusal, Zone
from ._core.variants import Variant

if TYPE_CHECKING:
    from . import adapters as adapters
    from . import analysis as analysis
    from . import bots as bots
    from . import host as host
    from . import kit as kit
    from . import narration as narration
    from . import records as records
    from . import simulate as simulate
    from . import snap, snitchems
    from . import svg as svg
    from . import testing as testing
    from ._core.registry import add_game, find_definition, find_game, game_names, rule_ids
    from ._wire.values import dumps, loads
else:
    # These, and the public modules, load on first use: a program pays only for what it uses.
    _HOMES = {
        **dict.fromkeys(("dumps", "loads"), "._wire.values"),
        **dict.fromkeys(
            ("add_game", "find_definition", "find_game", "game_names", "rule_ids"),
            "._core.registry",
        ),
    }

    def __getattr__(name: str) -> object:
        if name in _HOMES:
            globals()[name] = value = getattr(_import_module(_HOMES[name], __name__), name)
            return value
        if name.isalpha() and _find_spec(f".{name}", __name__):
            return _import_module(f".{name}", __name__)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})


__version__ = "0.3.0"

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

_document_fields(globals())
