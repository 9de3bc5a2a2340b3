"""``cardrules serve`` and ``cardrules schema``: the host, for programs in other languages."""

import argparse
import errno
import json
import sys
import time
from collections import deque
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from threading import Condition, Thread

from .._core.errors import FormatError
from .._wire.reading import MAX_RECORD, parse_json
from .._wire.shapes import TEXT, Scope, mapping_of

_LONGEST_WAIT_MS = 3_600_000  # a table may wait longer than a lock can
_MOST_WAITING = 32_000_000
"""How many bytes of lines may wait their turn before reading pauses."""


def add_format(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--format", type=int, choices=[2], help="fail unless this release writes that format"
    )


def schema(options: argparse.Namespace) -> int:
    """Print the JSON Schema of messages, states, views, actions and events."""
    from .. import host

    print(json.dumps(host.schema(), indent=2))
    return 0


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", help="use standard input and output (it always does)"
    )
    add_format(parser)
    parser.add_argument(
        "--templates", metavar="FILE", help="a JSON object of templates to use in place of English"
    )


def run(options: argparse.Namespace) -> int:
    """Host many tables for a program in any language, over JSON lines.

    Each line of input gets one line of output, and so does each deadline of a table. A bad line
    gets an error line. The exit status is 0 at the end of input.
    """
    from .. import host

    templates = None if options.templates is None else _read_templates(options.templates)
    if sys.stdin is None:
        return 0
    thinker = ThreadPoolExecutor(1)  # more would only take turns, and slow the room
    room, inbox = host.Room(templates=templates, executor=thinker), _Inbox()
    Thread(target=inbox.fill, args=(sys.stdin.fileno(), room.MAX_LINE), daemon=True).start()
    while True:
        now_ms, line = inbox.take(room.deadline_ms)
        _write(room.tick(now_ms=now_ms))
        if isinstance(line, EOFError):
            _write(room.finish())
            thinker.shutdown(cancel_futures=True)
            return 0
        if isinstance(line, Exception):
            raise line
        if line is not None:
            _write([room.feed(line, now_ms=now_ms)])


class _Inbox:
    """Lines with the times at which they arrived, so that a busy room still judges them fairly."""

    def __init__(self) -> None:
        self._lines: deque[tuple[int, bytes | Exception, int]] = deque()
        self._size = 0
        self._changed = Condition()

    def take(self, deadline_ms: int | None) -> tuple[int, bytes | Exception | None]:
        """The next line and its time, or with none by the deadline, the present time."""
        wait = _LONGEST_WAIT_MS if deadline_ms is None else deadline_ms - _now()
        with self._changed:
            if not self._changed.wait_for(lambda: self._lines, min(wait, _LONGEST_WAIT_MS) / 1000):
                return _now(), None
            arrived, line, size = self._lines.popleft()
            self._size -= size
            self._changed.notify()
            return arrived, line

    def fill(self, descriptor: int, limit: int) -> None:
        """Put in each line, and then why there are no more. A long line is cut, to be refused.

        This is a thread because Windows cannot wait on a pipe with a timeout. It has its own reader
        because Python aborts at exit if a thread is blocked in ``sys.stdin``.
        """
        try:
            with open(descriptor, "rb", closefd=False) as stream:
                while line := stream.readline(limit + 1):
                    self._put(line.removesuffix(b"\n"), len(line))
                    while len(line) > limit and not line.endswith(b"\n"):
                        line = stream.readline(limit + 1)
            self._put(EOFError(), 0)
        except OSError as error:
            self._put(error, 0)

    def _put(self, line: bytes | Exception, length: int) -> None:
        size = length + 200  # an empty line takes room too
        with self._changed:
            self._lines.append((_now(), line, size))
            self._size += size
            self._changed.notify()
            self._changed.wait_for(lambda: self._size < _MOST_WAITING)


def _read_templates(path: str) -> dict[str, str]:
    with open(path, "rb") as file:
        data = file.read(MAX_RECORD + 1)
    try:
        templates: dict[str, str] = mapping_of(TEXT).read(parse_json(data, MAX_RECORD), Scope())
    except FormatError as error:
        raise FormatError(f"{path}: {error}") from None
    return templates


def _write(lines: Iterable[str]) -> None:
    try:
        for line in lines:
            print(line, flush=True)
    except OSError as error:
        if error.errno == errno.EINVAL:  # how Windows says that the reader has gone
            raise BrokenPipeError from error
        raise


def _now() -> int:
    return time.time_ns() // 1_000_000
