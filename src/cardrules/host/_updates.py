"""Moving a table to its next position, and telling each seat what it may know of it."""

from collections.abc import Iterable
from typing import Any

import attrs

from ..narration import tell, tell_outcome
from ._limits import MAX_ACTIONS
from ._messages import Mail, Played, Update
from ._table import Table


def advance(table: Table, actions: Iterable[Any]) -> tuple[Table, list[Mail]]:
    """Take legal actions. However many they are, they lead to one new position."""
    state, played, told = table._state, [], []
    for action in actions:
        before = table._game.view(state, None)
        state, events = table._game.step(state, action)
        told.append(tell(action, events, table.names, before=before))
        played.append(Played(action, events))
    log = table._log.plus(step.action for step in played)
    position = table._position + 1
    table = attrs.evolve(table, state=state, log=log, position=position, window=None, age=0)
    return table, to_everybody(table, tuple(played), told)


def to_everybody(
    table: Table, played: tuple[Played, ...] = (), told: Iterable[str] = ()
) -> list[Mail]:
    story = _story(table, told)
    seats = (*range(table._state.players), None)
    return [Mail(seat, _update(table, seat, played, story)) for seat in seats]


def catch_up(table: Table, seat: int | None) -> Update:
    return _update(table, seat, (), _story(table, ()))


def _update(
    table: Table, seat: int | None, played: tuple[Played, ...], story: tuple[str, ...]
) -> Update:
    """Legal actions are worked out from the view, so they cannot tell more than it does."""
    view = table._game.view(table._state, seat)
    legal = () if seat is None or table._full else table._game.legal_actions(view)
    return Update(table._position, view, legal, played, story, table.names)


def _story(table: Table, told: Iterable[str]) -> tuple[str, ...]:
    story = list(told)
    if outcome := table._game.outcome(table._state):
        story.append(tell_outcome(outcome, table.names, view=table._game.view(table._state, None)))
    elif table._full:
        story.append(f"The game stops here, at the table's limit of {MAX_ACTIONS:,} actions.")
    return tuple(story)
