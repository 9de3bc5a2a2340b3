"""What the author of a game needs, beside the values in :mod:`cardrules`.

A game is its rules, which satisfy :class:`~cardrules.Game`, and one :class:`Definition`.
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
from ._core.seats import clockwise, replaced
from ._core.sentences import Sentences
from ._core.shuffle import deck_and_dealer, shuffled
from ._core.turns import Turns
from ._core.values import highest, refuse
from ._core.variants import Tallies, VariantSpec

__all__ = [
    "Catalog",
    "Choose",
    "Definition",
    "Field",
    "Hidden",
    "Judgement",
    "Layout",
    "Learning",
    "Part",
    "Race",
    "Result",
    "RuleSet",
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
    "highest",
    "parse_cards",
    "read_seat",
    "refuse",
    "rematch",
    "replaced",
    "rule",
    "shuffled",
]
