"""The whole program, through a pseudo-terminal. Each `finish` checks that it is as it was."""

import re
import signal
import time
from pathlib import Path

import pytest

from cardrules import records, snap, snitchems
from cardrules._cli.terminal import Signals
from tests.cli.play.pseudo_terminal import ENTER_SCREEN, PATIENCE
from tests.cli.play.sitting import snap_record, snitchems_record, written

COLOUR = re.compile(rb"\x1b\[(?:\d+;)*[349]\d(?:;\d+)*m")
BROKEN = """
import attrs
from cardrules import snap

@attrs.frozen
class Broken(snap.Variant):
    name = "broken"

    def start_tally(self, players):
        return (0,)

    def next_tally(self, tally, before, action):
        return (1 // (1 - tally[0]),)
"""


def install(source):
    Path("broken.py").write_text(source)
    (info := Path("broken-1.dist-info")).mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[cardrules.snap]\nbroken = broken:Broken\n")


def actions(path):
    return [str(action) for action in records.read(path).actions]


def test_a_newcomer_plays_quits_and_resumes(start):
    terminal = start("--pace", 0)
    terminal.wait_for("Your move")
    terminal.type("1\r")
    before = terminal.wait_for(r"(?s)Player +hand: 2.*Your move")
    terminal.type("q\r")
    status, left = terminal.finish()
    assert (status, left) == (
        0,
        "Saved. To go on: cardrules play --resume cardrules-snitchems.toml\n",
    )
    assert COLOUR.search(terminal.output)
    assert records.read(left.split()[-1]).seed[:8].encode() not in terminal.output
    assert start(*left.split()[-2:]).wait_for("Your move") == before


def test_two_people_race_on_a_plain_console_that_is_resized(start):
    path = written(snap_record(names=["Zoë", "[red]:dog:"]))
    terminal = start("--resume", path, NO_COLOR="1", PYTHONIOENCODING="ascii", COLUMNS="99")
    terminal.wait_for(r"Zo\\xeb +\[z\] snap")
    terminal.type("   ")
    assert "+-----+" in terminal.wait_for("flips 7C")
    terminal.resize(44, 12)
    terminal.wait_for(r"\[ 7C\]")
    terminal.type("mz")
    terminal.wait_for(r'\[red\]:dog: calls "snap" and wins 2 cards')
    terminal.type("q")
    assert terminal.finish()[0] == 0
    assert actions(path) == ["0: flip", "1: flip", "1: snap"]
    assert terminal.output.isascii() and not COLOUR.search(terminal.output)


@pytest.mark.parametrize(
    ("leave", "status"),
    [
        pytest.param(lambda terminal: terminal.type("\x03"), 130, id="Ctrl-C"),
        pytest.param(lambda terminal: terminal.type("\x04"), 0, id="Ctrl-D"),
        pytest.param(lambda terminal: terminal.process.terminate(), 143, id="SIGTERM"),
        pytest.param(
            lambda terminal: terminal.process.send_signal(signal.SIGHUP),
            129,
            id="SIGHUP",
            marks=pytest.mark.slow,
        ),
    ],
)
def test_every_way_out_saves_the_game_and_restores_the_terminal(start, leave, status):
    terminal = start("snap", "--people", 2)
    terminal.wait_for("start")
    terminal.type("  ")
    terminal.wait_for("flips")
    leave(terminal)
    assert terminal.finish() == (
        status,
        "Saved. To go on: cardrules play --resume cardrules-snap.toml\n",
    )
    assert len(actions("cardrules-snap.toml")) == 1


@pytest.mark.parametrize(
    ("name", "gap"),
    [
        ("SIGINT", 0.0005),
        *(
            pytest.param(*case, marks=pytest.mark.slow)
            for case in [("SIGINT", 0.08), ("SIGTERM", 0.0005), ("SIGHUP", 0.0005), ("SIGKILL", 1)]
        ),
    ],
)
def test_no_storm_of_signals_loses_a_move_that_was_shown(start, name, gap):
    terminal = start("--resume", written(snap_record("AC 2C 3C 4C 5C 6C 7C 8C 9C 10C JC QC KC")))
    terminal.wait_for("start")
    terminal.type("   ")
    terminal.wait_for("flips 2")
    terminal.type(" " * 11)  # their saves are under way as the signals come
    number, deadline = getattr(signal, name), time.monotonic() + PATIENCE
    while terminal.process.poll() is None and time.monotonic() < deadline:
        terminal.process.send_signal(number)
        terminal.read(gap)
    assert 2 <= len(actions("given.toml")) <= 13
    if name != "SIGKILL":
        assert [path.name for path in Path().iterdir()] == ["given.toml"]
        left = "Saved. To go on: cardrules play --resume given.toml\n"
        assert terminal.finish() == (128 + number, left)


