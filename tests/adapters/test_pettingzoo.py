import copy
import functools
import pickle
import random

import attrs
import pytest
from house_rules.irish import Irish
from house_rules.partners import Partners
from house_rules.pay_all import PayAll
from house_rules.sandwich import Sandwich
from house_rules.sweep import Sweep
from house_rules.two_decks import TwoDecks
from more_games import ratscrew, scopa

from cardrules import (
    DECK,
    CardRulesError,
    CardSet,
    Ending,
    IllegalAction,
    SetupError,
    find_game,
    kit,
    snap,
    snitchems,
)
from tests.adapters import highest
from tests.adapters.support import Greedy, SnapSides, house_rules, largest_table, require

require("pettingzoo")

import numpy as np  # noqa: E402
from pettingzoo import test as official  # noqa: E402
from pettingzoo.utils import aec_to_parallel, turn_based_aec_to_parallel  # noqa: E402

from cardrules.adapters.pettingzoo import env, parallel_env  # noqa: E402

# An agent that is done has no action, and api_test warns of that. Any other warning is a fault.
pytestmark = pytest.mark.filterwarnings("error", "ignore:Action mask numpy array is all zeros")

WAIT, FLIP, SNAP, SNAP_POOL = range(4)
ONE_PILE = {"players": 4, "variants": ["one-pile", "tie"]}  # short even in random play
SNAP_SETUPS = [
    {},
    {"players": 3, "variants": ["slap", "tie"]},
    {"players": 4, "variants": ["grab", "owners"]},
    {"players": 6, "variants": ["animals", "tie"]},
    {"players": 3, "variants": ["one-pile", Sandwich()]},
]
SETUPS = [
    ("snitchems", {}),
    ("snitchems", {"players": 3, "variants": ["any-pairs", "groups"]}),
    ("snitchems", {"players": 4, "variants": ["free-trail", Sweep()]}),
    ("snitchems", {"variants": [Greedy()]}),
    *(("snap", setup | {"max_cycles": 40}) for setup in SNAP_SETUPS),
    ("scopa", {}),
    ("scopa", {"players": 4}),
    ("ratscrew", {"players": 3, "max_cycles": 40}),
    ("ratscrew", {"players": 3, "variants": ["beggar"], "max_cycles": 40}),
]
HOUSE_RULES = [
    (game.NAME, {"players": largest_table(game, [rule()]), "variants": [rule()], "max_cycles": 50})
    for game in (snap, snitchems)
    for rule in house_rules(game)
]
RACES = [(game, setup) for game, setup in SETUPS + HOUSE_RULES if game in ("snap", "ratscrew")]


def started(make, game, seed=1, **setup):
    made = make(game, **setup)
    made.reset(seed=seed)
    return made


def deck_from(text):
    return [*text.split(), *(CardSet(DECK) - CardSet(text))]


def raw(observation):
    return observation["observation"].tobytes(), observation["action_mask"].tobytes()


def cards_in(row):
    return CardSet(DECK[place] for place in np.flatnonzero(row))


def play_on(aec, seed, steps=2**63):
    """Play at random, and return all that the agents were told."""
    rng, told = random.Random(seed), []
    for agent in aec.agent_iter(steps):
        observation, reward, terminated, truncated, info = aec.last()
        told.append((agent, raw(observation), reward, terminated, truncated, info))
        legal = np.flatnonzero(observation["action_mask"])
        aec.step(None if terminated or truncated else rng.choice(list(legal)))
    return told


def cycle(par, *numbers):
    """Step with these numbers by seat, and return what became of them."""
    infos = par.step(dict(zip(par.agents, numbers, strict=True)))[-1]
    return [info["result"] for info in infos.values()]


def flip(par):
    turn = par.possible_agents[par.view("player_0").turn]
    return par.step({agent: FLIP if agent == turn else WAIT for agent in par.agents})


