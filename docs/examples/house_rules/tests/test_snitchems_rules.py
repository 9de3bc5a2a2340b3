import pytest
from house_rules.fifteen import Fifteen
from house_rules.no_courts import NoCourts
from house_rules.partners import Partners
from house_rules.prial import Prial

from cardrules import DECK, SetupError, dumps, loads, narration, snitchems, testing

NAMES = ["Anna", "Ben", "Cleo", "Dev"]
every_rule = pytest.mark.parametrize("rule", [Fifteen(), NoCourts(), Partners(), Prial()], ids=repr)


@every_rule
def test_it_is_installed_and_keeps_every_invariant_with_no_waiver(rule):
    assert snitchems.find_variant(rule.name) is type(rule)
    assert not rule.waives
    testing.check_variant(rule)


@every_rule
def test_it_is_stored_and_sampled_with_every_built_in_variant(rule):
    rule_sets = testing.rule_sets(snitchems, [rule])
    assert len(rule_sets) == 8
    for variants in rule_sets:
        state = snitchems.new(players=4 if rule == Partners() else 2, seed=1, variants=variants)
        for _ in range(15):
            state = snitchems.apply(state, snitchems.legal_actions(state)[-1])
        view = snitchems.view(state, 0)
        assert (loads(dumps(state)), loads(dumps(view))) == (state, view)
        assert snitchems.view(snitchems.sample_state(view, seed=1), 0) == view


def test_no_courts_is_six_deals_for_two():
    state = snitchems.new(seed=1, variants=["no-courts"])
    assert sorted([*state.stock, *state.table, *state.hands[0], *state.hands[1]]) == list(DECK[:40])
    assert state.stock_size == 5 * 6
    with pytest.raises(SetupError, match="under 'no-courts' is for 2 players, not 4"):
        snitchems.new(players=4, seed=1, variants=["no-courts"])


def test_partners_win_together():
    piles = [DECK[:15], DECK[15:35], DECK[35:51], DECK[51:]]
    end = snitchems.position(hands=[""] * 4, captured=piles, variants=["partners"])
    told = narration.tell_outcome(snitchems.outcome(end), NAMES)
    assert told.startswith("Anna and Cleo win together.")
    assert told.endswith("Anna and Cleo have 31, Ben and Dev have 21.")
    with pytest.raises(SetupError, match="under 'partners' is for 4 players, not 2"):
        snitchems.new(seed=1, variants=["partners"])


@pytest.mark.parametrize(
    ("text", "scored"),
    [
        ("QH takes QC QS", True),
        ("2S takes 2C 2D 2H", True),  # a pairing, though it makes 8 as well
        ("QH takes QC", False),
        ("AS takes 7H 8C 8D 8H", False),
        ("QH trails", False),
    ],
)
def test_a_prial_is_three_or_four_taken_by_pairing(text, scored):
    play, rule = snitchems.parse_action(f"0: {text}"), Prial(points=7)
    state = snitchems.position(hands=[[play.card], "KD"], table=play.taken, turn=0, variants=[rule])
    after, told = snitchems.apply(state, play), narration.tell_step(state, play)
    assert after.tally(rule) == (scored, 0)
    assert told.endswith("A prial: 7 points.") == scored
    [status] = narration.status_sentences(snitchems.view(after, None))
    assert f"seat 0 has {after.cards[0] + 7 * scored}," in str(status)


def test_a_partners_prial_counts_for_the_side():
    hands, rules = ["QH", "KD", "JD", "JS"], ["partners", "prial"]
    state = snitchems.position(hands=hands, table="QC QS", stock="", turn=0, variants=rules)
    for text in ("0: QH takes QC QS", "1: KD trails", "2: JD trails", "3: JS takes JD"):
        state = snitchems.apply(state, snitchems.parse_action(text))
    assert snitchems.outcome(state).scores == (8, 49, 8, 49)


@pytest.mark.parametrize(
    ("more", "catches"),
    [([], ["2H", "6C 7D", "KC"]), (["groups"], ["2H", "2H 6C 7D KC", "6C 7D", "KC"])],
)
def test_fifteen_counts_the_courts(more, catches):
    state = snitchems.position(
        hands=["2S", "QD"], table="2H 6C 7D KC 10S", turn=0, variants=["fifteen", *more]
    )
    assert [str(play.taken) for play in snitchems.legal_actions(state)] == catches
