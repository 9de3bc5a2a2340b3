from house_rules.match_by_suit import MatchBySuit
from hypothesis import given, settings

from cardrules import snap, testing


@settings(max_examples=20, derandomize=True, deadline=None)
@given(testing.decks())
def test_the_first_two_cards_match_just_if_they_share_a_suit(deck):
    state = snap.new(deck=deck, variants=[MatchBySuit()])
    for _ in range(2):
        state = snap.apply(state, snap.Flip(state.turn))
    assert bool(snap.matches(state)) == (deck[0].suit == deck[1].suit)


def test_a_call_wins_the_piles_of_the_suit_and_not_of_the_rank():
    state = snap.position(piles=["7H", "7C", "KH"], variants=[MatchBySuit()])
    after = snap.apply(state, snap.Call(1, "snap"))
    assert [len(pile) for pile in after.piles] == [0, 1, 0]


def test_it_reaches_pools_and_the_shared_pile():
    state = snap.position(shared="2S 9S", pools=["KS"], variants=[MatchBySuit(), "one-pile"])
    assert [str(snap.verdict(state, snap.Call(0, w)).kind) for w in state.words] == ["wins"] * 2