def at_a_match(dealer=2, **setup):
    """Three seats; the first two to flip show 7s."""
    par = started(parallel_env, "snap", players=3, dealer=dealer, deck=deck_from("7C 7D"), **setup)
    flip(par)
    flip(par)
    return par


# PettingZoo's own tests


@pytest.mark.parametrize(("game", "setup"), SETUPS + HOUSE_RULES, ids=str)
def test_api_test_and_seed_test(game, setup):
    made = env(game, seed=0, **setup)
    for seat, agent in enumerate(made.possible_agents):
        made.action_space(agent).seed(seat)
    official.api_test(made, num_cycles=30)
    official.seed_test(functools.partial(env, game, **setup), num_cycles=10)


@pytest.mark.parametrize(("game", "setup"), RACES, ids=str)
def test_parallel_api_test_and_parallel_seed_test(game, setup):
    made = parallel_env(game, seed=0, **setup)
    for seat, agent in enumerate(made.possible_agents):
        made.action_space(agent).seed(seat)
    official.parallel_api_test(made, num_cycles=40)
    official.parallel_seed_test(functools.partial(parallel_env, game, **setup))


@pytest.mark.parametrize("game", ["snap", "snitchems", "scopa", "ratscrew"])
def test_render_test(game):
    official.render_test(functools.partial(env, game, seed=0))


@pytest.mark.parametrize("game", ["snap", "snitchems", "scopa", "ratscrew"])
def test_state_test(game):
    race = env(game).metadata["is_parallelizable"]
    parallel = parallel_env(game) if race else turn_based_aec_to_parallel(env(game))
    official.state_test(env(game), parallel)


def test_the_wrappers_still_refuse_what_they_should():
    aec = env("snitchems")
    assert str(aec) == "snitchems_v0"
    for use in (lambda: aec.agents, lambda: aec.rewards, aec.last):
        with pytest.raises(AttributeError, match="before reset"):
            use()
    for use in (lambda: aec.step(0), lambda: aec.observe("player_0"), aec.state):
        with pytest.raises(AssertionError, match="reset"):
            use()
    aec.reset(seed=0)
    legal = next(iter(aec.choices(aec.agent_selection)))
    for bad in (float(legal), None, 2440):
        with pytest.raises(AssertionError, match="not in action space"):
            aec.step(bad)
    with pytest.raises(AssertionError, match="need to call step"):
        list(aec.agent_iter())


# Setup and seeds


@pytest.mark.parametrize(
    ("game", "setup", "cause"),
    [
        ("snip", {}, "Did you mean 'snap'"),
        ("snitchems", {"players": 5}, "2 to 4 players"),
        ("snap", {"variants": ["slap", "grab"]}, "conflict"),
        ("snap", {"seed": 1, "deck": DECK}, "exactly one"),
        ("snap", {"max_cycles": 0}, "max_cycles"),
        ("snap", {"max_cycles": None}, "max_cycles"),
        ("snap", {"render_mode": "rgb_array"}, "render_mode"),
    ],
)
def test_a_bad_setup_is_refused_at_once(game, setup, cause):
    with pytest.raises(SetupError, match=cause):
        env(game, **setup)


def test_only_a_race_is_parallel():
    with pytest.raises(SetupError, match="only a game with a race"):
        parallel_env("snitchems")


def test_a_seed_is_the_engines_and_fixes_the_games_that_follow():
    def views(aec, seeds):
        return [aec.reset(seed=seed) or aec.view("player_0") for seed in seeds]

    wanted = [snitchems.view(snitchems.new(seed=seed), 0) for seed in (7, "7/1", "7/2", 7)]
    assert views(env("snitchems"), [np.int64(7), None, None, 7]) == wanted
    assert views(env("snitchems", seed=7), [None] * 3) == wanted[:3]
    assert views(env("snitchems"), [None]) != views(env("snitchems"), [None])


# Observations


