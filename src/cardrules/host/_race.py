"""How long a table waits, and a race over lines of unequal speed, as pure functions.

Each client times its player from when it showed the position, so the line's delay drops out. The
first shout that could change anything opens a window one slow round trip long, by the end of
which every quicker shout has arrived. Then all go to the game's judge together.

While a position is contested, the turn's move waits too, for the shouts of those who have yet to
see it. Nothing tells the other seats that a window is open. For a moment after a race, those who
came second are still calling, so there is a grace in which a wrong call costs nothing.

Every time here is an *age*: the milliseconds for which the position has stood. Bots' games are
timed by these functions too.
"""

from __future__ import annotations

from typing import Any

import attrs

from .._core.checks import check_count
from .._core.definition import Definition
from .._core.errors import SetupError, show
from .._core.race import Closing, Race, Result, Shout, close_race, result_alone

MAX_WINDOW_MS = 5_000
MAX_REACT_MS = 60_000
MAX_TURN_MS = 30 * 24 * 60 * 60 * 1000
MAX_TIE_MS = 1_000
"""The most that a rule of ties adds to a window."""
PAUSE_MS = 1_000


def _window(value: int) -> int:
    return check_count(value, "window_ms", 0, MAX_WINDOW_MS)


def _react(value: int) -> int:
    return check_count(value, "react_ms", 0, MAX_REACT_MS)


def _turn(value: int | None) -> int | None:
    return None if value is None else check_count(value, "turn_ms", 1, MAX_TURN_MS)


def _pause(value: int) -> int:
    return check_count(value, "pause_ms", 0, MAX_TURN_MS)


@attrs.frozen(kw_only=True)
class Timing:
    """How long a table waits, in milliseconds. The defaults suit people on the internet.

    ``window_ms``
        How long calls are gathered after the first arrives; at most 5,000. A race is fair to a
        player whose round trip is shorter. With everybody at one machine, set it to 1.
    ``react_ms``
        How long everybody has to call a match before the next card may cover it, and how long
        after a race a wrong call costs nothing; at most 60,000.
    ``turn_ms``
        How long a person has for a turn before the host makes a move for them; at most 30 days.
        ``None`` waits for ever.
    ``pause_ms``
        How long a bot waits before its move, so that people can follow the game.
    """

    window_ms: int = attrs.field(default=500, converter=_window)
    react_ms: int = attrs.field(default=1_000, converter=_react)
    turn_ms: int | None = attrs.field(default=None, converter=_turn)
    pause_ms: int = attrs.field(default=PAUSE_MS, converter=_pause)


def check_timing(timing: object) -> Timing:
    if not isinstance(timing, Timing):
        raise SetupError(f"timing must be a host.Timing, not {show(timing)}")
    return timing


@attrs.frozen
class Window:
    """What waits at a position."""

    closes: int
    """The age at which the wait ends."""
    shouts: tuple[Shout, ...] = ()
    """At most one for each seat, with the times that count."""
    move: Any = None
    """The move, such as a flip, that the seat in turn has asked for."""
    opened: int = 0
    """The age at which the first shout arrived."""


@attrs.frozen
class Grace:
    """The time after a race in which a call that would be wrong is only late."""

    until: int
    """The age at which it ends."""
    flipped: bool = False
    """Whether a move has been made since the race. Each seat is then forgiven once."""
    used: tuple[int, ...] = ()
    """The seats that have been."""
    race_ms: int = 0
    """How long the race lasted, to tell a late caller how late."""


