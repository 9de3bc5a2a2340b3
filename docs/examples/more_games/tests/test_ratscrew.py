import attrs
import pytest
from more_games import ratscrew

from cardrules import DECK, Zone, kit


def with_stocks(*stocks, pile=""):
    """Seat 0 to flip. The other cards do not matter here."""
    held = tuple(map(kit.parse_cards, stocks))
    dealt = ratscrew.GAME.new(players=len(held), dealer=len(held) - 1, seed=1)
    return attrs.evolve(dealt, stocks=held, pile=kit.parse_cards(pile))


def play(state, *texts):
    for text in texts:
        state = ratscrew.GAME.apply(state, ratscrew.GAME.parse_action(text))
    return state


def spelt(cards):
    return " ".join(map(str, cards))


def test_a_paid_debt_is_taken_oldest_card_first():
    state = play(with_stocks("QC 9C", "2C 3C 4C"), "0: flip", "1: flip", "1: flip")
    assert list(map(str, ratscrew.GAME.legal_actions(state))) == ["0: take", "0: slap", "1: slap"]
    state = play(state, "0: take")
    assert (spelt(state.stocks[0]), state.turn) == ("9C QC 2C 3C", 0)


def test_a_court_card_passes_the_debt_on():
    state = play(with_stocks("AC 9C", "2C JC 4C", "5C"), "0: flip", "1: flip", "1: flip")
    assert (state.turn, state.asker, state.owed) == (2, 1, 1)


@pytest.mark.parametrize("pile", ["7C 7D 2C", "7C 2C 7D"])
def test_a_slap_wins_a_pair_or_a_sandwich(pile):
    state = play(with_stocks("9C", "8C", pile=pile), "1: slap")
    assert (state.cards, state.turn) == ((1, 4), 1)


def test_a_wrong_slap_pays_a_card_to_the_bottom_where_it_asks_nothing_and_can_match():
    state = play(with_stocks("9C", "KD 8C", pile="KC 2C"), "1: slap")
    assert (spelt(state.pile), state.owed, ratscrew.GAME.contested(state)) == ("KC 2C KD", 0, True)


def test_a_seat_without_cards_may_slap_until_it_has_to_flip():
    state = play(with_stocks("7C", "7D 2C", "3C 4C"), "0: flip", "1: flip")
    assert play(state, "0: slap").seats_in == (0, 1, 2)
    assert play(state, "2: slap").seats_in == play(state, "2: flip").seats_in == (1, 2)


def test_coming_second_costs_nothing():
    shouts = [kit.Shout(0, "slap", at_ms=310), kit.Shout(1, "slap", at_ms=290)]
    ruling = ratscrew.GAME.judge(with_stocks("9C", "8C", pile="7C 7D"), shouts)
    assert (list(map(str, ruling.actions)), ruling.results) == (["1: slap"], ("late", "won"))


def beggar(first, second):
    """Deal two hands in which a dash is any plain card."""
    left = {sign: [card for card in DECK if str(card.rank) == sign] for sign in "JQKA"}
    left["-"] = [card for card in DECK if 2 <= card.rank <= 10]
    deck = [left[sign].pop() for pair in zip(first, second, strict=True) for sign in pair]
    return ratscrew.GAME.new(deck=deck, dealer=1, variants=["beggar"])


@pytest.mark.parametrize(
    ("first", "second", "length", "winner"),
    [
        # As collected by github.com/matthewmayer/beggarmypython: Paulhus 1999 and Nessler 2022.
        ("------------KAQ----J------", "-JQQK---K----JK--QA-A-JA--", 4_791, 0),
        ("---AJ--Q---------QAKQJJ-QK", "-----A----KJ-K--------A---", 8_344, 1),
    ],
)
def test_the_published_deals_last_as_published(first, second, length, winner):
    state, flips = beggar(first, second), 0
    while state.turn is not None and flips <= length:
        [move] = ratscrew.GAME.legal_actions(state)
        state, flips = ratscrew.GAME.apply(state, move), flips + (move.verb == "flip")
    assert (flips, ratscrew.GAME.outcome(state).winners) == (length, (winner,))


def test_casellas_deal_never_ends():
    """It is the deal of arXiv 2403.13855."""
    state, seen = beggar("---K---Q-KQAJ-----AAJ--J--", "----------Q----KQ-J-----KA"), set()
    for _ in range(2_000):
        state = ratscrew.GAME.apply(state, ratscrew.GAME.legal_actions(state)[0])
        if not state.pile:
            asks = tuple(tuple(ratscrew.ASKS.get(c.rank) for c in stock) for stock in state.stocks)
            if (asks, state.turn) in seen:
                return
            seen.add((asks, state.turn))
    pytest.fail("no position came round again")


@pytest.mark.parametrize(("paid", "tapped"), [("2C", Zone("pile")), ("JD", None)])
def test_a_tap_takes_the_pile_that_is_owed_unless_a_match_shows(paid, tapped):
    state = attrs.evolve(with_stocks("9C", "8C", pile=f"{paid} JC"), asker=0)
    assert ratscrew.GAME.layout(ratscrew.GAME.view(state, 0)).tapped == tapped
    [event] = ratscrew.GAME.step(state, ratscrew.Move(0, "take"))[1]
    assert (event.under, spelt(event.cards)) == (True, f"JC {paid}")
