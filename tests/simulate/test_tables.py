"""Sides, scores, large tables and other people's games."""

import json
import statistics

import attrs
import pytest
from house_rules.partners import Partners
from house_rules.sweep import Sweep
from house_rules.two_decks import TwoDecks
from more_games import ratscrew, scopa

from cardrules import Ending, SetupError, add_game, bots, host, simulate, snap, snitchems


def run(game, lineup, *variants, **options):
    return simulate.run(game, lineup, variants=variants, **{"games": 12, "workers": 1} | options)


@attrs.frozen
class Sides(snitchems.Variant):
    name = "sides"
    sides: tuple

    def replace(self, hooks):
        return attrs.evolve(hooks, table_sizes=[4], sides=lambda players: self.sides)


def test_a_sides_win_is_a_win():
    summary = run(snitchems, ["greedy", "random"] * 2, Partners(), games=60)
    first, second, third, fourth = summary.wins
    assert (first, second) == (third, fourth) and first > second > 0
    assert first + second == summary.won == 60 - summary.draws and 0 < summary.draws < 12
    assert summary.by_bot[0].share.value == (first + summary.draws / 2) / 60
    both = summary.by_bot[0].cards.value + summary.by_bot[2].cards.value
    assert summary.by_bot[0].score.value == pytest.approx(both)
    data = summary.to_mapping()
    assert (data["sides"], data["won"]) == ([[0, 2], [1, 3]], summary.won)


@pytest.mark.parametrize(
    ("sides", "seats"),
    [
        (((0, 2), (1, 3)), [0, 1, 2, 3]),
        (((0, 1), (2, 3)), [0, 2, 0, 2]),  # a step of one would part the partners
        (((0,), (1, 2, 3)), [0, 1, 2, 3]),  # so would any step: each takes a turn alone
    ],
)
def test_the_bots_move_round_with_their_partners(sides, seats):
    sat = []

    def spy(view, *, seed):
        sat.append(view.seat)
        return snitchems.legal_actions(view)[0]

    run(snitchems, [spy, "random", "random", "random"], Sides(sides), games=4, max_steps=4)
    assert sat == seats


def test_every_key_is_always_written():
    data = run(snitchems, ["random"] * 2).to_mapping()
    assert (data["sides"], data["timing"], data["pause_ms"]) == ([], None, None)
    assert data["won"] == sum(data["wins"]) and data["by_bot"][0]["score"] is None
    data = run(snap, ["easy"] * 2, games=1, timing=host.Timing(window_ms=0)).to_mapping()
    assert (data["timing"]["window_ms"], data["pause_ms"]) == (0, 1_000)


@attrs.frozen
class Thirds(snitchems.Variant):
    name = "thirds"

    def wrap(self, inner):
        return attrs.evolve(inner, scores=lambda board: [n / 3 - 20 for n in inner.scores(board)])


def test_scores_may_be_negative_and_need_not_be_whole():
    standing = run(snitchems, ["greedy", "random"], Thirds()).by_bot[0]
    wanted = [number / 3 - 20 for number in attrs.astuple(standing.cards)]
    assert attrs.astuple(standing.score) == pytest.approx(wanted)


def test_one_deals_scores_have_no_bounds_and_are_valid_json():
    data = run(snitchems, ["greedy"] * 2, Sweep(), games=2, seed=3).to_mapping()
    score = json.loads(json.dumps(data, allow_nan=False))["by_bot"][0]["score"]
    assert score["value"] > 0 and score["low"] is score["high"] is None


def test_eight_play_with_two_decks():
    summary = run(snap, ["hard"] + ["easy"] * 7, TwoDecks(), games=2)
    assert summary.by_bot[0].cards == simulate.Estimate(104, 0, 104)
    with pytest.raises(SetupError, match=r"one bot for each player: .* to 8 players, not 9"):
        run(snap, ["easy"] * 9, TwoDecks())


@attrs.frozen
class Crowd(snap.Variant):
    """The first flip ends the game, and thirteen draw."""

    name = "crowd"

    def replace(self, hooks):
        def ending(board, matches, standard):
            return Ending(tuple(range(13)), "snap.crowd") if any(board.piles) else None

        return attrs.evolve(hooks, table_sizes=[16], ending=ending)


def test_a_draw_splits_exactly_at_a_table_of_sixteen():
    summary = run(snap, ["easy"] * 16, Crowd(), games=16)
    assert summary.draws == 16
    assert [one.share.value for one in summary.by_place] == [1 / 13] * 13 + [0] * 3
    assert {one.share.value for one in summary.by_bot} == {1 / 16}


def test_a_strangers_games_are_simulated():
    add_game(scopa.DEFINITION)
    add_game(ratscrew.DEFINITION)
    scores = []
    for deal in range(4):
        for shift in (0, 1):
            state = scopa.GAME.new(dealer=1, seed=f"0/{deal}")
            *_, (_, end) = bots.play_out(state, ["random"] * 2, seed=f"0/{deal}/{shift}")
            scores.append(scopa.GAME.scores(end)[shift])
    summary = run(scopa.GAME, ["random"] * 2, games=8)
    assert summary.by_bot[0].score.value == statistics.mean(scores)
    assert run(ratscrew.GAME, ["easy", "hard"], games=4).wins == (0, 4)


@pytest.mark.parametrize("seed", [2**53 + 1, -(2**53) - 1, 10**40])
def test_a_seed_that_javascript_would_round_is_written_as_text(seed):
    summary = run(snitchems, ["random"] * 2, seed=seed)
    written = json.loads(json.dumps(summary.to_mapping()), parse_int=float)["seed"]
    assert (summary.seed, written) == (seed, str(seed))
    assert run(snitchems, ["random"] * 2, seed=written).by_bot == summary.by_bot
    assert run(snitchems, ["random"] * 2, seed=2**53 - 1).to_mapping()["seed"] == 2**53 - 1