def test_an_observation_of_snitchems_holds_the_view():
    aec, rng, trails = started(env, "snitchems", players=3, variants=[Sweep()]), random.Random(1), 0
    for _ in range(45):
        aec.step(rng.choice(list(aec.choices(aec.agent_selection))))
        view, seats = aec.view("player_1"), [1, 2, 0]
        observation = aec.observe("player_1")
        parts = aec.parts(observation)
        assert list(np.flatnonzero(observation["action_mask"])) == list(aec.choices("player_1"))
        assert (cards_in(parts["hand"]), cards_in(parts["table"])) == (view.hand, view.table)
        assert list(map(cards_in, parts["captured"])) == [view.captured[s] for s in seats]
        assert list(parts["hand_sizes"]) == [view.hand_sizes[seat] for seat in seats]
        assert list(parts["stock_size"]) == [view.stock_size]
        assert list(parts["seat"]) == [0, 1, 0]
        assert tuple(parts["tallies"]) == view.tally(Sweep())
        for role in ("turn", "dealer", "last_capturer"):
            assert list(parts[role]) == [seat == getattr(view, role) for seat in seats]
        for seat, rows in zip(seats, parts["trails"], strict=True):
            shown = [(*cards_in(card), cards_in(table)) for card, table in rows if card.any()]
            assert shown == [(t.card, t.table) for t in view.trails if t.seat == seat]
            trails += len(shown)
    assert trails


@pytest.mark.parametrize("variants", [["tie"], ["one-pile", "tie"]], ids=str)
def test_an_observation_of_snap_holds_the_view(variants):
    par, pools = at_a_match(variants=variants), 0
    cycle(par, SNAP, SNAP, WAIT)
    for _ in range(30):
        parts, view, seats = par.parts(flip(par)[0]["player_1"]), par.view("player_1"), [1, 2, 0]

        def pile(row, depths=parts["depths"]):
            return tuple(sorted(cards_in(row), key=lambda card: depths[DECK.index(card)]))

        for place, seat in enumerate(seats):
            shared = [c for c, by in zip(view.shared, view.shared_by, strict=True) if by == seat]
            assert pile(parts["flipped_by"][place]) == (*view.piles[seat], *shared)
            assert pile(parts["pile_tops"][place]) == view.piles[seat][:1]
        assert sum(map(pile, parts["shared_tops"]), ()) == view.shared[:2]
        assert [pile(parts["pools"] == 1)] == list(view.pools)
        assert pile(parts["pool_tops"]) == view.pools[0][:1]
        assert list(parts["stock_sizes"]) == [view.stock_sizes[seat] for seat in seats]
        assert list(parts["seats_in"]) == [1, 1, 1]
        assert list(parts["quiet_flips"]) == [view.quiet_flips]
        for role in ("turn", "dealer", "last_flipper"):
            assert list(parts[role]) == [seat == getattr(view, role) for seat in seats]
        pools += len(view.pools)
    assert pools


@pytest.mark.parametrize(("game", "setup"), SETUPS, ids=str)
def test_rearranging_hidden_cards_changes_no_byte(game, setup):
    module = find_game(game)
    aec, changed = started(env, game, render_mode="ansi", **setup), 0
    for turn in range(8):
        play_on(aec, turn, 5)
        episode = aec.unwrapped._episode
        real = episode.state
        for agent in aec.possible_agents:
            before = raw(aec.observe(agent)), aec.render()
            episode.state, episode._choices = module.sample_state(aec.view(agent), seed=turn), {}
            changed += episode.state != real
            assert (raw(aec.observe(agent)), aec.render()) == before
            episode.state, episode._choices = real, {}
    assert changed > 8


