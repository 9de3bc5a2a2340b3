"""Snitch'ems: capture table cards by pairing them, or by making 8 or 10.

>>> state = snitchems.new(seed=7)
>>> while snitchems.outcome(state) is None:
...     state = snitchems.apply(state, snitchems.legal_actions(state)[0])
>>> sum(snitchems.outcome(state).cards)
52
"""

from typing import TypeAlias

from cardrules.kit import document_fields

from . import invariants, variants
from ._actions import Explanation, Play, Trail, parse_action
from ._engine import apply, explain, legal_actions, outcome, step, to_act, view, why_illegal
from ._setup import find_variant, new, position, rematch, sample_state, variant_names
from ._state import Hooks, State, Variant, View
from .invariants import step_violations, violations

NAME: str = Variant.game
"""The game's name in files and ids."""

Action: TypeAlias = Play
"""Any action of Snitch'ems."""

__all__ = [
    "NAME",
    "Action",
    "Explanation",
    "Hooks",
    "Play",
    "State",
    "Trail",
    "Variant",
    "View",
    "apply",
    "explain",
    "find_variant",
    "invariants",
    "legal_actions",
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
    "view",
    "violations",
    "why_illegal",
]

document_fields(globals())
