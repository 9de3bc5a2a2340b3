"""No game is lost, and no file is written over."""

import errno
import io
import tempfile
from pathlib import Path

import attrs
import pytest

from cardrules import bots, records, snitchems
from cardrules._cli.commands.play import saving
from tests.cli.play.sitting import Sitting, snap_record, snitchems_record, written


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


def test_every_move_is_saved_at_once_and_only_the_first_writes_the_whole_file(monkeypatch):
    whole, write = [], records.write
    monkeypatch.setattr(records, "write", lambda *given: whole.append(write(*given)))
    game = Sitting.from_options("snap", "--seed", 1, "--players", 3)
    game.type(" ")
    for _ in range(40):
        game.type(" ", 800)
        if game.actions:
            assert records.read("cardrules-snap.toml") == game.session.record
    assert len(game.actions) > 30 and len(whole) == 1 and files() == ["cardrules-snap.toml"]


def test_a_game_that_was_killed_goes_on_in_its_file():
    Sitting.from_options("snap", "--people", 2, "--seed", 1).type("    ")
    game = left_after("  ", "--resume", "cardrules-snap.toml")
    assert len(game.actions) == 4 and files() == ["cardrules-snap.toml"]
    assert Path("cardrules-snap.toml").read_text() == records.dumps(game.session.record)


def test_tags_a_start_and_an_undo_are_in_the_file_after_each_move():
    start = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    record = records.Record("snitchems", start=start, tags={"événement": "]\n]\n"})
    game = Sitting.from_options("--resume", written(record))
    for typed, count in [("1\r", 2), ("1\r", 4), ("u\r", 2), ("1\r", 4)]:
        game.type(typed)
        game.wait(800)
        saved = records.read("given.toml")
        assert (saved.start, saved.tags, len(saved.actions)) == (start, record.tags, count)


def test_a_game_that_is_over_or_undone_leaves_no_file_that_nobody_asked_for():
    assert left_after("\r1\ru\r", "--people", 2).saver.report == files() == []
    game = left_after("\r1\r" * 48, "--people", 2)
    assert game.session.over and files() == []


@pytest.mark.parametrize("later", ["", "  "])
def test_two_sittings_on_one_file_keep_both_games(later):
    path = written(snap_record(top="2C 3C 4C 5C 6C 7C 8C 9C"))
    first, second = (Sitting.from_options("--resume", path) for _ in range(2))
    first.type("     ")
    second.type("  ")
    assert "given.toml was changed elsewhere, so this game is in given-2.toml." in second.screen()
    first.type(later)
    for game, name in [(second, "given-2.toml"), (first, "given.toml")]:
        game.saver.finish_game()
        assert records.read(name) == game.session.record and name in game.saver.report[-1]
    assert files() == ["given-2.toml", "given.toml"]


def test_a_sitting_with_no_moves_leaves_the_others_file_alone():
    path = written(snap_record())
    idle = Sitting.from_options("--resume", path)
    busy = left_after("   ", "--resume", path)
    idle.saver.finish_game()
    assert records.read(path) == busy.session.record and files() == [path]


def test_a_file_that_is_removed_meanwhile_is_written_again():
    game = Sitting.from_options("--resume", path := written(snap_record(actions=["0: flip"])))
    Path(path).unlink()
    game.saver.finish_game()
    assert records.read(path) == game.session.record and len(game.saver.report) == 1


def test_a_file_that_another_process_is_writing_is_left_to_it():
    path = written(snap_record())
    Path(f".{path}.lock").touch()
    left_after("  ", "--resume", path)
    assert [len(records.read(name).actions) for name in (path, "given-2.toml")] == [0, 1]


def test_a_disk_that_fills_up_leaves_the_last_save_whole(monkeypatch):
    class Full(io.FileIO):
        def write(self, data):
            super().write(data[:3])
            raise OSError(errno.ENOSPC, "No space left on device")

    game = Sitting.from_options("snap", "--people", 2, "--save", "game.toml")
    game.type("  ")
    with monkeypatch.context() as patch:
        patch.setattr(saving, "open", Full, raising=False)
        patch.setattr("cardrules._wire.files.open", Full, raising=False)
        patch.setattr(tempfile, "tempdir", str(Path.cwd()))
        game.type("  ")
        assert "Could not save in game.toml: No space left on device." in game.screen()
        assert len(records.read("game.toml").actions) == 1
    game.type(" ")
    assert records.read("game.toml") == game.session.record
