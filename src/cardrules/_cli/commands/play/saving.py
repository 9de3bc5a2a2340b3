"""Keeping a game in a file after every move, without ever writing over anybody else's work."""

import errno
import itertools
import os
import shlex
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from typing import Any, NamedTuple

from .... import records
from ...._wire.toml import toml_value
from .session import Session

Stamp = tuple[int, ...] | None


def stamp(path: Path) -> Stamp:
    """What changes whenever a file is written; ``None`` if there is no file."""
    if not os.path.lexists(path):
        return None
    found = path.stat() if path.exists() else path.lstat()
    return found.st_ino, found.st_size, found.st_mtime_ns


class Resumed(NamedTuple):
    """The file that a game came from."""

    path: Path
    stamp: Stamp
    """Taken before it was read."""
    record: records.Record


class _File:
    """A record's file. It raises ``FileExistsError`` if anybody else has made or changed it."""

    def __init__(self, path: Path, stamp: Stamp = None) -> None:
        self.path, self._stamp = path, stamp
        self.tail = b""
        """What follows the last action, once this process has written the file."""

    def write(self, record: records.Record) -> None:
        text = records.dumps(record)
        with self._alone():
            records.write(record, self.path)
        self.tail = text[text.index("\n]\n", text.index("\nactions = [")) + 1 :].encode()

    def append(self, actions: Sequence[object]) -> None:
        """Add actions in place, at a cost that does not grow with the game.

        Blank lines claim the room first, so that a full disk leaves the record as it was.
        """
        added = "".join(f"  {toml_value(str(action))},\n" for action in actions).encode()
        with self._alone(), open(self.path, "r+b") as file:
            end = file.seek(0, os.SEEK_END)
            file.write(b"\n" * len(added))
            file.seek(end - len(self.tail))
            file.write(added + self.tail)

    def delete(self) -> None:
        with self._alone():
            self.path.unlink()

    @contextmanager
    def _alone(self) -> Iterator[None]:
        """A lock file keeps other processes out from the check to the end of the write."""
        real = Path(os.path.realpath(self.path))
        lock = real.parent / f".{real.name}.lock"
        try:
            lock.touch(exist_ok=False)
            try:
                if stamp(self.path) != self._stamp:
                    raise FileExistsError
                try:
                    yield
                finally:
                    self._stamp = stamp(self.path)
            finally:
                lock.unlink(missing_ok=True)
        except FileExistsError:
            cause = "it exists already, and is left alone. Resume it, or choose another name"
            cause = "another program is writing it" if self._stamp else cause
            raise FileExistsError(errno.EEXIST, cause, str(self.path)) from None
        except OSError as error:
            self.tail = b""
            raise OSError(error.errno, error.strerror, str(self.path)) from None


class Saver:
    def __init__(
        self,
        session: Session,
        save: Path | None,
        resumed: Resumed | None,
        unbroken: Callable[[], AbstractContextManager[None]] = nullcontext,
    ) -> None:
        self._session, self._unbroken = session, unbroken
        """No signal interrupts what is done in an ``unbroken()`` block."""
        self._like = save or Path(f"cardrules-{session.definition.name}.toml")
        self._keep_all = save is not None
        self._file: _File | None = None
        self._wanted = False
        """Whether somebody chose the file, so that it stays when the game is over."""
        self._saved: tuple[list[Any], int] = session.actions, len(session.actions)
        """The list of actions that was last saved, and how long it was."""
        self._spare = ""
        """A temporary folder, for games that cannot go where they should."""
        self.report: list[str] = []
        """Where the games went."""
        if resumed is not None:
            if save is None:
                write_back = not session.over and _written_by_program(resumed)
            else:
                write_back = save.exists() and save.samefile(resumed.path)
            if write_back:
                self._file, self._wanted = _File(resumed.path, resumed.stamp), True
        if save is not None:
            self.save(save)

    def save(self, path: Path | None = None) -> Path:
        """Write the game to its own file, or to a new one. It may raise ``OSError``."""
        old = self._file
        if path is None or (old and path.exists() and stamp(path) == stamp(old.path)):
            file = self._write_own()
        else:
            file = self._write(_File(path))
            self._discard(None if self._wanted else old)
        self._wanted = True
        return file.path

    def keep_up(self) -> str | None:
        """Save any moves that are not saved yet. If something is amiss, say what."""
        actions, (listed, count), file = self._session.actions, self._saved, self._file
        if len(actions) == count if actions is listed else not (actions or file):
            return None
        if file and file.tail and actions is listed:
            with suppress(OSError), self._unbroken():
                file.append(actions[count:])
                self._saved = actions, len(actions)
                return None
        return self._write_somewhere()

    def finish_game(self) -> None:
        """Leave the game tidy in its file. One that is over is kept only if that was asked for."""
        session = self._session
        if self._wanted or (session.actions and (self._keep_all or not session.over)):
            if self._file and (self._file.tail or not self._file.path.exists()):
                self._write_somewhere()
            else:
                self.keep_up()
        else:
            self._discard(self._file)
            self._file = None
        if self._file and self._saved == (session.actions, len(session.actions)):
            name = str(self._file.path)
            name = os.path.join(os.curdir, name) if name.startswith("-") else name
            quoted = f'"{name}"' if os.name == "nt" else shlex.quote(name)
            aim, verb = ("see it again", "replay") if session.over else ("go on", "play --resume")
            self.report.append(f"Saved. To {aim}: cardrules {verb} {quoted}")
        self._file, self._wanted = None, False
        self._saved = session.actions, len(session.actions)

    def _discard(self, file: _File | None) -> None:
        if file:
            with suppress(OSError), self._unbroken():
                file.delete()

    def _write_somewhere(self) -> str | None:
        old = self._file
        try:
            file = self._write_own()
            if old is None or file.path == old.path:
                return None
            trouble = f"{old.path} was changed elsewhere, so this game is in {file.path}."
        except OSError as error:
            trouble = f"Could not save in {error.filename}: {error.strerror}."
            with suppress(OSError):
                self._spare = self._spare or tempfile.mkdtemp(prefix="cardrules-")
                self._write_new(Path(self._spare, self._like.name))
        if trouble not in self.report:
            self.report.append(trouble)
        return trouble

    def _write_own(self) -> _File:
        """Write to the game's file, unless it has none or somebody else has changed it."""
        if self._file is None:
            return self._write_new(self._like)
        try:
            return self._write(self._file)
        except FileExistsError:
            return self._write_new(self._file.path if self._wanted else self._like)

    def _write_new(self, like: Path) -> _File:
        """Write to the first free one of game.toml, game-2.toml and so on."""
        path, numbers = like, itertools.count(2)
        while True:
            with suppress(FileExistsError):
                if not os.path.lexists(path):
                    return self._write(_File(path))
            path = like.with_stem(f"{like.stem}-{next(numbers)}")

    def _write(self, file: _File) -> _File:
        record, actions = self._session.record, self._session.actions
        with self._unbroken():
            file.write(record)
            self._file, self._saved = file, (actions, len(actions))
        return file


def _written_by_program(resumed: Resumed) -> bool:
    """A record that somebody typed may have comments, which writing it back would drop."""
    words = records.dumps(resumed.record).encode().split()
    return resumed.path.is_file() and resumed.path.read_bytes().split() == words
