"""Many tables behind JSON lines, still without I/O."""

from collections.abc import Iterable
from heapq import heappop, heappush
from types import SimpleNamespace
from typing import Any, ClassVar

from .. import records
from .._core.catalog import variant_classes
from .._core.errors import CardRulesError, FormatError, show
from .._core.registry import find_definition
from .._core.sentences import Templates
from .._core.variants import Variant
from .._wire.reading import at, parse_json
from .._wire.shapes import Scope
from ._json import check_asked_format
from ._limits import MAX_SAVED, MAX_TABLES
from ._lines import ANSWERS, REQUESTS, table_name
from ._saving import resume, save
from ._step import Step, check_templates, receive, tick
from ._table import AnyTable, new, to_record


class Room:
    """Many tables by name, behind the JSON lines of ``cardrules serve``.

    Unlike a table, a room changes in place. Whoever feeds it can see and act for every seat.
    ``variants`` names rule classes that are not installed. It writes in ``format``, and reads
    that format and any earlier. ``templates`` overrule the English of the mail.

    >>> from cardrules import host
    >>> room = host.Room()
    >>> room.feed('{"format": 1, "type": "room.open", "table": "a", "game": "snap"}', now_ms=0)
    '{"format": 2, "type": "room.mail", "line": 1, "table": "a", "mail": []}'
    """

    MAX_LINE: ClassVar[int] = MAX_SAVED
    """The most characters, or bytes, in a line."""

    def __init__(
        self,
        *,
        variants: Iterable[type[Variant]] = (),
        format: int = 1,
        templates: Templates | None = None,
    ) -> None:
        self._variants = variant_classes(variants)
        self._format = check_asked_format(format)
        self._templates = check_templates(templates)
        self._tables: dict[str, AnyTable] = {}
        self._deadlines = _Deadlines()
        self._lines = 0

    @property
    def deadline_ms(self) -> int | None:
        """When to call :meth:`tick`; ``None`` if there is no need."""
        first = self._deadlines.first()
        return first[0] if first else None

    def feed(self, line: str | bytes, *, now_ms: int) -> str:
        """Answer one line with one line. A bad line gets a ``room.error`` and changes nothing."""
        self._lines += 1
        name = None
        try:
            node = parse_json(line, self.MAX_LINE)
            name = at(node, "table", table_name)
            return self._answer(node, name, now_ms)
        except Exception as error:  # even a fault in an outside variant must spare the other tables
            return self._error(self._lines, name, error)

    def tick(self, *, now_ms: int) -> list[str]:
        """The lines of every table whose deadline has come, the earliest first."""
        lines = []
        while (first := self._deadlines.first()) and first[0] <= now_ms:
            lines.append(self._tick(first[1], now_ms))
        return lines

    def finish(self) -> list[str]:
        """When no more lines will come: close the open windows, so that all are answered."""
        waiting = [
            each for each in self._deadlines.by_name.items() if self._tables[each[0]]._window
        ]
        return [self._tick(name, deadline) for name, deadline in waiting]

    def _tick(self, name: str, now_ms: int) -> str:
        try:
            step = tick(self._tables[name], now_ms=now_ms, templates=self._templates)
            return self._keep(None, name, step)
        except Exception as error:
            self._deadlines.set(name, None)
            return self._error(None, name, error)

    def _answer(self, node: Any, name: str, now_ms: int) -> str:
        given = vars(REQUESTS.read(node, Scope()))
        kind, line = node["type"], self._lines
        if kind in ("room.open", "room.resume"):
            if name in self._tables:
                raise FormatError(f"the table {show(name)} is already open")
            if len(self._tables) >= MAX_TABLES:
                raise FormatError(f"the limit of {MAX_TABLES:,} tables is reached: close one")
            return self._keep(line, name, self._open(given, now_ms))
        if name not in self._tables:
            raise FormatError(f"no table named {show(name)} is open")
        table = self._tables[name]
        if kind == "room.save":
            record = records.dumps(to_record(table))
            return self._line("room.saved", line, name, saved=save(table), record=record)
        if kind == "room.close":
            del self._tables[name]
            self._deadlines.set(name, None)
            return self._line("room.mail", line, name, mail=())
        seat, message = given["seat"], given["message"]
        step = receive(table, seat, message, now_ms=now_ms, templates=self._templates)
        return self._keep(line, name, step)

    def _open(self, given: dict[str, Any], now_ms: int) -> Step[Any, Any, Any]:
        """A new table's clock starts with its first message, and a resumed one's goes on now."""
        if "saved" in given:
            table = resume(given["saved"], variants=self._variants)
            return tick(table, now_ms=now_ms, templates=self._templates)
        del given["table"]
        catalog = find_definition(given["game"]).variants
        given["variants"] = catalog.resolve(given.get("variants", ()), self._variants)
        return Step(new(**given), (), None)

    def _keep(self, line: int | None, name: str, step: Step[Any, Any, Any]) -> str:
        text = self._line("room.mail", line, name, mail=step.mail)
        self._tables[name] = step.table
        self._deadlines.set(name, step.deadline_ms)
        return text

    def _error(self, line: int | None, name: str | None, error: Exception) -> str:
        ours = isinstance(error, CardRulesError)
        message = str(error) if ours else f"{type(error).__name__}: {error}"
        return self._line("room.error", line, name, message=message)

    def _line(self, kind: str, line: int | None, table: str | None, **keys: object) -> str:
        answer = SimpleNamespace(line=line, table=table, **keys)
        return ANSWERS[kind].write(answer)


class _Deadlines:
    """Each table's deadline, with the first at hand. One that is replaced stays in the heap until
    it comes to the top, or until such entries are half of all."""

    def __init__(self) -> None:
        self.by_name: dict[str, int] = {}
        self._heap: list[tuple[int, str]] = []

    def set(self, name: str, deadline: int | None) -> None:
        if deadline is None:
            self.by_name.pop(name, None)
        elif self.by_name.get(name) != deadline:
            self.by_name[name] = deadline
            heappush(self._heap, (deadline, name))
        if len(self._heap) > 2 * len(self.by_name):
            self._heap = sorted((due, name) for name, due in self.by_name.items())

    def first(self) -> tuple[int, str] | None:
        while self._heap and self.by_name.get(self._heap[0][1]) != self._heap[0][0]:
            heappop(self._heap)
        return self._heap[0] if self._heap else None
