"""Taking the terminal over, and giving it back as it was."""

import os
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from rich.console import Console, Group
from rich.control import Control
from rich.screen import Screen
from rich.text import Text

from . import keyboard

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGTSTP")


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


@contextmanager
def noted_signals() -> Iterator[list[int]]:
    """Note signals in a list, so that none cuts a move or a save short.

    Only a second Ctrl-C interrupts at once: a variant's code might never return.
    """
    noted: list[int] = []

    def note(number: int, frame: object) -> None:
        if number == signal.SIGINT and number in noted:
            raise KeyboardInterrupt
        noted.append(number)

    numbers = [getattr(signal, name) for name in _SIGNALS if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, note) for number in heeded}
    try:
        yield noted
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)


def suspend_if_asked(noted: list[int]) -> bool:
    """If the only signal noted is Ctrl-Z, stop until the shell says to go on."""
    if sys.platform == "win32" or set(noted) != {signal.SIGTSTP}:
        return False
    noted.clear()
    handler = signal.signal(signal.SIGTSTP, signal.SIG_DFL)
    signal.raise_signal(signal.SIGTSTP)
    signal.signal(signal.SIGTSTP, handler)
    return True
