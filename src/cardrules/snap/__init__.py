"""Snap: flip cards in turn, and be the first to call a match.

>>> state = snap.new(players=3, variants=["one-pile", "tie"], seed=7)
>>> state, events = snap.step(state, snap.Flip(state.turn))
>>> len(state.shared), events[0].rule
(1, 'snap.flip')
"""

from cardrules.kit import Judgement, Result, Shout, document_fields

from . import invariants, variants
from ._actions import Action, Call, Flip, Kind, Match, Move, Tied, Verdict, parse_action
from ._engine import (
    apply,
    legal_actions,
    matches,
    outcome,
    step,
    to_act,
    verdict,
    view,
    why_illegal,
)
from ._judge import judge
from ._setup import find_variant, new, position, rematch, sample_state, variant_names
from ._state import Board, Hooks, State, Variant, View
from .invariants import step_violations, violations

NAME: str = Variant.game
"""The game's name in files and ids."""

__all__ = [
    "NAME",
    "Action",
    "Board",
    "Call",
    "Flip",
    "Hooks",
    "Judgement",
    "Kind",
    "Match",
    "Move",
    "Result",
    "Shout",
    "State",
    "Tied",
    "Variant",
    "Verdict",
    "View",
    "apply",
    "find_variant",
    "invariants",
    "judge",
    "legal_actions",
    "matches",
    "new",
    "outcome",
    "parse_action",
    "position",
    "rematch",
    "sample_state",
    "step",
    "step_violations",
    "to_act",
    "variant_names",
    "variants",
    "verdict",
    "view",
    "violations",
    "why_illegal",
]

document_fields(globals())
