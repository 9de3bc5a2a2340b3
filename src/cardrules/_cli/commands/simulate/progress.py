"""Progress on stderr: a bar in a terminal, and elsewhere a line now and then."""

import shutil
import sys
from datetime import timedelta
from time import monotonic

from ....simulate import Summary
from ...console import complain

_BAR_WIDTH = 24
_BAR_EVERY = 0.1
_LINE_EVERY = 5.0


class Progress:
    def __init__(self, games: int) -> None:
        self.summaries: tuple[Summary, ...] = ()
        self._games = games
        self._live = sys.stderr.isatty()
        self._started = monotonic()
        self._due = self._started + (0 if self._live else _LINE_EVERY)
        self._width = 0

    def __enter__(self) -> None:
        pass

    def __exit__(self, *error: object) -> None:
        if self._width:
            self._draw("")

    def show(self, summaries: tuple[Summary, ...]) -> None:
        self.summaries = summaries
        now, done = monotonic(), summaries[0].games
        if now < self._due:
            return
        self._due = now + (_BAR_EVERY if self._live else _LINE_EVERY)
        text = f"{done:,} of {self._games:,} games"
        if done:
            left = (now - self._started) * (self._games - done) / done
            text += f", {timedelta(seconds=round(min(left, 1e9)))} left"
        if self._live:
            filled = _BAR_WIDTH * done // self._games
            self._draw(f"[{'#' * filled:{_BAR_WIDTH}}] {text}")
        else:
            print(text, file=sys.stderr, flush=True)

    def show_interrupt(self) -> None:
        complain(f"interrupted after {self.summaries[0].games:,} of {self._games:,} games")

    def _draw(self, text: str) -> None:
        """Overwrite the line, and the ^C that a terminal may have echoed after it."""
        room = shutil.get_terminal_size().columns - 3
        self._width = min(room, max(self._width, len(text)))
        line = text[:room].ljust(self._width) if text else " " * (self._width + 2) + "\r"
        print("\r" + line, end="", file=sys.stderr, flush=True)
