"""Tables in SQLite. A step is one transaction, so any number of processes may share the file."""

import hashlib
import json
import secrets
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cardrules import CardRulesError, host, records

MAIL_MS = 60_000  # how long mail is kept for the other processes
LIVE_MS = 3_000  # how long a server may be silent, and still count as running
SLOW_MS = 50  # a step that takes longer is not charged to the players
SCHEMA = """
PRAGMA journal_mode = WAL; -- so that a program which reads the file holds up no step
CREATE TABLE IF NOT EXISTS tables (name TEXT PRIMARY KEY, deadline_ms);
CREATE TABLE IF NOT EXISTS parts (name TEXT, number, text, PRIMARY KEY (name, number));
CREATE TABLE IF NOT EXISTS links (digest PRIMARY KEY, token, name TEXT, seat);
CREATE TABLE IF NOT EXISTS mail (id INTEGER PRIMARY KEY AUTOINCREMENT, ms, name TEXT, seat, text);
CREATE TABLE IF NOT EXISTS games (name TEXT, ms, record);
CREATE TABLE IF NOT EXISTS servers (id PRIMARY KEY, ms, places);
CREATE INDEX IF NOT EXISTS deadlines ON tables (deadline_ms);
CREATE INDEX IF NOT EXISTS mail_times ON mail (ms);
"""

Place = tuple[str, int | None]  # a table's name, and a seat or None for its spectators
Job = Callable[[host.Table, int], host.Step]  # what to do with a table, given the time


class Letter(NamedTuple):
    """The host's mail as JSON, with the name of its table."""

    name: str
    seat: int | None
    text: str
    reply: bool = False


def now_ms() -> int:
    """Unix time, which all processes share."""
    return time.time_ns() // 1_000_000


def stopped(table: host.Table) -> host.Table:
    """The table with its clock standing still until its next step."""
    return host.resume(host.save_parts(table), keep_clock=False)


class Store:
    """Any thread may use it, but only one at a time."""

    def __init__(self, path: Path) -> None:
        path.touch(0o600)
        for ending in ("", "-wal", "-shm"):  # they hold every secret
            with suppress(FileNotFoundError):
                Path(f"{path.resolve()}{ending}").chmod(0o600)
        self.db = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
        self.db.executescript(SCHEMA)
        self.id = secrets.token_hex()
        self.restarted: dict[str, int] = {}  # when each table's clock was last started afresh
        [self.last_read] = self.db.execute("SELECT coalesce(max(id), 0) FROM mail").fetchone()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """No other process writes until it is done. If it raises, nothing has changed."""
        with self.db:
            self.db.execute("BEGIN IMMEDIATE")
            yield

    # Tables and their links

    def add(self, name: str, table: host.Table, tokens: Sequence[str]) -> None:
        """Keep a table, unless its name is taken. The last token is the spectators'."""
        with self.transaction():
            if self.db.execute("INSERT OR IGNORE INTO tables VALUES (?, NULL)", [name]).rowcount:
                self.save(name, host.save_parts(table))
                for seat, token in zip([*range(table.state.players), None], tokens, strict=True):
                    link = hashlib.sha256(token.encode()).digest(), token, name, seat
                    self.db.execute("INSERT INTO links VALUES (?, ?, ?, ?)", link)

    def tokens(self, name: str) -> list[str]:
        query = "SELECT token FROM links WHERE name = ? ORDER BY seat IS NULL, seat"
        return [token for [token] in self.db.execute(query, [name])]

    def find(self, token: bytes) -> Place | None:
        """Look a token up by its digest, so that the time taken tells nothing."""
        query = "SELECT name, seat FROM links WHERE digest = ?"
        return next(self.db.execute(query, [hashlib.sha256(token).digest()]), None)

    def load(self, name: str) -> host.Table:
        parts = self.db.execute("SELECT number, text FROM parts WHERE name = ?", [name])
        return host.resume(dict(parts))

    def save(self, name: str, parts: dict[int, str]) -> None:
        rows = [(name, number, text) for number, text in parts.items()]
        self.db.executemany("REPLACE INTO parts VALUES (?, ?, ?)", rows)

    # Steps

    def due(self, at_ms: float) -> list[str]:
        query = "SELECT name FROM tables WHERE deadline_ms <= ?"
        return [name for [name] in self.db.execute(query, [at_ms])]

    def step(self, name: str, job: Job, arrived_ms: int) -> list[Letter]:
        """Do a job, and give all the mail that this process has yet to send, in order."""
        with self.transaction():
            before = self.load(name)
            table = before if before.scenes else host.change(before, scenes=True)
            step = job(table, max(arrived_ms, self.restarted.get(name, 0)))
            table, deadline, now = step.table, step.deadline_ms, now_ms()
            if table.position != before.position and now > arrived_ms + SLOW_MS:
                # Nobody has seen this position yet, so its time begins now.
                again = host.tick(stopped(table), now_ms=now, thoughts=())
                table, deadline, self.restarted[name] = again.table, again.deadline_ms, now
            self.save(name, host.save_parts(table, since=before))
            query = "UPDATE tables SET deadline_ms = ? WHERE name = ? AND deadline_ms IS NOT ?"
            self.db.execute(query, [deadline, name, deadline])
            if step.finished:
                game = name, now, records.dumps(step.finished)
                self.db.execute("INSERT INTO games VALUES (?, ?, ?)", game)
            last, letters = self.unread()
            for one in step.mail:
                letters.append(Letter(name, one.seat, text := host.dumps(one.message), one.reply))
                if not one.reply:  # the seat may be connected to another process too
                    self.db.execute("DELETE FROM mail WHERE ms < ?", [now - MAIL_MS])
                    query = "INSERT INTO mail VALUES (NULL, ?, ?, ?, ?)"
                    last = self.db.execute(query, [now, name, one.seat, text]).lastrowid or last
        self.last_read = last
        return letters

    # The other servers

    def collect(self) -> list[Letter]:
        """The mail that they have left."""
        self.last_read, letters = self.unread()
        return letters

    def unread(self) -> tuple[int, list[Letter]]:
        query = "SELECT id, name, seat, text FROM mail WHERE id > ? ORDER BY id"
        rows = self.db.execute(query, [self.last_read]).fetchall()
        return rows[-1][0] if rows else self.last_read, [Letter(*row[1:]) for row in rows]

    def start(self) -> None:
        """Begin to serve. If no server was running, the outage costs nobody any time."""
        with self.transaction():
            if not self.others():
                for name in self.due(float("inf")):
                    with suppress(CardRulesError):  # a damaged table is logged at its next step
                        self.save(name, host.save_parts(stopped(self.load(name))))
            self.db.execute("DELETE FROM servers WHERE ms < ?", [now_ms() - LIVE_MS])
            self.report([])

    def report(self, places: list[Place]) -> set[Place]:
        """Say that this server runs, and who is connected to it. Give who is to the others."""
        row = self.id, now_ms(), json.dumps(places)
        self.db.execute("REPLACE INTO servers VALUES (?, ?, ?)", row)
        return {(name, seat) for places in self.others() for name, seat in places}

    def others(self) -> list[list[Place]]:
        query = "SELECT places FROM servers WHERE id != ? AND ms >= ?"
        return [json.loads(row) for [row] in self.db.execute(query, [self.id, now_ms() - LIVE_MS])]
