"""A bot in its seat: what it sends and when, and what a host would make of a table of them."""

from collections.abc import Iterable, Iterator
from typing import Any

from .._core.chance import derive
from .._core.definition import Definition
from .._core.errors import IllegalAction, SetupError, show
from .._core.games import find_definition
from .._core.race import Race, Shout
from .._core.setup import check_count
from ..host import Act, Timing, Update
from ..host import _race as windows
from ._bot import Bot
from ._names import find_bot

PAUSE_MS = 1_000

Sent = tuple[int, Any]
"""A shout, or the action of the seat in turn, after the milliseconds that it takes."""


def answer(
    bot: str | Bot, update: Update, *, seed: int | str, pause_ms: int = PAUSE_MS
) -> tuple[tuple[int, Act], ...]:
    """What a bot, or the bot of that name, sends the host in answer to its seat's update.

    Each message comes with how many milliseconds after the update to send it, soonest first.
    Drop those still unsent when the seat's next update arrives. One seed serves a whole table.
    ``pause_ms`` is the wait before a play or a flip; a shout waits for the bot's reaction.

    >>> table = host.new("snap", seed=7, dealer=1)
    >>> update = host.receive(table, 0, host.Join(), now_ms=0).mail[0].message
    >>> [(delay, str(act.action)) for delay, act in bots.answer("hard", update, seed=1)]
    [(1000, '0: flip')]
    """
    if not isinstance(update, Update):
        raise SetupError(f"a bot answers a host.Update, not {show(update)}")
    pause_ms = check_count(pause_ms, "pause_ms", least=0)
    view, position, key = update.view, update.position, derive(seed)
    definition, bot = find_definition(view.game), find_bot(view.game, bot)
    if view.seat is None or not update.legal:
        return ()
    if (race := definition.race) is None:
        return ((pause_ms, Act(position, bot(view, seed=derive(key, position)))),)

    def act(sent: Any) -> Act:
        if not isinstance(sent, Shout):
            return Act(position, sent)
        call = race.call(sent.seat, sent.word)
        return Act(position, call, at_ms=sent.at_ms, touch_ms=sent.touch_ms)

    shout = bot(view, seed=derive(key, position, view.seat))
    return tuple((at, act(sent)) for at, sent in sends(definition, race, view, shout, pause_ms))


def sends(
    definition: Definition, race: Race, view: Any, shout: object, pause_ms: int
) -> Iterator[Sent]:
    """What a racing bot sends: any shout once it is complete, and on its turn the flip."""
    if shout is not None:
        shout = _checked(definition, race, view, shout)
        touched = shout.touch_ms if race.needs_touch(view) else None
        made = max(0, shout.at_ms, touched or 0)
        yield made, shout
        pause_ms = max(pause_ms, made)
    if view.turn == view.seat:  # also after a shout, which may leave the position as it is
        yield pause_ms, definition.game.legal_actions(view, view.seat)[0]


def _checked(definition: Definition, race: Race, view: Any, shout: object) -> Shout:
    """What a bot returned for a view, if it is a legal shout of its own seat."""
    blame = f"the bot in seat {view.seat} returned"
    if not isinstance(shout, Shout):
        raise IllegalAction("game.action", f"{blame} {show(shout)}, not a Shout or None.")
    if shout.seat != view.seat:
        raise IllegalAction("game.seat", f"{blame} a shout for seat {show(shout.seat)}.")
    call = race.call(shout.seat, shout.word)
    if refusal := definition.game.why_illegal(view, call):
        raise IllegalAction(refusal.rule, f"{blame} an illegal shout: {refusal.message}")
    if race.word(call) is None:
        raise IllegalAction("game.action", f"{blame} a shout of {show(shout.word)}, not a call.")
    return shout


def decided(
    definition: Definition, state: Any, timing: Timing, messages: Iterable[Sent]
) -> tuple[Any, ...]:
    """The actions that a host makes of a position's messages, if each arrives as it is sent."""
    window = None
    for age, sent in sorted(messages, key=lambda message: message[0]):
        due = windows.due(definition, state, timing, window)
        if due is not None and age >= due:
            break
        here = definition, state, timing, window, age
        if not isinstance(sent, Shout):
            window = windows.with_move(*here, sent)
        elif isinstance(heard := windows.with_shout(*here, sent), windows.Window):
            window = heard
    return windows.close(definition, state, window).actions
