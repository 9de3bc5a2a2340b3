"""How long a table waits."""

import attrs

from .._core.checks import check_count
from ._limits import MAX_REACT_MS, MAX_TURN_MS, MAX_WINDOW_MS


def _window(value: int) -> int:
    return check_count(value, "window_ms", 0, MAX_WINDOW_MS)


def _react(value: int) -> int:
    return check_count(value, "react_ms", 0, MAX_REACT_MS)


def _turn(value: int | None) -> int | None:
    return None if value is None else check_count(value, "turn_ms", 1, MAX_TURN_MS)


@attrs.frozen(kw_only=True)
class Timing:
    """How long a table waits, in milliseconds.

    The defaults suit the internet. With everybody at one machine, set ``window_ms=1``. At 0 a
    race closes within the last millisecond of a tie, so a dead heat goes to the first to arrive.
    """

    window_ms: int = attrs.field(default=500, converter=_window)
    """How long shouts are gathered after the first arrives: a round trip is treated fairly
    if it is strictly shorter. It is the most that lying about a time can gain. At most 5,000."""
    react_ms: int = attrs.field(default=1_000, converter=_react)
    """How long everybody has to call a match before the turn may cover it. At most 60,000."""
    turn_ms: int | None = attrs.field(default=None, converter=_turn)
    """How long a seat has for its turn before the host plays its first legal action, such as
    a flip. ``None`` waits for ever. At most 30 days."""
