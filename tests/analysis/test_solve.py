import importlib
import pkgutil
from functools import reduce

import attrs
import house_rules
import pytest
from house_rules.prial import Prial
from house_rules.sweep import Sweep

from cardrules import Ending, SetupError, analysis, find_game, kit, snap, snitchems
from cardrules.analysis._solving import Scoring, Solver, game_of_turns
from tests.analysis.positions import brute_force, ending_of, worth
from tests.snitchems.shorthand import changing

HOUSE_RULES = [
    value()
    for module in pkgutil.iter_modules(house_rules.__path__, "house_rules.")
    for value in vars(importlib.import_module(module.name)).values()
    if isinstance(value, type) and issubclass(value, snitchems.Variant)
]


def at_21(view, ending):
    there = tuple(seat for seat, cards in enumerate(view.cards) if cards >= 21)
    return Ending(there, "at-21") if there else ending


def spades(view):
    return tuple(sum(card.suit == "S" for card in pile) for pile in view.captured)


def odd_wins(view, ending):
    return ending and Ending((view.cards[0] % 2,), "odd")


RULES = {
    "standard": [],
    "built-in": ["any-pairs", "free-trail", "groups"],
    **{rule.name: [rule] for rule in HOUSE_RULES},
    "two tallies": [Prial(), Sweep(points=4), "free-trail"],
    "ends at 21": [changing(ending=at_21)],
    "spades score": [changing(scores=spades), "any-pairs"],
    "thirds score": [changing(scores=lambda view: tuple(n / 3 for n in view.cards))],
    "the score does not decide": [changing(ending=odd_wins)],
    "lowest wins": [changing(lowest_wins=True)],
    "red cards count double": [
        changing(
            value=lambda card: card.rank * (1 + (card.suit in "DH")) if card.rank < 6 else None
        )
    ],
    "a spade need not capture": [changing(forbids_trail=lambda _, able: able.suit != "S")],
}


def check(state):
    game, solution, truth = find_game(state.game), analysis.solve(state), brute_force(state)
    assert worth(state, solution.outcome, 0) == worth(state, truth, 0)
    assert solution.winners == truth.winners
    assert game.outcome(reduce(game.apply, solution.line, state)) == solution.outcome
    return solution, truth


def test_the_house_rules_are_found():
    assert {"fifteen", "no-courts", "partners", "prial", "sweep"} <= RULES.keys()


@pytest.mark.parametrize("rules", RULES)
def test_solve_agrees_with_brute_force(rules):
    players = 4 if rules == "partners" else 2
    for seed in range(8):
        check(ending_of("snitchems", seed, 9 + seed % 2, players=players, variants=RULES[rules]))


@pytest.mark.parametrize("rules", ["standard", "sweep", "lowest wins"])
@pytest.mark.parametrize("players", [3, 4])
def test_of_more_than_two_sides_each_looks_after_itself(players, rules):
    for seed in range(5):
        solution, truth = check(
            ending_of("snitchems", seed, 8, players=players, variants=RULES[rules])
        )
        assert solution.outcome == truth


@pytest.mark.parametrize("rules", ["standard", "built-in", "fifteen", "lowest wins", "sweep"])
def test_the_shortcuts_change_no_result_of_a_long_game(rules):
    for seed in range(3):
        state = ending_of("snitchems", seed, 18, variants=RULES[rules])
        plain = attrs.evolve(game_of_turns(state), shortcuts=lambda state: kit.Shortcuts())
        solver = Solver(Scoring.of(plain, state), state, analysis.BUDGET)
        assert solver.solve(state).scores == analysis.solve(state).scores


@pytest.mark.parametrize(
    ("game", "left", "setup"),
    [("scopa", 8, {}), ("hearts", 9, {"players": 4, "variants": ["one-deal"]})],
)
def test_other_games_agree_with_brute_force(game, left, setup):
    for seed in range(5):
        check(ending_of(game, seed, left, **setup))


def test_every_action_of_the_line_is_a_best_one():
    state = ending_of("snitchems", 3, 12, variants=["free-trail"])
    solution = analysis.solve(state)
    for action in solution.line:
        state = snitchems.apply(state, action)
        assert brute_force(state).scores == solution.scores
    assert analysis.solve(state) == analysis.Solution(solution.outcome, ())


def test_past_its_budget_it_raises_and_names_it():
    with pytest.raises(analysis.OverBudget, match="budget of 100 actions"):
        analysis.solve(snitchems.new(seed=1), budget=100)


def test_a_game_that_need_not_end_is_over_budget():
    with pytest.raises(analysis.OverBudget, match="300 actions in a line"):
        analysis.solve(find_game("cheat").new(players=3, seed=1))


def test_a_race_a_view_and_a_bad_budget_are_refused():
    with pytest.raises(SetupError, match="it has a race"):
        analysis.solve(snap.new(seed=1))
    with pytest.raises(TypeError, match="advise takes a view"):
        analysis.solve(snitchems.view(snitchems.new(seed=1), 0))
    with pytest.raises(SetupError, match="budget must be"):
        analysis.solve(snitchems.new(seed=1), budget=0)
