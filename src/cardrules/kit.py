"""What the author of a game needs, beside the values in :mod:`cardrules`.

A game is its rules, which satisfy :class:`~cardrules.Game`, and one :class:`Definition`.
"""

from ._core.cards import parse_cards
from ._core.catalog import Catalog
from ._core.definition import Definition, Layout, Strategies, ZoneKind
from ._core.fields import Field, Stored
from ._core.hooks import compose
from ._core.learning import Learning, Part
from ._core.notation import read_seat
from ._core.race import Judgement, Race, Result, Shout
from ._core.refusals import common_refusal
from ._core.rule_ids import rule
from ._core.seats import clockwise, replaced
from ._core.sentences import Sentences
from ._core.setup import check_players, check_seat, deck_and_dealer
from ._core.shuffle import shuffled
from ._core.turns import Turns
from ._core.values import highest, refuse
from ._core.variant import VariantSpec

__all__ = [
    "Catalog",
    "Definition",
    "Field",
    "Judgement",
    "Layout",
    "Learning",
    "Part",
    "Race",
    "Result",
    "Sentences",
    "Shout",
    "Stored",
    "Strategies",
    "Turns",
    "VariantSpec",
    "ZoneKind",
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
    "replaced",
    "rule",
    "shuffled",
]
