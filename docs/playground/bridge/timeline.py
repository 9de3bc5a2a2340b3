"""A game's history, and the place in it that is on show."""

from typing import Any, NamedTuple

import attrs

from cardrules import Event, find_game, records


class Step(NamedTuple):
    action: Any
    events: tuple[Event, ...]
    state: Any


class Timeline:
    def __init__(self, record: records.Record) -> None:
        self.setup = attrs.evolve(record, actions=())
        self.game = find_game(record.game)
        self.steps: list[Step] = []
        self.at = 0
        self._start = records.replay(self.setup)
        for action in record.actions:
            self.add(action)

    @property
    def state(self) -> Any:
        return self.steps[self.at - 1].state if self.at else self._start

    def add(self, action: Any) -> None:
        """Act at the place on show. If the rules allow it, what came after is dropped."""
        state, events = self.game.step(self.state, action)
        self.steps[self.at :] = [Step(action, events, state)]
        self.at += 1

    def cut(self) -> None:
        del self.steps[self.at :]

    def record(self) -> records.Record:
        return attrs.evolve(self.setup, actions=[step.action for step in self.steps])
