"""Snap over lines of unequal speed.

Each client times its player from when it showed the position, so the line's delay drops out. The
first shout that could change anything opens a window one slow round trip long, by the end of
which every quicker shout has arrived. Then all go to ``snap.judge`` together.

While a match shows, a flip waits too, for the shouts of those who have yet to see the match.
Nothing tells the other seats that a window is open.
"""

import attrs

from .. import snap
from ._limits import MAX_TIE_MS
from ._messages import Act, Judged, Mail, Refused
from ._table import Table, Window
from ._updates import advance


def window_length(table: Table) -> int:
    """A shout that is slower than the first, yet ties with it, must have time to arrive."""
    tie_window: int | None = table._state._board.hooks.tie_window
    return table._timing.window_ms + min(tie_window or 0, MAX_TIE_MS)


def flip_due(table: Table, age: int) -> int:
    """The position's age at which a flip that is asked for at ``age`` may be made."""
    if not snap.matches(table._state):
        return age
    return max(age, table._timing.react_ms) + table._timing.window_ms


def flip(table: Table) -> Table | Refused:
    """Put a legal flip in the window. If there is no reason to wait, that closes at once."""
    window = table._window or Window(flip_due(table, table._age))
    if window.flip:
        return Refused(table._position, "host.repeated", "Your flip is already waiting.")
    return attrs.evolve(table, window=attrs.evolve(window, flip=True))


def shout(table: Table, act: Act, call: snap.Call) -> Table | Judged:
    """Put a legal call in the window, unless its result is known already."""
    window = table._window or Window(0)
    if any(earlier.seat == call.seat for earlier in window.shouts):
        return Judged(act.position, call.word, snap.Result.REPEATED)
    timed = _timed(table, act, call)
    if result := idle_result(table._state, timed):
        return Judged(act.position, call.word, result)
    shouts = (*window.shouts, timed)
    if len(shouts) == len(snap.to_act(table._state)):
        closes = table._age
    else:
        closes = window.closes if window.shouts else table._age + window_length(table)
    return attrs.evolve(table, window=Window(closes, shouts, window.flip))


def _timed(table: Table, act: Act, call: snap.Call) -> snap.Shout:
    """A claimed time counts as no less than the time by the host's clock, less one window."""
    earliest = table._age - table._timing.window_ms
    at, touch = act.at_ms, act.touch_ms
    if at is None:
        at = touch = table._age if touch is None else touch
    touch = None if touch is None else max(touch, earliest)
    return snap.Shout(call.seat, call.word, at_ms=max(at, earliest), touch_ms=touch)


def idle_result(state: snap.State, shout: snap.Shout) -> snap.Result | None:
    """The result of a shout that changes nothing: void, or wrong with nothing to lose.

    Such a shout is free, so it must not open a window or end a position: a client could repeat
    it to stop the game.
    """
    ruling = snap.judge(state, [shout])
    changes = any(snap.apply(state, action) != state for action in ruling.actions)
    return None if changes else ruling.results[0]


def late(table: Table, position: int, call: snap.Call) -> Judged:
    """Answer a shout whose position has passed. One that was judged gets its result again."""
    before = dict(table._judged).get(call.seat)
    if before is None or before.position != position:
        return Judged(position, call.word, snap.Result.LATE)
    return before if before.word == call.word else Judged(position, call.word, snap.Result.REPEATED)


def close(table: Table, window: Window) -> tuple[Table, list[Mail]]:
    """Judge the shouts, or make the flip if there were none."""
    position, turn = table._position, table._state.turn
    if not window.shouts:
        return advance(table, [snap.Flip(turn)])
    ruling = snap.judge(table._state, window.shouts)
    results = {
        shout.seat: Judged(position, shout.word, result)
        for shout, result in zip(window.shouts, ruling.results, strict=True)
    }
    answers = [Mail(seat, judged) for seat, judged in sorted(results.items())]
    if window.flip:
        answers.append(Mail(turn, Refused(position, "host.stale", "A call came before your flip.")))
    judged = tuple(sorted((dict(table._judged) | results).items()))
    table, updates = advance(attrs.evolve(table, judged=judged), ruling.actions)
    return table, answers + updates
