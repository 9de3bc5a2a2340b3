"""No game is lost, and no file is written over."""

import tempfile
from pathlib import Path

import attrs
import pytest

from cardrules import bots, records
from tests.cli.play.sitting import Sitting, snitchems_record, written


def left_after(typed, *options):
    game = Sitting.from_options(*options)
    game.type(typed)
    game.saver.finish_game()
    return game


def files():
    return sorted(path.name for path in Path().iterdir())


def test_each_unfinished_game_gets_a_new_file():
    first, second = (left_after("  ", "snap", "--people", 2) for _ in range(2))
    assert records.read("cardrules-snap.toml") == first.session.record
    assert records.read("cardrules-snap-2.toml") == second.session.record
    assert second.saver.report == ["Saved. To go on: cardrules play --resume cardrules-snap-2.toml"]


def test_a_game_with_no_moves_leaves_no_file():
    assert left_after("").saver.report == files() == []


def test_a_resumed_game_goes_back_to_its_file():
    game = left_after("1\r", "--resume", written(snitchems_record(), "my game.toml"))
    assert files() == ["my game.toml"] and len(records.read("my game.toml").actions) == 1
    assert game.saver.report[0].endswith("--resume 'my game.toml'")


def test_a_typed_record_is_left_as_it_is():
    text = "# A good one.\n" + records.dumps(snitchems_record())
    Path("typed.toml").write_text(text)
    left_after("1\r", "--resume", "typed.toml")
    assert Path("typed.toml").read_text() == text
    assert len(records.read("cardrules-snitchems.toml").actions) == 1


def test_a_finished_record_is_left_as_it_is():
    record = bots.play_game("snitchems", ["random"] * 2, seed=1)
    left_after("u\r", "--resume", written(record))
    assert records.read("given.toml") == record
    assert 46 <= len(records.read("cardrules-snitchems.toml").actions) < 48


def test_save_refuses_a_file_that_exists():
    Path("notes").write_text("mine")
    with pytest.raises(FileExistsError, match="exists already"):
        Sitting.from_options("--save", "notes")
    game = Sitting.of(snitchems_record())
    for name in ("notes", "no/such/folder", "~no-such-user/x"):
        game.type(f"save {name}\r")
        assert "Not saved" in game.screen()
    game.type("save Mine.toml\r1\rs\r")
    assert "Saved in Mine.toml." in game.screen()
    assert records.read("Mine.toml") == game.session.record
    assert Path("notes").read_text() == "mine"


def test_the_next_game_does_not_replace_the_last():
    record = bots.play_game("snitchems", ["random"] * 2, seed=1, dealer=0, names=["A", "B"])
    path = written(attrs.evolve(record, actions=record.actions[:-1]))
    left_after("\r1\rn\r\r1\r", "--resume", path, "--save", "kept.toml")
    assert [len(records.read(name).actions) for name in files()] == [47, 1, 48]
    assert files() == ["given.toml", "kept-2.toml", "kept.toml"]


def test_a_game_that_cannot_go_to_its_file_goes_to_a_temporary_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    Path("gone").mkdir()
    game = Sitting.from_options("snap", "--people", 2, "--save", "gone/game.toml")
    game.type("  ")
    Path("gone").rename("moved")
    game.saver.finish_game()
    [path] = tmp_path.glob("cardrules-*/game.toml")
    assert records.read(path) == game.session.record
    assert "Could not save in gone" in game.saver.report[0] and str(path) in game.saver.report[1]
