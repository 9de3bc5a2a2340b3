"""Playing a run of deals. This is what a worker does."""

from itertools import islice
from time import perf_counter
from typing import NamedTuple

from .. import Variant, find_game
from ..bots import play_out
from ._plan import Plan
from ._tally import Result, Tally


class Batch(NamedTuple):
    tallies: list[Tally]
    """One for each rule set."""
    deals: int
    seconds: float


def play_batch(plan: Plan, deals: range) -> Batch:
    started = perf_counter()
    tallies = [Tally() for _ in plan.rule_sets]
    for deal in deals:
        for tally, variants in zip(tallies, plan.rule_sets, strict=True):
            tally.add_deal(_play_deal(plan, variants, deal))
    return Batch(tallies, len(deals), perf_counter() - started)


def _play_deal(plan: Plan, variants: tuple[Variant, ...], deal: int) -> list[Result]:
    """Play the same cards once for each seat, with the bots moved one seat on each time."""
    game, seats, seed = find_game(plan.game), len(plan.bots), f"{plan.seed}/{deal}"
    dealt = game.new(players=seats, variants=variants, dealer=seats - 1, seed=seed)
    results = []
    for shift in range(min(seats, plan.games - deal * seats)):
        seating = tuple((seat - shift) % seats for seat in range(seats))
        steps = play_out(dealt, [plan.bots[bot] for bot in seating], seed=f"{seed}/{shift}")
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
        results.append(Result(seating, game.outcome(state), state.cards, length))
    return results
