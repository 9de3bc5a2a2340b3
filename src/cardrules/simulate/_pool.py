"""Worker processes that leave Ctrl-C to their parent, and never outlive it."""

import os
import pickle
import signal
import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import Pipe, parent_process
from multiprocessing.connection import wait
from threading import Thread
from typing import Any

from .. import CardRulesError, SetupError
from ._plan import Plan

_WINDOWS_LIMIT = 61


@contextmanager
def process_pool(plan: Plan, workers: int) -> Iterator[Executor]:
    try:
        pickle.dumps(plan)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise SetupError(
            f"the bots and variants cannot be sent to other processes ({error}): "
            "define them at the top level of a module, or pass workers=1"
        ) from None
    most = _WINDOWS_LIMIT if sys.platform == "win32" else max(os.cpu_count() or 1, _WINDOWS_LIMIT)
    heard, told = Pipe(duplex=False)
    pool = ProcessPoolExecutor(min(workers, most), initializer=_start, initargs=(heard,))
    with heard, told, pool:
        try:
            yield pool
        except BrokenExecutor as error:
            raise CardRulesError("a worker process died before it finished its games") from error
        except BaseException:
            told.send_bytes(b"stop")  # or leaving would wait for every game handed out
            raise


def _start(stop: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_leave_when_told, args=(stop,), daemon=True).start()


def _leave_when_told(stop: Any) -> None:
    parent = parent_process()
    wait([stop, parent.sentinel] if parent else [stop])
    os._exit(1)
