import pickle
import subprocess
import sys

import pytest

from cardrules import SetupError, bots, snap, snitchems

ALL = [(game, name) for game in ("snitchems", "snap") for name in bots.bot_names(game)]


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
        ("snap", bots.Search(), "Search plays snitchems, not snap"),
        ("snitchems", bots.Reflex(), "Reflex plays games with a race, not snitchems"),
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
    game, bot = {"snap": snap, "snitchems": snitchems}[name], bots.find_bot(name, bot)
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
