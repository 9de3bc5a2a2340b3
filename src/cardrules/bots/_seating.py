"""A bot as a client of the host."""

from reprlib import repr as brief

import attrs

from .. import SetupError, snap
from .._core.chance import derive
from .._core.setup import check_count
from ..host import Act, Update
from ._checks import checked_shout
from ._names import find_bot
from ._protocol import Bot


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
        raise SetupError(f"a bot answers a host.Update, not {brief(update)}")
    check_count(pause_ms, "pause_ms", least=0)
    view, position = update.view, update.position
    bot, seed = find_bot(view.game, bot), derive(seed, position, view.seat)
    if view.seat is None or not update.legal:
        return ()
    if not isinstance(view, snap.View):
        return ((pause_ms, Act(position, bot(view, seed=seed))),)

    messages = []
    if (shout := bot(view, seed=seed)) is not None:
        shout = checked_shout(shout, view.seat, view)
        call, made = snap.Call(shout.seat, shout.word), _made_at(shout, view)
        messages.append((made, Act(position, call, at_ms=shout.at_ms, touch_ms=shout.touch_ms)))
        pause_ms = max(pause_ms, made)
    if view.turn == view.seat:  # also after a shout, which may leave the position as it is
        messages.append((pause_ms, Act(position, snap.Flip(view.seat))))
    return tuple(messages)


def _made_at(shout: snap.Shout, view: snap.View) -> int:
    """When the shout is complete: only once the hand lands, if the rules need that."""
    voice_alone = attrs.evolve(shout, touch_ms=None)
    [result] = snap.judge(snap.sample_state(view, seed=0), [voice_alone]).results
    return max(shout.at_ms, shout.touch_ms or 0) if result is snap.Result.VOID else shout.at_ms
