"""Handing out deals in batches. Results come back in the order of the deals."""

import os
from collections import deque
from collections.abc import Generator
from concurrent.futures import Executor, Future

from ._batches import Batch, play_batch
from ._plan import Plan

_BATCH_SECONDS = 0.2
_QUEUED_PER_WORKER = 4
_EXECUTOR_WORKERS = 64


def batches(
    plan: Plan, workers: int | None, executor: Executor | None
) -> Generator[Batch, None, None]:
    if executor is not None:
        waiting: deque[Future[Batch]] = deque()
        try:
            yield from _through(executor, plan, workers or _EXECUTOR_WORKERS, waiting)
        finally:
            for future in waiting:
                future.cancel()
    elif (workers := min(workers or _cores(), plan.deals)) > 1:
        from ._pool import process_pool  # not every platform has processes

        with process_pool(plan, workers) as pool:
            yield from _through(pool, plan, workers, deque())
    else:
        yield from _here(plan)


def _here(plan: Plan) -> Generator[Batch, None, None]:
    left, size = range(plan.deals), 1
    while left:
        batch = play_batch(plan, left[:size])
        left, size = left[size:], _next_size(batch)
        yield batch


def _through(
    executor: Executor, plan: Plan, workers: int, waiting: deque[Future[Batch]]
) -> Generator[Batch, None, None]:
    left, size, room = range(plan.deals), 1, _QUEUED_PER_WORKER * workers
    while left or waiting:
        while left and len(waiting) < room:
            size = min(size, 1 + len(left) // room)  # so that the workers finish together
            waiting.append(executor.submit(play_batch, plan, left[:size]))
            left = left[size:]
        batch = waiting[0].result()
        waiting.popleft()
        size = _next_size(batch)
        yield batch


def _next_size(last: Batch) -> int:
    """Long enough to be worth sending, and short enough that an interrupt loses little."""
    return max(1, int(last.deals * _BATCH_SECONDS / max(last.seconds, _BATCH_SECONDS / 8)))


def _cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