@pytest.mark.parametrize("variants", [[], ["one-pile"]], ids=str)
def test_with_repeats_each_copy_has_a_row_and_nothing_is_lost(variants):
    par = started(parallel_env, "snap", players=8, variants=[TwoDecks(), *variants])
    twins = 0
    for number in range(70):
        if number % 20 == 19:
            cycle(par, SNAP, *[WAIT] * 7)
        observation, view = flip(par)[0]["player_3"], par.view("player_3")
        parts = par.parts(observation)
        assert par.observation_space("player_3").contains(observation)
        assert (parts["depths"].shape, parts["flipped_by"].shape) == ((2, 52), (8, 2, 52))

        def pile(marks, depths=parts["depths"]):
            rows = sorted((depths[copy, card], card) for copy, card in np.argwhere(marks))
            return tuple(DECK[card] for _, card in rows)

        for seat in range(8):
            shared = [c for c, by in zip(view.shared, view.shared_by, strict=True) if by == seat]
            assert pile(parts["flipped_by"][seat - 3]) == (*view.piles[seat], *shared)
        ages = range(1, int(parts["pools"].max()) + 1)
        assert tuple(pile(parts["pools"] == age) for age in ages) == view.pools
        twins += parts["depths"][1].any()
    assert twins > 10


def test_by_default_an_observation_is_the_zones_as_planes():
    aec = started(env, scopa.GAME, players=3)
    for turn in range(30):
        play_on(aec, turn, 1)
        view, seats = aec.view("player_1"), [1, 2, 0]
        parts = aec.parts(aec.observe("player_1"))
        assert list(map(cards_in, parts["hands"])) == [
            CardSet(view.hands[view.seat]),
            CardSet(),
            CardSet(),
        ]
        assert list(map(cards_in, parts["captured"])) == [CardSet(view.captured[s]) for s in seats]
        assert cards_in(parts["table"]) == CardSet(view.table)
        assert list(parts["hands_size"]) == [len(view.hands[seat]) for seat in seats]
        assert list(parts["stock_size"]) == [len(view.stock)]
        assert list(parts["score"]) == [scopa.GAME.scores(view)[seat] for seat in seats]
        assert aec.choices("player_1") == dict(enumerate(scopa.GAME.legal_actions(view)))
    assert "stock" not in parts
    assert aec.action_space("player_0").n == 1024


def test_a_stack_shows_its_top_cards_in_order_and_a_race_has_a_number_for_each_word():
    par = started(parallel_env, ratscrew.GAME, deck=deck_from("2C 3C 4C 3D"), dealer=1)
    for _ in range(4):
        parts = par.parts(flip(par)[0]["player_0"])
    assert [str(cards_in(row)) for row in parts["pile_tops"]] == ["3D", "4C", "3C"]
    assert list(map(str, par.choices("player_0").values())) == ["None", "0: flip", "0: slap"]
    assert cycle(par, FLIP, SNAP) == ["late", "won"]


def test_a_race_with_no_words_is_played_to_its_end():
    par = started(parallel_env, "ratscrew", players=3, variants=["beggar"])
    state = ratscrew.GAME.new(players=3, variants=["beggar"], seed=1)
    cycles, rewards = zip(*ends(par, lambda par, agent: max(par.choices(agent))), strict=True)
    for _ in range(max(cycles) + 1):
        state = ratscrew.GAME.apply(state, ratscrew.GAME.legal_actions(state)[0])
    assert par.action_space("player_0").n == 2
    assert (rewards.index(1),) == ratscrew.GAME.outcome(state).winners
    assert (sum(rewards), len(set(cycles))) == (0, 2)


def test_a_game_that_is_handed_in_needs_no_learning_and_may_repeat_cards():
    game = highest.add(pack=DECK[:3] * 4, learning=None)
    official.api_test(env(game, seed=0), num_cycles=10)
    aec = started(env, game, deck=DECK[:1] * 4 + DECK[1:3] * 4)
    assert aec.parts(aec.observe("player_0"))["hands"][0, 0] == 2
    assert aec.parts(aec.state())["hidden_stock"][:, 1].tolist() == [1, 3, 5, 7]


