import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import pytest

from cardrules import DECK, CardSet, IllegalAction, SetupError, snitchems
from tests.adapters.support import RULE_SETS, require

pyspiel = require("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import ismcts, mcts  # noqa: E402

import cardrules.adapters.openspiel  # noqa: E402, F401

SETUPS = [(2, ""), (3, "any-pairs+groups"), (4, "free-trail")]


def load(players=2, variants=""):
    return pyspiel.load_game("python_snitchems", {"players": players, "variants": variants})


def walk(game, seed):
    """Every state of a random game."""
    rng, states = random.Random(seed), [game.new_initial_state()]
    while not states[-1].is_terminal():
        states.append(states[-1].child(rng.choice(states[-1].legal_actions())))
    return states


def dealt(text):
    state = load().new_initial_state()
    for card in text.split():
        state.apply_action(state.string_to_action(f"deal {card}"))
    return state


def shown(state, player):
    return (
        state.information_state_string(player),
        state.information_state_tensor(player),
        state.observation_string(player),
        state.observation_tensor(player),
        state.legal_actions(player) if state.is_player_node() else None,
        state.current_player(),
        state.returns(),
    )


@pytest.fixture
def installed_sweep(tmp_path, monkeypatch):
    folder = tmp_path / "sweep-1.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text("Name: sweep\nVersion: 1\n")
    (folder / "entry_points.txt").write_text("[cardrules.snitchems]\nsweep=house_rules.sweep:Sweep")
    monkeypatch.syspath_prepend(tmp_path)


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_random_sim_test(setup):
    pyspiel.random_sim_test(load(*setup), num_sims=2, serialize=True, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize("variants", RULE_SETS, ids=str)
def test_random_sim_test_in_every_rule_set(variants):
    game = load(2 + RULE_SETS.index(variants) % 3, "+".join(variants))
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_parameters():
    game = pyspiel.load_game("python_snitchems(players=3,variants=Groups+any_pairs)")
    assert str(game) == "python_snitchems(players=3,variants=any-pairs+groups)"
    assert (game.num_players(), game.min_utility(), game.max_utility()) == (3, -0.5, 1)
    with pytest.raises(SetupError, match="2 to 4 players"):
        load(5)
    with pytest.raises(SetupError, match="Did you mean 'groups'"):
        load(2, "grups")


def check_against_the_engine(game, variants, seed):
    states, players = walk(game, seed), game.num_players()
    moves = states[-1].full_history()
    deck = [DECK[move.action] for move in moves if move.player == pyspiel.PlayerId.CHANCE]
    engine = snitchems.new(players=players, variants=variants, dealer=players - 1, deck=deck)
    for state, move in zip(states, [*moves, None], strict=True):
        if not state.is_chance_node():
            assert all(state.view(seat) == snitchems.view(engine, seat) for seat in range(players))
        if state.is_player_node():
            engine = snitchems.apply(engine, state.choices()[move.action])
    returns = states[-1].returns()
    winners = tuple(seat for seat in range(players) if returns[seat] > game.min_utility())
    assert winners == snitchems.outcome(engine).winners
    assert len(deck) == game.max_chance_nodes_in_history()
    assert len(moves) == len(deck) + game.max_game_length()
    return engine


@pytest.mark.parametrize(("players", "variants"), SETUPS)
def test_a_game_is_the_engines_game_with_the_deck_that_chance_chose(players, variants):
    for seed in range(3):
        check_against_the_engine(
            load(players, variants), variants.split("+") * bool(variants), seed
        )


def test_an_installed_variant_keeps_its_tally_across_deals(installed_sweep):
    game = load(2, "sweep")
    ends = [snitchems.outcome(check_against_the_engine(game, ["sweep"], s)) for s in range(4)]
    assert any(end.scores != end.cards for end in ends)
    state = walk(game, 0)[-9]
    assert shown(state.resample_from_infostate(0, random.Random(0).random), 0) == shown(state, 0)


def test_chance_deals_any_card_not_yet_dealt():
    left = set(range(52))
    for state in walk(load(), 0)[1:]:
        move = state.full_history()[-1]
        left -= {move.action} if move.player < 0 else set()
        if state.is_chance_node():
            assert state.chance_outcomes() == [(card, 1 / len(left)) for card in sorted(left)]
            assert (state.view(0), state.choices()) == (None, {})
    assert not left


def test_an_illegal_action_is_refused_and_changes_nothing():
    for state, action in [(dealt("AC"), 0), (dealt("AC"), 52), (walk(load(), 0)[10], 10**6)]:
        before = state.serialize()
        with pytest.raises(IllegalAction):
            state.apply_action(action)
        assert state.serialize() == before
    with pytest.raises(IllegalAction, match="dealt"):
        dealt("AC").number(snitchems.Play(0, "AC"))


def test_the_texts():
    state = dealt("KD AS 6C 6H QS 3D 7H 8D JC 10S")
    assert list(map(state.action_to_string, state.legal_actions())) == [
        "AS takes 7",
        "AS takes 7 8",
    ]
    state.apply_action(state.string_to_action("AS takes 7 8"))
    assert state.information_state_string(1).splitlines() == [
        *("seat 1", "dealt: 3D 6H QS", "laid: 7H 8D 10S JC", "0: AS takes 7H 8D")
    ]
    assert state.observation_string(1).splitlines()[:3] == [
        *("seat 1", "hand: 3D 6H QS", "table: 10S JC")
    ]


def test_another_hidden_hand_changes_no_byte():
    one, other = (dealt(f"KD AS 6C {hand} 7H 8D JC 10S") for hand in ("6H QS 3D", "2C 9H KS"))
    assert shown(one, 0) == shown(other, 0)
    assert all(a != b for a, b in zip(shown(one, 1)[:4], shown(other, 1)[:4], strict=True))


@pytest.mark.parametrize("setup", SETUPS, ids=str)
def test_a_resampled_state_shows_the_same_bytes_and_gives_nothing_away(setup):
    game, differ = load(*setup), 0
    states = walk(game, 1)
    for number, state in [*enumerate(states)][::-3]:
        player = number % game.num_players()
        sample = state.resample_from_infostate(player, random.Random(number).random)
        assert shown(sample, player) == shown(state, player)
        assert sample.move_number() == state.move_number()
        differ += any(sample.view(seat) != state.view(seat) for seat in range(game.num_players()))
        from_real = state.resample_from_infostate(player, lambda: 0.5)
        assert sample.resample_from_infostate(player, lambda: 0.5).history() == from_real.history()
    assert differ >= 8


def test_a_resampled_state_is_the_state_of_its_history_and_plays_on_alike():
    game = load(3)
    for state in walk(game, 4)[::7]:
        sample = state.resample_from_infostate(1, lambda: 0.25)
        replayed = game.new_initial_state()
        for action in sample.history():
            replayed.apply_action(action)
        while not sample.is_terminal():
            assert sample.legal_actions() == replayed.legal_actions()
            for each in (sample, replayed):
                each.apply_action(each.legal_actions()[0])
        assert shown(sample, 0) == shown(replayed, 0)


def test_resampling_draws_evenly_from_the_cards_that_a_trail_leaves_possible():
    state = dealt("AC 2C 3C 4C 4D 4H JC QC KC KD")
    state.apply_action(state.string_to_action("AC trails"))
    sampler, held = pyspiel.UniformProbabilitySampler(1, 0.0, 1.0), Counter()
    for _ in range(600):
        held.update(state.resample_from_infostate(1, sampler).view(0).hand)
    unseen = CardSet(DECK) - CardSet("AC 4C 4D 4H JC QC KC KD")
    assert set(held) == {card for card in unseen if card.rank <= 10}
    assert 12 < min(held.values()) <= max(held.values()) < 60  # 33 each are expected


def test_an_information_state_forgets_nothing():
    """Two orders of play lead to one view, but not to one information state."""
    ends = []
    for order in (["JC", "QC", "KC"], ["QC", "JC", "KC"]):
        state = dealt("JC QC KC 2C 3C 4C JD QD KD 9C")
        for card in order:
            state.apply_action(state.string_to_action(f"{card} takes {card[0]}"))
            state.apply_action(state.legal_actions()[0])
        ends.append(shown(state, 0))
    assert [a == b for a, b in zip(*ends, strict=True)][:4] == [False, False, True, True]


def test_the_tensor_of_an_information_state_spells_its_text():
    def cards(row):
        return CardSet(DECK[place] for place in np.flatnonzero(row))

    game = load(3)
    state = walk(game, 0)[-1]
    observer = observation.make_observation(game, observation.INFO_STATE_OBS_TYPE)
    observer.set_from(state, 2)
    parts = observer.dict
    assert list(observer.tensor) == state.information_state_tensor(2)
    assert state.information_state_string(2).splitlines()[1:] == [
        f"dealt: {', '.join(str(cards(row)) for row in parts['dealt'])}",
        f"laid: {cards(parts['laid'])}",
        *(
            str(snitchems.Play(n % 3, *cards(a), cards(b)))
            for n, (a, b) in enumerate(parts["plays"])
        ),
    ]


@pytest.mark.parametrize("recall", [False, True])
def test_public_and_private_observers(recall):
    def seen(state, public, private):
        kind = pyspiel.IIGObservationType(public, recall, private)
        observer = observation.make_observation(load(), kind)
        observer.set_from(state, 0)
        return observer.string_from(state, 0), observer.tensor.tobytes()

    kinds = pyspiel.PrivateInfoType
    state = dealt("KD AS 6C 6H QS 3D 7H 8D JC 10S")
    other_hand = dealt("KD AS 6D 6H QS 3D 7H 8D JC 10S")
    other_table = dealt("KD AS 6C 6H QS 3D 7H 8D JC 10H")
    public, private = (True, kinds.NONE), (False, kinds.SINGLE_PLAYER)
    assert seen(other_hand, *public) == seen(state, *public) != seen(other_table, *public)
    assert seen(other_table, *private) == seen(state, *private) != seen(other_hand, *private)
    with pytest.raises(SetupError, match="one hand at most"):
        seen(state, True, kinds.ALL_PLAYERS)


def serialized(state):
    text = pyspiel.serialize_game_and_state(state.get_game(), state)
    return pyspiel.deserialize_game_and_state(text)[1]


@pytest.mark.parametrize(
    "duplicate",
    [
        lambda s: s.clone(),
        copy.copy,
        copy.deepcopy,
        lambda s: pickle.loads(pickle.dumps(s)),
        serialized,
    ],
)
@pytest.mark.parametrize("moves", [5, 27, 40])
def test_a_copy_in_mid_game_is_equal_and_independent(duplicate, moves):
    def finish(state):
        while not state.is_terminal():
            state.apply_action(state.legal_actions()[-1])
        return state.history(), shown(state, 1)

    state = walk(load(3, "groups"), 2)[moves]
    twin, before = duplicate(state), shown(state, 1)
    assert shown(twin, 1) == before
    end = finish(twin)
    assert shown(state, 1) == before
    assert finish(state) == end


def test_a_clone_copies_nothing():
    state = walk(load(), 0)[70]
    assert all(value is vars(state)[name] for name, value in vars(state.clone()).items())


def test_a_pickle_loads_in_a_new_process_which_exits_cleanly():
    state = walk(load(3, "groups"), 0)[30]
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer).information_state_string(0))"
    done = subprocess.run(
        [sys.executable, "-c", code], input=pickle.dumps(state), capture_output=True, check=True
    )
    assert done.stdout.decode().splitlines() == state.information_state_string(0).splitlines()


def test_the_python_ismcts_bot_finds_the_winning_play():
    """In the last deal of two players nothing is hidden, so the best plays can be worked out."""

    def value(state):
        if state.is_terminal():
            return state.returns()[0]
        best = min if state.current_player() else max
        return best(value(state.child(action)) for action in state.legal_actions())

    game, rng = load(), np.random.RandomState(0)
    for seed in range(40):
        state = walk(game, seed)[-7]
        values = {action: value(state.child(action)) for action in state.legal_actions()}
        if len(set(values.values())) > 1:
            break
    assert len(set(values.values())) > 1
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 100, random_state=rng)
    bot.set_resampler(lambda state, player: state.resample_from_infostate(player, rng.uniform))
    assert values[bot.step(state)] == max(values.values())


def test_the_reinforcement_learning_environment_plays_a_game():
    environment = rl_environment.Environment("python_snitchems")
    environment.seed(0)
    step, plays = environment.reset(), 0
    while not step.last():
        seen = step.observations
        step = environment.step([seen["legal_actions"][seen["current_player"]][0]])
        plays += 1
    assert (plays, sum(step.rewards)) == (48, 0)
