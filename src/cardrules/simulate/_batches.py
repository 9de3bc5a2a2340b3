"""Playing a run of deals. This is what a worker does."""

from itertools import islice
from time import perf_counter
from typing import Any, NamedTuple

from .._core.game import Game
from .._core.values import Sides
from ..bots import play_out
from ._plan import Plan, RuleSet
from ._tally import GameResult, Tally


class Batch(NamedTuple):
    tallies: list[Tally]
    """One for each rule set."""
    deals: int
    seconds: float


def play_batch(plan: Plan, deals: range) -> Batch:
    game, started = plan.rules(), perf_counter()
    tallies = [Tally() for _ in plan.rule_sets]
    for deal in deals:
        for tally, rule_set in zip(tallies, plan.rule_sets, strict=True):
            tally.add_deal(plan.game, _play_deal(plan, game, rule_set, deal))
    return Batch(tallies, len(deals), perf_counter() - started)


def _stride(sides: Sides, seats: int) -> int:
    """The fewest seats by which the bots can move on and keep their partners, or else one."""
    together = {frozenset(side) for side in sides}
    for stride in range(1, seats):
        if {frozenset((seat + stride) % seats for seat in side) for side in sides} == together:
            return stride
    return 1


def _play_deal(
    plan: Plan, game: Game[Any, Any, Any], rules: RuleSet, deal: int
) -> list[GameResult]:
    """Play the same cards once for each seat, with the bots moved on each time."""
    seats, seed = len(plan.bots), f"{plan.seed}/{deal}"
    dealt = game.new(players=seats, variants=rules.variants, dealer=seats - 1, seed=seed)
    stride, results = _stride(rules.sides, seats), []
    for shift in range(min(seats, plan.games - deal * seats)):
        seating = tuple((seat - shift * stride) % seats for seat in range(seats))
        steps = play_out(
            dealt,
            [plan.bots[bot] for bot in seating],
            seed=f"{seed}/{shift}",
            timing=plan.timing,
            pause_ms=plan.pause_ms,
        )
        state, length = dealt, 0
        try:
            for _, after in islice(steps, plan.max_steps):
                state, length = after, length + 1
        except Exception as error:
            error.add_note(
                f"After {length} actions of the game dealt by seat {seats - 1} with the seed "
                f"{seed!r}, and played by {[plan.labels[bot] for bot in seating]} with the seed "
                f"{f'{seed}/{shift}'!r}."
            )
            raise
        results.append(GameResult(seating, game.outcome(state), state.cards, length))
    return results
