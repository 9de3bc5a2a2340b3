"""Each short cut of the move generator, on a few positions that are chosen to strain it."""

import random
from itertools import combinations

import pytest

from cardrules import DECK, CardSet, snitchems
from cardrules.snitchems import Explanation, _rules
from tests.snitchems.shorthand import by_the_book, catches, changing
from tests.snitchems.test_captures import Flush

RULES = {
    "standard": [],
    "built-in": ["any-pairs", "free-trail", "groups"],
    "courts-count": [changing(value=lambda card: 14 - card.rank, totals=(3, 12))],
    "all-count-1": [changing(value=lambda card: 1, totals=(6, 9))],
    "no-totals": [changing(totals=())],
    "red-counts-double": [changing(value=lambda card: card.rank * (1 + (card.suit in "DH")))],
    "hearts-pair": [changing(pairings=lambda alike: [alike] if "H" in str(alike) else [])],
    "flush": [Flush()],
    "few-clubs": [changing(pack=[card for card in DECK if card.suit != "C" or card.rank > 12])],
}
POSITIONS = [
    ("AC 2D KS", "AD AH AS 2C 4H 6S"),
    ("AS 9D KC", "7C 7D 7H 7S 8D KS"),
    ("2H 5C 10S", "3D 3H 5D 5S 8H 10D 10H"),
    ("3S 4D QH", "4C 4H 4S 6D 2S QD"),
    ("KD QS 3H", "KC KH KS QD JH 2D"),
    ("AD 6H JS", "9S 9H JD JH 10C"),
    ("7D 8S 10C", "AH 2S 8C 8D 8H"),
    ("4S JC KH", ""),
]


def positions(variants):
    """Those above, and some at random, with each of four seats to play."""
    pack = CardSet(snitchems.new(seed=0, players=4, variants=variants).hooks.pack)
    drawn = [random.Random(seed).sample(list(pack), 8) for seed in range(4)]
    for number, (hand, table) in enumerate([*POSITIONS, *((c[:3], c[3:]) for c in drawn)]):
        hand, table = CardSet(hand) & pack, CardSet(table) & pack
        others = list(pack - hand - table)
        hands = [others[seat::4][: len(hand)] for seat in range(4)]
        hands[turn := number % 4] = hand
        yield snitchems.position(hands=hands, table=table, turn=turn, variants=variants)


@pytest.mark.parametrize("variants", RULES.values(), ids=RULES)
def test_the_plays_and_their_reasons_are_the_rulebooks(variants):
    for state in positions(variants):
        plays = snitchems.legal_actions(state)
        assert [(play, snitchems.explain(state, play)) for play in plays] == by_the_book(state)


@pytest.mark.parametrize("rank", [1, 2, 3, 13])
def test_any_suits_of_a_rank_are_counted_for_a_sum_and_for_a_pair(rank):
    alike = [card for card in DECK if card.rank == rank]
    for table in (chosen for size in range(1, 5) for chosen in combinations(alike, size)):
        pairs = [card for card in alike if card not in table][:1]
        makes = [card for card in DECK[3::4] if card.rank + rank * len(table) in (8, 10)]
        if hand := CardSet(pairs) | (CardSet(makes) - CardSet(table)):
            hands = [hand, CardSet("JC JD JH")[: len(hand)]]
            state = snitchems.position(hands=hands, table=table, turn=0)
            assert list(snitchems.legal_actions(state)) == [play for play, _ in by_the_book(state)]


@pytest.mark.parametrize("name", ["standard", "built-in", "few-clubs"])
def test_a_trail_rules_out_the_cards_that_would_have_forbidden_it(name):
    for state in list(positions(RULES[name]))[4:7]:
        hooks, table = state.hooks, state.table
        unlaid = CardSet(hooks.pack) - table
        able = [card for card in unlaid if any(hooks.captures(hooks, card, table))]
        for trailed in state.hands[state.turn]:
            ruled_out = CardSet(card for card in able if hooks.forbids_trail(trailed, card))
            assert state._rules.ruled_out(trailed, table._mask) == ruled_out._mask


@pytest.mark.parametrize("dealer", [0, 1])
def test_the_first_deal_is_the_rulebooks(dealer):
    deck = DECK[::-1]
    state = snitchems.new(dealer=dealer, deck=deck)
    assert (state.hands, state.table, state.stock) == _rules.deal(state.hooks, deck, 2, dealer)


def test_values_and_totals_may_be_large():
    hundreds = changing(value=lambda card: 50 * card.rank, totals=(400,))
    assert catches("AS", table="7H 8D", variants=[hundreds]) == {"7H", "7H 8D"}


PAIRS = {
    "of one colour": lambda card, one: (
        (one.rank, one.suit in "DH") == (card.rank, card.suit in "DH")
    ),
    "the next rank up": lambda card, one: one.rank == card.rank + 1,
    "its rank or any ace": lambda card, one: one.rank in (card.rank, 1),
}


@pytest.mark.parametrize("pairs", PAIRS.values(), ids=PAIRS)
def test_the_generator_follows_a_change_to_the_rule_of_pairing(pairs, monkeypatch):
    def pair(hooks, card, table):
        if alike := CardSet(one for one in table if pairs(card, one)):
            yield Explanation("snitchems.pair", (alike,))

    monkeypatch.setattr(_rules, "pair", pair)
    for state in positions([changing(status=lambda view: ())]):  # a rule set of its own
        assert list(snitchems.legal_actions(state)) == [play for play, _ in by_the_book(state)]


def test_hands_of_one_card_are_dealt_to_the_end():
    state = snitchems.new(seed=1, variants=[changing(dealt_to_hand=lambda players: 1)])
    for _ in range(48):
        state = snitchems.apply(state, snitchems.legal_actions(state)[0])
    assert sum(snitchems.outcome(state).cards) == 52
