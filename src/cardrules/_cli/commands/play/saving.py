"""Keeping games in files, without ever writing over another."""

import errno
import itertools
import os
import shlex
import tempfile
from contextlib import suppress
from pathlib import Path

from .... import records
from .session import Session


class Saver:
    def __init__(self, session: Session, save: Path | None, resumed: Path | None) -> None:
        self._session = session
        self._path: Path | None = None
        """This game's file, once it has one."""
        self._held: records.Record | None = None
        """What a file holds of this game. If the game is no further, there is nothing to lose."""
        self._keep_all = save is not None
        self._like = save or Path(f"cardrules-{session.game}.toml")
        self.report: list[str] = []
        """Where the games went."""
        if resumed is not None:
            self._held = session.record
            if save is None:
                write_back = not session.over and _written_by_program(resumed)
            else:
                write_back = save.exists() and save.samefile(resumed)
            self._path = resumed if write_back else None
        if save is not None:
            self.save(save)

    def save(self, path: Path | None = None) -> Path:
        """Write the game to its own file, or to a new one. It may raise ``OSError``."""
        if path is None:
            path = self._path or _claim_like(self._like)
        elif not (self._path and path.exists() and path.samefile(self._path)):
            _claim(path)
        record = self._session.record
        try:
            records.write(record, path)
        except OSError:
            if path != self._path and path.is_file() and not path.stat().st_size:
                path.unlink()
            raise
        self._path, self._held = path, record
        return path

    def finish_game(self) -> None:
        """Save the game if it is unfinished or has a file, and let go of the file."""
        record, over = self._session.record, self._session.over
        wanted = self._path or (record.actions and (self._keep_all or not over))
        if wanted and record != self._held:
            try:
                self.save()
            except OSError as error:
                self.report.append(f"Could not save in {error.filename}: {error.strerror}.")
                self.save(Path(tempfile.mkdtemp(prefix="cardrules-"), self._like.name))
        if self._path:
            name = str(self._path)
            name = os.path.join(os.curdir, name) if name.startswith("-") else name
            quoted = f'"{name}"' if os.name == "nt" else shlex.quote(name)
            use = (
                "To see it again: cardrules replay" if over else "To go on: cardrules play --resume"
            )
            self.report.append(f"Saved. {use} {quoted}")
        self._path = self._held = None


def _written_by_program(path: Path) -> bool:
    """A record that somebody typed may have comments, which writing it back would drop."""
    return path.is_file() and path.read_bytes() == records.dumps(records.read(path)).encode()


def _claim(path: Path) -> None:
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        cause = "it exists already, and is left alone. Resume it, or choose another name"
        raise FileExistsError(errno.EEXIST, cause, str(path)) from None


def _claim_like(like: Path) -> Path:
    """The first free one of game.toml, game-2.toml and so on."""
    for number in itertools.count(1):
        path = like if number == 1 else like.with_stem(f"{like.stem}-{number}")
        with suppress(FileExistsError):
            _claim(path)
            break
    return path
