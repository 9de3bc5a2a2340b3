"""Snap's side of the differential test, for the example house rules that change the pack.

The model is given only the cards and the seats. The packs are spelt out here, so that the house
rules must agree with them.
"""

from cardrules import DECK
from tests.spec import snap_fired
from tests.spec.snap_answer import answer
from tests.spec.snap_steer import RULE_SETS, steer_table

__all__ = ["MUST_FIRE", "answer", "fired", "steer"]

_SHORT = "house_rules.short_deck:ShortDeck"
_DOUBLE = "house_rules.two_decks:TwoDecks"
_PACKS = {_SHORT: [card for card in DECK if not 2 <= card.rank <= 6], _DOUBLE: [*DECK, *DECK]}
_TABLES = [(_SHORT, seats) for seats in range(2, 7)] + [(_DOUBLE, seats) for seats in range(2, 9)]

# Each pack must meet each rule. The rarer corners are left to the run with the usual deck.
_RULES = [name for name in snap_fired.MUST_FIRE if ":" not in name or name.endswith(": won")]
_NAMES = {_SHORT: "short-deck", _DOUBLE: "two-decks"}
MUST_FIRE = (
    *(f"{pack}: {rule}" for pack in _NAMES.values() for rule in _RULES),
    "two-decks: a card matches its twin",
    "two-decks: five or more piles match",
    "two-decks: a seventh or eighth seat calls",
)


def steer(number, rng):
    """Game ``number``: every 288 games go through all rule sets, packs and table sizes."""
    house_rule, players = _TABLES[number // len(RULE_SETS) % len(_TABLES)]
    return steer_table(number, players, rng, _PACKS[house_rule], house_rule=house_rule)


def _corners(step, seen):
    tops = [pile.partition(" ")[0] for pile in seen["state"]["piles"] if pile]
    yield "a card matches its twin", len(set(tops)) < len(tops)
    crowded = any(len(match["owners"]) > 4 for match in seen.get("matches", ()))
    yield "five or more piles match", crowded
    action = step.get("action", "")
    yield "a seventh or eighth seat calls", action[:1] in ("6", "7") and not action.endswith("flip")


def fired(request, reply):
    names = [name for name in snap_fired.fired(request, reply) if name in _RULES]
    for step, seen in zip(request["steps"], reply["steps"], strict=True):
        names.extend(name for name, met in _corners(step, seen) if met)
    return [f"{_NAMES[request['house_rule']]}: {name}" for name in names]
