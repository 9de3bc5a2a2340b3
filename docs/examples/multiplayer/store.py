"""Tables in SQLite. A step is one transaction, so any number of processes may share the file."""

import hashlib
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardrules import host

MAIL_MS = 60_000  # how long mail is kept for the other processes
SCHEMA = """
CREATE TABLE IF NOT EXISTS tables (name TEXT PRIMARY KEY, deadline_ms);
CREATE TABLE IF NOT EXISTS parts (name TEXT, number, text, PRIMARY KEY (name, number));
CREATE TABLE IF NOT EXISTS links (digest PRIMARY KEY, token, name TEXT, seat);
CREATE TABLE IF NOT EXISTS mail (id INTEGER PRIMARY KEY AUTOINCREMENT, ms, name TEXT, seat, text);
CREATE INDEX IF NOT EXISTS deadlines ON tables (deadline_ms);
CREATE INDEX IF NOT EXISTS mail_times ON mail (ms);
"""


class Letter(NamedTuple):
    """The host's mail as JSON, with the name of its table."""

    name: str
    seat: int | None
    text: str
    reply: bool = False


def now_ms() -> int:
    """Unix time, which all processes share, and which goes on through a restart."""
    return time.time_ns() // 1_000_000


class Store:
    def __init__(self, path: Path) -> None:
        path.touch(0o600)  # it holds every secret
        self.db = sqlite3.connect(path, timeout=2, isolation_level=None)
        self.db.executescript(SCHEMA)
        [self.last_read] = self.db.execute("SELECT coalesce(max(id), 0) FROM mail").fetchone()

    def add(self, name: str, table: host.Table, tokens: Sequence[str]) -> None:
        """Keep a table, unless its name is taken. The last token is the spectators'."""
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            if self.db.execute("INSERT OR IGNORE INTO tables VALUES (?, NULL)", [name]).rowcount:
                self.save(name, host.save_parts(table))
                for seat, token in zip([*range(table.state.players), None], tokens, strict=True):
                    link = hashlib.sha256(token.encode()).digest(), token, name, seat
                    self.db.execute("INSERT INTO links VALUES (?, ?, ?, ?)", link)

    def tokens(self, name: str) -> list[str]:
        query = "SELECT token FROM links WHERE name = ? ORDER BY seat IS NULL, seat"
        return [token for [token] in self.db.execute(query, [name])]

    def find(self, token: bytes) -> tuple[str, int | None] | None:
        """A token's table and seat. By its digest, so that the time taken tells nothing."""
        query = "SELECT name, seat FROM links WHERE digest = ?"
        return next(self.db.execute(query, [hashlib.sha256(token).digest()]), None)

    def load(self, name: str) -> host.Table:
        parts = self.db.execute("SELECT number, text FROM parts WHERE name = ?", [name])
        return host.resume(dict(parts), keep_clock=True)

    def save(self, name: str, parts: dict[int, str]) -> None:
        rows = [(name, number, text) for number, text in parts.items()]
        self.db.executemany("REPLACE INTO parts VALUES (?, ?, ?)", rows)

    def due(self) -> list[str]:
        query = "SELECT name FROM tables WHERE deadline_ms <= ?"
        return [name for [name] in self.db.execute(query, [now_ms()])]

    def step(self, name: str, seat: int | None, text: str | bytes | None) -> list[Letter]:
        """Take a seat's message, or with none, do what is due. If this raises, nothing changed.

        It gives all the mail that this process has yet to send, in order.
        """
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")  # no other process writes until this one is done
            table, now = self.load(name), now_ms()
            if text is None:
                step = host.tick(table, now_ms=now)
            else:
                step = host.receive(table, seat, text, now_ms=now)
            self.save(name, host.save_parts(step.table, since=table))
            query = "UPDATE tables SET deadline_ms = ? WHERE name = ? AND deadline_ms IS NOT ?"
            self.db.execute(query, [step.deadline_ms, name, step.deadline_ms])
            last, letters = self.unread()
            for mail in step.mail:
                letter = Letter(name, mail.seat, host.dumps(mail.message, format=2), mail.reply)
                letters.append(letter)
                if not mail.reply:  # the seat may be connected to another process too
                    self.db.execute("DELETE FROM mail WHERE ms < ?", [now - MAIL_MS])
                    query = "INSERT INTO mail VALUES (NULL, ?, ?, ?, ?) RETURNING id"
                    [[last]] = self.db.execute(query, [now, name, mail.seat, letter.text])
        self.last_read = last
        return letters

    def collect(self) -> list[Letter]:
        """The mail that other processes have left."""
        self.last_read, letters = self.unread()
        return letters

    def unread(self) -> tuple[int, list[Letter]]:
        query = "SELECT id, name, seat, text FROM mail WHERE id > ? ORDER BY id"
        rows = self.db.execute(query, [self.last_read]).fetchall()
        return rows[-1][0] if rows else self.last_read, [Letter(*row[1:]) for row in rows]
