"""The two ways in: one rule set, or several."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from contextlib import closing

from .. import Variant
from ..bots import MAX_STEPS, Bot
from ._plan import check_count, make_plan
from ._scheduling import batches
from ._summary import Summary
from ._tally import Tally


def run(
    game: str,
    bots: Sequence[str | Bot],
    *,
    variants: Iterable[Variant | str | Mapping[str, object]] = (),
    games: int = 1_000,
    seed: int | str = 0,
    max_steps: int = MAX_STEPS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[Summary], object] | None = None,
) -> Summary:
    """Play games between bots, given as names or as bots, one for each player.

    Each deal is played once for each seat, with the bots moved round the table. The same
    arguments give the same summary, whatever ``workers`` and ``executor`` are.

    :param workers: How many processes to use: by default one for each core, and with 1 only
        this one. With ``executor``, how many of its workers to keep busy: by default 64.
    :param executor: Any executor to play the games. It is not shut down afterwards.
    :param progress: Called with the summary so far, before the first game and after each
        batch. If it raises, or on an interrupt, the games stop and the exception goes on.
    """
    [summary] = compare(
        game,
        bots,
        [variants],
        games=games,
        seed=seed,
        max_steps=max_steps,
        workers=workers,
        executor=executor,
        progress=progress and (lambda summaries: progress(summaries[0])),
    )
    return summary


def compare(
    game: str,
    bots: Sequence[str | Bot],
    rule_sets: Iterable[Iterable[Variant | str | Mapping[str, object]]],
    *,
    games: int = 1_000,
    seed: int | str = 0,
    max_steps: int = MAX_STEPS,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: Callable[[tuple[Summary, ...]], object] | None = None,
) -> tuple[Summary, ...]:
    """As :func:`run`, with a summary for each of several rule sets. All get the same deals.

    >>> plain, quick = simulate.compare("snap", ["hard"] * 2, [[], ["one-pile"]], games=20)
    >>> quick.length.high < plain.length.low
    True
    """
    plan = make_plan(game, bots, rule_sets, seed, games, max_steps)
    workers = None if workers is None else check_count(workers, "workers")
    tallies = [Tally() for _ in plan.rule_sets]

    def summaries() -> tuple[Summary, ...]:
        both = zip(tallies, plan.rule_sets, strict=True)
        return tuple(tally.summary(plan, variants) for tally, variants in both)

    if progress:
        progress(summaries())
    with closing(batches(plan, workers, executor)) as played:
        for batch in played:
            for tally, more in zip(tallies, batch.tallies, strict=True):
                tally.absorb(more)
            if progress:
                progress(summaries())
    return summaries()