def test_a_learning_that_is_wrong_says_so():
    with pytest.raises(CardRulesError, match="most_actions is 1"):
        started(env, highest.add(learning=lambda dealt: kit.Learning(most_actions=1))).last()
    with pytest.raises(SetupError, match="not a Learning"):
        env(highest.add(learning=lambda dealt: 5))
    with pytest.raises(SetupError, match="all of stock, deals, longest_game"):
        kit.Learning(stock="stock")


def test_the_state_holds_seat_0s_observation_and_every_hidden_card():
    aec, par = started(env, "snitchems", 7), started(parallel_env, "snap", 7, players=3)

    def stack(depths):
        return tuple(sorted(cards_in(depths), key=lambda card: depths[DECK.index(card)]))

    parts, state = aec.parts(aec.state()), snitchems.new(seed=7)
    assert tuple(map(cards_in, parts["hidden_hands"])) == state.hands
    assert stack(parts["hidden_stock"]) == state.stock
    assert aec.state().tobytes().startswith(raw(aec.observe("player_0"))[0])
    stocks = par.parts(par.state())["hidden_stocks"]
    assert tuple(map(stack, stocks)) == snap.new(players=3, seed=7).stocks


def test_a_picture_has_the_variants_own_words():
    par = at_a_match(variants=[Irish()], render_mode="ansi")
    assert par.render().count("Spoken: 2.") == 1
    cycle(par, WAIT, WAIT, WAIT)
    assert "picks up 2 cards" in par.render()


def test_rendering(capsys):
    deck = deck_from("AS KD 6C 6H QS 3D 7H 8D JC 10S")
    aec = started(env, "snitchems", deck=deck, dealer=1, render_mode="ansi")
    aec.step(aec.number(snitchems.Play(0, "AS", "7H")))
    assert aec.render().splitlines()[1:] == [
        "table: 8D 10S JC",
        "stock: 42",
        "seat 0 (captured last): holds 2, captured AS 7H",
        "seat 1 (dealer, next): holds 3, captured -",
    ]
    assert "takes 7H" in aec.render()
    at_a_match(render_mode="human")
    assert "stocks[2]: 17 hidden\npiles[0]: 7C\npiles[1]: 7D\n" in capsys.readouterr().out


# Copies


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
@pytest.mark.parametrize(("game", "setup"), [SETUPS[n] for n in (2, 5, 9, 11)], ids=str)
def test_a_copy_in_mid_game_is_equal_and_independent(game, setup, duplicate):
    aec = started(env, game, **setup)
    play_on(aec, 0, 13)  # for Snap, in mid-cycle
    twin = duplicate(aec)
    told = play_on(twin, 1)
    assert aec.agents
    assert play_on(aec, 1) == told
    aec.reset()
    twin.reset()
    assert play_on(aec, 2, 5) == play_on(twin, 2, 5)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
def test_a_copy_of_the_parallel_environment(duplicate):
    par = at_a_match()
    twin, before = duplicate(par), par.view("player_0")
    assert cycle(twin, SNAP, WAIT, WAIT)[0] == "won"
    assert par.view("player_0") == before
    cycle(par, SNAP, WAIT, WAIT)
    assert par.view("player_0") == twin.view("player_0")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
@pytest.mark.parametrize("resets", [0, 2])
def test_copies_of_an_unseeded_environment_deal_their_own_games(duplicate, resets):
    aec = env("snitchems")
    for _ in range(resets):
        aec.reset()
    copies = [aec, *(duplicate(aec) for _ in range(3))]
    assert len({each.reset() or each.state().tobytes() for each in copies}) == 4


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@pytest.mark.parametrize("seed", [None, 7])
@pytest.mark.parametrize(
    "make",
    [
        lambda: parallel_env(
            "snap", players=3, variants=["one-pile"], max_cycles=150, wait_for_end=True
        ),
        lambda: turn_based_aec_to_parallel(env("snitchems")),
    ],
    ids=["snap", "snitchems"],
)
def test_in_a_supersuit_vector_each_copy_plays_its_own_games(make, seed):
    supersuit = require("supersuit")
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(make()), 4)
    copies, rng = [each.par_env.unwrapped for each in vector.vec_envs], random.Random(0)
    observations, _ = vector.reset(seed=seed)
    deals = [each.state().tobytes() for each in copies]
    for _ in range(160):
        masks = observations["action_mask"]
        numbers = [rng.choice(np.flatnonzero(mask).tolist() or [0]) for mask in masks]
        observations, rewards, terminations, truncations, _ = vector.step(np.array(numbers))
        assert rewards.sum() == pytest.approx(0)
        over = (terminations | truncations).reshape(4, -1).all(axis=1)
        deals += [each.state().tobytes() for each, new in zip(copies, over, strict=True) if new]
    assert len(set(deals)) == len(deals) >= 8


