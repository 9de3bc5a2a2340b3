"""Moving a table to its next position, and telling each seat what it may know of it."""

from collections.abc import Iterable

import attrs

from ..narration import tell, tell_outcome
from ._limits import MAX_ACTIONS
from ._messages import Action, Mail, Played, Update
from ._table import Table


def advance(table: Table, actions: Iterable[Action]) -> tuple[Table, list[Mail]]:
    """Take legal actions. However many they are, they lead to one new position."""
    state, played = table._state, []
    for action in actions:
        state, events = table._game.step(state, action)
        played.append(Played(action, events))
    log = table._log.plus(step.action for step in played)
    position = table._position + 1
    table = attrs.evolve(table, state=state, log=log, position=position, window=None, age=0)
    return table, to_everybody(table, tuple(played))


def to_everybody(table: Table, played: tuple[Played, ...] = ()) -> list[Mail]:
    story = _story(table, played)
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


def _story(table: Table, played: tuple[Played, ...]) -> tuple[str, ...]:
    story = [tell(step.action, step.events, table.names) for step in played]
    if outcome := table._game.outcome(table._state):
        story.append(tell_outcome(outcome, table.names))
    elif table._full:
        story.append(f"The game stops here, at the table's limit of {MAX_ACTIONS:,} actions.")
    return tuple(story)
