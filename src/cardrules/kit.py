"""What the author of a game needs, beside the values in :mod:`cardrules`.

Most games need a :class:`BaseState`, some :class:`Action` classes and one :class:`Rules`.
"""

from ._core import answers
from ._core.actions import Choose, Hidden
from ._core.cards import parse_cards
from ._core.catalog import Catalog, rematch
from ._core.checks import check_players, check_seat
from ._core.definition import (
    Definition,
    Field,
    Layout,
    Learning,
    Part,
    Shortcuts,
    Stored,
    Strategies,
    ZoneKind,
)
from ._core.game import common_refusal, rule
from ._core.hooks import RuleSet, compose
from ._core.notation import read_seat
from ._core.race import Judgement, Race, Result, Shout
from ._core.rules import Rules
from ._core.says import Action
from ._core.seats import clockwise, replaced
from ._core.sentences import Sentences
from ._core.shuffle import deck_and_dealer, reshuffle, shuffled
from ._core.turns import Turns
from ._core.values import highest, refuse
from ._core.variants import Tallies, VariantSpec
from ._core.zones import BaseState, Pile, each, zone

__all__ = [
    "Action",
    "BaseState",
    "Catalog",
    "Choose",
    "Definition",
    "Field",
    "Hidden",
    "Judgement",
    "Layout",
    "Learning",
    "Part",
    "Pile",
    "Race",
    "Result",
    "RuleSet",
    "Rules",
    "Sentences",
    "Shortcuts",
    "Shout",
    "Stored",
    "Strategies",
    "Tallies",
    "Turns",
    "VariantSpec",
    "ZoneKind",
    "answers",
    "check_players",
    "check_seat",
    "clockwise",
    "common_refusal",
    "compose",
    "deck_and_dealer",
    "each",
    "highest",
    "parse_cards",
    "read_seat",
    "refuse",
    "rematch",
    "replaced",
    "reshuffle",
    "rule",
    "shuffled",
    "zone",
]
