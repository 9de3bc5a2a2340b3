"""A file is written whole or not at all."""

import errno
import os

import pytest

from cardrules import records

RECORD = records.Record("snap", seed=7)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files")


@pytest.fixture
def old(tmp_path):
    path = tmp_path / "game.toml"
    path.write_text("the old file")
    return path


def test_a_file_is_replaced_and_nothing_else_is_left(old):
    records.write(RECORD, str(old))
    assert records.read(old) == RECORD
    assert list(old.parent.iterdir()) == [old]


@pytest.mark.parametrize("call", ["fsync", "replace"])
@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "Disk full"), KeyboardInterrupt()])
def test_a_failure_leaves_the_old_file_as_it_was(old, monkeypatch, call, failure):
    def fail(*arguments):
        raise failure

    monkeypatch.setattr(os, call, fail)
    with pytest.raises(type(failure)):
        records.write(RECORD, old)
    assert old.read_text() == "the old file"
    assert list(old.parent.iterdir()) == [old]


def test_an_error_names_the_file_that_was_asked_for(old):
    for path in (old.parent / "nowhere" / "game.toml", old / "game.toml", old.parent):
        with pytest.raises(OSError) as raised:
            records.write(RECORD, path)
        assert raised.value.filename == str(path)
    assert list(old.parent.iterdir()) == [old]


@posix_only
def test_a_files_permissions_and_links_to_it_are_kept(old):
    old.chmod(0o600)
    link = old.with_name("link.toml")
    link.symlink_to(old)
    records.write(RECORD, link)
    assert link.is_symlink()
    assert (records.read(old), old.stat().st_mode & 0o777) == (RECORD, 0o600)


@posix_only
def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        records.write(RECORD, pipe)
        assert records.loads(reader.read()) == RECORD
    assert pipe.is_fifo()


@posix_only
def test_a_private_files_cards_are_never_open_to_others(old, monkeypatch):
    old.chmod(0o600)
    modes, real_open = [], os.open

    def watched_open(*arguments, **options):
        descriptor = real_open(*arguments, **options)
        modes.append(os.fstat(descriptor).st_mode & 0o777)
        return descriptor

    monkeypatch.setattr(os, "open", watched_open)
    umask = os.umask(0o022)
    try:
        records.write(RECORD, old)
        records.write(RECORD, old.with_name("new.toml"))
    finally:
        os.umask(umask)
    assert modes == [0o600, 0o644]


@posix_only
def test_a_shared_file_stays_shared(old):
    old.chmod(0o664)
    records.write(RECORD, old)
    assert old.stat().st_mode & 0o777 == 0o664
