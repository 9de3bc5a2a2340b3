import itertools
import operator
import random

import pytest

from cardrules import DECK, Card, CardRulesError, CardSet, FormatError, Rank, Suit

NAMES = [rank + suit for rank in [*"A23456789", "10", *"JQK"] for suit in "CDHS"]


def test_cards_sort_by_rank_from_the_ace_and_then_by_suit():
    assert list(map(str, DECK)) == NAMES
    assert tuple(sorted(random.Random(0).sample(DECK, 52))) == DECK
    assert tuple(map(Card.parse, NAMES)) == DECK


def test_a_card_has_a_rank_and_a_suit():
    card = Card.parse("QH")
    assert (card.rank, card.suit) == (Rank.QUEEN, Suit.HEARTS) == (12, "H")
    assert f"{card.rank:>2}{card.suit}" == " QH"
    assert {card, Card(12, "H"), eval(repr(card))} == {card}


@pytest.mark.parametrize(
    "text",
    [
        *("10d", "TD", "td", "10♦", "T♦\ufe0f", "10♦\ufe0e", " 10D\n", "10 D", "10D.", "１０ｄ"),
        *("D10", "dt", "♦10", "ten of diamonds", "The Ten of Diamonds", "10 of ♦", "10 diamond"),
    ],
)
def test_what_reading_forgives(text):
    assert str(Card.parse(text)) == "10D"


def test_every_card_reads_in_words_and_with_its_suit_first():
    for card in DECK:
        assert Card.parse(f"{card.rank.name} of {card.suit.name}".lower()) == card
        assert Card.parse(f"{card.suit}{card.rank}") == card


@pytest.mark.parametrize(
    "text",
    ["7H and 8D", "7H, and 8D", "7H+8D", "7h & 8d", "H7 D8", "7 H 8 D", "７Ｈ、８Ｄ", "7H8D"],
)
def test_what_may_stand_between_cards(text):
    assert list(map(str, CardSet(text))) == ["7H", "8D"]


def test_a_card_set_finds_a_card_by_its_text():
    hand = CardSet("AS 7H")
    assert "AS" in hand and "seven of hearts" in hand
    assert not any(other in hand for other in ("AH", "", "A", "joker", 7, None))
    assert (hand.index("7H"), hand.count("7H"), hand.count("7D")) == (1, 1, 0)
    with pytest.raises(ValueError):
        hand.index("AS", 1)
    with pytest.raises(FormatError, match="for several, use <="):
        hand.count("AS 7H")


def test_each_suit_symbol():
    assert [Card.parse(f"7{symbol}").suit for symbol in "♣♦♥♠"] == list("CDHS")


@pytest.mark.parametrize(
    "text",
    [
        *("", "A", "S", "1S", "0S", "11S", "010S", "AX", "ASS", "SAS", "S1", "AS 2S", b"AS", 7),
        *("kings", "aces", "ace of", "of spades", "one of spades", "ace of swords", "AS and"),
    ],
)
def test_what_is_no_card(text):
    with pytest.raises(FormatError):
        Card.parse(text)


@pytest.mark.parametrize(("rank", "suit"), [(0, "S"), (14, "S"), (1, "X"), (None, None)])
def test_there_are_no_other_cards(rank, suit):
    with pytest.raises(CardRulesError):
        Card(rank, suit)


def test_a_card_set_behaves_as_a_set_and_as_the_sorted_sequence():
    rng = random.Random(0)
    for _ in range(50):
        one, other = (set(rng.sample(DECK[40:], rng.randrange(13))) for _ in range(2))
        cards = CardSet(one)
        assert (list(cards), cards[:], len(cards)) == (sorted(one), tuple(sorted(one)), len(one))
        assert [card in cards for card in DECK] == [card in one for card in DECK]
        assert set(cards.of_rank(12)) == {card for card in one if card.rank == 12}
        assert (cards <= CardSet(other)) == (one <= other)
        assert eval(repr(cards)) == cards
        for combine in (operator.or_, operator.and_, operator.sub):
            assert set(combine(cards, CardSet(other))) == combine(one, other)


@pytest.mark.parametrize("combine", [operator.or_, operator.and_, operator.sub, operator.le])
def test_a_card_set_does_not_combine_with_just_anything(combine):
    with pytest.raises((TypeError, FormatError)):
        combine(CardSet("AS"), 7)


def test_endless_cards_are_refused():
    with pytest.raises(FormatError, match="more than 520"):
        CardSet(itertools.cycle(DECK))
    with pytest.raises(FormatError, match="at most 2,000"):
        CardSet("AS " * 1_000_000)
