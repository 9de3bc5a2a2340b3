import json
from collections import Counter

import pytest

import cardrules
from cardrules import FormatError, snitchems
from tests.core.shorthand import SNITCHEMS_RULE_SETS, play, random_steps
from tests.snitchems.brute_force import legal_plays


def samples(state, seat, count):
    return [snitchems.sample_state(snitchems.view(state, seat), seed=n) for n in range(count)]


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("variants", SNITCHEMS_RULE_SETS, ids="+".join)
def test_a_sample_gives_the_view_and_could_have_made_every_trail(players, variants):
    start = snitchems.new(players=players, seed="+".join(variants), variants=variants)
    for number, (_, _, state) in enumerate(list(random_steps(start, seed=0))[::-5]):
        seat = (*range(players), None)[number % (players + 1)]
        [sample] = samples(state, seat, 1)
        assert snitchems.view(sample, seat) == snitchems.view(state, seat)
        assert snitchems.violations(sample) == ()
        for trail in state.trails:
            hand = [trail.card, *sample.hands[trail.seat]]
            assert (trail.card, ()) in legal_plays(hand, trail.table, variants)


def test_a_state_is_not_taken_for_a_view():
    with pytest.raises(TypeError, match="View"):
        snitchems.sample_state(snitchems.new(seed=7), seed=0)


def test_a_sample_depends_on_the_view_and_the_seed_alone():
    one = snitchems.position(hands=["AS 2S 3S", "4S 5S 6S"], table="KC KD KH KS")
    other = snitchems.position(hands=["AS 2S 3S", "7S 8S 9S"], table="KC KD KH KS")
    assert samples(one, 0, 5) == samples(other, 0, 5)
    assert len({sample.hands[1] for sample in samples(one, 0, 5)}) == 5


@pytest.mark.parametrize(
    ("variants", "ranks"),
    [([], {2, 4, 5, 6, 8, 9, 10, 11, 12, 13}), (["free-trail"], set(range(1, 14)))],
)
def test_a_trail_rules_out_the_ranks_that_could_have_captured_then_and_no_others(variants, ranks):
    state = snitchems.position(
        hands=["KD QD JD", "2C 2D 4C"],
        table="7H",
        captured=["", "AC 2H"],
        turn=0,
        variants=variants,
    )
    drawn = samples(play(state, "0: KD trails"), 1, 150)
    assert {card.rank for sample in drawn for card in sample.hands[0]} == ranks


def test_what_a_trail_revealed_is_forgotten_at_the_next_deal():
    state = snitchems.position(hands=["KD", "QD"], table="7H", turn=0)
    drawn = samples(play(state, "0: KD trails", "1: QD trails"), 1, 40)
    assert any(card.rank == 7 for sample in drawn for card in sample.hands[0])


def test_each_possible_card_is_about_equally_likely():
    state = snitchems.position(hands=["AS", "2S"], stock="3S 4S 5S 6S 7S 8S")
    counts = Counter(sample.hands[1] for sample in samples(state, 0, 700))
    assert len(counts) == 7
    assert all(70 < count < 130 for count in counts.values())


@pytest.fixture
def scarce():
    """The last deal for four. Each trail bars one more rank, so the hands fit just one way."""
    hands = ["JC JD JH", "QC QD QH", "KC KD KH", "9C 9D 9H"]
    state = snitchems.position(hands=hands, stock="", turn=0)
    return play(state, "0: JC trails", "1: QC trails", "2: KC trails", "3: 9C trails")


def test_scarce_cards_are_shared_out_among_four_hands(scarce):
    assert set(samples(scarce, None, 25)) == set(samples(scarce, 2, 5)) == {scarce}


def test_a_view_whose_trails_no_hands_fit_is_refused(scarce):
    data = json.loads(cardrules.dumps(snitchems.view(scarce, None)))
    for seat, table in [(0, ["JS"]), (3, ["JS", "QS", "KS", "9S"])]:
        trails = [t | {"table": table} if t["seat"] == seat else t for t in data["trails"]]
        with pytest.raises(FormatError, match="no hands fit"):
            cardrules.loads(json.dumps(data | {"trails": trails}))
