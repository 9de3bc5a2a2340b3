"""The bots for any game of turns."""

from collections import Counter
from copy import copy

import attrs
import pytest
from more_games import scopa

from cardrules import CardSet, SetupError, add_game, bots, simulate


def test_random_makes_each_action_equally_often():
    view = scopa.GAME.view(scopa.GAME.new(seed=1, dealer=1), 0)
    made = Counter(bots.find_bot(scopa.GAME, "random")(view, seed=seed) for seed in range(600))
    assert set(made) == set(scopa.GAME.legal_actions(view))
    assert all(count == pytest.approx(600 / len(made), rel=0.2) for count in made.values())


@pytest.mark.slow
def test_search_beats_random_at_scopa():
    summary = simulate.run(scopa.GAME, [bots.MonteCarlo(steps=200), "random"], games=40, workers=1)
    assert summary.by_bot[0].share.low > 0.5


def test_search_takes_the_sweep():
    dealt = scopa.GAME.new(seed=1, dealer=1)
    hand, table = CardSet("7D 2C KS"), CardSet("3C 4H")
    rest = scopa.GAME.PACK - hand - table - CardSet("5H 5S 6C")
    piles = {"hands": (hand, "5H 5S 6C"), "captured": (rest[::2], rest[1::2])}
    view = scopa.GAME.view(attrs.evolve(dealt, **piles, table=table, stock=()), 0)
    assert {str(bots.Search()(view, seed=n)) for n in range(5)} == {"0: 7D takes 3C 4H"}


def test_search_does_not_depend_on_hidden_cards():
    state, lineup = scopa.GAME.new(seed=1, dealer=1), [bots.MonteCarlo(steps=1)] * 2
    others = [scopa.GAME.sample_state(scopa.GAME.view(state, 0), seed=n) for n in range(4)]
    assert len({next(bots.play_out(one, lineup, seed=1))[0] for one in [state, *others]}) == 1


def test_a_bot_is_asked_only_on_its_turn():
    with pytest.raises(SetupError, match="it is seat 0's turn"):
        bots.MonteCarlo()(scopa.GAME.view(scopa.GAME.new(seed=1, dealer=1), 1), seed=1)


def test_search_decides_even_in_a_game_that_never_ends():
    applied = []

    def apply(state, action):
        applied.append(action)
        return state

    endless = copy(scopa.GAME)
    endless.apply = apply
    add_game(attrs.evolve(scopa.DEFINITION, game=endless))
    view = scopa.GAME.view(scopa.GAME.new(seed=1, dealer=1), 0)
    assert bots.MonteCarlo(steps=500)(view, seed=1) in scopa.GAME.legal_actions(view)
    assert 250 < len(applied) <= 500