# Endings


@pytest.mark.parametrize(("game", "setup"), [SETUPS[0], SETUPS[2], ("snap", ONE_PILE)])
def test_the_rewards_of_a_whole_game_follow_the_outcome(game, setup):
    aec = started(env, game, **setup)
    told = play_on(aec, 3)
    winners = {"snap": snap, "snitchems": snitchems}[game].outcome(aec.view("player_0")).winners
    final = {agent: reward for agent, _, reward, terminated, *_ in told if terminated}
    loss = -1 / (aec.max_num_agents - 1)
    assert [final[a] > loss for a in aec.possible_agents] == [
        s in winners for s in range(len(final))
    ]
    assert sum(final.values()) == pytest.approx(0)
    assert max(final.values()) == 1 or len(winners) > 1
    assert not any(reward for _, _, reward, terminated, *_ in told if not terminated)


def test_a_seat_that_goes_out_is_terminated_and_the_others_play_on():
    par = started(parallel_env, "snap", players=3, variants=["one-pile"], deck=DECK, dealer=2)
    for _ in range(17):  # each wrong call pays a card
        observations, rewards, terminations, _, _ = par.step(
            {"player_0": WAIT, "player_1": SNAP, "player_2": WAIT}
        )
    assert list(rewards.values()) == [0, -0.5, 0]
    assert list(terminations.values()) == [False, True, False]
    assert not observations["player_1"]["action_mask"].any()
    assert par.agents == list(flip(par)[0]) == ["player_0", "player_2"]


def ends(par, choose, most=2000):
    """The cycle at which each agent was terminated, and its reward."""
    found = {}
    for number in range(most):
        if par.agents:
            _, rewards, terminations, *_ = par.step({a: choose(par, a) for a in par.agents})
            found |= {a: (number, rewards[a]) for a in rewards if terminations[a]}
    return [found[agent] for agent in par.possible_agents]


def calling(*seats):
    """The first of these seats that is in calls, which under one-pile costs it a card."""

    def choose(par, agent):
        view = par.view(agent)
        return SNAP if view.seat == next(seat for seat in seats if view.cards[seat]) else WAIT

    return choose


def test_with_wait_for_end_a_seat_that_is_out_can_only_wait():
    setup = {"players": 3, "variants": ["one-pile"], "deck": DECK, "dealer": 2}
    early = ends(started(parallel_env, "snap", **setup), calling(1, 2))
    assert early == [(50, 1), (16, -0.5), (50, -0.5)]
    par = started(parallel_env, "snap", wait_for_end=True, **setup)
    for _ in range(17):
        cycle(par, WAIT, SNAP, WAIT)
    assert par.choices("player_1") == {WAIT: None}
    assert ends(par, calling(2)) == [(33, 1), (33, -0.5), (33, -0.5)]


