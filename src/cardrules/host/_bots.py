"""Seats that no person plays: what a bot sends and when, and the move for a silent seat."""

from collections.abc import Iterator
from typing import Any

from .._core.actions import Choose
from .._core.definition import Definition
from .._core.errors import IllegalAction, show
from .._core.race import Race, Shout
from .._core.shuffle import fractions, shuffled
from .._players import find_bot
from ._table import Table, Thought, check_table, drawn


def think(table: Table[object, object, object]) -> tuple[Thought, ...]:
    """Ask the table's bots what they will do. Hand the result to :func:`tick`.

    ``tick`` does this itself, but it can take a second or more. So a server that has other tables
    to look after calls this in a thread or a process whenever :attr:`Table.thinking` is true.
    """
    if not check_table(table).thinking:
        return ()
    definition, thoughts = table._definition, []
    for seat in table._unasked:
        name, view = table._bots[seat] or "", definition.game.view(table._state, seat)
        seed = drawn(table._secret, f"bot {seat} at {table._decision}")
        planned = sends(definition, find_bot(definition.name, name)(view, seed=seed), view, 0)
        thoughts.append(Thought(table._position, seat, name, tuple(planned)))
    return tuple(thoughts)


def sends(
    definition: Definition, answer: object, view: Any, pause_ms: int
) -> Iterator[tuple[int, Any]]:
    """What a bot's answer to a view has it send, each after the milliseconds that it takes.

    In a race that is any shout once it is complete, and then on the bot's turn its move.
    """
    race = definition.race
    if race is None:
        yield pause_ms, _legal(definition, view, answer, answer)
        return
    if answer is not None:
        shout = _checked(definition, race, view, answer)
        made = max(0, shout.at_ms, (shout.touch_ms or 0) if race.needs_touch(view) else 0)
        yield made, shout
        pause_ms = max(pause_ms, made)
    if view.turn == view.seat:  # also after a shout, which may leave the position as it is
        yield pause_ms, definition.game.legal_actions(view, view.seat)[0]


def _checked(definition: Definition, race: Race, view: Any, shout: object) -> Shout:
    if not isinstance(shout, Shout):
        raise blamed(view.seat, shout, "game.action", "That is not a Shout or None.")
    if race.word(_legal(definition, view, race.call(shout.seat, shout.word), shout)) is None:
        raise blamed(view.seat, shout, "game.action", "That is not a call.")
    return shout


def _legal(definition: Definition, view: Any, action: Any, answer: object) -> Any:
    if getattr(action, "seat", view.seat) != view.seat:
        raise blamed(view.seat, answer, "game.seat", "That is for another seat.")
    if refusal := definition.game.why_illegal(view, action):
        raise blamed(view.seat, answer, refusal.rule, refusal.message)
    return action


def blamed(seat: int, answer: object, rule: str, why: str) -> IllegalAction:
    return IllegalAction(rule, f"the bot in seat {seat} returned {show(answer)}: {why}")


def move_for(table: Table, seat: int) -> Any:
    """A move by chance, for a seat that makes none. Any rule would tell of the cards it keeps."""
    definition, race = table._definition, table._definition.race
    moves = [
        offer
        for offer in definition.offers(table._state, seat)
        if race is None or isinstance(offer, Choose) or race.word(offer) is None
    ]
    seed = drawn(table._secret, f"move {seat} at {table._position}")
    which, how_many, *_ = fractions(seed)
    move = moves[int(which * len(moves))]
    if not isinstance(move, Choose):
        return move
    return move.action(shuffled(move.cards, seed)[: move.sizes[int(how_many * len(move.sizes))]])
