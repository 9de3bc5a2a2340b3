"""Players for any game of turns. They know only what the ``Game`` protocol tells them."""

from collections.abc import Sequence
from random import Random as Dice
from typing import Any

import attrs

from .._core.chance import check_turn, derive, fractions
from .._core.game import AnyView, Game
from .._core.setup import check_count
from .._core.values import Outcome, side_of
from ._bot import game_of

_LONGEST = 300
"""The actions after which a trial game is given up, and counts for nothing."""


def _choices(view: AnyView) -> tuple[Game[Any, Any, Any], tuple[Any, ...]]:
    definition = game_of(view)
    return definition.game, definition.game.legal_actions(view, check_turn(view, definition.view))


@attrs.frozen
class Random:
    """Makes any legal action, each as likely as another."""

    def __call__(self, view: AnyView, *, seed: int | str) -> Any:
        _, actions = _choices(view)
        return actions[int(fractions(seed, *map(str, actions))[0] * len(actions))]


def _steps(steps: int) -> int:
    return check_count(steps, "steps")


@attrs.frozen(kw_only=True)
class MonteCarlo:
    """A bot for any game of turns. It is ``search`` in a game that has no bots of its own.

    It draws a state with ``sample_state``, tries each of its actions there, and plays on at
    random to the end. After many such rounds it takes the action that served its side best.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> print(bots.MonteCarlo()(snitchems.view(state, 0), seed=1))
    0: AS takes 7H 8D
    """

    steps: int = attrs.field(default=1_000, converter=_steps)
    """How many actions to try out for one decision. A round once begun is finished."""

    def __call__(self, view: AnyView, *, seed: int | str) -> Any:
        game, actions = _choices(view)
        totals, spent = [0.0] * len(actions), 0
        key = derive(seed)
        while len(actions) > 1 and spent < self.steps:
            state = game.sample_state(view, seed=f"{key}{spent}")
            luck = f"{key}:{spent}"  # the same for every action, so that they differ by merit
            for place, action in enumerate(actions):
                outcome, steps = _play_on(game, game.apply(state, action), Dice(luck))
                totals[place] += _worth(outcome, action.seat) if outcome else 0
                spent += 1 + steps
        return actions[totals.index(max(totals))]


def _play_on(game: Game[Any, Any, Any], state: Any, dice: Dice) -> tuple[Outcome | None, int]:
    """How random play ends, and after how many actions."""
    for steps in range(_LONGEST):
        if state.turn is None:
            return game.outcome(state), steps
        actions = game.legal_actions(state, state.turn)
        state = game.apply(state, actions[int(dice.random() * len(actions))])
    return game.outcome(state), _LONGEST


def _worth(outcome: Outcome, seat: int) -> float:
    """What an ending is worth to a seat: its side's share of the win, and its lead in the score.

    Both count from what an average side would get. The lead tells a near thing from a rout.
    """
    scores, side = outcome.scores, side_of(seat, outcome.sides)
    rivals = [score for other, score in enumerate(scores) if other not in side]
    share = len(side) * (seat in outcome.winners) / max(1, len(outcome.winners))
    lead = scores[seat] - sum(rivals) / len(rivals) if rivals else 0
    lead *= _direction(scores, outcome.winners) / (sum(map(abs, scores)) or 1)
    return share - len(side) / len(scores) + lead


def _direction(scores: Sequence[float], winners: Sequence[int]) -> int:
    """1 if the highest score won, -1 if the lowest did, and otherwise 0."""
    winning = {scores[seat] for seat in winners}
    return (winning == {max(scores)}) - (winning == {min(scores)})
