"""The move generator against brute force, and move counts."""

import random
from itertools import combinations_with_replacement

import attrs
import pytest

from cardrules import DECK, CardSet, SetupError, snitchems
from tests.core.shorthand import SNITCHEMS_RULE_SETS, deck_from, legal, random_steps
from tests.snitchems.brute_force import legal_plays
from tests.snitchems.shorthand import catches

every_rule_set = pytest.mark.parametrize("variants", SNITCHEMS_RULE_SETS, ids="+".join)


def listed(state):
    return [(play.card, tuple(play.taken)) for play in snitchems.legal_actions(state)]


def expected(state):
    names = [variant.name for variant in state.variants]
    return legal_plays(state.hands[state.turn], state.table, names)


def laid(hand, table, variants):
    other = (CardSet(DECK) - CardSet([*hand, *table]))[-len(hand) :]
    return snitchems.position(hands=[hand, other], table=table, turn=0, variants=variants)


@every_rule_set
def test_tables_of_repeated_ranks_and_overlapping_groups(variants):
    rng = random.Random("+".join(variants))
    for _ in range(40):
        ranks = rng.sample([1, 2, 3, 4, 5], 2) + rng.sample(range(1, 14), 3) + [rng.choice([8, 10])]
        pool = [card for card in DECK if card.rank in ranks]
        cards = rng.sample(pool, min(len(pool), rng.randint(5, 11)))
        state = laid(cards[:3], cards[3:], variants)
        assert listed(state) == expected(state), state


def test_every_rank_on_every_table_of_up_to_three_values_in_any_suits():
    """The generator's cache leaves out the suit played, and cards that it deems of no use."""
    rng = random.Random(0)
    for size in (1, 2, 3):
        for ranks in combinations_with_replacement(range(1, 11), size):
            suits = {rank: rng.sample(DECK[4 * rank - 4 : 4 * rank], 4) for rank in range(1, 13)}
            table = [suits[rank].pop() for rank in ranks]
            for start in (1, 4, 7, 10):
                state = laid([suits[start + step][0] for step in range(3)], table, ())
                assert listed(state) == expected(state), state


@every_rule_set
def test_just_the_listed_plays_are_accepted_and_each_is_explained(variants):
    rng = random.Random(1)
    for _ in range(4):
        cards = rng.sample([card for card in DECK if card.rank in (1, 2, 4, 6, 8, 10, 13)], 8)
        state = laid(cards[:2], cards[2:], variants)
        allowed = expected(state)
        for card in state.hands[0]:
            for bits in range(64):
                taken = tuple(other for n, other in enumerate(state.table) if bits >> n & 1)
                play = snitchems.Play(0, card, taken)
                accepted = snitchems.why_illegal(state, play) is None
                assert accepted == ((card, taken) in allowed), (state, play)
                if accepted:
                    groups = snitchems.explain(state, play).groups
                    assert sorted(card for group in groups for card in group) == list(taken)


@every_rule_set
def test_whole_games(variants):
    for state, _, _ in random_steps(snitchems.new(players=3, seed=3, variants=variants), seed=3):
        assert listed(state) == expected(state), state


def test_the_longest_groups():
    table = "AC AD AH AS 2C 2D 2H 2S"
    for card in ("3C", "9C"):
        state = laid(CardSet(card), CardSet(table), ())
        assert listed(state) == expected(state)
    assert "AC AD AH 2C 2D 2H" in catches("AS", table="AC AD AH 2C 2D 2H 3S")


@attrs.frozen
class Flush(snitchems.Variant):
    """A card may also take any one card of its suit."""

    name = "flush"
    waives = ("snitchems.must-capture", "snitchems.one-capture", "snitchems.courts-by-pairing")

    def wrap(self, inner):
        def captures(hooks, card, table):
            yield from inner.captures(hooks, card, table)
            for other in table:
                if other.suit == card.suit:
                    yield snitchems.Explanation("snitchems.flush", (CardSet([other]),))

        return attrs.evolve(inner, captures=captures)


@attrs.frozen
class Greedy(snitchems.Variant):
    name = "greedy"
    taken: str

    def replace(self, hooks):
        return attrs.evolve(hooks, pairings=lambda alike: [CardSet(self.taken)])


@pytest.mark.parametrize("taken", ["", "AC", "KC KH"])
def test_a_variant_cannot_take_nothing_or_what_is_not_on_the_table(taken):
    with pytest.raises(SetupError, match="'greedy' is broken: its pairings gave"):
        catches("KD", table="KC", variants=[Greedy(taken)])


def test_a_variants_captures_may_depend_on_suits_and_on_any_card():
    for card, taken in [("2C", {"KC"}), ("2D", set()), ("2H", {"9H"}), ("2S", {"QS"})]:
        assert catches(card, table="9H QS KC", variants=[Flush()]) == taken


@attrs.frozen
class Lazy(snitchems.Variant):
    """Nobody has to capture."""

    name = "lazy"
    waives = ("snitchems.must-capture",)

    def replace(self, hooks):
        return attrs.evolve(hooks, forbids_trail=lambda trailed, able: False)


def test_a_card_that_may_do_either_has_its_trail_listed_before_its_captures():
    state = laid(CardSet("7S"), CardSet("AC 3C"), [Lazy()])
    assert legal(state) == ["0: 7S trails", "0: 7S takes AC", "0: 7S takes 3C"]


def perft(state, depth, plays):
    if not depth:
        return 1
    after = (snitchems.apply(state, snitchems.Play(state.turn, *play)) for play in plays(state))
    return sum(perft(child, depth - 1, plays) for child in after)


PERFT_DECK = deck_from("3H 7C KD AS 6D QS 6C 2D 6S 7H")
every_count = pytest.mark.parametrize(
    ("players", "variants", "depth", "count"),
    [
        (2, (), 6, 19),
        (2, ("any-pairs",), 6, 37),
        (2, ("free-trail",), 6, 114),
        (2, ("groups",), 6, 19),
        (2, ("any-pairs", "free-trail"), 6, 214),
        (2, ("any-pairs", "groups"), 6, 43),
        (2, ("free-trail", "groups"), 6, 134),
        (2, ("any-pairs", "free-trail", "groups"), 6, 254),
        (3, (), 2, 317),
        (4, (), 4, 230),
    ],
)


@every_count
def test_the_number_of_ways_to_play_the_first_cards(players, variants, depth, count):
    state = snitchems.new(players=players, deck=PERFT_DECK, variants=variants)
    assert perft(state, depth, listed) == count


@pytest.mark.slow
@every_count
def test_those_numbers_are_the_ones_that_brute_force_gives(players, variants, depth, count):
    state = snitchems.new(players=players, deck=PERFT_DECK, variants=variants)
    assert perft(state, depth, expected) == count


def test_plays_are_listed_by_card_and_then_by_the_cards_taken():
    state = laid(CardSet("KD 3S AS"), CardSet("2C 5H 7C 7H"), ["free-trail"])
    assert [play.removeprefix("0: ") for play in legal(state)] == [
        *("AS takes 2C 5H", "AS takes 2C 7C", "AS takes 2C 7H", "AS takes 7C", "AS takes 7H"),
        *("3S takes 2C 5H", "3S takes 5H", "3S takes 7C", "3S takes 7H", "KD trails"),
    ]
