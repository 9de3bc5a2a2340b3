from house_rules.sweep import Sweep
from hypothesis import given, settings

from cardrules import DECK, narration, records, snitchems, testing


def test_only_a_capture_that_clears_the_table_counts():
    rule = Sweep()
    hands = ["AS KD 6C", "6H QS 3D"]
    state = snitchems.position(hands=hands, table="7H 8D", turn=0, variants=[rule])
    assert snitchems.apply(state, snitchems.Play(0, "AS", "7H")).tally(rule) == (0, 0)
    state = snitchems.apply(state, snitchems.Play(0, "AS", "7H 8D"))
    assert state.tally(rule) == (1, 0)
    assert snitchems.apply(state, snitchems.Play(1, "QS")).tally(rule) == (1, 0)


def test_a_sweep_is_told():
    state = snitchems.position(hands=["AS", "6H"], table="7H 8D", turn=0, variants=[Sweep(2)])
    assert "sweep" not in narration.tell_step(state, snitchems.Play(0, "AS", "7H"))
    told = narration.tell_step(state, snitchems.Play(0, "AS", "7H 8D"))
    assert told.endswith("A sweep: 2 points.")


def test_a_sweep_can_decide_the_game():
    def winners(*variants):
        state = snitchems.position(
            hands=["7C", "KD"],
            stock=(),
            table="7H",
            captured=[DECK[:23], ()],
            last_capturer=1,
            turn=0,
            variants=variants,
        )
        for play in ("0: 7C takes 7H", "1: KD trails"):
            state = snitchems.apply(state, snitchems.parse_action(play))
        return snitchems.outcome(state).winners

    assert winners() == (0, 1)
    assert winners(Sweep()) == (0,)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(testing.games(snitchems, variants=[Sweep(points=3), "groups"]))
def test_each_sweep_adds_its_points_to_the_cards(record):
    outcome = snitchems.outcome(records.replay(record))
    scores = list(outcome.cards)
    for number, play in enumerate(record.actions):
        if play.taken and len(play.taken) == len(records.replay(record, number).table):
            scores[play.seat] += 3
    assert list(outcome.scores) == scores
