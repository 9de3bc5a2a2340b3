"""Worker processes that leave Ctrl-C to their parent, and never outlive it."""

import os
import pickle
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import Pipe, get_start_method, parent_process
from multiprocessing.connection import wait
from threading import Thread
from typing import Any

from .._core.errors import SetupError
from ._plan import Plan

_WINDOWS_LIMIT = 61


@contextmanager
def process_pool(plan: Plan, workers: int) -> Iterator[Executor]:
    try:
        pickled = pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise _cannot_be_sent(error) from None
    most = _WINDOWS_LIMIT if sys.platform == "win32" else max(os.cpu_count() or 1, _WINDOWS_LIMIT)
    heard, told = Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(workers, most), initializer=_start, initargs=(heard,))
    with heard, told, pool:
        try:
            _try_out(pool, pickled)
            yield pool
        except BaseException:
            told.send_bytes(b"stop")  # or leaving would wait for every game handed out
            raise


def _try_out(pool: Executor, plan: bytes) -> None:
    """See that a worker can start and read the plan, so that a failure has a known cause."""
    try:
        pool.submit(_read, plan).result()
    except (BrokenExecutor, ConnectionError, EOFError) as error:
        if (method := get_start_method()) == "fork":
            raise
        raise SetupError(
            f"a worker process could not start. Python starts workers by {method!r} here, so each "
            "runs the main script again: keep the script in a file and call simulate under "
            "'if __name__ == \"__main__\":', or pass workers=1"
        ) from error


def _read(plan: bytes) -> None:
    try:
        pickle.loads(plan)
    except (AttributeError, ImportError) as error:  # such as a bot that a notebook defined
        raise _cannot_be_sent(error) from None


def _cannot_be_sent(cause: Exception) -> SetupError:
    return SetupError(
        f"the bots and variants cannot be sent to other processes ({cause}): "
        "define them at the top level of a module that can be imported, or pass workers=1"
    )


def _start(stop: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_when_told, args=(stop,), daemon=True).start()


def _leave_when_told(stop: Any) -> None:
    parent = parent_process()
    wait([stop, parent.sentinel] if parent else [stop])
    os._exit(1)
