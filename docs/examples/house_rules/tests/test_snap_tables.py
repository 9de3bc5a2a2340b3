import pytest
from house_rules.pay_all import PayAll
from house_rules.short_deck import ShortDeck
from house_rules.slapjack import Slapjack
from house_rules.two_decks import TwoDecks

from cardrules import SetupError, narration, snap


@pytest.mark.parametrize(("shared", "matches"), [("JH", True), ("7H 7S", False), ("2C JH", False)])
def test_slapjack_matches_only_a_jack_on_top(shared, matches):
    state = snap.position(shared=shared, variants=[Slapjack()])
    assert bool(snap.matches(state)) == matches
    assert "top two" not in " ".join(map(str, narration.help_sentences(snap.view(state, 0))))


@pytest.mark.parametrize("others", [[], ["one-pile"]])
def test_pay_all_pays_each_seat_in_from_the_left_while_the_stock_lasts(others):
    stocks = [None, "2C 3C", "", "4C", "5C"]
    state = snap.position(stocks=stocks, last_flipper=0, variants=[PayAll(), *others])
    call = snap.Call(1, "snap")
    after = snap.apply(state, call)
    assert [" ".join(map(str, stock)) for stock in after.stocks[1:]] == ["", "", "4C 2C", "5C 3C"]
    assert narration.tell_step(state, call, list("ABCDE")).endswith("cards to D and E.")


def test_short_deck():
    state = snap.new(seed=1, variants=[ShortDeck()])
    assert state.cards == (16, 16)
    assert {card.rank for stock in state.stocks for card in stock} == {1, *range(7, 14)}
    with pytest.raises(SetupError, match="not in the pack: 2C"):
        snap.position(piles=["2C", "7C"], variants=[ShortDeck()])


def test_two_decks():
    assert snap.new(players=8, seed=1, variants=[TwoDecks()]).cards == (13,) * 8
    assert snap.matches(snap.position(piles=["7C", "7C"], variants=[TwoDecks()]))
    with pytest.raises(SetupError, match="repeated: 7C"):
        snap.position(piles=["7C", "7C 7C"], variants=[TwoDecks()])
    with pytest.raises(SetupError, match="under 'two-decks' is for 2 to 8 players"):
        snap.new(players=9, seed=1, variants=[TwoDecks()])


def test_past_six_seats_the_animals_need_names():
    with pytest.raises(SetupError, match="'names'"):
        snap.new(players=7, seed=1, variants=[TwoDecks(), "animals"])
    named = {"name": "animals", "names": list("abcdefg")}
    assert len(snap.new(players=7, seed=1, variants=[TwoDecks(), named]).words) == 8
