import pickle
import subprocess
import sys

import attrs
import pytest
from more_games import scopa

from cardrules import SetupError, add_game, bots, find_game

LEVELS = ("easy", "medium", "hard")
NAMES = {
    "snitchems": ("random", "greedy", "search"),
    "snap": LEVELS,
    "scopa": ("random", "search"),
    "ratscrew": LEVELS,
}
ALL = [(game, name) for game, names in NAMES.items() for name in names]


def test_a_game_has_its_own_bots_or_those_of_its_kind():
    assert {game: bots.bot_names(find_game(game)) for game in NAMES} == NAMES
    assert list(map(bots.default_bot, NAMES)) == ["greedy", "medium", "search", "medium"]


def test_a_definition_names_its_bots_and_its_default():
    own = {"Meek": bots.MonteCarlo(steps=1), "bold": bots.MonteCarlo(steps=2)}
    add_game(attrs.evolve(scopa.DEFINITION, bots=own, default_bot="Meek"))
    assert bots.bot_names(scopa.GAME) == ("Meek", "bold")
    assert bots.find_bot(scopa.GAME, bots.default_bot(scopa.GAME)) is own["Meek"]


def test_numpy_numbers_are_taken_as_plain_ones():
    np = pytest.importorskip("numpy")
    reflex = bots.Reflex(reaction_ms=np.int64(300), spread=np.float32(0.5))
    assert repr(reflex) == repr(bots.Reflex(reaction_ms=300, spread=0.5))
    assert repr(bots.MonteCarlo(steps=np.int16(5))) == "MonteCarlo(steps=5)"
    assert bots.Search(iterations=np.int8(5), seconds=np.float32(1)).iterations == 5
    numbers = {"seed": 3, "dealer": 1, "max_steps": 50, "pause_ms": 700}
    wrapped = {name: np.int64(number) for name, number in numbers.items()}
    lineup = [reflex, "easy"]
    assert bots.play_game("snap", lineup, **wrapped) == bots.play_game("snap", lineup, **numbers)


@pytest.mark.parametrize(("game", "name"), ALL)
def test_a_bot_is_a_value(game, name):
    bot = bots.find_bot(game, name)
    copy = pickle.loads(pickle.dumps(bot))
    assert copy == bot and hash(copy) == hash(bot)
    assert bots.find_bot(game, bot) is bot


def test_names_forgive_case():
    assert bots.find_bot("Snitch'ems", " Search") == bots.Search()


@pytest.mark.parametrize(
    ("game", "bot", "message"),
    [
        ("snitchems", "serch", "Did you mean 'search'"),
        ("snap", "greedy", "unknown snap bot 'greedy'. Known: easy, hard, medium"),
        ("snap", bots.Search(), "Search plays games of turns, not snap"),
        ("snitchems", bots.Reflex(), "Reflex plays games with a race, not snitchems"),
        ("scopa", bots.find_bot("snitchems", "greedy"), "Greedy plays snitchems, not scopa"),
        ("ratscrew", bots.MonteCarlo(), "MonteCarlo plays games of turns, not ratscrew"),
        ("snitchems", bots.Search, "a bot is a name, or a function"),
        ("snitchems", None, "a bot is a name, or a function"),
        ("poker", "random", "unknown game"),
    ],
)
def test_what_is_no_bot_is_refused(game, bot, message):
    with pytest.raises(SetupError, match=message):
        bots.find_bot(game, bot)


@pytest.mark.parametrize(
    ("kind", "option", "value"),
    [
        (bots.Search, "iterations", 0),
        (bots.Search, "iterations", 2.5),
        (bots.Search, "iterations", True),
        (bots.Search, "seconds", -1),
        (bots.Search, "seconds", float("nan")),
        (bots.Search, "seconds", float("inf")),
        (bots.MonteCarlo, "steps", 0),
        (bots.Reflex, "reaction_ms", "300"),
        (bots.Reflex, "reach_ms", -1),
        (bots.Reflex, "spread", 50),
        (bots.Reflex, "wrong_rate", 1.5),
        (bots.Reflex, "miss_rate", None),
    ],
)
def test_a_bad_option_is_refused(kind, option, value):
    with pytest.raises(SetupError, match=option):
        kind(**{option: value})


@pytest.mark.parametrize(("name", "bot"), ALL)
def test_a_bot_takes_only_a_seats_view_and_a_seed(name, bot):
    game, bot = find_game(name), bots.find_bot(name, bot)
    state = game.new(seed=1, dealer=1)
    with pytest.raises(TypeError, match=f"takes a {name}.View"):
        bot(state, seed=1)
    with pytest.raises(SetupError, match="spectator"):
        bot(game.view(state, None), seed=1)
    with pytest.raises(SetupError, match="a seed is"):
        bot(game.view(state, 0), seed=None)
    assert bot(game.view(state, 0), seed=7) == bot(game.view(state, 0), seed="7")


def test_importing_starts_no_thread_and_needs_no_processes():
    check = (
        "import sys, threading, cardrules.bots, cardrules.simulate\n"
        "assert threading.active_count() == 1 and 'multiprocessing' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", check], check=True)
