import attrs
import pytest

from cardrules import SetupError, analysis, bots, records, snitchems
from tests.analysis.positions import brute_force
from tests.analysis.test_solve import RULES


def played(seed, lineup=("greedy", "random"), **setup):
    return bots.play_game("snitchems", lineup, seed=seed, names=["Anna", "Ben"], **setup)


@pytest.mark.parametrize(("seed", "rules"), [(0, "standard"), (1, "standard"), (2, "lowest wins")])
def test_the_deal_and_the_losses_add_up_to_the_result(seed, rules):
    record = played(seed, variants=RULES[rules])
    review, states = analysis.review(record, iterations=5), list(record.positions())
    losses = [move.hindsight.loss * (1 - 2 * move.action.seat) for move in review.moves]
    assert review.deal.scores == analysis.solve(states[0]).scores
    assert review.course[0].outlook[0] - sum(losses) == review.course[-1].so_far[0]
    assert len(review.course) == 49 and review.course[-1].outlook == review.course[-1].so_far
    for move in review.moves:
        assert move.hindsight.loss >= 0
        assert (move.hindsight.loss > 0) == (move.hindsight.best != move.action)
        assert not move.mistake or move.loss > move.uncertainty
    for move in review.moves[-9:]:
        assert move.hindsight.after.scores == brute_force(states[move.number]).scores
    winners = [analysis.solve(state).winners for state in states]
    turns = [number for number in range(1, 49) if winners[number - 1] != winners[number]]
    assert [move.number for move in review.turning_points] == turns
    for move in review.turning_points:
        instead = snitchems.apply(states[move.number - 1], move.better)
        assert analysis.solve(instead).winners == winners[move.number - 1]
        assert move.sentences in review.paragraphs


def test_perfect_play_loses_nothing():
    line = analysis.solve(snitchems.new(seed=3)).line
    review = analysis.review(records.Record("snitchems", seed=3, actions=line), iterations=2)
    assert not review.turning_points and {one.outlook for one in review.course[1:]} == {
        review.course[0].outlook
    }


def test_a_blunder_is_a_mistake_and_a_near_thing_is_not():
    def verdict(hand, table, action):
        start = snitchems.position(hands=[hand, "6H QS"], table=table, turn=0)
        return analysis.review(records.Record("snitchems", start=start, actions=[action])).moves[0]

    blunder = verdict("AS KD", "7H 8D 8C 8S", "0: AS takes 7H")
    assert blunder.mistake and not blunder.exact
    assert str(blunder.best) == "0: AS takes 7H 8C 8D 8S"
    for card in ("KD", "JD"):
        assert not verdict("KD JD", "2C", f"0: {card} trails").mistake


def test_the_verdict_by_what_was_known_does_not_depend_on_hidden_cards():
    record = played(1)
    state, action = records.replay(record, 2), record.actions[2]
    view = snitchems.view(state, action.seat)
    starts = [state, *[snitchems.sample_state(view, seed=seed) for seed in range(2)]]
    reviews = [
        analysis.review(records.Record("snitchems", start=start, actions=[action]), iterations=20)
        for start in starts
    ]
    assert len({attrs.astuple(one.moves[0], recurse=False)[:6] for one in reviews}) == 1


def test_past_the_budget_it_does_without_hindsight():
    review = analysis.review(played(7), iterations=60, budget=10)
    assert review.deal is None and not any(move.hindsight for move in review.moves)
    assert {one.outlook for one in review.course} == {None}
    assert review.turning_points and set(review.turning_points) <= set(review.mistakes)
    assert "no hindsight" in str(review) and "Ben made" in str(review)


@pytest.mark.parametrize("game", ["hearts", "cheat"])
def test_choices_of_cards_and_seats_that_decide_at_once(game):
    record = bots.play_game(game, ["random"] * 4, seed=1, max_steps=6)
    review = analysis.review(record, iterations=2)
    assert [move.action for move in review.moves] == list(record.actions)


def test_a_race_is_refused():
    with pytest.raises(SetupError, match="it has a race"):
        analysis.review(records.Record("snap", seed=1))


@pytest.mark.parametrize("actions", [4, 48])
def test_a_seat_that_resigned_is_not_told_as_the_winner(actions):
    record = played(0)
    assert snitchems.outcome(records.replay(record)).winners == (0,)
    record = attrs.evolve(record, actions=record.actions[:actions], resigned=["Anna"])
    told = str(analysis.review(record, iterations=2, budget=1))
    assert "Anna resigns. The game ended in a win for Ben" in told
