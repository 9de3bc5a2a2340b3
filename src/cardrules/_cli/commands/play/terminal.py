"""Taking the terminal over, and giving it back as it was."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

from rich.console import Console, Group
from rich.control import Control
from rich.screen import Screen
from rich.text import Text

from . import keyboard

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGTSTP")


def size() -> tuple[int, int]:
    """Columns and rows. The terminal is asked, since COLUMNS and LINES do not follow a resize."""
    with suppress(OSError):
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
        if columns and rows:
            return columns, rows
    return 80, 24


@contextmanager
def taken_over() -> Iterator[Console]:
    console = Console(force_terminal=True)
    with keyboard.single_keys():
        try:
            console.set_alt_screen(True)
            console.show_cursor(False)
            yield console
        finally:
            with suppress(OSError), console:  # the terminal may be gone
                console.set_alt_screen(False)
                console.show_cursor(True)


def show(console: Console, lines: Sequence[Text], columns: int, rows: int) -> None:
    console.size = columns, rows
    with console:  # one write, so nothing flickers
        console.control(Control.home())
        console.print(Screen(Group(*lines)), end="", no_wrap=True, overflow="crop")


class Signals:
    """While it is entered, signals are only noted, so that none cuts a move or a save short."""

    def __init__(self) -> None:
        self.noted: list[int] = []
        self._interruptible = False

    def __enter__(self) -> Self:
        numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
        heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
        self._before = {number: signal.signal(number, self._note) for number in heeded}
        return self

    def __exit__(self, *error: object) -> None:
        """A process that was told to end ignores the rest of a Ctrl-C that is held down."""
        for number, handler in self._before.items():
            signal.signal(number, signal.SIG_IGN if self.noted else handler)

    @contextmanager
    def interruptible(self, allowed: bool) -> Iterator[None]:
        """Whether a signal that comes again interrupts: a variant's code might never return."""
        before, self._interruptible = self._interruptible, allowed
        try:
            yield
        finally:
            self._interruptible = before

    def suspend_if_asked(self) -> bool:
        """If the only signal noted is Ctrl-Z, stop until the shell says to go on."""
        if sys.platform == "win32" or set(self.noted) != {signal.SIGTSTP}:
            return False
        self.noted.clear()
        handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
        signal.raise_signal(signal.SIGTSTP)
        signal.signal(signal.SIGTSTP, handler)
        return True

    def _note(self, number: int, frame: object) -> None:
        again = number in self.noted and number != getattr(signal, "SIGTSTP", None)
        self.noted.append(number)
        if again and self._interruptible:
            self._interruptible = False
            raise KeyboardInterrupt
