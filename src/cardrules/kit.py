"""What the author of a game needs, beside the values in :mod:`cardrules`.

Most games need a :class:`BaseState`, some :class:`Action` classes and one :class:`Rules`.
"""

from ._core import answers
from ._core.actions import Choose, Hidden
from ._core.answers import BadAnswer
from ._core.cards import parse_cards, spell
from ._core.catalog import Catalog, rematch
from ._core.checks import (
    check_cards,
    check_count,
    check_list,
    check_players,
    check_seat,
    check_turn,
)
from ._core.definition import (
    Between,
    Count,
    Definition,
    Field,
    Layout,
    Learning,
    Part,
    PerSeat,
    Players,
    Seat,
    Shortcuts,
    Stored,
    Strategies,
    ZoneKind,
)
from ._core.errors import show
from ._core.game import common_refusal, rule
from ._core.hooks import RuleSet, compose
from ._core.notation import read_seat, tidy
from ._core.race import Judgement, Race, Result, Shout, to_word
from ._core.reprs import describe, document_fields, pictured
from ._core.rules import Rules
from ._core.says import Action
from ._core.seats import MAX_PLAYERS, as_int, clockwise, replaced, to_seat
from ._core.sentences import Sentences
from ._core.shuffle import deck_and_dealer, drawn, fractions, reshuffle, shuffled
from ._core.turns import Turns
from ._core.values import highest, refuse
from ._core.variants import Tallies, VariantSpec
from ._core.zones import BaseState, Pile, each, zone

__all__ = [
    "MAX_PLAYERS",
    "Action",
    "BadAnswer",
    "BaseState",
    "Between",
    "Catalog",
    "Choose",
    "Count",
    "Definition",
    "Field",
    "Hidden",
    "Judgement",
    "Layout",
    "Learning",
    "Part",
    "PerSeat",
    "Pile",
    "Players",
    "Race",
    "Result",
    "RuleSet",
    "Rules",
    "Seat",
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
    "as_int",
    "check_cards",
    "check_count",
    "check_list",
    "check_players",
    "check_seat",
    "check_turn",
    "clockwise",
    "common_refusal",
    "compose",
    "deck_and_dealer",
    "describe",
    "document_fields",
    "drawn",
    "each",
    "fractions",
    "highest",
    "parse_cards",
    "pictured",
    "read_seat",
    "refuse",
    "rematch",
    "replaced",
    "reshuffle",
    "rule",
    "show",
    "shuffled",
    "spell",
    "tidy",
    "to_seat",
    "to_word",
    "zone",
]

document_fields(globals())
