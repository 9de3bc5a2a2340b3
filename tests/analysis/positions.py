"""Positions near the end of a game, and their worth by brute force."""

from fractions import Fraction
from itertools import islice

from cardrules import bots, find_definition


def ending_of(game, seed, left, **setup):
    """The state so many actions before the end of a random game."""
    state = find_definition(game).game.new(seed=seed, **setup)
    steps = islice(bots.play_out(state, ["random"] * state.players, seed=seed), 1_000)
    return [state, *[after for _, after in steps]][-left - 1 :][0]


def worth(state, outcome, seat):
    """A seat's share of the win and its score, each less the other sides' mean."""
    definition = find_definition(state.game)
    sign = -1 if definition.layout(definition.game.view(state, None)).lowest_wins else 1
    sides = outcome.sides or [(one,) for one in range(state.players)]
    others = [side[0] for side in sides if seat not in side]
    won = sum(side[0] in outcome.winners for side in sides)
    shares = [Fraction(one in outcome.winners, won or 1) for one in range(state.players)]
    scores = [sign * Fraction(score) for score in outcome.scores]
    return tuple(
        each[seat] - sum(each[one] for one in others) / len(others) for each in (shares, scores)
    )


def brute_force(state):
    """The ending if every seat takes the first of its best actions. Nothing is remembered."""
    game = find_definition(state.game).game
    if state.turn is None:
        return game.outcome(state)
    ends = [brute_force(game.apply(state, one)) for one in game.legal_actions(state, state.turn)]
    return max(ends, key=lambda end: worth(state, end, state.turn)) if ends[1:] else ends[0]
