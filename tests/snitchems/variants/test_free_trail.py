import pytest

from cardrules import Card, snitchems
from tests.core.shorthand import legal, refusal


@pytest.mark.rule("snitchems.free-trail")
def test_only_the_card_played_must_capture_if_it_can():
    state = snitchems.position(
        hands=["2C 3S KD", "6H QS 3D"], table="7H", turn=0, variants=["free-trail"]
    )
    assert legal(state) == ["0: 2C trails", "0: 3S takes 7H", "0: KD trails"]
    assert refusal(state, "0: 3S trails") == "snitchems.must-capture"


def test_a_card_is_the_same_card_however_it_was_made():
    state = snitchems.position(hands=["3S", "6H"], table="7H", turn=0, variants=["free-trail"])
    made = snitchems.Play(0, Card(3, "S"))
    assert snitchems.why_illegal(state, made).rule == "snitchems.must-capture"
