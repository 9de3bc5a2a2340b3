"""Perfect play with all cards open."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from random import Random
from typing import Any

import attrs

from .._core.actions import Choose
from .._core.checks import check_count
from .._core.definition import Definition
from .._core.errors import CardRulesError, SetupError, show
from .._core.game import AnyState
from .._core.registry import find_definition
from .._core.resigning import lowest_won
from .._core.values import Outcome, side_of, side_totals

BUDGET: int = 500_000
"""How many actions :func:`solve` tries before it gives up, unless told otherwise."""
_LONGEST = 300
"""The most actions in a line. A game that can go round in circles has longer ones."""
_TRIAL = 2_000
"""The most actions that are played, once, to learn whether a low score wins."""
_RESULT = 10**30
"""More than any margin, so that one number can order results first and margins second."""


class OverBudget(CardRulesError):
    """A game is too large to solve within the budget, which the message names."""


@attrs.frozen
class Solution:
    """How a game ends if every side plays perfectly, with all cards open."""

    outcome: Outcome
    """The end of the game."""
    line: tuple[Any, ...]
    """The actions that lead there. Other lines may be just as good."""

    @property
    def winners(self) -> tuple[int, ...]:
        """The winning seats."""
        return self.outcome.winners

    @property
    def scores(self) -> tuple[int, ...]:
        """Each seat's final score, or its side's."""
        return self.outcome.scores


def solve(state: AnyState, *, budget: int = BUDGET) -> Solution:
    """Play perfectly from a state, as if everybody could see all cards, the stock's too.

    Each side plays for its share of the win, and then for its lead over the others. Of three or
    more sides each looks after itself, and takes the first legal action of those that serve it
    equally. The answer is exact: after trying ``budget`` actions it raises :class:`OverBudget`.

    >>> solution = analysis.solve(snitchems.new(seed=7))
    >>> solution.winners, solution.scores, len(solution.line)
    ((0, 1), (26, 26), 48)
    """
    definition = game_of_turns(state)
    if not isinstance(state, definition.state):
        raise TypeError(f"solve takes a whole state, not {show(state)}; advise takes a view")
    return Solver(Scoring.of(definition, state), state, budget).solve(state)


def game_of(position: Any) -> Definition:
    """The game of a state, a view or a record."""
    if not isinstance(name := getattr(position, "game", None), str):
        raise TypeError(f"expected a game's State or View, not {show(position)}")
    return find_definition(name)


def game_of_turns(position: Any) -> Definition:
    definition = game_of(position)
    if definition.race:
        raise SetupError(
            f"{definition.title} cannot be analysed: it has a race, which speed decides, not choice"
        )
    return definition


@attrs.frozen
class Scoring:
    """What scores and results are worth to a seat, under the rules in play."""

    definition: Definition
    sides: tuple[tuple[int, ...], ...]
    """Every side, a seat that plays alone included."""
    direction: int
    """1, or -1 if the lowest score wins."""

    @classmethod
    def of(cls, definition: Definition, state: Any) -> "Scoring":
        layout = definition.layout(definition.game.view(state, None))
        sides = dict.fromkeys(side_of(seat, layout.sides) for seat in range(state.players))
        if (lowest_wins := layout.lowest_wins) is None:
            lowest_wins = _lowest_wins(definition, state.players, state.variants)
        return cls(definition, tuple(sides), -1 if lowest_wins else 1)

    def scores(self, state: Any) -> tuple[int, ...]:
        """Each seat's score so far, or its side's."""
        game = self.definition.game
        if outcome := game.outcome(state):
            return outcome.scores
        scores = self.definition.layout(game.view(state, None)).scores
        return side_totals(state.cards, self.sides) if scores is None else scores

    def lead(self, scores: Sequence[float], seat: int) -> float:
        return self.direction * self._ahead(scores, seat)

    def result(self, outcome: Outcome, seat: int) -> float:
        """From 1 for a win down to -1 for a loss to the only other side."""
        won = sum(side[0] in outcome.winners for side in self.sides) or 1
        shares = [(one in outcome.winners) / won for one in range(len(outcome.scores))]
        return self._ahead(shares, seat)

    def worth(self, outcome: Outcome, seat: int) -> tuple[float, float]:
        return self.result(outcome, seat), self.lead(outcome.scores, seat)

    def _ahead(self, values: Sequence[float], seat: int) -> float:
        """A seat's value, less the mean of the other sides'."""
        others = [values[side[0]] for side in self.sides if seat not in side]
        return values[seat] - (sum(others) / len(others) if others else 0)


@lru_cache(maxsize=64)
def _lowest_wins(definition: Definition, players: int, variants: Any) -> bool:
    """For a game that does not say: whether it wins the first random game that shows it."""
    game, dice = definition.game, Random(0)
    state = game.new(players=players, variants=variants, seed=0)
    for step in range(1, _TRIAL if players > 1 else 0):
        if (end := game.outcome(state)) is None:
            offers = definition.offers(state, game.to_act(state)[0])
            state = game.apply(state, any_action(offers, dice))
        elif end.winners and len(set(end.scores)) > 1:
            return lowest_won(end)
        else:
            state = game.rematch(state, seed=step)
    return False


def any_action(offers: Sequence[Any], dice: Random) -> Any:
    """Any of the offers. Of a choice of cards, any size, and then any cards."""
    offer = offers[int(dice.random() * len(offers))]
    if not isinstance(offer, Choose):
        return offer
    return offer.action(dice.sample(offer.cards, dice.choice(offer.sizes)))


def every_action(offers: Iterable[Any]) -> Iterator[Any]:
    for offer in offers:
        yield from offer if isinstance(offer, Choose) else (offer,)


class Solver:
    """Solves states that follow from one state, and remembers what it finds.

    Two sides are searched by alpha-beta, as one number that the first side wants high. With more,
    nothing can be pruned: each state's ending is the one that its mover likes best.
    """

    def __init__(
        self, scoring: Scoring, first: Any, budget: int, apply: Callable[..., Any] | None = None
    ) -> None:
        definition = scoring.definition
        shortcuts, self._game = definition.shortcuts(first), definition.game
        self._key, self._banked, self._promise = shortcuts.key, shortcuts.banked, shortcuts.promise
        self._scoring, self._apply = scoring, apply or self._game.apply
        self._lazy = hasattr(self._game, "offers")
        self._budget, self.spent = check_count(budget, "budget"), 0
        self._ours, self._theirs = scoring.sides[0], scoring.sides[-1][0]
        self._bounds: dict[Hashable, tuple[Any, Any]] = {}
        self._endings: dict[Hashable, Outcome] = {}

    def solve(self, state: Any) -> Solution:
        line = []
        value = self._value(state) if len(self._scoring.sides) <= 2 else None
        while state.turn is not None:
            action = self._best_of_many(state, 0)[0] if value is None else self._keep(state, value)
            line.append(action)
            state = self._apply(state, action)
        outcome = self._game.outcome(state)
        assert outcome is not None
        return Solution(outcome, tuple(line))

    def _actions(self, state: Any) -> Iterable[Any]:
        seat = self._game.to_act(state)[0]
        if self._lazy:
            return every_action(self._scoring.definition.offers(state, seat))
        return self._game.legal_actions(state, seat)

    def after(self, state: Any, action: Any, depth: int) -> Any:
        if self.spent == self._budget:
            raise OverBudget(
                f"the game is not solved within the budget of {self._budget:,} actions"
            )
        if depth >= _LONGEST:
            raise OverBudget(f"the game can last beyond the budget of {_LONGEST} actions in a line")
        self.spent += 1
        return self._apply(state, action)

    # One side, or two

    def _value(self, state: Any) -> Any:
        return self._search(state, -inf, inf, 0)

    def _keep(self, state: Any, value: Any) -> Any:
        """An action that keeps the state's value."""
        window = value - 1, value + 1, 1
        return next(
            action
            for action in self.likeliest_first(state)
            if self._search(self.after(state, action, 0), *window) == value
        )

    def likeliest_first(self, state: Any) -> Iterable[Any]:
        actions = self._actions(state)
        return sorted(actions, key=self._promise, reverse=True) if self._promise else actions

    def _search(self, state: Any, floor: Any, ceiling: Any, depth: int) -> Any:
        """The state's value if it is between floor and ceiling, or else a bound beyond them."""
        if state.turn is None:
            return self._final(state)
        key, so_far = self._key(state), self._so_far(state)
        low, high = self._bounds.get(key, (-inf, inf))
        low, high = low + so_far, high + so_far
        if low >= ceiling or low == high:
            return low
        if high <= floor:
            return high
        ours = self._game.to_act(state)[0] in self._ours
        best, least, most = -inf if ours else inf, floor, ceiling
        for action in self.likeliest_first(state):
            found = self._search(self.after(state, action, depth), least, most, depth + 1)
            if ours and found > best:
                best, least = found, max(least, found)
            elif not ours and found < best:
                best, most = found, min(most, found)
            if least >= most:
                break
        low, high = best if best > floor else low, best if best < ceiling else high
        self._bounds[key] = low - so_far, high - so_far
        return best

    def _so_far(self, state: Any) -> int:
        if self._banked is None:
            return 0
        scores = self._banked(state)
        return self._scoring.direction * (scores[0] - scores[self._theirs])

    def _final(self, state: Any) -> Any:
        if self._banked:  # the best margin is then the best result
            return self._so_far(state)
        outcome = self._game.outcome(state)
        assert outcome is not None
        result, lead = self._scoring.worth(outcome, 0)
        return int(result) * _RESULT + (int(lead) if lead == int(lead) else Fraction(lead))

    # Three sides or more

    def _best_of_many(self, state: Any, depth: int) -> tuple[Any, Outcome]:
        best: tuple[Any, Any, Any] | None = None
        for action in self._actions(state):
            after = self.after(state, action, depth)
            if (ending := self._game.outcome(after)) is None:
                key = self._key(after), self._banked and self._banked(after)
                if (ending := self._endings.get(key)) is None:
                    ending = self._endings[key] = self._best_of_many(after, depth + 1)[1]
            worth = self._scoring.worth(ending, action.seat)
            if best is None or worth > best[0]:
                best = worth, action, ending
        assert best is not None
        return best[1:]
