"""Limits on made-up positions, so that listing their plays never hangs."""

from .._core.cards import DECK
from .._core.errors import SetupError
from ._state import Position

MAX_TABLE = 20
"""The most table cards in a made-up position. The built-in rules cannot put more than 18 there."""
MAX_CATCHES = 5_000
"""The most catches that one card may have in a made-up position."""


def check_table(public: Position) -> None:
    """Refuse a position whose table, now or at one of its trails, has too many catches to list."""
    hooks = public._rules.hooks
    for table in {public.table, *(trail.table for trail in public.trails)}:
        if len(table) > MAX_TABLE:
            raise SetupError(f"the table has {len(table)} cards, over the limit of {MAX_TABLE}")
        if 2 ** len(table) <= MAX_CATCHES:
            continue
        for card in {card.rank: card for card in DECK if card not in table}.values():
            found = set()
            for capture in hooks.captures(hooks, card, table):
                found.add(capture.taken)
                if len(found) > MAX_CATCHES:
                    raise SetupError(
                        f"the table is too crowded: {card} has more catches than the limit of "
                        f"{MAX_CATCHES:,}"
                    )
