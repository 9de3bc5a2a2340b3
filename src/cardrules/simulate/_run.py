"""The two ways in: one rule set, or several."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing
from typing import Any

from .._core.checks import check_count
from .._core.game import Game
from .._core.registry import find_definition
from .._core.variants import VariantSpec
from .._players import bots_match_game
from ..bots import MAX_STEPS, PAUSE_MS, Bot
from ..host import Timing
from ._plan import make_plan
from ._scheduling import batches
from ._summary import Summary, WorkerError
from ._tally import Tally


@bots_match_game
def run(
    game: str | Game[Any, Any, Any],
    bots: Sequence[str | Bot],
    *,
    variants: Iterable[VariantSpec] = (),
    games: int = 1_000,
    seed: int | str = 0,
    max_steps: int = MAX_STEPS,
    timing: Timing | None = None,
    pause_ms: int = PAUSE_MS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Summary], object] | None = None,
) -> Summary:
    """Play games between bots, given as names or as bots, one for each player.

    Each deal is played once for each seat, with the bots moved round the table. The same
    arguments give the same summary, whatever ``workers`` and ``executor`` are.

    :param timing: With ``pause_ms``, how races are timed: see :func:`~cardrules.bots.play_out`.
    :param workers: How many processes to use: by default one for each core, and with 1 only
        this one. With ``executor``, how many of its workers to keep busy: by default 64.
    :param executor: Any executor to play the games. It is not shut down afterwards.
    :param progress: Called with the summary so far, before the first game and after each
        batch. If it raises, or on an interrupt, the games stop and the exception goes on.
    :raises WorkerError: If a worker dies. It holds the results so far.
    """
    [summary] = compare(
        find_definition(game).name,
        bots,
        [variants],
        games=games,
        seed=seed,
        max_steps=max_steps,
        timing=timing,
        pause_ms=pause_ms,
        workers=workers,
        executor=executor,
        progress=(lambda summaries: progress(summaries[0])) if progress else None,
    )
    return summary


@bots_match_game
def compare(
    game: str | Game[Any, Any, Any],
    bots: Sequence[str | Bot],
    rule_sets: Iterable[Iterable[VariantSpec]],
    *,
    games: int = 1_000,
    seed: int | str = 0,
    max_steps: int = MAX_STEPS,
    timing: Timing | None = None,
    pause_ms: int = PAUSE_MS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[tuple[Summary, ...]], object] | None = None,
) -> tuple[Summary, ...]:
    """As :func:`run`, with a summary for each of several rule sets. All get the same deals.

    >>> plain, quick = simulate.compare("snap", ["hard"] * 2, [[], ["one-pile"]], games=20)
    >>> quick.length.high < plain.length.low
    True
    """
    plan = make_plan(game, bots, rule_sets, seed, games, max_steps, timing, pause_ms)
    workers = None if workers is None else check_count(workers, "workers")
    tallies = [Tally() for _ in plan.rule_sets]

    def summaries() -> tuple[Summary, ...]:
        both = zip(tallies, plan.rule_sets, strict=True)
        return tuple(tally.summary(plan, rules) for tally, rules in both)

    if progress:
        progress(summaries())
    try:
        with closing(batches(plan, workers, executor)) as played:
            for batch in played:
                for tally, more in zip(tallies, batch.tallies, strict=True):
                    tally.absorb(more)
                if progress:
                    progress(summaries())
    except BrokenExecutor as cause:
        done = summaries()
        error = WorkerError(
            f"a worker process died after {done[0].games:,} of {plan.games:,} games"
        )
        error.summaries = done
        raise error from cause
    return summaries()
