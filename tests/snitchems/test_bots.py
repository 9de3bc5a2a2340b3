from collections import Counter
from itertools import count, islice

import attrs
import pytest
from house_rules.sweep import Sweep

from cardrules import CardSet, SetupError, bots, simulate, snitchems
from cardrules.snitchems._bots import _endgame, _search


@attrs.frozen
class Misere(snitchems.Variant):
    name = "misere"

    def replace(self, hooks):
        return attrs.evolve(hooks, scores=lambda view: tuple(-cards for cards in view.cards))


def plays(bot, state, seeds):
    bot, view = bots.find_bot("snitchems", bot), snitchems.view(state, state.turn)
    return Counter(str(bot(view, seed=seed)) for seed in range(seeds))


def random_position(seed, steps, **setup):
    state = snitchems.new(seed=seed, **setup)
    *_, (_, state) = islice(bots.play_out(state, ["random"] * state.players, seed=seed), steps)
    return state


@pytest.fixture
def samples(monkeypatch):
    """The states that search draws."""
    drawn = []

    def sample_state(view, *, seed):
        drawn.append(snitchems.sample_state(view, seed=seed))
        return drawn[-1]

    monkeypatch.setattr(_search, "sample_state", sample_state)
    return drawn


OPEN = snitchems.position(hands=["AS KD QC", "6H QS 3D"], table="7H 8D KH QH", turn=0)


def test_random_picks_evenly():
    counts = plays("random", OPEN, 400)
    assert set(counts) == set(map(str, snitchems.legal_actions(OPEN)))
    assert all(70 < times < 130 for times in counts.values())


def test_greedy_takes_the_most_and_breaks_ties_by_chance():
    assert set(plays("greedy", OPEN, 20)) == {"0: AS takes 7H 8D"}
    tied = snitchems.position(hands=["AS KD QC", "6H QS 3D"], table="KH QH", turn=0)
    assert set(plays("greedy", tied, 20)) == {"0: QC takes QH", "0: KD takes KH"}


@pytest.mark.parametrize("name", bots.bot_names("snitchems"))
def test_a_bot_out_of_turn_says_so(name):
    bot = bots.find_bot("snitchems", name)
    with pytest.raises(SetupError, match="it is seat 0's turn"):
        bot(snitchems.view(OPEN, 1), seed=1)
    with pytest.raises(SetupError, match="the game is over"):
        bot(snitchems.view(random_position(1, 48), 0), seed=1)


def test_search_trails_the_card_that_cannot_be_taken():
    state = snitchems.position(
        hands=["4C JD KS", "6H QS 3D"], captured=["KC KD KH", ""], table="9H", turn=0
    )
    after = snitchems.position(
        hands=["4C JD", "6H 3D"], captured=["JC JH JS", ""], table="9H", turn=0
    )
    assert "0: 4C trails" not in plays(bots.Search(iterations=100), state, 3)
    assert set(plays(bots.Search(iterations=100), after, 3)) == {"0: JD trails"}


def test_search_uses_what_a_trail_revealed(samples):
    """Seat 0 trailed onto a queen, so it holds none, and no sample may give it one."""
    state = snitchems.position(hands=["KD JC JD", "9S 10S 10C"], table="QH", turn=0)
    state = snitchems.apply(state, snitchems.Play(0, "KD"))
    bots.Search(iterations=100)(snitchems.view(state, 1), seed=1)
    held = CardSet({card for sample in samples for card in sample.hands[0]})
    assert len(held) > 30 and not held.of_rank(12)


def result(state, seat):
    """Plain minimax: the seat's share of the win, and then its margin."""
    if end := snitchems.outcome(state):
        return (seat in end.winners) / len(end.winners), end.scores[seat] - end.scores[1 - seat]
    results = [result(snitchems.apply(state, p), seat) for p in snitchems.legal_actions(state)]
    return max(results) if state.turn == seat else min(results)


@pytest.mark.parametrize(
    "variants", [[], ["any-pairs", "groups", "free-trail"], [Sweep(points=3)], [Misere()]]
)
def test_search_plays_the_last_deal_exactly(variants):
    bot, mattered = bots.Search(iterations=1), 0
    for seed in range(60):
        state = random_position(seed, 42 + seed % 2, variants=variants)
        results = {
            play: result(snitchems.apply(state, play), state.turn)
            for play in snitchems.legal_actions(state)
        }
        assert results[bot(snitchems.view(state, state.turn), seed=seed)] == max(results.values())
        mattered += len(set(results.values())) > 1
    assert mattered >= 10


def test_search_samples_when_the_last_deal_is_too_large_to_solve(monkeypatch, samples):
    monkeypatch.setattr(_endgame, "MAX_PLAYS", 1)
    state = snitchems.position(hands=["AS KD QC", "6H QS 3D"], table="7H KH", stock="", turn=0)
    assert bots.Search(iterations=5)(snitchems.view(state, 0), seed=1).taken
    assert len(samples) == 1 + 5


@pytest.mark.parametrize(
    ("budget", "drawn"),
    [
        ({}, 400),
        ({"iterations": 7}, 7),
        ({"seconds": 450}, 450),
        ({"seconds": 0}, 1),
        ({"seconds": 5, "iterations": 7}, 5),
        ({"seconds": 9, "iterations": 7}, 7),
    ],
)
def test_search_keeps_to_its_budget(monkeypatch, samples, budget, drawn):
    monkeypatch.setattr(_search, "perf_counter", count().__next__)  # a second for each look
    state = snitchems.position(hands=["KD QC", "6H 3D"], table="KH QH", turn=0)
    bots.Search(**budget)(snitchems.view(state, 0), seed=1)
    assert len(samples) == drawn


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
