"""Test a game, a variant or a frontend with the checks that test the engine. Needs Hypothesis.

>>> testing.check_variant(snitchems.variants.FreeTrail(), games=1)
"""

try:
    import hypothesis as _hypothesis  # noqa: F401
except ModuleNotFoundError as error:
    if error.name != "hypothesis":
        raise
    raise ModuleNotFoundError(
        "cardrules.testing needs Hypothesis: install cardrules with its 'test' extra, or run "
        "'pip install hypothesis'",
        name=error.name,
    ) from None

from ._checking import (
    BrokenInvariant,
    Explored,
    check_game,
    check_record,
    check_state,
    check_step,
    check_variant,
    explore,
)
from ._playing import cards, decks, games, rule_sets, states

__all__ = [
    "BrokenInvariant",
    "Explored",
    "cards",
    "check_game",
    "check_record",
    "check_state",
    "check_step",
    "check_variant",
    "decks",
    "explore",
    "games",
    "rule_sets",
    "states",
]
