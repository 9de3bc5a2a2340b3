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

from ._checking import BrokenInvariant, Explored, check_record, check_state, check_step, explore
from ._setups import rule_sets
from ._strategies import cards, decks, games, states
from ._whole_games import check_game, check_variant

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
