"""A look to the end of the deal, summed over sampled states.

In each sample the seat tries all its own choices, and the others score the most that they can.
Samples in which the seat has seen the same plays share a node, and a node's choice is made once
for all of them. So no plan depends on a card that the seat will not have seen by then.
"""

from collections.abc import Hashable
from random import Random

from .. import Play, State, apply, legal_actions, outcome
from ._worth import best, best_first, by_cards, gains, standing

_FIRST_WIDTH = 12
_LATER_WIDTH = 4
_IN_HAND = 0.2
"""The extra weight of points scored at once. A few samples may miss the one card that would spoil
a large prize left for later."""


class Line:
    """What followed one of the seat's choices."""

    __slots__ = ("choices", "total")

    def __init__(self) -> None:
        self.total = 0.0
        self.choices: dict[Hashable, list[Line]] = {}

    def worth(self) -> float:
        return self.total + sum(max(map(Line.worth, lines)) for lines in self.choices.values())


class Lookahead:
    def __init__(self, sample: State, seat: int, seed: str) -> None:
        self._seat = seat
        self._stock_size = sample.stock_size
        self._random = Random(seed).random
        self._luck = 0.0
        self.lines = {play: Line() for play in _shortlist(sample, _FIRST_WIDTH).values()}

    def add(self, sample: State) -> None:
        self._luck = self._random()
        for play, line in self.lines.items():
            after = apply(sample, play)
            if not by_cards(sample):
                line.total += _IN_HAND * standing(after, self._seat)
            self._follow(after, line)

    def best(self) -> Play:
        return max(self.lines, key=lambda play: self.lines[play].worth())

    def _follow(self, state: State, line: Line) -> None:
        seen: list[Hashable] = []
        while state.stock_size == self._stock_size and (plays := legal_actions(state)):
            if state.turn == self._seat and len(plays) > 1 and len(state.hands[self._seat]) > 1:
                options = _shortlist(state, _LATER_WIDTH)
                key = (*seen, *options)
                if key not in line.choices:
                    line.choices[key] = [Line() for _ in options]
                for play, later in zip(options.values(), line.choices[key], strict=True):
                    self._follow(apply(state, play), later)
                return
            play = self._guess(state, plays)
            seen.append((play.card.rank, len(play.taken)))
            state = apply(state, play)
        line.total += self._judge(state)

    def _guess(self, state: State, plays: tuple[Play, ...]) -> Play:
        if len(plays) == 1:
            return plays[0]
        likely = best(plays, gains(state, plays))
        return likely[int(self._luck * len(likely))]

    def _judge(self, state: State) -> float:
        before = standing(state, self._seat)
        if outcome(state):
            return before
        state = apply(state, self._guess(state, legal_actions(state)))
        return (before + standing(state, self._seat)) / 2


def _shortlist(state: State, width: int) -> dict[Hashable, Play]:
    """The plays that gain most. Of those alike in their ranks and their gain, one is enough."""
    found: dict[Hashable, Play] = {}
    for play, gain in best_first(state, legal_actions(state)):
        found.setdefault((gain, play.card.rank, *[card.rank for card in play.taken]), play)
        if len(found) == width:
            break
    return found
