"""The desktop example plays every game with its own buttons. It needs Tk and ``xvfb-run``.

Tk ends a process whose display goes away, so the games are played in one of their own.
"""

import importlib.util
import os
import shutil
import subprocess
import sys

import pytest

GAMES = ["snitchems", "snap", "higher-lower", "scopa", "ratscrew", "hearts", "cheat"]


@pytest.mark.skipif(
    not (shutil.which("xvfb-run") and importlib.util.find_spec("_tkinter")),
    reason="needs Tk and xvfb-run",
)
def test_every_game_is_played_by_clicking():
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    command = ["xvfb-run", "-a", sys.executable, __file__]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
    assert (done.stdout.split(), done.stderr) == (GAMES, "")


def play(game):
    """Press the last button, picking cards until there is one, on a clock that runs quickly."""
    import desktop

    from cardrules import bots, host

    clock = iter(range(0, 10**9, 400))
    desktop.now_ms = lambda: next(clock)
    table = desktop.against_bots(game)
    weakest = {seat: bots.bot_names(game)[0] for seat, bot in enumerate(table.bots) if bot}
    window = desktop.Window(host.change(table, bots=weakest))
    for _ in range(1_000):
        scene = window.scene
        if scene["result"] or len(host.to_record(window.table).actions) > 60:
            break
        offers = scene["actions"] + scene["choices"]
        for card in offers[0]["cards"] if offers else ():
            if not window.buttons:
                window.pick(card)
        if offers:
            [*window.buttons.values()][-1].invoke()
        window.take(host.tick(window.table, now_ms=desktop.now_ms()))
        window.update_idletasks()
    made = host.to_record(window.table).actions
    assert len(made) > 30 and sum(action.seat == 0 for action in made) > 5
    if scene["result"]:
        assert scene["result"][0] in window.words["text"]
        window.again.invoke()
        assert not window.scene["result"]
    window.destroy()


if __name__ == "__main__":
    import higher_lower
    from more_games import cheat, hearts, ratscrew, scopa

    from cardrules import add_game

    for module in (higher_lower, cheat, hearts, ratscrew, scopa):
        add_game(module.DEFINITION)
    for name in GAMES:
        play(name)
        print(name)
