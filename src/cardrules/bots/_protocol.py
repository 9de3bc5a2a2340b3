"""What a bot is."""

from typing import Any, Protocol


class Bot(Protocol):
    """Any callable of this shape is a bot. Given the same view and seed, it should act alike."""

    def __call__(self, view: Any, /, *, seed: int | str) -> Any:
        """Decide for the view's seat.

        A Snitch'ems bot is asked on its turn, and returns a :class:`~cardrules.snitchems.Play`.
        A Snap bot is asked at every position, and returns a :class:`~cardrules.snap.Shout` timed
        from when the position appeared, or ``None`` to keep quiet. Its flips are made for it.
        """
