import random

import attrs
import pytest

from cardrules.simulate._results import Sums


def sums_of(totals, games=2):
    sums = Sums()
    for total in totals:
        sums.add(games, total)
    return sums


@pytest.mark.parametrize(
    ("values", "margin"),  # as scipy.stats.t.interval gives them
    [([40, 50, 66], 32.579), ([44, 45, 47, 50, 58, 62], 7.7403), (range(30, 61), 3.3350)],
)
def test_a_mean_has_students_interval(values, margin):
    mean = sums_of(values, games=1).mean(0, 100)
    assert mean.value == sum(values) / len(values)
    assert mean.high - mean.value == mean.value - mean.low == pytest.approx(margin, rel=0.002)


def test_independent_games_get_wilsons_interval():
    rate = sums_of([1] * 300 + [0] * 700, games=1).rate()
    assert attrs.astuple(rate) == pytest.approx((0.3, 0.2724, 0.3291), abs=0.0002)


def test_a_game_played_twice_counts_once():
    results = [1] * 30 + [0] * 70
    twice = sums_of(2 * won for won in results).rate()
    assert attrs.astuple(twice) == pytest.approx(attrs.astuple(sums_of(results, games=1).rate()))


@pytest.mark.parametrize("total", [0, 1, 2])
def test_deals_that_all_agree_still_leave_doubt(total):
    rate = sums_of([total] * 20).rate()
    assert 0 <= rate.low <= rate.value == total / 2 <= rate.high <= 1
    assert rate.high - rate.low > 0.15


def test_one_deal_tells_nothing():
    assert attrs.astuple(sums_of([1]).rate()) == (0.5, 0, 1)
    assert attrs.astuple(sums_of([30]).mean(0, 52)) == (15, 0, 52)


@pytest.mark.parametrize("pairing", ["independent", "alike", "opposed"])
def test_intervals_hold_the_truth_95_times_in_100(pairing):
    """Treating games as independent would give about 83 if they are alike, and 99 if opposed."""
    draw, truth, held = random.Random(1).random, 0.6, 0

    def deal():
        luck = draw()
        second = {"independent": draw(), "alike": luck, "opposed": 1 - luck}[pairing]
        return (luck < truth) + (second < truth)

    for _ in range(1_000):
        rate = sums_of(deal() for _ in range(80)).rate()
        held += rate.low <= truth <= rate.high
    assert 925 <= held <= 975


def test_a_last_deal_may_have_fewer_games():
    sums = sums_of([2, 0, 1]) + sums_of([1], games=1)
    residuals = [total - games * 4 / 7 for games, total in [(2, 2), (2, 0), (2, 1), (1, 1)]]
    error = (sum(r * r for r in residuals) * 4 / 3) ** 0.5 / 7
    assert sums.mean(0, 9).high == pytest.approx(4 / 7 + 3.182 * error)
