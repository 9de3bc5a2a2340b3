"""Host many tables for a program in any language, over JSON lines.

Each line of input gets one line of output, and so does each deadline of a table. A bad line gets
an error line. The exit status is 0 at the end of input.
"""

import argparse
import sys
import time
from collections.abc import Iterable
from queue import Empty, Queue
from threading import Thread

_LONGEST_WAIT = 3_600.0  # seconds; a table may wait longer than a lock can


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--stdio", action="store_true", required=True, help="use standard input and output"
    )


def run(options: argparse.Namespace) -> int:
    from ... import host

    if sys.stdin is None:
        return 0
    room, lines = host.Room(), Queue[bytes | OSError | None](maxsize=1)
    Thread(target=_read, args=(sys.stdin.fileno(), room.MAX_LINE, lines), daemon=True).start()
    while True:
        _write(room.tick(now_ms=_now()))
        deadline = room.deadline_ms
        wait = _LONGEST_WAIT if deadline is None else (deadline - _now()) / 1000
        try:
            line = lines.get(timeout=min(max(wait, 0), _LONGEST_WAIT))
        except Empty:
            continue
        if isinstance(line, OSError):
            raise line
        if line is None:
            _write(room.finish())
            return 0
        _write([room.feed(line, now_ms=_now())])


def _read(descriptor: int, limit: int, lines: Queue[bytes | OSError | None]) -> None:
    """Queue each line, and then ``None``. Of a long one, keep just enough for it to be refused.

    This is a thread because Windows cannot wait on a pipe with a timeout. It has its own reader
    because Python aborts at exit if a thread is blocked in ``sys.stdin``.
    """
    try:
        with open(descriptor, "rb", closefd=False) as stream:
            while line := stream.readline(limit + 1):
                lines.put(line.removesuffix(b"\n"))
                while len(line) > limit and not line.endswith(b"\n"):
                    line = stream.readline(limit + 1)
        lines.put(None)
    except OSError as error:
        lines.put(error)


def _write(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, flush=True)


def _now() -> int:
    return time.monotonic_ns() // 1_000_000
