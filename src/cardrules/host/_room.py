"""Many tables behind JSON lines, still without I/O, and the schema of all JSON."""

from collections.abc import Iterable
from concurrent.futures import Executor, Future
from heapq import heappop, heappush
from types import SimpleNamespace
from typing import Annotated, Any, ClassVar

import attrs

from .. import records
from .._core.catalog import variant_classes
from .._core.checks import MAX_INT
from .._core.definition import Between, Players, Seat, Stored
from .._core.errors import CardRulesError, FormatError, show
from .._core.registry import find_definition
from .._core.sentences import Templates
from .._core.variants import Variant
from .._wire.reading import as_text, at, parse_json
from .._wire.shapes import (
    CARDS,
    TEXT,
    VARIANT,
    Scope,
    Shape,
    either,
    find_variants,
    leaf,
    mapping_of,
    or_null,
)
from .._wire.values import ACTION, EVENT, STATE, VIEW, any_of, schema_of, typed
from ._bots import think
from ._json import CLIENT_MESSAGE, FORMAT, HOST_MESSAGE, check_asked_format, optional
from ._messages import Mail
from ._saving import MAX_SAVED, SAVED, SEED, TIMING, resume, save
from ._step import Step, check_now, check_templates, receive, tick
from ._table import Table, Thought, change, new, take_back, to_record

MAX_TABLES = 10_000
MAX_TABLE_NAME = 200
_POLL_MS = 10
"""How often a room looks whether a bot has finished thinking."""


# The lines


def _table_name(name: object) -> str:
    if not 1 <= len(as_text(name)) <= MAX_TABLE_NAME:
        raise FormatError(f"a table's name has 1 to {MAX_TABLE_NAME} characters")
    return as_text(name)


def _read_bots(data: object, scope: Scope) -> dict[object, str | None]:
    """JSON has only texts for keys. One that is no number is kept, for the table to refuse."""
    seats = {str(seat): seat for seat in range(100)}
    return {seats.get(key, key): bot for key, bot in _BY_SEAT.read(data, scope).items()}


def _or_text(shape: Shape) -> Shape:
    return either(shape, {str: TEXT})


def _request(about: str, needed: dict[str, object], **options: object) -> Stored:
    fields = {"table": _TABLE, **needed} | {key: optional(kind) for key, kind in options.items()}
    return Stored(SimpleNamespace, about, fields)


def _answer(about: str, **fields: object) -> Stored:
    return Stored(SimpleNamespace, about, {"line": _Number | None, "table": _TABLE} | fields)


_Number = Annotated[int, Between(1, MAX_INT)]
_TABLE = leaf(_table_name, {"type": "string", "minLength": 1, "maxLength": MAX_TABLE_NAME})
_BY_SEAT = mapping_of(or_null(TEXT))
_SETTINGS = {"bots": _BY_SEAT._replace(read=_read_bots), "timing": TIMING, "scenes": bool}
_MAIL = Stored(
    Mail,
    "A message for one seat, or for the spectators. A reply is for its sender alone.",
    {"seat": Seat | None, "reply": bool, "message": HOST_MESSAGE},
)
_REQUESTS = {
    "room.open": _request(
        "Open a table.",
        {"game": str},
        players=Players,
        variants=[_or_text(VARIANT)],
        dealer=Seat,
        seed=SEED,
        deck=_or_text(CARDS),
        names=[str],
        secret=SEED,
        **_SETTINGS,
    ),
    "room.resume": _request("Open a table that was saved.", {"saved": str}, keep_clock=bool),
    "room.receive": _request(
        "Hand a table a client's message, or its text unread.",
        {"seat": Seat | None, "message": _or_text(CLIENT_MESSAGE)},
    ),
    "room.change": _request("Hand seats to bots or back, or change a setting.", {}, **_SETTINGS),
    "room.take_back": _request("Take back the last actions.", {}, actions=_Number),
    "room.save": _request("Ask for a table's saved form and its record.", {}),
    "room.close": _request("Forget a table.", {}),
}
_REQUEST = any_of(_REQUESTS, FORMAT)
_ANSWERS = {
    name: typed(name, stored, FORMAT, grows=True)
    for name, stored in {
        "room.mail": _answer(
            "The messages that a line caused, or a deadline if the line is null. If a game ended, "
            "its record in TOML is finished: that is for you, and is no mail.",
            mail=[_MAIL],
            finished=optional(str | None),
        ),
        "room.saved": _answer(
            "A saved table, and its game's record in TOML. Both hold secrets.",
            saved=str,
            record=str,
        ),
        "room.error": _answer("A line changed nothing.", table=or_null(_TABLE), message=str),
    }.items()
}


def schema(*, format: int = FORMAT) -> dict[str, Any]:
    """The JSON Schema (draft 2020-12) of messages, scenes, a room's lines, saved tables, events,
    and every known game's states, views and actions. Each is under ``$defs``, by its ``type``.

    It gives the form in which they are written. Readers forgive more spellings of a card, and
    check more: that a state is possible, for one. What the host sends may gain keys in a later
    release. ``format`` can only be 2.
    """
    check_asked_format(format)
    found = schema_of(ACTION, EVENT, STATE, VIEW, _REQUEST, *_ANSWERS.values(), SAVED)
    return {"title": f"cardrules format {FORMAT}"} | found


# The room


