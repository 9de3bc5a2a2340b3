"""A race over lines of unequal speed, as pure functions. Bots' games are timed by them too.

Each client times its player from when it showed the position, so the line's delay drops out. The
first shout that could change anything opens a window one slow round trip long, by the end of
which every quicker shout has arrived. Then all go to the game's judge together.

While a position is contested, the turn's move waits too, for the shouts of those who have yet to
see it. Nothing tells the other seats that a window is open.

Every time here is an *age*: the milliseconds for which the position has stood. Start a position
with no window. Before adding a shout or a move, and again after, :func:`close` it if its age has
reached :func:`due`. In a game of turns, a move is due at once.
"""

from typing import Any

import attrs

from .._core.definition import Definition
from .._core.race import Closing, Result, Shout, close_race, idle_result
from ._limits import MAX_TIE_MS
from ._timing import Timing


@attrs.frozen
class Window:
    """What waits at a position."""

    closes: int
    """The age at which the wait ends."""
    shouts: tuple[Shout, ...] = ()
    """At most one for each seat, with the times that count."""
    move: Any = None
    """The action, such as a flip, that the seat in turn has asked for."""


def due(definition: Definition, state: Any, timing: Timing, window: Window | None) -> int | None:
    """The age at which the position is closed if nothing more arrives; ``None`` is never."""
    if window:
        return window.closes
    if state.turn is None:
        return None
    if _waits_for_all(definition, state):
        return timing.react_ms + timing.window_ms
    return None if timing.turn_ms is None else move_due(definition, state, timing, timing.turn_ms)


def move_due(definition: Definition, state: Any, timing: Timing, age: int) -> int:
    """The age at which a move that is asked for at ``age`` may be made."""
    if _waits_for_all(definition, state):
        return timing.react_ms + timing.window_ms
    if definition.race and definition.race.contested(state):
        return max(age, timing.react_ms) + timing.window_ms
    return age


def shouts_due(definition: Definition, state: Any, timing: Timing, age: int) -> int:
    """The age until which others are heard, if the first shout arrives at ``age``.

    One that is slower than the first, yet ties with it, must have time to arrive.
    """
    assert definition.race
    if definition.race.waits_for_all(state):
        return timing.react_ms + timing.window_ms
    return age + timing.window_ms + min(definition.race.tie_ms(state) or 0, MAX_TIE_MS)


def with_move(
    definition: Definition, state: Any, timing: Timing, window: Window | None, age: int, move: Any
) -> Window:
    """The window with a legal move of the seat in turn, which has none there yet."""
    if window is None:
        return Window(move_due(definition, state, timing, age), (), move)
    return Window(window.closes, window.shouts, move)


def with_shout(
    definition: Definition,
    state: Any,
    timing: Timing,
    window: Window | None,
    age: int,
    shout: Shout,
) -> Window | Result:
    """The window with a shout that arrives at ``age``, or else its result, if that is known now.

    A claimed time counts as no less than the age, less one ``window_ms``.
    """
    assert definition.race
    window = window or Window(0)
    if any(earlier.seat == shout.seat for earlier in window.shouts):
        return Result.REPEATED
    earliest = age - timing.window_ms
    touch = None if shout.touch_ms is None else max(shout.touch_ms, earliest)
    shout = Shout(shout.seat, shout.word, at_ms=max(shout.at_ms, earliest), touch_ms=touch)
    if result := idle_result(definition.game, definition.race, state, shout):
        return result
    shouts = (*window.shouts, shout)
    if len(shouts) == len(definition.game.to_act(state)):
        closes = age
    else:
        closes = window.closes if window.shouts else shouts_due(definition, state, timing, age)
    return Window(closes, shouts, window.move)


def close(definition: Definition, state: Any, window: Window | None) -> Closing:
    """Decide a position that is due. If nobody has acted, the turn's first legal move is tried."""
    window = window or Window(0, (), definition.game.legal_actions(state, state.turn)[0])
    if definition.race is None:
        return Closing((window.move,), (), moved=True)
    return close_race(
        definition.game, definition.race, state, window.shouts, window.move, sifted=True
    )


def _waits_for_all(definition: Definition, state: Any) -> bool:
    return definition.race is not None and definition.race.waits_for_all(state)
