"""The strength of Snitch'ems' bots. Their plays are tested in ``tests/snitchems``."""

import pytest
from house_rules.partners import Partners
from house_rules.prial import Prial

from cardrules import bots, simulate, snitchems


def test_search_beats_greedy_even_on_a_small_budget():
    lineup = [bots.Search(iterations=8), "greedy"]
    summary = simulate.run("snitchems", lineup, games=120, seed=1, workers=1)
    assert summary.by_bot[0].cards.low > 26


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 3])
def test_search_wins_clearly(players):
    lineup = [bots.Search(iterations=12), *["greedy"] * (players - 1)]
    summary = simulate.run("snitchems", lineup, games=300, seed=2)
    assert summary.by_bot[0].share.low > 1 / players


@pytest.mark.slow
@pytest.mark.parametrize(("rule", "players"), [(Partners(), 4), (Prial(points=50), 2)], ids=repr)
def test_search_outscores_greedy_under_a_house_rule(rule, players):
    lead = 0
    for seed in range(30):
        for place in (0, 1):
            lineup = [bots.Search(iterations=8), "greedy"][:: 1 - 2 * place] * (players // 2)
            start = snitchems.new(players=players, seed=seed, variants=[rule])
            *_, (_, end) = bots.play_out(start, lineup, seed=seed)
            scores = snitchems.outcome(end).scores
            lead += scores[place] - scores[1 - place]
    assert lead > 60
