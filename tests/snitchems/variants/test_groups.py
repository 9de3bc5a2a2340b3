import pytest

from cardrules import CardSet, snitchems
from tests.snitchems.shorthand import catches, changing, explained


@pytest.mark.rule("snitchems.groups")
def test_once_8_is_made_further_groups_of_8_may_be_taken_too():
    assert catches("AS", table="7H 5C 3D", variants=["groups"]) == {"7H", "3D 5C 7H"}


@pytest.mark.rule("snitchems.groups")
def test_further_groups_add_up_to_the_same_total_and_share_no_card():
    assert catches("AS", table="7H 6C 4D", variants=["groups"]) == {"7H"}
    taken = catches("AS", table="7H 5C 3D 3H", variants=["groups"])
    assert taken == {"7H", "3D 5C 7H", "3H 5C 7H"}


@pytest.mark.rule("snitchems.groups")
def test_a_lone_8_is_no_group_so_the_8s_go_all_or_none():
    assert catches("AS", table="7H 8C 8D", variants=["groups"]) == {"7H", "7H 8C 8D"}


@pytest.mark.rule("snitchems.groups")
def test_pairing_brings_no_further_groups():
    assert catches("8S", table="8H 5C 3D", variants=["groups"]) == {"8H"}


def test_an_8_may_be_part_of_a_group_of_10():
    assert catches("AS", table="9H 8C 2D", variants=["groups"]) == {"9H", "2D 8C 9H"}


def test_the_explanation_has_the_sum_then_further_groups_then_the_pairing():
    state = snitchems.position(
        hands=["AS", "KD"], table="3D 5C 7H 8C 8D", turn=0, variants=["groups"]
    )
    rule = "snitchems.make-and-pair"
    assert explained(state, "0: AS takes 7H") == ["snitchems.make", "7H"]
    assert explained(state, "0: AS takes 3D 5C 7H") == [rule, "7H", "3D 5C"]
    assert explained(state, "0: AS takes 3D 5C 7H 8C 8D") == [rule, "7H", "3D 5C", "8C 8D"]


def test_further_groups_count_cards_as_the_rules_in_play_do():
    courts_count_4 = changing(value=lambda card: 4 if card.rank > 10 else int(card.rank))
    taken = catches("AS", table="7H JC QD", variants=["groups", courts_count_4])
    assert taken == {"7H", "7H JC QD"}


@pytest.mark.parametrize(("card", "court"), [("7S", "KH"), ("8S", "QH"), ("9S", "JH")])
def test_a_total_of_a_variants_own_is_counted_by_rank(card, court):
    def make_20(hooks, played, table):
        for other in table:
            if played.rank + other.rank == 20:
                yield snitchems.Explanation("snitchems.make", (CardSet([other]),))

    taken = catches(card, table=f"10C 10D {court}", variants=["groups", changing(captures=make_20)])
    assert taken == {court, f"10C 10D {court}"}
