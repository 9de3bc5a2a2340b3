"""A user's program that is written once for both games. It must pass ``mypy --strict``."""

from collections.abc import Callable
from random import Random
from typing import TypeVar, assert_never, assert_type

import attrs

import cardrules
from cardrules import AnyState, AnyView, Card, Game, Outcome, records, snap, snitchems

S = TypeVar("S", bound=AnyState)
V = TypeVar("V", bound=AnyView)
A = TypeVar("A")


def play(game: Game[S, V, A], state: S, choose: Callable[[V, tuple[A, ...]], A]) -> S:
    while game.outcome(state) is None:
        view = game.view(state, state.turn)
        assert view.seat == view.turn and view.players == state.players
        action = game.parse_action(str(choose(view, game.legal_actions(view))))
        assert game.why_illegal(game.sample_state(view, seed=1), action) is None
        state, events = game.step(state, action)
        assert all(event.count for event in events) and not game.violations(state)
    return state


def finish(game: Game[S, V, A]) -> Outcome | None:
    state, random = game.rematch(game.new(seed=1), seed=2), Random(3)
    return game.outcome(play(game, state, lambda view, legal: random.choice(legal)))


def greedy(view: snitchems.View, legal: tuple[snitchems.Action, ...]) -> snitchems.Action:
    return max(legal, key=lambda play: len(play.taken))


def who(action: snap.Action) -> int:
    match action:
        case snap.Flip(seat) | snap.Call(seat, _):
            return seat
        case snap.Tied(calls):
            return calls[0].seat
        case _:
            assert_never(action)


@attrs.frozen
class Colours(snap.Variant):
    name = "colours"

    def replace(self, hooks: snap.Hooks) -> snap.Hooks:
        def red(card: Card) -> bool:
            return card.suit in "DH"

        return attrs.evolve(hooks, match_key=red)


fished = play(snitchems, snitchems.new(seed=7), greedy)
assert_type(fished, snitchems.State)
dealt = snap.new(seed=7, dealer=1, variants=[Colours(), "one-pile", {"name": "tie"}])
assert_type(play(snap, dealt, lambda view, legal: legal[0]), snap.State)
assert_type(cardrules.loads(cardrules.dumps(fished), snitchems.State), snitchems.State)
record = records.Record(snap, start=dealt, tags={"event": "types"})
assert_type(records.replay(record, game=snap), snap.State)
assert records.replay(record).stock_sizes == records.replay(record, 0, game="snap").stock_sizes
for outcome in (finish(snap), finish(snitchems)):
    assert outcome is not None
    print(outcome.reason)
print(who(snap.legal_actions(dealt)[0]))
