import pytest

from cardrules import snitchems
from tests.core.shorthand import legal
from tests.snitchems.shorthand import catches


@pytest.mark.rule("snitchems.any-pairs")
def test_pairing_may_take_any_choice_of_the_cards_of_a_rank():
    assert catches("KS", table="KC KD", variants=["any-pairs"]) == {"KC", "KD", "KC KD"}


@pytest.mark.rule("snitchems.any-pairs")
def test_so_may_the_pairing_that_follows_making_8_or_10():
    taken = catches("AS", table="7H 8C 8D", variants=["any-pairs"])
    assert taken == {"7H", "7H 8C", "7H 8D", "7H 8C 8D"}


@pytest.mark.rule("snitchems.any-pairs")
def test_pairing_still_takes_one_card_or_more():
    state = snitchems.position(hands=["KS", "QD"], table="KC", turn=0, variants=["any-pairs"])
    assert legal(state) == ["0: KS takes KC"]