@attrs.define
class Referee:
    """The race at one position. Close it once its age reaches :meth:`due`, before hearing more."""

    definition: Definition
    race: Race
    state: Any
    timing: Timing
    window: Window | None = None
    grace: Grace | None = None

    def due(self, move_at: int | None) -> int | None:
        """When the position closes if nothing more arrives, given when the host would move."""
        if self.window:
            return self.window.closes
        if move_at is None:
            return self._all_heard() if self.race.waits_for_all(self.state) else None
        return self.move_due(move_at)

    def move_due(self, age: int) -> int:
        """When a move that is asked for at ``age`` may be made."""
        if self.race.waits_for_all(self.state):
            return self._all_heard()
        if self.race.contested(self.state):
            return max(age, self.timing.react_ms) + self.timing.window_ms
        return age

    def shouts_due(self, age: int) -> int:
        """Until when others are heard, if the first shout is made at ``age``.

        One that is slower than the first, yet ties with it, must have time to arrive.
        """
        if self.race.waits_for_all(self.state):
            return self._all_heard()
        return age + self.timing.window_ms + min(self.race.tie_ms(self.state) or 0, MAX_TIE_MS)

    def latest(self, age: int) -> int:
        """The latest that the window can close, given all that it holds by ``age``."""
        assert self.window
        if not self.window.shouts:
            return self.move_due(age)
        claim = max(map(_claim, self.window.shouts))
        return self.shouts_due(max(age, min(claim, age + self.timing.react_ms)))

    def makes_moves_wait(self) -> bool:
        return bool(self.window) or self.race.contested(self.state) or self.due(None) is not None

    def _all_heard(self) -> int:
        return self.timing.react_ms + self.timing.window_ms

    def hear_move(self, age: int, move: Any) -> None:
        """Take a legal move of the seat in turn, which has none waiting yet."""
        self.window = attrs.evolve(self.window or Window(self.move_due(age)), move=move)

    def counted(self, age: int, shout: Shout) -> Shout:
        """The shout with the times that count: no earlier than its arrival, less one window."""
        earliest = age - self.timing.window_ms
        touch = None if shout.touch_ms is None else max(shout.touch_ms, earliest)
        return Shout(shout.seat, shout.word, at_ms=max(shout.at_ms, earliest), touch_ms=touch)

    def hear_shout(self, age: int, shout: Shout) -> Result | None:
        """Take a shout that arrives at ``age``. Give its result, unless it waits in the window."""
        window, shout = self.window or Window(0), self.counted(age, shout)
        if any(earlier.seat == shout.seat for earlier in window.shouts):
            return Result.REPEATED
        result, changes = result_alone(self.definition.game, self.race, self.state, shout)
        if result is Result.WRONG and self._forgives(shout.seat, min(shout.at_ms, age)):
            return Result.LATE
        if not changes:
            return result
        # A time that is claimed before it has come must not close the window on quicker rivals.
        opened = window.opened if window.shouts else age
        claim = _claim(shout)
        made = min(claim, opened + self.timing.react_ms)
        shouts = (*window.shouts, shout)
        if len(shouts) == len(self.definition.game.to_act(self.state)):
            closes = age
        elif not window.shouts:
            closes = self.shouts_due(max(age, made))
        else:
            closes = max(window.closes, self.shouts_due(made)) if claim > age else window.closes
        self.window = Window(closes, shouts, window.move, opened)
        return None

    def _forgives(self, seat: int, age: int) -> bool:
        grace = self.grace
        if grace is None or age >= grace.until or seat in grace.used:
            return False
        if grace.flipped:
            self.grace = attrs.evolve(grace, used=(*grace.used, seat))
        return True

    def close(self, age: int, unasked: Any) -> tuple[Closing, Grace | None]:
        """Decide the position, and give the next one's grace. With no window, try ``unasked``."""
        window = self.window or Window(0, (), unasked)
        closing = close_race(self.race, self.state, window.shouts, window.move)
        if closing.moved:
            return closing, self.grace_after_a_move(age)
        return closing, Grace(self.timing.react_ms, race_ms=age)

    def grace_after_a_move(self, age: int) -> Grace | None:
        """What is left of the grace for the next position, if a move is made at ``age``."""
        grace = self.grace
        return Grace(grace.until - age, True, grace.used) if grace and age < grace.until else None


def _claim(shout: Shout) -> int:
    return max(shout.at_ms, shout.touch_ms or 0)
