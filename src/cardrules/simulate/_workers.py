"""Handing out deals in batches: here, to worker processes, or to any executor."""

import os
import pickle
import signal
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from threading import Thread
from time import perf_counter
from typing import Any, TypeVar

from .._core.errors import SetupError

T = TypeVar("T")

_BATCH_SECONDS = 0.2
_QUEUED_PER_WORKER = 4
_EXECUTOR_WORKERS = 64
_WINDOWS_LIMIT = 61


def batches(
    play: Callable[[range], T], deals: int, workers: int | None, executor: Executor | None
) -> Generator[T, None, None]:
    """What each batch gives, in order. Any failure of the executor's own is a BrokenExecutor."""
    if executor is not None:
        waiting: deque[Future[tuple[T, int]]] = deque()
        try:
            yield from _through(executor, play, deals, workers or _EXECUTOR_WORKERS, waiting)
        finally:
            for future in waiting:
                future.cancel()
    elif (workers := min(workers or _cores(), deals)) > 1:
        with _processes(play, workers) as pool:
            yield from _through(pool, play, deals, workers, deque())
    else:
        left, size = range(deals), 1
        while left:
            left, (found, size) = left[size:], _batch(play, left[:size])
            yield found


def _batch(play: Callable[[range], T], deals: range) -> tuple[T, int]:
    """What the deals give, and a size for the next batch: long enough to be worth sending, and
    short enough that an interrupt loses little."""
    started = perf_counter()
    try:
        found = play(deals)
    except Exception as error:
        vars(error)["_from_a_game"] = True
        raise
    seconds = max(perf_counter() - started, _BATCH_SECONDS / 8)
    return found, max(1, int(len(deals) * _BATCH_SECONDS / seconds))


def _through(
    executor: Executor,
    play: Callable[[range], T],
    deals: int,
    workers: int,
    waiting: deque[Future[tuple[T, int]]],
) -> Iterator[T]:
    left, size, room = range(deals), 1, _QUEUED_PER_WORKER * workers
    while left or waiting:
        try:
            while left and len(waiting) < room:
                size = min(size, 1 + len(left) // room)  # so that the workers finish together
                waiting.append(executor.submit(_batch, play, left[:size]))
                left = left[size:]
            found, size = waiting[0].result()
        except Exception as error:  # each executor has its own error for a lost worker
            if isinstance(error, BrokenExecutor) or hasattr(error, "_from_a_game"):
                raise
            raise BrokenExecutor(f"{type(error).__name__}: {error}") from error
        waiting.popleft()
        yield found


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _processes(play: object, workers: int) -> Iterator[Executor]:
    """Worker processes that leave Ctrl-C to their parent, and never outlive it."""
    from concurrent.futures import ProcessPoolExecutor  # not every platform has processes
    from multiprocessing import Pipe

    try:
        pickled = pickle.dumps(play)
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
    from multiprocessing import get_start_method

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
    from multiprocessing import connection, parent_process

    parent = parent_process()
    connection.wait([stop, parent.sentinel] if parent else [stop])
    os._exit(1)
