"""How ``cardrules.testing`` explores Snap."""

from collections.abc import Callable, Iterator
from itertools import count
from random import Random

from .. import snap
from .._core.definition import Strategies

_PATIENCE = 150  # actions before the players start to hurry the end


def near_misses(state: snap.State) -> Iterator[snap.Action]:
    """Actions that are legal, or would be but for one thing."""
    for seat in range(-1, state.players + 1):
        yield snap.Flip(seat)
        yield snap.Call(seat, state.words[seat % len(state.words)])
    for word in ("snap", "snap pool", "cat", "sheep"):
        yield snap.Call(state.turn or 0, word)


def adapt(state: snap.State, action: snap.Action) -> snap.Action:
    """The nearest action in a game from which earlier ones were cut."""
    return snap.Flip(state.turn) if isinstance(action, snap.Flip) else action


def player(random: Random) -> Callable[[snap.State], snap.Action]:
    """Play every seat of one game, with more or less care.

    Uniform choice would be nearly all wrong calls. Fair play can last for thousands of flips, so
    in a long game the leader gets quicker and the others more careless.
    """
    rash, sleepy = random.choice((0, 0, 0.03, 0.1, 0.3)), random.choice((0, 0.2, 0.6))
    clock = count()

    def choose(state: snap.State) -> snap.Action:
        hurry = max(0, next(clock) - _PATIENCE) / _PATIENCE
        flip, *others = snap.legal_actions(state)
        calls = [call for call in others if isinstance(call, snap.Call)]
        if snap.matches(state) and random.random() >= sleepy:
            wins = [call for call in calls if snap.verdict(state, call).kind is snap.Kind.WINS]
            if wins and hurry:
                return max(wins, key=lambda call: state.cards[call.seat])
            if wins and random.random() < 0.85:
                tie = snap.Tied(random.sample(wins, random.randint(1, min(len(wins), 3))))
                return tie.calls[0] if snap.why_illegal(state, tie) else tie
        elif random.random() >= rash + min(hurry, 0.3):
            return flip
        return random.choice(calls) if calls else flip

    return choose


STRATEGIES = Strategies(player=player, near_misses=near_misses, adapt=adapt)
