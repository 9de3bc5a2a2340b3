import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

import attrs
import pytest

import cardrules
from cardrules import (
    DECK,
    CardRulesError,
    CardSet,
    IllegalAction,
    SetupError,
    find_game,
    kit,
    snitchems,
)
from tests.adapters import highest
from tests.adapters.support import RULE_SETS, house_rules, largest_table, require
from tests.plugins.strangers import whist

pyspiel = require("pyspiel")

import numpy as np  # noqa: E402
from open_spiel.python import observation, rl_environment  # noqa: E402
from open_spiel.python.algorithms import cfr, expected_game_score, exploitability, ismcts, mcts  # noqa: E402

from cardrules.adapters.openspiel import register  # noqa: E402

SETUPS = [(2, ""), (3, "any-pairs+groups"), (4, "free-trail")]


HOUSE_RULES = [(largest_table(snitchems, [rule()]), rule.name) for rule in house_rules(snitchems)]
OUTSIDE = [(2, "", "scopa"), (3, "", "scopa"), (4, "", "scopa"), (2, "", "highest")]


@pytest.fixture(autouse=True)
def registered(more_games):
    register(snitchems, house_rules(snitchems))
    register("scopa")
    register(highest.add())


def load(players=2, variants="", game="snitchems"):
    return pyspiel.load_game(f"python_{game}", {"players": players, "variants": variants})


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


@pytest.mark.parametrize("setup", SETUPS + HOUSE_RULES + OUTSIDE, ids=str)
def test_random_sim_test(setup):
    pyspiel.random_sim_test(load(*setup), num_sims=1, serialize=True, verbose=False)


@pytest.mark.slow
@pytest.mark.parametrize("variants", RULE_SETS, ids=str)
def test_random_sim_test_in_every_rule_set(variants):
    game = load(2 + RULE_SETS.index(variants) % 3, "+".join(variants))
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_a_trump_that_no_information_state_would_hold_is_refused():
    fitted = kit.Learning(stock="stock", deals=1, longest_game=52)
    cardrules.add_game(attrs.evolve(whist.DEFINITION, learning=lambda dealt: fitted))
    with pytest.raises(SetupError, match="whist must deal a card that all see to a public zone"):
        register("whist")


def test_parameters():
    game = pyspiel.load_game("python_snitchems(players=3,variants=Groups+any_pairs)")
    assert str(game) == "python_snitchems(players=3,variants=any-pairs+groups)"
    assert (game.num_players(), game.min_utility(), game.max_utility()) == (3, -0.5, 1)
    with pytest.raises(SetupError, match="2 to 4 players"):
        load(5)
    with pytest.raises(SetupError, match="Did you mean 'groups'"):
        load(2, "grups")


@attrs.frozen
class Options(snitchems.Variant):
    name = "options"
    value: object = 0
    other: int = 0


def test_options_in_the_game_string():
    game = pyspiel.load_game("python_snitchems(variants=Prial[points: 50]+sweep[points:1])")
    assert str(game) == "python_snitchems(players=2,variants=prial[points:50]+sweep)"
    assert [one.points for one in walk(game, 0)[10].view(0).variants] == [50, 1]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-3", -3),
        ("1e20", 1e20),
        ("true", True),
        ("cat", "cat"),
        ('"12"', "12"),
        ('""', ""),
        ("a%20%28b%29%2C%3D%2B%3B%3A%5B%7C%2F%22%C3%A9", 'a (b),=+;:[|/"é'),
        ("[1;[x;2.5];[]]", (1, ("x", 2.5), ())),
    ],
)
def test_any_option_survives_the_game_string_and_serialization(text, value):
    register("snitchems", [Options])
    game = load(2, f"options[other:1;value:{text}]")
    assert str(game) == f"python_snitchems(players=2,variants=options[value:{text};other:1])"
    state = serialized(walk(pyspiel.load_game(str(game)), 0)[10])
    assert state.view(0).variants == (Options(value, 1),)