@pytest.mark.parametrize(
    ("sides", "rewards"),
    [
        (((0, 2), (1, 3)), [1, -1, 1, -1]),
        (((0, 1, 2), (3,)), [1 / 3, 1 / 3, 1 / 3, -1]),
        (((0, 2), (1,), (3,)), [0.5, -0.5, 0.5, -0.5]),
    ],
)
def test_a_seat_that_is_out_wins_with_its_side(sides, rewards):
    par = started(parallel_env, "snap", players=4, variants=["one-pile", SnapSides(sides)])
    cycles, given = zip(*ends(par, calling(0, 1, 3)), strict=True)
    assert given == pytest.approx(rewards)
    assert cycles[0] == cycles[2] == cycles[3]
    assert (cycles[1] < cycles[0]) == ((1,) in sides)


def test_under_another_ending_a_seat_that_is_out_stays_for_its_reward():
    @attrs.frozen
    class Misere(snap.Variant):
        name = "misere"

        def replace(self, hooks):
            def ending(board, matches, usual):
                rid = tuple(seat for seat, held in enumerate(board.cards) if not held)
                return usual and Ending(rid, "snap.misere")

            return attrs.evolve(hooks, ending=ending)

    par = started(parallel_env, "snap", players=3, variants=["one-pile", Misere()])
    assert [reward for _, reward in ends(par, calling(1, 2))] == [-0.5, 0.25, 0.25]


def test_partners_at_snitchems_win_1_each():
    finals = set()
    for seed in range(12):
        aec = started(env, "snitchems", seed, players=4, variants=[Partners()])
        final = tuple(step[2] for step in sorted(play_on(aec, seed)[48:]))
        scores = snitchems.outcome(aec.view("player_0")).scores
        assert final == tuple(np.sign(scores[seat] - scores[seat - 1]) for seat in range(4))
        finals.add(final)
    assert finals >= {(1, -1, 1, -1), (-1, 1, -1, 1)}


def test_agents_that_never_flip_are_truncated():
    aec = started(env, "snap", players=3, max_cycles=5)
    for _ in range(15):
        assert not any(aec.truncations.values())
        aec.step(WAIT)
    assert [step[2:5] for step in play_on(aec, 0)] == [(0, False, True)] * 3
    assert env("snap").max_cycles == 10_000


def test_a_game_that_ends_at_the_cap_is_not_truncated():
    told = play_on(started(env, "snitchems", max_cycles=48), 0)
    assert [step[3:5] for step in told[48:]] == [(True, False)] * 2


@pytest.mark.parametrize("game", ["snap", "snitchems"])
def test_an_action_outside_the_mask_loses_and_ends_the_episode(game):
    aec = started(env, game, dealer=0)
    offender = aec.agent_selection
    with pytest.raises(AssertionError, match="not in action space"):
        aec.step(-1)
    aec.step(int(np.argmin(aec.observe(offender)["action_mask"])))
    ends = {agent: end for agent, _, *end, _ in play_on(aec, 0)}
    assert ends == {agent: [-(agent == offender), True, True] for agent in aec.possible_agents}


def test_the_same_in_parallel():
    par = at_a_match()
    before = par.view("player_0")
    for bad in ({"player_0": 4}, {"player_0": "snap"}, {}):
        with pytest.raises(IllegalAction, match="player_0 needs an action from 0 to 3"):
            par.step({"player_1": WAIT, "player_2": WAIT} | bad)
    _, rewards, terminations, truncations, _ = par.step(dict.fromkeys(par.agents, FLIP))
    assert list(rewards.values()) == [-1, -1, 0]
    assert all(terminations.values()) and all(truncations.values())
    assert par.view("player_0") == before
    with pytest.raises(CardRulesError, match="reset"):
        par.step({})


# Who was first


@pytest.mark.rule("snap.judge")
@pytest.mark.parametrize("variants", [[], ["slap"], ["grab"]], ids=str)
@pytest.mark.parametrize("dealer", range(3))
def test_of_calls_in_one_cycle_the_last_flippers_left_wins_whatever_its_number(dealer, variants):
    results = cycle(at_a_match(dealer, variants=variants), SNAP, SNAP, SNAP)
    assert results == ["won" if seat == dealer else "late" for seat in range(3)]


