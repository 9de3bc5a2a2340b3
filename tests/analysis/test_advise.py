import re
from itertools import islice
from math import inf
from statistics import mean

import higher_lower
import pytest

from cardrules import (
    SetupError,
    add_game,
    analysis,
    bots,
    find_definition,
    find_game,
    kit,
    records,
    snap,
    snitchems,
)
from tests.analysis.positions import brute_force, ending_of, worth
from tests.analysis.test_solve import RULES
from tests.plugins.strangers import eights


def view_of(state):
    return find_game(state.game).view(state, state.turn)


@pytest.mark.parametrize("rules", ["standard", "built-in", "sweep", "ends at 21"])
def test_every_legal_action_is_ranked_and_search_plays_the_first(rules):
    for left in range(1, 30, 2):
        view = view_of(ending_of("snitchems", left, left, variants=RULES[rules]))
        ranked = analysis.advise(view, seed=left, iterations=10)
        actions, gains = [one.action for one in ranked], [one.gain for one in ranked]
        assert sorted(map(str, actions)) == sorted(map(str, snitchems.legal_actions(view)))
        assert gains == sorted(gains, reverse=True)
        assert {one.exact for one in ranked} == {view.stock_size == 0}
        assert bots.Search(iterations=10)(view, seed=left) == actions[0]


@pytest.mark.parametrize("rules", ["standard", "lowest wins", "the score does not decide"])
def test_exact_advice_is_true(rules):
    for seed in range(10):
        state = ending_of("snitchems", seed, 6, variants=RULES[rules])
        ranked, seat = analysis.advise(view_of(state)), state.turn
        worths = [worth(state, brute_force(snitchems.apply(state, a.action)), seat) for a in ranked]
        assert worths == [worth(state, one.outcome, seat) for one in ranked]
        assert worths == sorted(worths, reverse=True)
        assert {one.uncertainty for one in ranked} == {0}
        if rules == "standard":
            assert ranked[0].gain == worths[0][1] - state.cards[seat] + state.cards[1 - seat]


def test_the_uncertainty_covers_the_gain():
    view = view_of(snitchems.position(hands=["AS KD", "6H QS"], table="7H 8D 2C", turn=0))
    action = snitchems.Play(0, "AS", "7H 8D")
    runs = [
        next(a for a in analysis.advise(view, seed=seed, iterations=30) if a.action == action)
        for seed in range(100)
    ]
    truth = mean(one.gain for one in runs)
    assert 88 <= sum(abs(one.gain - truth) <= one.uncertainty for one in runs) <= 99


def test_on_a_crowded_table_the_untried_actions_come_last():
    table = "AC AD 2C 2D 3C 3D 4C 4D 5C 6C 7C"
    view = view_of(snitchems.position(hands=["AS 2S 3S", "KH QS JD"], table=table, turn=0))
    untried = [one.uncertainty == inf for one in analysis.advise(view, iterations=5)]
    assert len(untried) == len(snitchems.legal_actions(view))
    assert untried == sorted(untried) and untried[-1] and not untried[0]


def test_what_a_shuffle_will_decide_is_not_exact():
    def last_card(*variants):
        state = find_game("hearts").new(players=4, seed=1, variants=variants)
        *_, (_, state) = islice(bots.play_out(state, ["random"] * 4, seed=1), 55)
        return analysis.advise(view_of(state))[0]

    assert last_card("one-deal").exact and not last_card().exact


@pytest.mark.parametrize("steps", [1, 30, 1_000])
@pytest.mark.parametrize("name", ["hearts", "cheat"])
def test_the_general_search_keeps_its_budget_and_lists_no_choice(monkeypatch, name, steps):
    game, made = find_game(name), []
    view, step = view_of(game.new(players=4, seed=1)), type(game).apply
    monkeypatch.setattr(type(game), "apply", lambda *given: made.append(1) or step(*given))
    monkeypatch.setattr(kit.Choose, "__iter__", lambda self: pytest.fail("a choice was listed"))
    for bot in ("random", bots.MonteCarlo(steps=steps)):
        assert game.why_illegal(view, bots.find_bot(name, bot)(view, seed=1)) is None
    assert steps / 2 <= len(made) <= steps


