"""The same shouts, with the same timing and no delay, give the same record by every road."""

from itertools import islice

import attrs
import pytest
from house_rules.irish import Irish
from house_rules.slapjack import Slapjack
from more_games import ratscrew

import cardrules
from cardrules import bots, host, records, simulate, snap
from cardrules._core.race import result_alone
from tests.adapters.support import require
from tests.bots.tables import CLUMSY, play_at

RULES = {
    "snap": (snap, []),
    "animals": (snap, ["animals"]),
    "grab+tie": (snap, ["grab", snap.variants.Tie(150)]),
    "slap": (snap, ["slap"]),
    "irish": (snap, [Irish()]),
    "slapjack": (snap, [Slapjack()]),
    "ratscrew": (ratscrew.GAME, []),
    "beggar": (ratscrew.GAME, ["beggar"]),
}
every_rule_set = pytest.mark.parametrize(("game", "variants"), RULES.values(), ids=RULES)
SLOW = bots.Reflex(reaction_ms=1_100, spread=0.6, wrong_rate=0.1)
LINEUP = [SLOW, CLUMSY, SLOW]


def hosted(game, variants, lineup, seed, positions, timing=None, **options):
    setup = {"players": len(lineup), "variants": variants, "timing": timing or host.Timing()}
    table, _ = play_at(host.new(game.NAME, seed=seed, **setup), lineup, positions, seed, **options)
    return host.to_record(table)


@every_rule_set
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"timing": host.Timing(window_ms=0, react_ms=700), "pause_ms": 300},
        {"timing": host.Timing(window_ms=90, turn_ms=600), "pause_ms": 2_000},
    ],
    ids=["usual", "one-machine", "hurried"],
)
def test_play_out_plays_the_game_that_the_host_does(game, variants, options):
    record = hosted(game, variants, LINEUP, 4, 90, **options)
    steps = len(record.actions)
    played = bots.play_game(game, LINEUP, variants=variants, seed=4, max_steps=steps, **options)
    assert played.actions == record.actions and steps > 40


@every_rule_set
def test_pettingzoo_plays_the_same_game_from_shouts_at_no_time(game, variants):
    require("pettingzoo")
    from cardrules.adapters.pettingzoo import parallel_env

    def instant(view, *, seed):
        """Its luck is the position's, since PettingZoo hands out no seeds."""
        shout = CLUMSY(view, seed=cardrules.dumps(view))
        return shout and attrs.evolve(shout, at_ms=0, touch_ms=0)

    race = cardrules.find_definition(game).race
    env = parallel_env(game, players=3, variants=variants, max_cycles=80)
    env.reset(seed=4)
    seen = []
    while env.agents:
        numbers = {}
        for agent in env.agents:
            view, choices = env.view(agent), {v: k for k, v in env.choices(agent).items()}
            move = game.legal_actions(view)[0] if view.turn == view.seat else None
            call = (shout := instant(view, seed=0)) and race.call(shout.seat, shout.word)
            # An agent has one action a cycle, so the seat in turn does not shout in vain first.
            idle = shout and not result_alone(game, race, game.sample_state(view, seed=0), shout)[1]
            numbers[agent] = choices[move if not call or (idle and move) else call]
        env.step(numbers)
        seen.append(env.view("player_0"))

    timing = host.Timing(react_ms=0)  # with no clock, PettingZoo has no grace after a race
    record = hosted(game, variants, [instant] * 3, 4, len(seen), timing)
    assert seen[-1] == game.view(records.replay(record), 0)
    steps = bots.play_out(records.replay(record, 0), [instant] * 3, seed=4, timing=timing)
    actions, states = zip(*islice(steps, len(record.actions)), strict=True)
    passed = iter(game.view(state, 0) for state in states)
    assert actions == record.actions and all(view in passed for view in seen)


def test_the_host_and_play_out_agree_in_a_game_of_turns():
    lineup = ["random", "greedy"]
    table, _ = play_at(host.new("snitchems", seed=4), lineup, 48, seed=4)
    assert bots.play_game("snitchems", lineup, seed=4).actions == host.to_record(table).actions


def shouting(word, at_ms):
    return lambda view, seed: snap.Shout(view.seat, word, at_ms=at_ms)


def silent(view, *, seed):
    return None


@pytest.mark.parametrize(
    ("piles", "at_ms", "options", "action"),
    [
        ("7H 7C", 1_499, {}, "1: snap"),
        ("7H 7C", 1_500, {}, "0: flip"),
        ("7H 7C", 1_500, {"timing": host.Timing(react_ms=2_000)}, "1: snap"),
        ("7H 8C", 999, {}, "1: snap"),
        ("7H 8C", 1_000, {}, "0: flip"),
        ("7H 8C", 1_000, {"pause_ms": 1_001}, "1: snap"),
    ],
)
def test_a_shout_too_slow_for_the_host_is_not_heard(piles, at_ms, options, action):
    state = snap.position(piles=piles.split(), turn=0)
    steps = bots.play_out(state, [silent, shouting("snap", at_ms)], seed=1, **options)
    assert str(next(steps)[0]) == action


def test_simulate_keeps_the_timing():
    hurried = {"timing": host.Timing(react_ms=0), "pause_ms": 0}
    lengths = [
        simulate.run(snap, ["easy"] * 2, games=1, workers=1, **options).length.value
        for options in (hurried, {})
    ]
    steps = bots.play_out(snap.new(dealer=1, seed="0/0"), ["easy"] * 2, seed="0/0/0", **hurried)
    assert len(list(islice(steps, bots.MAX_STEPS))) == lengths[0] != lengths[1]


def test_at_irish_a_bot_that_never_slaps_loses():
    summary = simulate.run(snap, [silent, "easy"], variants=[Irish()], games=40, workers=1)
    assert summary.wins[1] >= 38


@every_rule_set
def test_a_faultless_reflex_wins_every_match_and_pays_for_nothing(game, variants):
    race, faultless = cardrules.find_definition(game).race, bots.Reflex(wrong_rate=0, miss_rate=0)
    start, matches = game.new(variants=variants, seed=2), 0
    for _, state in islice(bots.play_out(start, ["easy"] * 2, seed=2), 200):
        for seat in game.to_act(state):
            shout = faultless(game.view(state, seat), seed=1)
            calls = [snap.Shout(seat, w, at_ms=1, touch_ms=2) for w in race.words(state, seat)]
            winning = [call.word for call in calls if race.judge(state, [call]).results == ("won",)]
            assert shout.word in winning if winning else shout is None
            matches += bool(winning)
    assert matches or variants == ["beggar"]