@pytest.mark.rule("snap.tie")
def test_calls_in_one_cycle_tie_under_that_variant():
    assert cycle(at_a_match(variants=["tie"]), SNAP, WAIT, SNAP) == ["tied", "waited", "tied"]


def test_a_flip_gives_way_only_to_calls_that_move_cards():
    assert cycle(at_a_match(), SNAP, WAIT, FLIP) == ["won", "waited", "late"]
    assert cycle(at_a_match(), SNAP_POOL, WAIT, FLIP) == ["void", "waited", "flipped"]
    assert cycle(started(parallel_env, "snap", dealer=1), FLIP, SNAP) == ["flipped", "wrong"]


def test_once_the_game_is_over_even_a_free_call_is_late():
    par = started(parallel_env, "snap", deck=DECK[:26] + DECK[:25:-1], dealer=1)
    last_card = snap.position(stocks=["", None], piles=["2C", ""], last_flipper=1)
    par._episode.state = last_card
    assert cycle(par, SNAP, SNAP) == ["wrong", "late"]


def test_a_wrong_call_that_was_free_pays_with_a_card_that_it_gets_in_the_same_cycle():
    par = started(parallel_env, "snap", players=3, variants=[PayAll()])
    setup = {"stocks": [None, "", None], "piles": ["", "2C", "3C"], "last_flipper": 2}
    par._episode.state = before = snap.position(variants=[PayAll()], **setup)
    assert cycle(par, SNAP, SNAP, WAIT) == ["wrong", "wrong", "waited"]
    assert np.subtract(par.view("player_0").cards, before.cards).tolist() == [-2, 0, 2]


def test_at_irish_the_slowest_or_the_first_who_is_silent_takes_the_pile():
    def taker(*numbers):
        par = at_a_match(variants=[Irish()])
        before, results = par.view("player_0").cards, cycle(par, *numbers)
        gains = np.subtract(par.view("player_0").cards, before).tolist()
        return gains.index(2), results

    assert taker(WAIT, WAIT, WAIT) == (2, ["waited"] * 3)
    assert taker(WAIT, WAIT, FLIP) == (2, ["waited", "waited", "late"])
    assert taker(WAIT, SNAP, SNAP)[0] == 0
    assert taker(SNAP, SNAP, SNAP)[0] == 1  # the flipper comes last


def test_in_turn_nobody_sees_a_choice_before_the_cycle_ends():
    aec = started(env, "snap", players=3, dealer=2, render_mode="ansi")
    before = raw(aec.observe("player_2")), aec.render()
    aec.step(FLIP)
    aec.step(SNAP)
    assert (raw(aec.observe("player_2")), aec.render(), aec.last()[-1]) == (*before, {})


def test_in_turn_and_at_once_are_the_same_game():
    par, other = (make("snap", **ONE_PILE) for make in (parallel_env, env))
    rng, other = random.Random(0), aec_to_parallel(other)
    par.reset(seed=5)
    other.reset(seed=5)
    while par.agents:
        actions = {agent: rng.choice(list(par.choices(agent))) for agent in par.agents}
        (seen, *told), (also_seen, *also_told) = par.step(actions), other.step(actions)
        assert (told, par.agents) == (also_told, other.agents)
        assert list(map(raw, seen.values())) == list(map(raw, also_seen.values()))
    assert snap.outcome(par.view("player_0"))


def test_snap_actions_and_their_numbers():
    par = started(parallel_env, "snap", variants=["animals"], dealer=1)
    choices = par.choices("player_0")
    assert list(map(str, choices.values())) == [
        *("None", "0: flip", "0: calls cat", "0: calls dog", "0: snap pool")
    ]
    assert list(map(par.number, choices.values())) == list(choices) == [0, 1, 2, 3, 4]
    for action in (snap.Flip(1), snap.Call(0, "snap"), snap.Tied([])):
        with pytest.raises(IllegalAction):
            par.number(action)
