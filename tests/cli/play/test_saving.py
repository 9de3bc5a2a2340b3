"""No game is lost, and no file is written over."""

import errno
import json
import lzma
import os
import signal
import sys
import tempfile
from pathlib import Path

import attrs
import pytest
from filelock import FileLock

from cardrules import bots, records, snitchems
from tests.cli.play.sitting import Sitting, snap_record, snitchems_record, written


def left_after(typed, *options):
    game = Sitting.from_options(*options)
    game.type(typed)
    game.leave()
    return game


def files():
    return sorted(path.name for path in Path().iterdir())


def test_each_unfinished_game_gets_a_new_file():
    first, second = (left_after("  ", "snap", "--people", 2) for _ in range(2))
    assert records.read("cardrules-snap.toml") == first.client.record
    assert records.read("cardrules-snap-2.toml") == second.client.record
    assert second.report == ["Saved. To go on: cardrules play --resume cardrules-snap-2.toml"]


def test_a_game_with_no_moves_leaves_no_file():
    assert left_after("").report == files() == []


def test_a_resumed_game_goes_back_to_its_file():
    game = left_after("1\r", "--resume", written(snitchems_record(), "my game.toml"))
    assert files() == ["my game.toml"] and len(records.read("my game.toml").actions) == 1
    assert game.report[0].endswith("--resume 'my game.toml'")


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
    assert records.read("Mine.toml") == game.client.record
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
    game.leave()
    [path] = tmp_path.glob("cardrules-*/game.toml")
    assert records.read(path) == game.client.record
    assert "Could not save in gone" in game.report[0] and str(path) in game.report[1]


def test_every_move_is_saved_at_once():
    game = Sitting.from_options("snap", "--seed", 1, "--players", 3)
    game.type(" ")
    for _ in range(40):
        game.type(" ", 800)
        if game.actions:
            assert records.read("cardrules-snap.toml") == game.client.record
    assert len(game.actions) > 30 and files() == ["cardrules-snap.toml"]


def test_a_game_that_was_killed_goes_on_in_its_file():
    Sitting.from_options("snap", "--people", 2, "--seed", 1).type("    ")
    game = left_after("  ", "--resume", "cardrules-snap.toml")
    assert len(game.actions) == 4 and files() == ["cardrules-snap.toml"]
    assert Path("cardrules-snap.toml").read_text() == records.dumps(game.client.record)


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
    assert left_after("\r1\ru\r", "--people", 2).report == files() == []
    game = left_after("\r1\r" * 48, "--people", 2)
    assert game.client.over and files() == []


@pytest.mark.parametrize("later", ["", "  "])
def test_two_sittings_on_one_file_keep_both_games(later):
    path = written(snap_record(top="2C 3C 4C 5C 6C 7C 8C 9C"))
    first, second = (Sitting.from_options("--resume", path) for _ in range(2))
    first.type("     ")
    second.type("  ")
    assert "given.toml was changed elsewhere, so this game is in given-2.toml." in second.screen()
    first.type(later)
    for game, name in [(second, "given-2.toml"), (first, "given.toml")]:
        game.leave()
        assert records.read(name) == game.client.record and name in game.report[-1]
    assert files() == ["given-2.toml", "given.toml"]


def test_a_sitting_with_no_moves_leaves_the_others_file_alone():
    path = written(snap_record())
    idle = Sitting.from_options("--resume", path)
    busy = left_after("   ", "--resume", path)
    idle.leave()
    assert records.read(path) == busy.client.record and files() == [path]


def test_a_file_that_is_removed_meanwhile_is_written_again():
    game = Sitting.from_options("--resume", path := written(snap_record(actions=["0: flip"])))
    Path(path).unlink()
    game.leave()
    assert records.read(path) == game.client.record and len(game.report) == 1


def test_a_file_that_another_process_is_writing_is_left_to_it():
    path = written(snap_record())
    with FileLock(f".{path}.lock"):
        left_after("  ", "--resume", path)
    assert [len(records.read(name).actions) for name in (path, "given-2.toml")] == [0, 1]


