import math
import statistics

import pytest
from house_rules.sandwich import Sandwich

from cardrules import bots, simulate, snap

MATCH = snap.view(snap.position(piles=["7H", "7C"]), 0)
NO_MATCH = snap.view(snap.position(piles=["7H", "8C"]), 0)
FAULTLESS = bots.Reflex(wrong_rate=0, miss_rate=0)


def shouts(bot, view, tries):
    return [shout for seed in range(tries) if (shout := bot(view, seed=seed))]


def test_times_and_mistakes_follow_the_options():
    bot = bots.Reflex(reaction_ms=500, reach_ms=100, spread=0.3, wrong_rate=0.1, miss_rate=0.25)
    made = shouts(bot, MATCH, 2_000)
    assert len(made) == pytest.approx(1_500, abs=60)
    assert statistics.median(shout.at_ms for shout in made) == pytest.approx(500, abs=15)
    assert statistics.stdev(math.log(s.at_ms) for s in made) == pytest.approx(0.3, abs=0.02)
    assert statistics.median(s.touch_ms - s.at_ms for s in made) == pytest.approx(100, abs=4)
    assert len(shouts(bot, NO_MATCH, 2_000)) == pytest.approx(200, abs=40)
    assert not shouts(FAULTLESS, NO_MATCH, 200)


@pytest.mark.parametrize(
    ("setup", "words"),
    [
        ({"piles": ["7H", "7C"]}, {"snap"}),
        ({"piles": ["7H", "8C"], "pools": ["8D"]}, {"snap pool"}),
        ({"piles": ["7H", "7C", "7D"], "variants": ["animals"]}, {"dog", "cow"}),
        ({"piles": ["2H", "7C", "7D"], "variants": ["owners"]}, set()),
        ({"shared": "7H 2C 7D", "variants": [Sandwich()]}, {"snap"}),
        ({"stocks": ["", None, None], "piles": ["", "7C", "7D"]}, set()),
    ],
)
def test_it_calls_what_wins_under_the_rules_in_play(setup, words):
    view = snap.view(snap.position(**setup), 0)
    assert {shout.word for shout in shouts(FAULTLESS, view, 20)} == words


def test_seats_that_share_a_seed_do_not_react_alike():
    state = snap.position(piles=["7H", "7C"])
    assert len({FAULTLESS(snap.view(state, seat), seed=1).at_ms for seat in (0, 1)}) == 2


@pytest.mark.parametrize("lineup", [["medium", "easy"], ["hard", "medium"]])
def test_each_level_beats_the_one_below(lineup):
    assert simulate.run("snap", lineup, games=24, workers=1).by_bot[0].share.low > 0.5
