"""Crowded tables: those that play can reach are listed, and those far beyond are refused."""

import json

import pytest

import cardrules
from cardrules import DECK, FormatError, SetupError, snitchems
from tests.core.shorthand import SNITCHEMS_RULE_SETS
from tests.snitchems.brute_force import legal_plays

EVERYTHING = ["any-pairs", "free-trail", "groups"]
CROWDED = {
    "hands": ["AS 2S 4S", "JS QS KS", "JH QH KH"],
    "table": "AC AD 2C 2D 3C 3D 4C 5C 6C 7C 8C 8D 9C 10C JC",
    "turn": 0,
}


@pytest.mark.parametrize("variants", SNITCHEMS_RULE_SETS, ids="+".join)
def test_a_table_of_15_is_listed_saved_and_played_on(variants):
    state = snitchems.position(**CROWDED, variants=variants)
    plays = snitchems.legal_actions(state)
    assert len(set(plays)) == len(plays) > (687 if list(variants) == EVERYTHING else 0)
    assert cardrules.loads(cardrules.dumps(state)) == state
    largest = max(plays, key=lambda play: len(play.taken))
    after, _ = snitchems.step(state, snitchems.parse_action(str(largest)))
    assert snitchems.step_violations(state, largest, after) == ()


@pytest.mark.slow
@pytest.mark.parametrize("variants", SNITCHEMS_RULE_SETS, ids="+".join)
def test_a_table_of_15_against_brute_force(variants):
    state = snitchems.position(**CROWDED, variants=variants)
    listed = [(play.card, tuple(play.taken)) for play in snitchems.legal_actions(state)]
    assert listed == legal_plays(state.hands[0], state.table, variants)


def test_a_made_up_table_has_at_most_20_cards():
    assert len(snitchems.position(hands=["AS", "2S"], table=DECK[-20:]).table) == 20
    for size in (21, 44):
        with pytest.raises(SetupError, match=f"{size} cards, over the limit of 20"):
            snitchems.position(hands=["AS", "2S"], table=DECK[-size:], variants=EVERYTHING)


def test_a_table_with_too_many_catches_is_refused_whatever_is_in_the_hands():
    with pytest.raises(SetupError, match="limit of 5,000"):
        snitchems.position(hands=["KS", "QS"], table=DECK[1:21], variants=EVERYTHING)


def test_the_table_of_a_trail_has_the_same_limit():
    data = json.loads(cardrules.dumps(snitchems.position(hands=["AS", "2S"], stock="")))
    data["trails"] = [{"seat": 0, "card": "AC", "table": list(map(str, DECK[-40:]))}]
    with pytest.raises(FormatError, match="over the limit of 20"):
        cardrules.loads(json.dumps(data))
