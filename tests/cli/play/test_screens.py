"""Screens of any size and encoding, with any names."""

import attrs
import pytest
from more_games import scopa

from cardrules import DECK, Zone, add_game, bots, kit
from tests.cli.play.sitting import Sitting, snap_record, snitchems_record

NAMES = ["[red]a[/]\x1b[2J\n", ":smile:\u202e", "李" * 99, "AS Seat 1", "e", "f"]


def midway(game, players, variants):
    bot = bots.bot_names(game)[0]
    record = bots.play_game(
        game, [bot] * players, seed=1, variants=variants, names=NAMES[:players], max_steps=30
    )
    sitting = Sitting.of(record)
    sitting.type("\r")
    return sitting


@pytest.mark.parametrize(
    "setup",
    [
        ("snitchems", 4, []),
        ("snap", 6, ["animals"]),
        ("snap", 2, ["slap"]),
        ("scopa", 4, []),
        ("ratscrew", 6, []),
        ("hearts", 4, ["one-deal"]),
        ("cheat", 6, []),
    ],
    ids=str,
)
def test_the_screen_fits_or_says_that_it_does_not(setup):
    game = midway(*setup)
    for columns, rows in [(1, 1), (8, 5), (20, 40), (40, 12), (50, 24), (80, 24), (200, 60)]:
        lines = game.lines(columns, rows)
        assert len(lines) <= rows
        assert all(line.plain.isprintable() for line in lines)
        if columns >= 50:
            assert max(line.cell_len for line in lines) <= columns
            assert "too small" not in lines[0] and "quit" in lines[-1]
        elif rows <= 5:
            assert lines[0].plain == "Window too small"


@pytest.mark.parametrize("record", [snitchems_record, snap_record])
@pytest.mark.parametrize(
    ("name", "shown"),
    [("[red]a[/]", "[red]a[/]"), ("\x1b[2J\n", r"\x1b[2J\n"), ("AS Seat 1", "AS Seat 1")],
)
def test_a_name_stays_text(record, name, shown):
    game = Sitting.of(record(names=[name, "Ben"]))
    game.type("\r 1\r")
    assert f"\n{shown} {'flips' if record is snap_record else 'plays'} " in game.screen()


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp437", "cp1252"])
@pytest.mark.parametrize("game", ["snitchems", "snap"])
def test_a_console_that_is_not_utf_8_gets_ascii(game, encoding):
    screen = midway(game, 3, []).screen(encoding=encoding)
    assert screen.isascii() and "+---" in screen and r"\u674e" in screen


@pytest.mark.parametrize("rows", [12, 24])
def test_a_known_card_under_a_face_down_stack_shows(rows):
    layout = kit.Layout({Zone("stock"): (None, None, DECK[0])})
    add_game(attrs.evolve(scopa.DEFINITION, layout=lambda view: layout))
    assert "♣" in Sitting.from_options("scopa", "--people", 2).screen(80, rows)
