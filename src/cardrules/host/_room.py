"""Many tables behind JSON lines, still without I/O."""

import json
from collections.abc import Iterable
from typing import Any, ClassVar

from .. import records
from .._core.catalog import variant_classes
from .._core.errors import CardRulesError, show, unknown
from .._core.games import find_definition
from .._core.variant import Variant
from .._wire.reading import Node
from .._wire.shapes import Data
from .._wire.text import parse_json
from .._wire.values import FORMAT, HEADER, check_format
from ._json import read_client, write_message
from ._limits import MAX_SAVED, MAX_TABLE_NAME, MAX_TABLES
from ._saving import SETUP, read_timing, resume, save
from ._step import Step, receive, tick
from ._table import Table, new, to_record

_KEYS = {
    "room.open": (*SETUP, "timing", "secret"),
    "room.resume": ("saved",),
    "room.receive": ("seat", "message"),
    "room.save": (),
    "room.close": (),
}


class Room:
    """Many tables by name, behind the JSON lines of ``cardrules serve``.

    Unlike a table, a room changes in place. Whoever feeds it can see and act for every seat.
    ``variants`` names rule classes that are not installed.

    >>> from cardrules import host
    >>> room = host.Room()
    >>> room.feed('{"format": 1, "type": "room.open", "table": "a", "game": "snap"}', now_ms=0)
    '{"format": 1, "type": "room.mail", "line": 1, "table": "a", "mail": []}'
    """

    MAX_LINE: ClassVar[int] = MAX_SAVED
    """The most characters, or bytes, in a line."""

    def __init__(self, *, variants: Iterable[type[Variant]] = ()) -> None:
        self._variants = variant_classes(variants)
        self._tables: dict[str, Table] = {}
        self._deadlines: dict[str, int] = {}
        self._lines = 0

    @property
    def deadline_ms(self) -> int | None:
        """When to call :meth:`tick`; ``None`` if there is no need."""
        return min(self._deadlines.values(), default=None)

    def feed(self, line: str | bytes, *, now_ms: int) -> str:
        """Answer one line with one line. A bad line gets a ``room.error`` and changes nothing."""
        self._lines += 1
        name = None
        try:
            node = parse_json(line, self.MAX_LINE)
            name = _table_name(node["table"])
            kind, body = self._answer(node, name, now_ms)
        except Exception as error:  # even a fault in an outside variant must spare the other tables
            kind, body = _error(error)
        return _line(kind, self._lines, name, body)

    def tick(self, *, now_ms: int) -> list[str]:
        """The lines of every table whose deadline has come."""
        due = [name for name, deadline in self._deadlines.items() if deadline <= now_ms]
        return [self._tick(name, now_ms) for name in due]

    def finish(self) -> list[str]:
        """When no more lines will come: close the open windows, so that all are answered."""
        waiting = [name for name in self._deadlines if self._tables[name]._window]
        return [self._tick(name, self._deadlines[name]) for name in waiting]

    def _tick(self, name: str, now_ms: int) -> str:
        del self._deadlines[name]
        try:
            kind, body = self._keep(name, tick(self._tables[name], now_ms=now_ms))
        except Exception as error:
            kind, body = _error(error)
        return _line(kind, None, name, body)

    def _answer(self, node: Node, name: str, now_ms: int) -> tuple[str, Data]:
        check_format(node["format"])
        kind = node["type"].text()
        if kind not in _KEYS:
            raise node.fail(unknown("type", kind, _KEYS))
        node.allow((*HEADER, "table", *_KEYS[kind]))
        if kind in ("room.open", "room.resume"):
            if name in self._tables:
                raise node.fail(f"the table {show(name)} is already open")
            if len(self._tables) >= MAX_TABLES:
                raise node.fail(f"the limit of {MAX_TABLES:,} tables is reached: close one")
            return self._keep(name, Step(self._open(node, kind), (), None))
        if name not in self._tables:
            raise node.fail(f"no table named {show(name)} is open")
        table = self._tables[name]
        if kind == "room.save":
            return "saved", {"saved": save(table), "record": records.dumps(to_record(table))}
        if kind == "room.close":
            del self._tables[name]
            self._deadlines.pop(name, None)
            return "mail", {"mail": []}
        seat, given = node["seat"].optional_seat(table.state.players), node["message"]
        message = given.value if isinstance(given.value, str) else read_client(given)
        return self._keep(name, receive(table, seat, message, now_ms=now_ms))

    def _open(self, node: Node, kind: str) -> Table:
        if kind == "room.resume":
            return resume(node["saved"].text(), variants=self._variants)
        game = node["game"].text()
        given: dict[str, Any] = {
            key: value
            for key, value in node.mapping().items()
            if key in _KEYS[kind] and value is not None
        }
        if "variants" in given:
            specs = node["variants"].of_type(list, "a list")
            given["variants"] = find_definition(game).variants.resolve(specs, self._variants)
        if "timing" in given:
            given["timing"] = read_timing(node["timing"])
        return new(**given)

    def _keep(self, name: str, step: Step) -> tuple[str, Data]:
        mail = [
            {"seat": mail.seat, "reply": mail.reply, "message": write_message(mail.message)}
            for mail in step.mail
        ]
        self._tables[name] = step.table
        if step.deadline_ms is None:
            self._deadlines.pop(name, None)
        else:
            self._deadlines[name] = step.deadline_ms
        return "mail", {"mail": mail}


def _table_name(node: Node) -> str:
    if not 1 <= len(node.text()) <= MAX_TABLE_NAME:
        raise node.fail(f"a table's name has 1 to {MAX_TABLE_NAME} characters")
    return node.text()


def _error(error: Exception) -> tuple[str, Data]:
    ours = isinstance(error, CardRulesError)
    return "error", {"message": str(error) if ours else f"{type(error).__name__}: {error}"}


def _line(kind: str, line: int | None, table: str | None, body: Data) -> str:
    head = {"format": FORMAT, "type": f"room.{kind}", "line": line, "table": table}
    return json.dumps(head | body)