class Room:
    """Many tables by name, behind the JSON lines of ``cardrules serve``.

    Unlike a table, a room changes in place. Whoever feeds it can see and act for every seat.
    ``variants`` names rule classes that are not installed, ``templates`` overrule the English of
    the mail, and ``format`` can only be 2. Bots think inside :meth:`tick`, or on the ``executor``
    if there is one, so that the other tables never wait for them.

    >>> room = host.Room()
    >>> room.feed('{"type": "room.open", "table": "a", "game": "snap"}', now_ms=0)
    '{"format": 2, "type": "room.mail", "line": 1, "table": "a", "mail": [], "finished": null}'
    """

    MAX_LINE: ClassVar[int] = MAX_SAVED
    """The most characters, or bytes, in a line."""

    def __init__(
        self,
        *,
        variants: Iterable[type[Variant]] = (),
        format: int = FORMAT,
        templates: Templates | None = None,
        executor: Executor | None = None,
    ) -> None:
        check_asked_format(format)
        self._variants = variant_classes(variants)
        self._templates = check_templates(templates)
        self._executor = executor
        self._tables: dict[str, Table] = {}
        self._thinking: dict[str, Future[tuple[Thought, ...]]] = {}
        self._deadlines = _Deadlines()
        self._lines = 0

    @property
    def deadline_ms(self) -> int | None:
        """When to call :meth:`tick`; ``None`` if there is no need."""
        first = self._deadlines.first()
        return first[0] if first else None

    def feed(self, line: str | bytes, *, now_ms: float) -> str:
        """Answer one line with one line. A bad line gets a ``room.error`` and changes nothing."""
        self._lines += 1
        name = None
        try:
            data = parse_json(line, self.MAX_LINE)
            name = at(data, "table", _table_name)
            given = vars(_REQUEST.read(data, Scope()))
            if data["type"] == "room.change" and "timing" in given and name in self._tables:
                listed = {key: getattr(given["timing"], key) for key in data["timing"]}
                given["timing"] = attrs.evolve(self._tables[name].timing, **listed)
            return self._obey(data["type"], given.pop("table"), given, now_ms)
        except Exception as error:  # even a fault in an outside variant must spare the other tables
            return self._error(self._lines, name, error)

    def tick(self, *, now_ms: float) -> list[str]:
        """The lines of every table that has mail by now, the earliest first."""
        lines, now = [], check_now(now_ms)
        while (first := self._deadlines.first()) and first[0] <= now:
            lines += self._tick(first[1], now, self._executor)
        return lines

    def finish(self) -> list[str]:
        """When no more lines will come: close the open races, so that all are answered."""
        lines, deadlines = [], self._deadlines.by_name
        for name, table in [*self._tables.items()]:
            while table._window and self._tables[name].position == table.position:
                if name not in deadlines:  # its rules have failed
                    break
                lines += self._tick(name, deadlines[name], None)
        return lines

    def _tick(self, name: str, now: int, executor: Executor | None) -> list[str]:
        try:
            table = self._tables[name]
            # A racing bot only reacts, and must not queue behind those that search.
            thoughts = (
                self._thoughts(name, executor) if executor and not table._definition.race else None
            )
            step = tick(table, now_ms=now, templates=self._templates, thoughts=thoughts)
            line = self._keep(None, name, step)
            if step.deadline_ms == now:
                self._deadlines.set(name, now + _POLL_MS)
            return [line] if step.mail else []
        except Exception as error:
            self._deadlines.set(name, None)
            return [self._error(None, name, error)]

    def _thoughts(self, name: str, executor: Executor) -> tuple[Thought, ...]:
        if name not in self._thinking and self._tables[name].thinking:
            self._thinking[name] = executor.submit(think, self._tables[name])
        is_done = name in self._thinking and self._thinking[name].done()
        return self._thinking.pop(name).result() if is_done else ()

    def _obey(self, kind: str, name: str, given: dict[str, Any], now_ms: float) -> str:
        line, table = self._lines, self._tables.get(name)
        if kind in ("room.open", "room.resume"):
            if table is not None:
                raise FormatError(f"the table {show(name)} is already open")
            if len(self._tables) >= MAX_TABLES:
                raise FormatError(f"the limit of {MAX_TABLES:,} tables is reached: close one")
        elif table is None:
            raise FormatError(f"no table named {show(name)} is open")
        if table is None and kind == "room.open":
            catalog = find_definition(given["game"]).variants
            given["variants"] = find_variants(catalog, given.get("variants", ()), self._variants)
            table = new(**given)
            if not all(table.bots):  # its clock starts when somebody joins
                return self._keep(line, name, Step(table, (), None))
        elif table is None:
            table = resume(given.pop("saved"), variants=self._variants, **given)
        elif kind == "room.receive":
            step = receive(table, **given, now_ms=now_ms, templates=self._templates)
            return self._keep(line, name, step)
        elif kind == "room.save":
            record = records.dumps(to_record(table))
            return self._line("room.saved", line, name, saved=save(table), record=record)
        elif kind == "room.close":
            del self._tables[name]
            self._thinking.pop(name, None)
            self._deadlines.set(name, None)
            return self._line("room.mail", line, name, mail=(), finished=None)
        else:
            table = (change if kind == "room.change" else take_back)(table, **given)
        step = tick(table, now_ms=now_ms, templates=self._templates, thoughts=())
        return self._keep(line, name, step)

    def _keep(self, line: int | None, name: str, step: Step) -> str:
        finished = step.finished and records.dumps(step.finished)
        text = self._line("room.mail", line, name, mail=step.mail, finished=finished)
        self._tables[name] = step.table
        self._deadlines.set(name, step.deadline_ms)
        return text

    def _error(self, line: int | None, name: str | None, error: Exception) -> str:
        ours = isinstance(error, CardRulesError)
        message = str(error) if ours else f"{type(error).__name__}: {error}"
        return self._line("room.error", line, name, message=message)

    def _line(self, kind: str, line: int | None, table: str | None, **keys: object) -> str:
        return _ANSWERS[kind].write(SimpleNamespace(line=line, table=table, **keys))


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
