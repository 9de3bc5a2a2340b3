"""The strategies give what they say, and shrink as they say."""

import subprocess
import sys
from functools import partial

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis.errors import FailedHealthCheck, Unsatisfiable

from cardrules import DECK, SetupError, records, snap, snitchems, testing
from cardrules.testing import _playing


def examples(strategy, count):
    found = []

    @settings(max_examples=count)
    @given(strategy)
    def collect(example):
        found.append(example)

    collect()
    return found


def test_cards():
    assert set(examples(testing.cards(), 52)) == set(DECK)


def test_decks():
    decks = examples(testing.decks(), 5)
    assert len(set(decks)) == 5
    assert all(sorted(deck) == list(DECK) for deck in decks)


@pytest.mark.parametrize("game", [snap, snitchems], ids=lambda game: game.NAME)
def test_games_are_whole_and_vary(game):
    games = examples(testing.games(game), 20)
    assert all(game.outcome(records.replay(record)) for record in games)
    assert len({record.players for record in games}) > 1
    assert len({record.variants for record in games}) > 2


def test_the_table_can_be_fixed():
    tie = snap.variants.Tie(within_ms=9)
    games = examples(testing.games(snap, players=3, variants=iter([tie])), 8)
    assert {(record.players, record.variants) for record in games} == {(3, (tie,))}
    kinds = {type(action) for record in games for action in record.actions}
    assert kinds == {snap.Flip, snap.Call, snap.Tied}


def test_states_run_from_the_deal_to_the_end():
    states = examples(testing.states(snitchems, variants=()), 30)
    assert {state.variants for state in states} == {()}
    assert len({state.stock_size for state in states}) > 3
    first_found = settings(max_examples=1_000, phases=[Phase.generate])
    over = find(testing.states(snitchems), snitchems.outcome, settings=first_found)
    assert sum(over.cards) == 52


def test_states_shrink_towards_the_deal():
    state = find(testing.states(snap, players=2, variants=()), lambda state: any(state.piles))
    assert sum(state.stock_sizes) >= 48


def test_a_game_that_hits_the_cap_is_not_passed_off_as_whole(monkeypatch):
    monkeypatch.setattr(_playing, "seeded_player", partial(_playing.seeded_player, most=0))
    with pytest.raises((Unsatisfiable, FailedHealthCheck)):
        examples(testing.games(snitchems, players=2, variants=()), 1)


@pytest.mark.parametrize("strategy", [testing.games, testing.states])
@pytest.mark.parametrize("setup", [{"players": 7}, {"variants": ["slap", "grab"]}])
def test_a_bad_setup_is_refused_at_once(strategy, setup):
    with pytest.raises(SetupError):
        strategy(snap, **setup)


def test_without_hypothesis_the_import_says_what_to_install():
    program = "import sys; sys.modules['hypothesis'] = None; import cardrules.testing"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert "cardrules.testing needs Hypothesis" in done.stderr.splitlines()[-1]
    assert "'test' extra" in done.stderr.splitlines()[-1]
