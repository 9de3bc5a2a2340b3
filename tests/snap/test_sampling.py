import pytest

from cardrules import SetupError, snap
from tests.core.shorthand import SNAP_RULE_SETS, all_but, play, random_steps


@pytest.mark.parametrize("variants", SNAP_RULE_SETS, ids="+".join)
def test_a_sample_is_a_sound_state_that_gives_the_view(variants):
    steps = list(random_steps(snap.new(players=3, seed=1, variants=variants), seed=1, limit=60))
    for _, _, state in steps[::-15]:
        seen = snap.view(state, 1)
        sample = snap.sample_state(seen, seed=0)
        assert (snap.view(sample, 1), snap.violations(sample)) == (seen, ())
        assert snap.legal_actions(sample) == snap.legal_actions(state)


def test_a_sample_depends_on_the_view_and_the_seed_alone():
    one, other = (snap.view(snap.new(seed=seed, dealer=0), 0) for seed in (1, 2))
    assert snap.sample_state(one, seed=1) == snap.sample_state(other, seed="1")
    assert snap.sample_state(one, seed=1) != snap.sample_state(one, seed=2)
    assert snap.sample_state(one, seed=1) != snap.new(seed=1, dealer=0)


def test_every_order_of_the_hidden_cards_turns_up():
    seen = snap.view(snap.position(stocks=["2C 3C", "4C"], pools=[all_but("2C 3C 4C")]), 0)
    assert len({snap.sample_state(seen, seed=seed) for seed in range(60)}) == 6


def test_a_finished_game_keeps_its_outcome():
    state = snap.position(stocks=["", ""], piles=["7H", "7C"], pools=["KS"], variants=["tie"])
    state = play(state, "tie 0: snap, 1: snap")
    assert snap.sample_state(snap.view(state, None), seed=0) == state


def test_a_seed_is_needed():
    with pytest.raises(SetupError, match="seed"):
        snap.sample_state(snap.view(snap.new(seed=7), 0), seed=None)