def test_a_disk_that_fills_up_leaves_the_last_save_whole(monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    game = Sitting.from_options("snap", "--people", 2, "--save", "game.toml")
    game.type("  ")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        patch.setattr(tempfile, "tempdir", str(Path.cwd()))
        game.type("  ")
        assert "Could not save in game.toml: No space left on device." in game.screen()
        assert len(records.read("game.toml").actions) == 1
    game.type(" ")
    assert records.read("game.toml") == game.client.record


def test_a_lock_file_that_nobody_holds_does_no_harm():
    Path(f".{(path := written(snap_record()))}.lock").touch()
    assert len(left_after("  ", "--resume", path).report) == 1
    assert len(records.read(path).actions) == 1 and files() == [path]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_after_a_kill_at_any_point_of_a_save_the_same_file_goes_on():
    """The process is killed after its first call to the system, then its second, and so on."""

    def kill_after(calls):
        def profile(frame, event, function):
            nonlocal calls
            of_files = type(getattr(function, "__self__", None)).__module__ == "_io"
            of_system = getattr(function, "__module__", "") in ("posix", "fcntl", "io", "_io")
            if event == "c_return" and (of_files or of_system) and function is not os.fspath:
                calls -= 1
            if not calls:
                os.kill(os.getpid(), signal.SIGKILL)

        sys.setprofile(profile)

    kept = set()
    for calls in range(1, 500):
        path = written(snap_record("AC 2C 3C 4C", actions=["0: flip"]))
        if not (child := os.fork()):
            try:
                game = Sitting.from_options("--resume", path)
                kill_after(calls)
                game.type("  ")
            finally:
                os._exit(0)
        status = os.waitpid(child, 0)[1]
        kept.add(before := len(records.read(path).actions))
        game = left_after("  ", "--resume", path)
        assert game.report == ["Saved. To go on: cardrules play --resume given.toml"]
        assert len(records.read(path).actions) == before + 1
        if not os.WIFSIGNALED(status):
            break
    assert kept == {1, 2} and 10 < calls < 499


@pytest.mark.skipif(os.name == "nt", reason="needs modes")
def test_a_new_file_is_private_and_an_old_one_keeps_its_mode():
    left_after("  ", "snap", "--people", 2)
    path = Path("cardrules-snap.toml")
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o640)
    left_after("  ", "--resume", path)
    assert path.stat().st_mode & 0o777 == 0o640 and len(records.read(path).actions) == 2


@pytest.mark.parametrize("leaves", [True, False])
def test_the_wins_so_far_survive(leaves):
    def finish(game):
        for _ in range(50):
            game.type("1\r", 800)
        return game.client.table.outcome

    game = Sitting.from_options("--seed", 1)
    outcomes = [finish(game)]
    for games in (2, 3):
        game.type("n\r")
        if leaves:
            game.leave()
        newest = max(Path().iterdir(), key=lambda path: path.stat().st_mtime_ns)
        outcomes.append(finish(game := Sitting.from_options("--resume", newest)))
        wins = [sum(one.winners == (seat,) for one in outcomes) for seat in range(2)]
        assert f"Won, of {games} games: Player {wins[0]}, greedy bot {wins[1]}." in game.screen()


@pytest.mark.parametrize("tag", ["many", "1, 1, 1 of 3", "5, 0 of 2", "0, 0 of 0"])
def test_a_tag_that_gives_no_wins_is_only_a_tag(tag):
    game = Sitting.of(snap_record(tags={"wins so far": tag}))
    assert game.client.table.totals.games == 0 and game.client.record.tags["wins so far"] == tag


def test_what_release_0_2_saved_goes_on_in_the_same_file():
    pinned = Path(__file__).parents[2] / "released/data/format2/records.json.xz"
    saves = {
        k: v for k, v in json.loads(lzma.decompress(pinned.read_bytes())).items() if "terminal" in k
    }
    assert len(saves) == 6
    for name, saved in saves.items():
        Path("old.toml").write_text(saved["text"], "utf-8")
        before, game = records.read("old.toml"), Sitting.from_options("--resume", "old.toml")
        game.type("  " if name.startswith("snap") else "1\r")
        game.wait(3_000)
        after = records.read("old.toml")
        assert len(after.actions) > len(before.actions) and files() == ["old.toml"]
        assert attrs.evolve(after, actions=after.actions[: len(before.actions)]) == before
