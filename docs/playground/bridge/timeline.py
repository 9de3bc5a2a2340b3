"""A game's history, and the place in it that is on show."""

from typing import Any

import attrs

from cardrules import Event, find_definition, records


@attrs.define
class Step:
    action: Any
    notation: str
    events: tuple[Event, ...]
    state: Any
    told: str | None = None
    """The step in words, once they have been asked for."""


class Timeline:
    def __init__(self, record: records.Record, at: int) -> None:
        self.setup = attrs.evolve(record, actions=())
        self.setup_text = records.dumps(self.setup)
        self.definition = find_definition(record.game)
        self.game = self.definition.game
        self.steps: list[Step] = []
        self.at = 0
        self._start = records.replay(self.setup)
        for action in record.actions:
            self.add(action)
        self.at = at

    @property
    def state(self) -> Any:
        return self.state_at(self.at)

    def state_at(self, place: int) -> Any:
        return self.steps[place - 1].state if place else self._start

    def add(self, action: Any) -> None:
        """Act at the place on show. Only now is what came after dropped."""
        state, events = self.game.step(self.state, action)
        self.steps[self.at :] = [Step(action, str(action), events, state)]
        self.at += 1

    def record(self, upto: int | None = None) -> records.Record:
        return attrs.evolve(self.setup, actions=[step.notation for step in self.steps[:upto]])