def test_only_a_signal_that_comes_again_interrupts_and_only_where_that_is_allowed():
    before = signal.getsignal(signal.SIGTERM)
    with Signals() as signals:
        with signals.interruptible():
            signal.raise_signal(signal.SIGTERM)
        signal.raise_signal(signal.SIGTERM)
        with pytest.raises(KeyboardInterrupt), signals.interruptible():
            signal.raise_signal(signal.SIGTERM)
        signals.noted.clear()
    assert signal.getsignal(signal.SIGTERM) == before


@pytest.mark.slow
def test_a_second_ctrl_c_gets_out_of_a_variant_that_never_returns(start):
    install(
        BROKEN.replace(
            "return (1 //", "while tally[0]: open('stuck', 'w').close()\n        return (1 //"
        )
    )
    terminal = start("snap", "--people", 2, "--variants", "broken", "--seed", 1)
    terminal.wait_for("start")
    terminal.type("   ")
    terminal.until(Path("stuck").exists, "the hook")
    terminal.until(lambda: terminal.type("\x03") or terminal.process.poll(), "the end")
    assert terminal.finish()[0] == 130
    assert Path("cardrules-snap.toml").read_text().count("flip") == 1


@pytest.mark.slow
def test_two_processes_that_resume_one_file_keep_both_games(start):
    path = written(snap_record("AC 2C 3C 4C 5C 6C"))
    terminals = {flips: start("--resume", path) for flips in (5, 2)}
    for terminal in terminals.values():
        terminal.wait_for("start")
    for flips, terminal in terminals.items():
        terminal.type(" " + " " * flips + "q")
    names = {flips: terminal.finish()[1].split()[-1] for flips, terminal in terminals.items()}
    assert [len(actions(name)) for name in names.values()] == [5, 2]


def test_closing_the_window_saves_the_game(start):
    terminal = start("--resume", written(snitchems_record(names=["Anna", "Ben"])))
    terminal.wait_for("press Enter")
    terminal.type("\r2\r")
    terminal.wait_for("Anna plays")
    assert terminal.hang_up() == 129
    assert actions("given.toml") == ["0: AS takes 7H"]


def test_an_error_in_an_installed_variant_loses_neither_game_nor_terminal(start):
    install(BROKEN)
    terminal = start("snap", "--people", 2, "--variants", "broken", "--seed", 1)
    terminal.wait_for("start")
    terminal.type("   ")
    status, left = terminal.finish()
    assert status == 2 and "Saved." in left and "variant 'broken' is broken: its next_tally" in left
    assert Path("cardrules-snap.toml").read_text().count("flip") == 1


@pytest.mark.slow
def test_a_dumb_terminal_is_told_what_is_needed(start):
    status, left = start(TERM="dumb").finish()
    assert status == 2 and "TERM is dumb" in left


@pytest.mark.slow
def test_ctrl_z_gives_the_terminal_back_and_pauses(start):
    """With no shell to go back to, the system discards the stop, and the game goes on at once."""
    terminal = start("snap", "--people", 2)
    terminal.wait_for("start")
    terminal.type("  ")
    terminal.wait_for("flips")
    terminal.type("\x1a")
    terminal.wait_for("paused")
    terminal.type("q")
    assert terminal.finish()[0] == 0
    assert terminal.output.count(ENTER_SCREEN) == 2


@pytest.mark.slow
def test_a_whole_game_of_snitchems(start):
    terminal = start("--seed", 1, "--bots", "search", "--pace", 0, "--save", "game.toml")
    for turn in range(24):
        stock, held = 42 - turn // 3 * 6, 3 - turn % 3
        terminal.wait_for(rf"(?s)Player +hand: {held}.*stock: {stock}\b.*Your move")
        terminal.type("1\r")
    terminal.wait_for("next game")
    terminal.type("q\r")
    status, left = terminal.finish()
    outcome = snitchems.outcome(records.replay(records.read("game.toml")))
    assert status == 0 and f"Player has {outcome.cards[0]}," in left
    assert left.endswith("cardrules replay game.toml\n")


@pytest.mark.slow
def test_a_whole_game_of_snap_in_real_time(start):
    terminal = start(
        "snap",
        "--seed",
        1,
        "--bots",
        "hard",
        "--pace",
        0,
        "--variants",
        "slap",
        "--save",
        "game.toml",
    )
    terminal.wait_for("start")
    terminal.type(" ")
    while "next game" not in terminal.screen():
        seen = len(terminal.output)
        terminal.type(" ")
        terminal.wait_past(seen)
    terminal.type("q")
    assert terminal.finish()[0] == 0
    assert snap.outcome(records.replay(records.read("game.toml")))