@pytest.mark.parametrize("bot", ["random", bots.MonteCarlo(steps=50)], ids=str)
def test_any_of_several_seats_may_ask(bot):
    game = find_game("hearts")
    state = game.new(players=4, seed=1)
    for seat in (2, 0, 3, 1):
        action = bots.find_bot("hearts", bot)(game.view(state, seat), seed=1)
        state = game.apply(state, action)
        assert action.seat == seat


def test_an_unfinished_game_goes_by_its_scores():
    """The last to a trick with QS in it can take it or duck it, and the game is far from over."""
    game, tried = find_game("hearts"), 0
    for seed in range(60):
        for _, state in islice(bots.play_out(game.new(seed=seed), ["random"] * 4, seed=seed), 52):
            if len(state.trick) == 3 and "QS" in map(str, state.trick):
                seat = state.turn
                takes = {a: game.apply(state, a).turn == seat for a in game.legal_actions(state)}
                if len(set(takes.values())) == 2:
                    assert not takes[bots.Search()(view_of(state), seed=1)]
                    tried += 1
    assert tried >= 2


@pytest.mark.parametrize("players", [3, 4, 6])
def test_the_default_bots_finish_a_game_of_cheat(players):
    for seed in range(2):
        lineup = [bots.default_bot("cheat")] * players
        record = bots.play_game("cheat", lineup, seed=seed, max_steps=3_000)
        words = [str(action).split()[1] for action in record.actions]
        assert len(words) < 3_000 and 0 < words.count("doubts") < words.count("lays") * 0.7


def test_a_state_a_spectator_and_a_race_are_refused():
    state = snitchems.new(seed=1)
    with pytest.raises(TypeError, match="View"):
        analysis.advise(state)
    with pytest.raises(SetupError, match="spectator"):
        analysis.advise(snitchems.view(state, None))
    with pytest.raises(SetupError, match="it has a race"):
        analysis.hint(snap.view(snap.new(seed=1), 0))


@pytest.mark.parametrize("name", ["snitchems", "scopa"])
def test_a_hint_is_the_advice_and_names_no_hidden_card(name):
    definition = find_definition(name)
    for left in range(1, 36, 3):
        state = ending_of(name, left, left)
        view = view_of(state)
        hint = analysis.hint(view, seed=1, iterations=3)
        assert hint.action == analysis.advise(view, seed=1, iterations=3)[0].action
        shown = map(str, [*state.hands[state.turn], *state.table])
        assert hint.reason and set(re.findall(r"\b\w+[CDHS]\b", str(hint))) <= set(shown)
        assert definition.game.why_illegal(view, hint.action) is None


def test_a_hint_says_what_it_gains_and_what_the_next_best_leaves():
    def said(hand, table, **more):
        state = snitchems.position(hands=[hand, "6H QS"], table=table, turn=0, **more)
        return str(analysis.hint(view_of(state)))

    assert said("AS KD", "7H 8D").startswith(
        'It gains 3 cards (makes 8 and pairs). The next best, "AS takes 7H"'
    )
    assert said("AS KD", "7H 8D", variants=RULES["lowest wins"]).startswith("It costs 2 ")
    assert said("KD 9C", "KH") == "It gains 2 cards (pairs). There is no other move."
    assert re.fullmatch(
        r'It leaves the next player .* where "4C trails" would leave .* cards?\.',
        said("4C JD", "9H", captured=["JC JH JS", ""]),
    )


def test_a_hint_promises_no_gain_that_a_hidden_card_decides():
    add_game(higher_lower.DEFINITION)
    for left in range(20, 24):
        assert "gains" not in str(analysis.hint(view_of(ending_of("higher-lower", 1, left))))


def test_a_game_that_does_not_say_that_its_lowest_score_wins_is_played_to_win():
    add_game(eights.DEFINITION)
    game, lineup = eights.DEFINITION.game, [bots.MonteCarlo(steps=300), "random"]
    for seed in (2, 7, 9):
        record = bots.play_game(game, lineup, seed=seed, max_steps=150)
        assert game.outcome(records.replay(record)).winners == (0,)
    assert "gains 1 point" in str(analysis.hint(game.view(game.new(seed=1), 1)))
