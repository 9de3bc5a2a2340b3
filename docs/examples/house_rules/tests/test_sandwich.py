import pytest
from house_rules.match_by_suit import MatchBySuit
from house_rules.sandwich import Sandwich

from cardrules import SetupError, snap


@pytest.mark.parametrize(
    ("shared", "kind"),
    [("7H 2C 7S", "wins"), ("7H 7S", "wins"), ("7H 2C 3C 7S", "wrong"), ("2C 7H 3C 7S", "wrong")],
)
def test_what_matches(shared, kind):
    state = snap.position(shared=shared, variants=[Sandwich()])
    assert snap.verdict(state, snap.Call(0, "snap")).kind == kind


def test_a_sandwich_wins_the_whole_pile():
    state = snap.position(shared="7H 2C 7S KD", variants=[Sandwich()])
    assert snap.apply(state, snap.Call(0, "snap")).cards[0] == state.cards[0] + 4


def test_its_owners_flipped_the_bread():
    variants = [Sandwich(), "owners"]
    state = snap.position(players=3, shared="7H 2C 7S", shared_by=[2, 1, 0], variants=variants)
    kinds = [snap.verdict(state, snap.Call(seat, "snap")).kind for seat in range(3)]
    assert kinds == ["wins", "void", "wins"]


def test_it_follows_another_rule_of_matching():
    assert snap.matches(snap.position(shared="7H 2C KH", variants=[Sandwich(), MatchBySuit()]))


def test_it_needs_the_shared_pile():
    with pytest.raises(SetupError, match="part of 'sandwich'"):
        snap.new(seed=1, variants=[Sandwich(), "animals"])
