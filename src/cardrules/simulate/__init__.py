"""Many games between bots, to compare the bots or the rules.

>>> summary = simulate.run("snitchems", ["greedy", "random"], games=400, seed=1, workers=1)
>>> summary.games == sum(summary.wins) + summary.draws
True
>>> summary.by_bot[0].share.low > 0.5
True
"""

import sys
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import closing, suppress
from importlib import import_module
from itertools import islice
from operator import index
from typing import Any, NamedTuple

import attrs

from .._core import registry
from .._core.checks import check_count, check_list
from .._core.definition import Definition
from .._core.errors import CardRulesError, SetupError
from .._core.game import Game
from .._core.reprs import document_fields
from .._core.values import Sides
from .._core.variants import Variant, VariantSpec
from .._players import bots_match_game
from ..bots import MAX_STEPS, Bot, check_timing, lineup, play_out
from ..host import Timing
from ..host._race import PAUSE_MS
from ._results import Counts, Estimate, GameResult, Standing, Summary
from ._workers import batches

__all__ = ["Estimate", "Standing", "Summary", "WorkerError", "compare", "run"]

_MAX_LIST = 100
_MAX_SEED = 900  # leaves room for the deal's number within the engine's limit


class WorkerError(CardRulesError, BrokenExecutor):
    """A worker died, as when the system ran out of memory and killed it."""

    summaries: tuple[Summary, ...] = ()
    """The results of the games before those that it had, for each rule set."""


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
        registry.find_definition(game).name,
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
    definition, given = registry.find_definition(game), _listed(bots, "bots")
    lineup(definition.name, given)
    setups = [_setup(definition, len(given), v, seed) for v in _listed(rule_sets, "rule sets")]
    if len(str(seed)) > _MAX_SEED:
        raise SetupError(f"a simulation's seed has at most {_MAX_SEED} characters")
    plan = _Plan(
        game=definition.name,
        home=_home(definition),
        bots=tuple(given),
        setups=tuple(setups),
        seed=seed if isinstance(seed, str) else index(seed),
        games=check_count(games, "games"),
        max_steps=check_count(max_steps, "max_steps"),
        timing=check_timing(timing),
        pause_ms=check_count(pause_ms, "pause_ms", least=0),
    )
    workers = None if workers is None else check_count(workers, "workers")
    counts = [Counts() for _ in setups]
    about: dict[str, Any] = {
        "game": plan.game,
        "bots": tuple(map(_label, given)),
        "seed": plan.seed,
    }
    if definition.race:
        about |= {"timing": plan.timing, "pause_ms": plan.pause_ms}

    def summaries() -> tuple[Summary, ...]:
        return tuple(
            one.summary(**setup._asdict(), **about, max_steps=plan.max_steps)
            for one, setup in zip(counts, setups, strict=True)
        )

    if progress:
        progress(summaries())
    try:
        with closing(batches(plan.play, -(-plan.games // len(given)), workers, executor)) as played:
            for batch in played:
                for one, more in zip(counts, batch, strict=True):
                    one.absorb(more)
                if progress:
                    progress(summaries())
    except BrokenExecutor as cause:
        done = summaries()
        so_far = f"after {done[0].games:,} of {plan.games:,} games"
        what = "a worker process died" if executor is None else f"a worker failed ({cause})"
        error = WorkerError(f"{what} {so_far}")
        error.summaries = done
        raise error from cause
    return summaries()


class _Setup(NamedTuple):
    variants: tuple[Variant, ...]
    sides: Sides
    pack_size: int


@attrs.frozen(kw_only=True)
class _Plan:
    """All that a worker needs to play any of the games."""

    game: str
    home: tuple[str, str] | None
    """A module that holds the game's definition, and its name there."""
    bots: tuple[str | Bot, ...]
    setups: tuple[_Setup, ...]
    seed: int | str
    games: int
    max_steps: int
    timing: Timing
    pause_ms: int

    def play(self, deals: range) -> list[Counts]:
        game, counts = self._rules(), [Counts() for _ in self.setups]
        for deal in deals:
            for one, setup in zip(counts, self.setups, strict=True):
                one.add_deal(self.game, self._play_deal(game, setup, deal))
        return counts

    def _rules(self) -> Game[Any, Any, Any]:
        """The game, also in a process where nobody has handed it in."""
        if self.home:
            with suppress(ImportError, AttributeError):
                registry.add_game(getattr(import_module(self.home[0]), self.home[1]))
        if self.game not in registry.BUILT_IN and self.game not in registry._loaded:
            raise SetupError(
                f"a worker cannot import the game {self.game!r}, which add_game made known to one "
                "process only: keep its definition at the top level of a module, or pass workers=1"
            )
        return registry.find_game(self.game)

    def _play_deal(self, game: Game[Any, Any, Any], setup: _Setup, deal: int) -> list[GameResult]:
        """Play the same cards once for each seat, with the bots moved on each time."""
        seats, seed = len(self.bots), f"{self.seed}/{deal}"
        dealt = game.new(players=seats, variants=setup.variants, dealer=seats - 1, seed=seed)
        stride, results = _stride(setup.sides, seats), []
        for shift in range(min(seats, self.games - deal * seats)):
            seating = tuple((seat - shift * stride) % seats for seat in range(seats))
            seated = [self.bots[bot] for bot in seating]
            steps = play_out(
                dealt,
                seated,
                seed=f"{seed}/{shift}",
                timing=self.timing,
                pause_ms=self.pause_ms,
            )
            state, length = dealt, 0
            try:
                for _, after in islice(steps, self.max_steps):
                    state, length = after, length + 1
            except Exception as error:
                error.add_note(
                    f"After {length} actions of the game dealt by seat {seats - 1} with the seed "
                    f"{seed!r}, and played by {list(map(_label, seated))} with the seed "
                    f"{f'{seed}/{shift}'!r}."
                )
                raise
            results.append(GameResult(seating, game.outcome(state), state.cards, length))
        return results


def _stride(sides: Sides, seats: int) -> int:
    """The fewest seats by which the bots can move on and keep their partners, or else one."""
    together = {frozenset(side) for side in sides}
    for stride in range(1, seats):
        if {frozenset((seat + stride) % seats for seat in side) for side in sides} == together:
            return stride
    return 1


def _setup(
    definition: Definition, players: int, specs: Iterable[VariantSpec], seed: int | str
) -> _Setup:
    game, variants = definition.game, definition.variants.resolve(specs)
    try:
        state = game.new(players=players, variants=variants, dealer=players - 1, seed=seed)
    except SetupError as error:
        if players not in registry.allowed_sizes(game, variants):
            raise SetupError(f"give one bot for each player: {error}") from None
        raise
    sides = definition.layout(game.view(state, None)).sides
    return _Setup(state.variants, sides, len(definition.pack_of(state)))


def _home(definition: Definition) -> tuple[str, str] | None:
    """Where to import a definition from, since one cannot be pickled. A script comes last."""
    own = definition.state.__module__
    names = sorted(sys.modules, key=lambda name: (name != own, name.endswith("_main__")))
    for name in () if definition.name in registry.BUILT_IN else names:
        for key, value in list(getattr(sys.modules.get(name), "__dict__", {}).items()):
            if value is definition:
                return name, key
    return None


def _listed(values: Iterable[Any], name: str) -> list[Any]:
    if not (found := check_list(values, name, _MAX_LIST)):
        raise SetupError(f"no {name} given")
    return found


def _label(bot: str | Bot) -> str:
    """A name that is the same in every process, as an object's default repr is not."""
    if isinstance(bot, str):
        return bot.strip().lower()
    text = str(getattr(bot, "__name__", bot))
    return type(bot).__name__ if " at 0x" in text else text


document_fields(globals())
