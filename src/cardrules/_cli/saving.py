"""Keeping a game in a file after every move, without ever writing over anybody else's work."""

import errno
import itertools
import os
import re
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import attrs
from filelock import FileLock, Timeout

from .. import host
from ..records import Record, dumps, write

_WINS = "wins so far"
"""The tag of a game that followed others at its table, as in ``2, 1 of 4``."""


def with_wins(record: Record, earlier: host.Totals | None) -> Record:
    if earlier is None:
        return record
    wins = f"{', '.join(map(str, earlier.wins))} of {earlier.games}"
    return attrs.evolve(record, tags={**record.tags, _WINS: wins})


def wins_in(record: Record) -> host.Totals | None:
    """The totals of the games before a saved one. Scores are not shown, and so are not kept."""
    form = ", ".join(["([0-9]{1,9})"] * record.players) + " of ([0-9]{1,9})"
    found = re.fullmatch(form, record.tags.get(_WINS, ""))
    *wins, games = map(int, found.groups()) if found else (0,)
    return host.Totals(games, tuple(wins), (0,) * len(wins)) if 0 < games >= max(wins) else None


class Saver:
    def __init__(self, record: Record, save: Path | None, resume: tuple[Path, Record] | None):
        """``resume`` is a file that the game is to go back to, and the record read from it."""
        self._like, self._keep_all = save or Path(f"cardrules-{record.game}.toml"), bool(save)
        self._path: Path | None = None
        self._held = b""
        """What the game's file held when this process last read or wrote it."""
        self._saved: Record | None = record
        self._wanted = False
        """Whether somebody chose the file, so that it stays when the game is over."""
        self._spare = ""
        """A temporary folder, for games that cannot go where they should."""
        self.report: list[str] = []
        """Where the games went."""
        if resume and resume[0].is_file():
            # A record that somebody typed may have comments, which writing it back would drop.
            held = resume[0].read_bytes()
            as_written = held.split() == dumps(resume[1]).encode().split()
            if save.exists() and save.samefile(resume[0]) if save else as_written:
                self._path, self._held, self._wanted = resume[0], held, True

    def begin(self, record: Record) -> None:
        """Claim the file that was asked for, so that a bad name is refused before any play."""
        if self._keep_all:
            self.save(record, self._like)

    def save(self, record: Record, path: Path | None = None) -> Path:
        """Write the game to its own file, or to a new one. It may raise ``OSError``."""
        old, held = self._path, self._held
        if path is None or (old and os.path.realpath(path) == os.path.realpath(old)):
            path = self._write_own(record)
        else:
            self._write(record, path, None)
            _remove(None if self._wanted else old, held)
        self._wanted = True
        return path

    def keep(self, record: Record) -> str | None:
        """Save what is not saved yet. If something is amiss, say what."""
        if record == self._saved or not ((old := self._path) or _begun(record)):
            return None
        try:
            if (path := self._write_own(record)) == old or old is None:
                return None
            trouble = f"{old} was changed elsewhere, so this game is in {path}."
        except OSError as error:
            trouble = f"Could not save in {error.filename}: {error.strerror}."
            with suppress(OSError):
                self._spare = self._spare or tempfile.mkdtemp(prefix="cardrules-")
                self._write_new(record, Path(self._spare, self._like.name))
        if trouble not in self.report:
            self.report.append(trouble)
        return trouble

    def next_game(self, finished: Record) -> None:
        """The next game takes this one's file, unless this one is to be kept."""
        if self._wanted or self._keep_all:
            self.leave(finished, over=True)

    def leave(self, record: Record, *, over: bool) -> None:
        """Leave the game in its file. One that is over is kept only if that was asked for."""
        if self._wanted or (_begun(record) and (self._keep_all or not over)):
            if self._path and not self._path.exists():
                self._saved = None
            self.keep(record)
            if self._path and self._saved == record:
                name = os.path.join("." * str(self._path).startswith("-"), self._path)
                quoted = f'"{name}"' if os.name == "nt" else shlex.quote(name)
                how = "see it again: cardrules replay" if over else "go on: cardrules play --resume"
                self.report.append(f"Saved. To {how} {quoted}")
        else:
            _remove(self._path, self._held)
        self._path, self._wanted = None, False

    def _write_own(self, record: Record) -> Path:
        """Write to the game's file, unless it has none or somebody else has changed it."""
        if self._path:
            with suppress(FileExistsError):
                return self._write(record, self._path, self._held)
        return self._write_new(record, self._path if self._path and self._wanted else self._like)

    def _write_new(self, record: Record, like: Path) -> Path:
        """Write to the first free one of game.toml, game-2.toml and so on."""
        path, numbers = like, itertools.count(2)
        while True:
            with suppress(FileExistsError):
                return self._write(record, path, None)
            path = like.with_stem(f"{like.stem}-{next(numbers)}")

    def _write(self, record: Record, path: Path, held: bytes | None) -> Path:
        with _alone(path, held):
            write(record, path)
            self._path, self._held, self._saved = path, dumps(record).encode(), record
        return path


def _begun(record: Record) -> bool:
    return bool(record.actions) or _WINS in record.tags


def _remove(path: Path | None, held: bytes) -> None:
    if path:
        with suppress(OSError), _alone(path, held):
            path.unlink()


@contextmanager
def _alone(path: Path, held: bytes | None) -> Iterator[None]:
    """Keep other processes from a file, or raise ``FileExistsError`` if it is not as it was left.

    The lock dies with its process. New files are private, since they give away the hidden cards.
    """
    real, mask = Path(os.path.realpath(path)), os.umask(0o077)
    lock = real.parent / f".{real.name}.lock"
    try:
        real.parent.stat()  # or the lock would make the folder
        with FileLock(lock, timeout=1):
            try:
                if os.path.lexists(path) and (held is None or path.read_bytes() != held):
                    raise FileExistsError
                yield
            finally:
                with suppress(OSError):  # whoever waits for it sees that, and makes another
                    lock.unlink()
    except (FileExistsError, Timeout):
        cause = "it exists already, and is left alone. Resume it, or choose another name"
        raise FileExistsError(errno.EEXIST, cause, str(path)) from None
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        os.umask(mask)
