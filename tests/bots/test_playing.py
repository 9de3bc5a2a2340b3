import os
import subprocess
import sys
from itertools import islice

import pytest

from cardrules import IllegalAction, SetupError, bots, records, snap, snitchems
from tests.bots.tables import every_table


@every_table
def test_bots_finish_a_game_under_any_rules(game, variants, lineup):
    record = bots.play_game(game.NAME, lineup, variants=variants, seed=1)
    end = records.replay(record)
    assert game.outcome(end) is not None
    assert end.variants == game.new(variants=variants, seed=1).variants


@pytest.mark.parametrize(
    ("game", "name"),
    [(game, name) for game in (snitchems, snap) for name in bots.bot_names(game.NAME)],
)
def test_rearranging_the_hidden_cards_changes_no_decision(game, name):
    """Each bot is run from whole states, so a leak by the runner would show too."""
    bot = bots.Search(iterations=4) if name == "search" else name
    start, differed = game.new(players=3, seed=2), 0
    for number, (_, state) in enumerate(islice(bots.play_out(start, [bot] * 3, seed=2), 40)):
        other = game.sample_state(game.view(state, state.turn), seed=number)
        differed += other != state
        first, second = (next(bots.play_out(s, [bot] * 3, seed=number))[0] for s in (state, other))
        assert first == second
    assert differed > 30


@pytest.mark.parametrize("game", [snitchems, snap])
def test_a_bot_is_shown_its_own_view_and_a_seed_that_does_not_deal_the_game(game):
    shown = []

    def spy(view, *, seed):
        shown.append((view, seed))
        return bots.find_bot(game.NAME, bots.bot_names(game.NAME)[0])(view, seed=seed)

    record = bots.play_game(game.NAME, [bots.bot_names(game.NAME)[0], spy], seed="secret", dealer=0)
    assert {(type(view), view.seat) for view, _ in shown} == {(game.View, 1)}
    seeds = [seed for _, seed in shown]
    assert len(set(seeds)) == len(seeds) and not any("secret" in seed for seed in seeds)
    assert records.replay(record, 0) not in [game.new(seed=seed, dealer=0) for seed in seeds]


def test_a_seed_gives_the_same_games_in_every_process():
    script = (
        "from cardrules import bots, records\n"
        "for game, lineup in ('snitchems', [bots.Search(iterations=3), 'greedy', 'random']), "
        "('snap', ['easy', 'hard']):\n"
        "    print(records.dumps(bots.play_game(game, lineup, seed=3)))"
    )
    first, second = (
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": n}
        )
        for n in "12"
    )
    assert first == second and b"takes" in first and b"snap" in first


def test_the_record_keeps_the_setup():
    record = bots.play_game("snap", ["easy"] * 2, seed=5, dealer=1, names=["A", "B"], max_steps=9)
    assert (record.seed, record.dealer, record.names, len(record.actions)) == (5, 1, ("A", "B"), 9)
    assert snap.outcome(records.replay(record)) is None


def test_a_call_that_changes_nothing_is_left_out_and_does_not_stop_the_flipping():
    def noisy(view, *, seed):
        return snap.Shout(view.seat, "snap", at_ms=1)

    steps = bots.play_out(snap.new(seed=1, dealer=1), [noisy, lambda view, seed: None], seed=1)
    assert [str(action) for action, _ in islice(steps, 2)] == ["0: flip", "0: snap"]


@pytest.mark.rule("snap.judge")
@pytest.mark.parametrize(
    ("variants", "action"),
    [([], "0: snap"), (["grab"], "1: snap"), ([snap.variants.Tie(50)], "tie 0: snap, 1: snap")],
)
def test_shouts_go_through_the_judge(variants, action):
    exact = {"spread": 0, "miss_rate": 0}
    loud = bots.Reflex(reaction_ms=300, reach_ms=200, **exact)
    handy = bots.Reflex(reaction_ms=340, reach_ms=10, **exact)
    state = snap.position(piles=["7H", "7C"], variants=variants)
    assert str(next(bots.play_out(state, [loud, handy], seed=1))[0]) == action


@pytest.mark.parametrize(
    ("game", "returned", "rule"),
    [
        ("snitchems", None, "game.action"),
        ("snitchems", snitchems.Play(1, "AS"), "snitchems.turn"),
        ("snap", snap.Flip(0), "game.action"),
        ("snap", snap.Shout(1, "snap", at_ms=1), "game.seat"),
        ("snap", snap.Shout(0, "cat", at_ms=1), "snap.call"),
    ],
)
def test_a_bot_that_breaks_the_rules_is_named(game, returned, rule):
    lineup = [lambda view, seed: returned, bots.bot_names(game)[0]]
    with pytest.raises(IllegalAction, match="the bot in seat 0 returned") as caught:
        bots.play_game(game, lineup, seed=1, dealer=1)
    assert caught.value.rule == rule


def test_a_wrong_lineup_is_refused_at_once():
    with pytest.raises(SetupError, match="3 seats need 3 bots, not 2"):
        bots.play_out(snap.new(players=3, seed=1), ["easy"] * 2, seed=1)
    with pytest.raises(SetupError, match="must be a list"):
        bots.play_game("snap", "easy,easy", seed=1)
    with pytest.raises(SetupError, match="2 to 4 players, not 5"):
        bots.play_game("snitchems", ["random"] * 5, seed=1)
    with pytest.raises(SetupError, match="max_steps"):
        bots.play_game("snitchems", ["random"] * 2, seed=1, max_steps=0)


def test_a_game_that_cycles_is_given_up():
    """Between faultless bots of equal speed, the same seats win the same races for ever."""
    lineup = [bots.Reflex(spread=0, wrong_rate=0, miss_rate=0)] * 2
    record = bots.play_game(snap, lineup, variants=["animals"], seed=4, max_steps=600)
    steps = bots.play_out(records.replay(record, 0), lineup, seed=4)
    assert len({state for _, state in islice(steps, 600)}) < len(record.actions) == 600


def test_the_state_must_be_the_games_and_the_timing_a_timing():
    state = snap.new(seed=1)
    for given, game in [(state, snitchems), (snap.view(state, 0), None), (7, snap), (7, None)]:
        with pytest.raises(SetupError, match="bots play on from a state"):
            bots.play_out(given, ["easy"] * 2, seed=1, game=game)
    with pytest.raises(SetupError, match=r"timing must be a host\.Timing, not 500"):
        bots.play_out(state, ["easy"] * 2, seed=1, timing=500)


def test_a_bots_type_takes_any_number_of_its_parameters():
    assert bots.Bot[snap.View].__origin__ is bots.Bot[snap.View, None].__origin__ is bots.Bot
