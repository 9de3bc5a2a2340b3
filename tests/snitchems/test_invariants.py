"""The invariants of a step follow the rules in play, do their own arithmetic, and pin it whole."""

from random import Random

import attrs
import pytest
from house_rules.fifteen import Fifteen
from house_rules.sweep import Sweep

from cardrules import CardSet, find_definition, snitchems, testing
from cardrules.snitchems import Play, invariants
from tests.core.shorthand import play
from tests.snitchems.shorthand import changing


@pytest.mark.parametrize(
    ("variants", "text", "broken"),
    [
        ([], "KD trails", "must-capture"),
        (["free-trail"], "KD trails", None),
        (["free-trail"], "AS trails", "must-capture"),
        ([changing(totals=[60])], "KD trails", None),
        ([changing(value=lambda card: None)], "AS trails", None),
        ([Fifteen(), "free-trail"], "KD trails", None),
        ([Fifteen(), "free-trail"], "AS trails", "must-capture"),
        ([], "AS takes 3D 5C 7H", "one-capture"),
        ([], "AS takes 7H 8C", "one-capture"),
        (["any-pairs"], "AS takes 7H 8C", None),
        (["groups"], "AS takes 3D 5C 7H", None),
        (["groups"], "AS takes 3D 6C 6H", "one-capture"),
        (["groups"], "AS takes 4D 5C 7H 7S", "one-capture"),
        ([Fifteen()], "AS takes 7H", "one-capture"),
        ([Fifteen()], "AS takes 7H 7S", None),
        ([Fifteen()], "AS takes 4D 5C 6C 7H 7S", "one-capture"),
        ([Fifteen(), "groups"], "AS takes 4D 5C 6C 7H 7S", None),
    ],
)
def test_they_judge_a_play_by_the_rules_in_play(variants, text, broken):
    table = "3D 4D 5C 6C 6H 7H 7S 8C 8D"
    state = snitchems.position(hands=["AS KD", "QS JS"], table=table, turn=0, variants=variants)
    found = snitchems.step_violations(state, snitchems.parse_action(f"0: {text}"), state)
    assert found == (*[f"snitchems.{broken}"] * bool(broken), "snitchems.exact-step")


def test_they_disagree_with_captures_that_add_up_wrongly():
    def captures(hooks, card, table):
        return [snitchems.Explanation("snitchems.make", (table,))] if table else []

    rules = [changing(captures=captures)]
    state = snitchems.position(hands=["AS", "QS"], table="3D 6C 6H", turn=0, variants=rules)
    [action] = snitchems.legal_actions(state)
    after = snitchems.apply(state, action)
    assert snitchems.step_violations(state, action, after) == ("snitchems.one-capture",)


def mask(text):
    return CardSet(text)._mask


def setting(hands, **more):
    return snitchems.position(hands=hands, table="7H 9D", dealer=1, variants=[Sweep()], **more)


STEPS = {
    "capture": (setting(["AS KD", "QS JS"]), Play(0, "AS", "7H")),
    "trail": (setting(["KD", "QS"]), Play(0, "KD")),
    "new deal": (setting(["", "QS"]), Play(1, "QS")),
    "last card": (setting(["", "QS"], stock="", last_capturer=0), Play(1, "QS")),
}


def forgeries(before, after):
    """The state after a step, with one thing wrong in each."""
    stray, (first, *others) = before.table[0], after._hands
    changes = {
        "the piles go to the wrong seats": {"captured": after._captured[::-1]},
        "the wrong last capturer": {"last_capturer": 1 - after.last_capturer},
        "a card joins the table": {"table": after._table | mask("5S")},
        "a card joins a hand": {"hands": (first | mask("KS"), *others)},
        "a card joins the stock": {"stock": (*after.stock, stray)},
        "a false trail": {"trails": ((0, stray, 0),)},
        "a false tally": {"tallies": (("sweep", (7, 7)),)},
        "other rules": {"rules": snitchems.new(seed=1)._rules},
        "the turn stays": {"progress": attrs.evolve(after._progress, turn=before.turn)},
        "another dealer": {"progress": attrs.evolve(after._progress, dealer=0)},
    }
    return {name: attrs.evolve(after, **change) for name, change in changes.items()} | {
        "nothing changes": before,
        "an unrelated deal": snitchems.new(seed=1, variants=before.variants),
    }


@pytest.mark.parametrize("step", STEPS)
def test_the_whole_step_is_pinned(step):
    before, action = STEPS[step]
    after = snitchems.apply(before, action)
    assert snitchems.step_violations(before, action, after) == ()
    for fault, forged in forgeries(before, after).items():
        assert "snitchems.exact-step" in snitchems.step_violations(before, action, forged), fault


def test_new_hands_go_to_the_right_seats_from_the_top_of_the_stock():
    before, action = STEPS["new deal"]
    after = snitchems.apply(before, action)
    for forged in ({"hands": after._hands[::-1]}, {"stock": after.stock[::-1]}):
        assert not invariants.exact_step(before, action, attrs.evolve(after, **forged))


@pytest.mark.parametrize("action", [Play(1, "QS"), Play(0, "2S"), Play(0, "AS", "7C")], ids=str)
def test_no_step_follows_a_play_out_of_turn_or_of_cards_that_are_elsewhere(action):
    before, legal = STEPS["capture"]
    assert not invariants.exact_step(before, action, snitchems.apply(before, legal))


def test_only_the_rules_in_play_may_stop_a_game_early():
    state = snitchems.new(seed=1)
    over = play(STEPS["last card"][0], "1: QS trails")
    forged = attrs.evolve(
        state, progress=attrs.evolve(state._progress, turn=None), outcome=over._outcome
    )
    assert snitchems.violations(forged) == ("snitchems.whose-turn",)


def test_a_trail_on_record_was_allowed():
    trailed = play(snitchems.position(hands=["KD QD", "6H QS"], table="7H", turn=0), "0: KD trails")
    forged = attrs.evolve(trailed, hands=(mask("7S"), trailed._hands[1]))
    assert invariants.trails(trailed) and not invariants.trails(forged)


def test_the_explorer_plays_legally_and_sometimes_lets_the_table_fill():
    state = snitchems.position(hands=["AS", "QS"], table="7H 8C", turn=0)
    player = find_definition(snitchems).strategies.player
    players = [player(Random(seed)) for seed in range(12)]
    shares = sorted(sum(len(choose(state).taken) == 1 for _ in range(40)) for choose in players)
    assert 10 < shares[0] < 25 and shares[-1] > 35


def test_the_game_keeps_the_contract_of_every_game():
    testing.check_game(snitchems, games=1)
