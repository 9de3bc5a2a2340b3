"""A bot as a client of the host."""

from .._core.chance import derive
from .._core.errors import SetupError, show
from .._core.games import find_definition
from .._core.setup import check_count
from ..host import Act, Update
from ._bot import Bot, checked_shout
from ._names import find_bot


def answer(
    bot: str | Bot, update: Update, *, seed: int | str, pause_ms: int = 1_000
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
    view, position = update.view, update.position
    definition = find_definition(view.game)
    bot, seed = find_bot(view.game, bot), derive(seed, position, view.seat)
    if view.seat is None or not update.legal:
        return ()
    if (race := definition.race) is None:
        return ((pause_ms, Act(position, bot(view, seed=seed))),)

    messages = []
    if (shout := bot(view, seed=seed)) is not None:
        shout = checked_shout(definition, race, view, shout)
        made = max(shout.at_ms, shout.touch_ms or 0) if race.needs_touch(view) else shout.at_ms
        call = race.call(shout.seat, shout.word)
        messages.append((made, Act(position, call, at_ms=shout.at_ms, touch_ms=shout.touch_ms)))
        pause_ms = max(pause_ms, made)
    if view.turn == view.seat:  # also after a shout, which may leave the position as it is
        messages.append((pause_ms, Act(position, update.legal[0])))
    return tuple(messages)
