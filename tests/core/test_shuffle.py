"""A seed's deal may never change: stored records depend on it."""

import hashlib
import math
from collections import Counter

import pytest

from cardrules import DECK, SetupError, kit, snap, snitchems
from tests.core.shorthand import Integer

# A seed, its dealers for 2 to 6 players, and its deck.
PINNED = [
    (
        0,
        (0, 1, 2, 4, 4),
        "AS AH 5S 5C QC JS AC 8D 6C 4D 7S 5D 9H JC 4C 3C 8H KH 6D 10C KC 6H 9C 10D 2D QH "
        "QS AD 10S JH 4S JD 7H KD 7C QD 3H 8S 9D 10H 2H 2S 8C 3S 6S 3D 7D 2C KS 4H 9S 5H",
    ),
    (
        7,
        (1, 0, 3, 4, 3),
        "6H AC 4S 10C 8D KS 8C QD 3S 2C AH AD QC 3H 5D 3C JC 6D 2S 6C 6S 9C JS 8S JD QH "
        "7H AS 4D 7D KC 10H 10S 5C 2D QS 4C 9D KD 4H 9H 9S 8H 3D KH 5S 2H JH 7C 10D 7S 5H",
    ),
    (
        "Snitch’ems",
        (1, 1, 3, 0, 1),
        "5S KH 5C 9H JD 9C 3C 4C KC 2C 10H 2H 5H 10D 5D 8H KD JH 7D 3D 9D 6H 2S AD 2D QH "
        "QC 4D 3S 8S 8D 6C QD QS 8C 6S 7H 4H 9S JC AH 4S JS 6D 10S 7C AS 3H KS AC 7S 10C",
    ),
]


def shuffled(seed, players, pack=DECK):
    """The shuffle as it is documented."""
    first = hashlib.sha256(f"cardrules:{seed}".encode()).digest()
    count = math.ceil((math.factorial(len(pack)).bit_length() + 30) / 256)
    hashes = [first, *(hashlib.sha256(first + str(n).encode()).digest() for n in range(1, count))]
    number = int.from_bytes(b"".join(reversed(hashes)))
    rest, deck = sorted(pack), []
    while rest:
        number, place = divmod(number, len(rest))
        deck.append(rest.pop(place))
    return deck, number % players


@pytest.mark.parametrize(("seed", "dealers", "deck"), PINNED)
def test_pinned_deals(seed, dealers, deck):
    for players, dealer in enumerate(dealers, 2):
        for game in (snap, snitchems) if players <= 4 else (snap,):
            dealt = game.new(players=players, deck=deck, dealer=dealer)
            assert game.new(players=players, seed=seed) == dealt


@pytest.mark.parametrize("seed", [0, -1, 2**64, "", "007", " 7", "é", "e\u0301", "🂡" * 9])
def test_the_shuffle_can_be_repeated_from_its_description(seed):
    deck, dealer = shuffled(seed, 5)
    assert snap.new(players=5, seed=seed) == snap.new(players=5, deck=deck, dealer=dealer)


@pytest.mark.parametrize("size", [1, 32, 52, 53, 57, 104, 520])
def test_any_pack_is_shuffled_as_described(size):
    pack = sorted((DECK * 10)[:size])
    deck, dealer = shuffled("any", 7, pack)
    assert kit.deck_and_dealer(pack, 7, None, "any", None) == (tuple(deck), dealer)
    assert kit.shuffled(reversed(pack), "any") == tuple(deck)


def test_two_decks_are_shuffled_to_the_last_card_and_the_dealer():
    """One hash would run out, and leave the end of the pack sorted and the dealer at 0."""
    deals = [kit.deck_and_dealer(sorted(DECK * 2), 8, None, seed, None) for seed in range(400)]
    assert {dealer for _, dealer in deals} == set(range(8))
    assert 160 < sum(deck[-1] < deck[-2] for deck, _ in deals) < 240
    assert " ".join(map(str, deals[7][0][-4:])) == "2C KD 4H 6D"


def test_a_number_is_the_same_seed_as_its_digits():
    assert snap.new(seed=7) == snap.new(seed="7") == snap.new(seed=Integer(7))


def test_naming_the_dealer_does_not_change_the_deck():
    for dealer in (0, 1):
        assert snap.new(seed=7, dealer=dealer) == snap.new(deck=shuffled(7, 2)[0], dealer=dealer)


def test_the_first_card_the_last_card_and_the_dealer_are_even():
    states = [snap.new(players=4, seed=seed) for seed in range(2_080)]
    first = Counter(state.stocks[state.turn][0] for state in states)
    last = Counter(state.stocks[state.dealer][-1] for state in states)
    for counts in (first, last):  # chi-squared with 51 degrees of freedom, at 99.9%
        assert sum((counts[card] - 40) ** 2 / 40 for card in DECK) < 88
    assert all(450 < count < 590 for count in Counter(state.dealer for state in states).values())


@pytest.mark.parametrize(
    "seed",
    [True, 1.0, b"7", [7], "\ud800", "x" * 1_001, 10**5_000],
    ids=["bool", "float", "bytes", "list", "surrogate", "long", "huge"],
)
def test_what_is_no_seed(seed):
    with pytest.raises(SetupError, match="seed"):
        snap.new(seed=seed)
