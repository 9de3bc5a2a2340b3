"""A rules engine for the card games Snap and Snitch'ems.

States are immutable, and every rule is a pure function. Start with :mod:`cardrules.snap` or
:mod:`cardrules.snitchems`.
"""

from . import snap, snitchems
from ._core.cards import DECK, Card, Rank, Suit
from ._core.cardset import CardSet
from ._core.errors import CardRulesError, FormatError, IllegalAction, SetupError
from ._core.game import AnyState, AnyView, Game
from ._core.rule_ids import rule_ids
from ._core.values import Event, Outcome, Refusal, Zone
from ._core.variant import Variant
from ._games import find_game
from ._wire.text import dumps, loads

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