@pytest.mark.parametrize(
    ("variants", "cause"),
    [
        ("prial[points]", "write name, or"),
        ("prial[points:5", "write name, or"),
        ("prial++sweep", "write name, or"),
        ("prial[points:" + "[" * 1900 + "]", "write name, or"),
        ("prial[pints:5]", "Did you mean 'points'"),
        ("prial[points:many]", "must be of type int"),
        ("x" * 3000, "up to 2,000 characters"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_variant_in_the_game_string_is_refused(variants, cause):
    with pytest.raises(SetupError, match=cause):
        load(2, variants)


def test_a_game_that_does_not_fit_says_why():
    for game, why in [
        ("snap", "it has a race"),
        (highest.add("plain", learning=None), "names no stock"),
        (highest.add("twice", pack=DECK[:6] * 2), "without repeats"),
        (highest.add("odd", learning=lambda _: attrs.evolve(highest.LEARNING, stock="x")), "field"),
    ]:
        with pytest.raises(SetupError, match=why):
            register(game)
    assert not {"python_snap", "python_plain"} & set(pyspiel.registered_names())


@pytest.mark.parametrize("field", ["deals", "longest_game"])
def test_a_bound_that_is_too_low_is_an_error(field):
    game = highest.add("too-low", learning=lambda _: attrs.evolve(highest.LEARNING, **{field: 3}))
    with pytest.raises(CardRulesError, match=f"Learning.{field}"):
        walk(pyspiel.load_game(register(game)), 0)


def test_a_game_that_hides_a_move_or_deals_otherwise_is_an_error():
    def face_down(state, play):
        after, (first, *rest) = highest.step(state, play)
        return after, (attrs.evolve(first, cards=()), *rest)

    def turned_over(state, play):
        return highest.step(attrs.evolve(state, stock=state.stock[::-1]), play)[0]

    for change, why in [({"step": face_down}, "unseen"), ({"apply": turned_over}, "from the top")]:
        with pytest.raises(CardRulesError, match=why):
            walk(pyspiel.load_game(register(highest.add("unfit", **change))), 0)


def test_installed_games_are_registered_and_a_broken_one_breaks_only_itself(tmp_path):
    (tmp_path / "games-1.dist-info").mkdir()
    (tmp_path / "games-1.dist-info/METADATA").write_text("Name: games\nVersion: 1\n")
    (tmp_path / "games-1.dist-info/entry_points.txt").write_text(
        "[cardrules.games]\nabsent=no_such_module:GAME\nratscrew=more_games.ratscrew:DEFINITION\n"
        "scopa=more_games.scopa:DEFINITION"
    )
    code = f"""
import sys; sys.path += {[str(tmp_path), *sys.path]!r}
import pyspiel, cardrules
from tests.adapters import highest
highest.add("faulty", learning=lambda dealt: 1 / 0)
known = set(pyspiel.registered_names())
from cardrules.adapters.openspiel import register
print(*sorted(set(pyspiel.registered_names()) - known))
try:
    register("absent")
except cardrules.SetupError as error:
    print(error)
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    names, error = done.stdout.splitlines()
    assert names == "python_scopa python_snitchems"
    assert "'absent'" in error and "no_such_module" in error


def check_against_the_engine(game, seed):
    states, players = walk(game, seed), game.num_players()
    last = states[-1].view(0)
    rules, variants = find_game(last.game), last.variants
    moves = states[-1].full_history()
    deck = [DECK[move.action] for move in moves if move.player == pyspiel.PlayerId.CHANCE]
    engine = rules.new(players=players, variants=variants, dealer=players - 1, deck=deck)
    for state, move in zip(states, [*moves, None], strict=True):
        if not state.is_chance_node():
            assert all(state.view(seat) == rules.view(engine, seat) for seat in range(players))
        if state.is_player_node():
            engine = rules.apply(engine, state.choices()[move.action])
    returns = states[-1].returns()
    winners = tuple(seat for seat in range(players) if returns[seat] > game.min_utility())
    assert winners == rules.outcome(engine).winners
    assert sum(returns) == pytest.approx(0)
    assert len(deck) == game.max_chance_nodes_in_history()
    assert len(moves) == len(deck) + game.max_game_length()
    return engine


@pytest.mark.parametrize("setup", SETUPS + HOUSE_RULES + OUTSIDE, ids=str)
def test_a_game_is_the_engines_game_with_the_deck_that_chance_chose(setup):
    for seed in range(3):
        check_against_the_engine(load(*setup), seed)


def test_partners_win_and_lose_together():
    game = load(4, "partners")
    returns = {tuple(walk(game, seed)[-1].returns()) for seed in range(8)}
    assert returns - {(0, 0, 0, 0)} == {(1, -1, 1, -1), (-1, 1, -1, 1)}
    assert (game.min_utility(), game.max_utility()) == (-1, 1)


def test_a_variant_keeps_its_tally_across_deals():
    game = load(2, "sweep")
    ends = [snitchems.outcome(check_against_the_engine(game, s)) for s in range(4)]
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


def test_scopa_is_numbered_by_place_and_its_information_state_shows_no_number():
    def after(hand):
        state = load(game="scopa").new_initial_state()
        for card in f"{hand} 5C 5D 5H  3C 4H KC QC".split():
            state.apply_action(state.string_to_action(f"deal {card}"))
        return state.child(state.string_to_action("7D takes 3C 4H"))

    one, other = after("7D KD KH"), after("AC 2C 7D")
    assert (one.history()[-1], other.history()[-1]) == (0, 2)
    assert shown(one, 1) == shown(other, 1)
    assert one.information_state_string(1).splitlines() == [
        *("seat 1", "dealt: 5C 5D 5H", "laid: 3C 4H QC KC", "0: 7D takes 3C 4H")
    ]


@pytest.mark.parametrize("name", ["scopa", "highest"])
def test_an_information_state_tells_apart_just_what_the_seat_has_seen(name):
    """From one deal, many games: the text, the tensor and all the views so far go together."""
    game, rng, found = load(game=name), random.Random(0), set()
    start = next(state for state in walk(game, 0) if state.is_player_node())
    for _ in range(60):
        state, views = start.resample_from_infostate(0, rng.random), ()
        for _ in range(16):
            if not state.is_chance_node():
                views += (state.view(0),)
                tensor = np.flatnonzero(state.information_state_tensor(0)).tobytes()
                found.add((views, state.information_state_string(0), tensor))
            if not state.is_terminal():
                state.apply_action(rng.choice(state.legal_actions()[:2]))
    assert [len(set(column)) for column in zip(*found, strict=True)] == [len(found)] * 3
    assert len(found) > 100


def test_a_card_that_chance_has_not_chosen_is_never_shown_face_up():
    states = walk(load(game="highest"), 0)
    assert states[5].is_chance_node()
    assert "laid: -" in states[5].observation_string(0).splitlines()
    assert f"laid: {DECK[states[7].history()[-1]]}" in states[7].observation_string(0).splitlines()


def test_resampling_does_not_tell_when_a_card_was_drawn():
    """Seat 0 played twice. Its second card was dealt at the start or drawn since."""
    state = walk(load(game="highest"), 0)[13]
    card, rng = DECK.index(state.view(1).piles[0][0]), random.Random(0)
    samples = [state.resample_from_infostate(1, rng.random) for _ in range(200)]
    assert {sample.history().index(card) for sample in samples} == {0, 1, 5}


@pytest.mark.parametrize("setup", SETUPS + HOUSE_RULES + OUTSIDE, ids=str)
def test_a_resampled_state_shows_the_same_bytes_and_gives_nothing_away(setup):
    game, differ = load(*setup), 0
    states = walk(game, 1)
    for number, state in [*enumerate(states)][:: -3 if len(states) > 50 else -1]:
        player = number % game.num_players()
        sample = state.resample_from_infostate(player, random.Random(number).random)
        assert shown(sample, player) == shown(state, player)
        assert sample.move_number() == state.move_number()
        differ += any(sample.view(seat) != state.view(seat) for seat in range(game.num_players()))
        from_real = state.resample_from_infostate(player, lambda: 0.5)
        assert sample.resample_from_infostate(player, lambda: 0.5).history() == from_real.history()
    assert differ >= min(8, len(states) // 6)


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


@pytest.mark.parametrize("recall", [False, True])
@pytest.mark.parametrize("name", ["snitchems", "scopa"])
def test_the_public_text_is_the_same_for_all(name, recall):
    game = load(3, game=name)
    kind = pyspiel.IIGObservationType(True, recall, pyspiel.PrivateInfoType.NONE)
    observer = observation.make_observation(game, kind)
    texts = [{observer.string_from(state, seat) for seat in range(3)} for state in walk(game, 0)]
    assert {len(each) for each in texts} == {1}
    assert len(set().union(*texts)) > 30


@pytest.mark.parametrize("setup", [SETUPS[1], (2, "prial"), OUTSIDE[0]], ids=str)
def test_the_short_ways_give_what_openspiels_own_do(setup):
    for state in walk(load(*setup), 0):
        assert state.is_chance_node() == pyspiel.State.is_chance_node(state)
        assert state.legal_actions() == pyspiel.State.legal_actions(state)
        for seat in range(2):
            assert state.legal_actions(seat) == pyspiel.State.legal_actions(state, seat)
            tensor = state.information_state_tensor(seat)
            assert tensor == pyspiel.State.information_state_tensor(state, seat)
            assert set(map(type, tensor)) == {float}
    for seat in ([], [-1], [9]):
        with pytest.raises(pyspiel.SpielError):
            state.information_state_tensor(*seat)


def test_what_a_state_remembers_is_not_serialized():
    state = dealt("KD AS 6C 6H QS 3D 7H 8D JC 10S")
    before = state.serialize()
    shown(state, 0)
    assert state.serialize() == before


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


def endgame(game):
    """A last deal whose first play matters, and each play's value. For two, nothing is hidden."""

    def value(state):
        if state.is_terminal():
            return state.returns()[0]
        best = min if state.current_player() else max
        return best(value(state.child(action)) for action in state.legal_actions())

    for seed in range(40):
        state = walk(game, seed)[-7]
        values = {action: value(state.child(action)) for action in state.legal_actions()}
        if len(set(values.values())) > 1:
            return state, values
    raise AssertionError("no endgame was found")


@pytest.mark.parametrize("name", ["snitchems", pytest.param("scopa", marks=pytest.mark.slow)])
def test_cfr_solves_an_endgame_through_start_at(name):
    state, values = endgame(load(game=name))
    history = ";".join(map(str, state.history()))
    game = pyspiel.load_game(f"start_at(game=python_{name}(),history={history})")
    solver = cfr.CFRPlusSolver(game)
    for _ in range(15):
        solver.evaluate_and_update_policy()
    policy = solver.average_policy()
    value = expected_game_score.policy_value(game.new_initial_state(), [policy] * 2)[0]
    assert value == pytest.approx(max(values.values()), abs=0.05)
    assert exploitability.nash_conv(game, policy) < 0.05


@pytest.mark.parametrize("name", ["snitchems", "scopa"])
def test_the_python_ismcts_bot_finds_the_winning_play(name):
    game, rng = load(game=name), np.random.RandomState(0)
    state, values = endgame(game)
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
