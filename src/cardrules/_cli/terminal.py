"""Taking the terminal over, with its single keys and its signals, and giving it back as it was."""

import os
import re
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Self

from rich.console import Console, Group
from rich.control import Control
from rich.screen import Screen
from rich.text import Text

_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK", "SIGTSTP")
_NAMED = {
    **dict.fromkeys(["\r", "\n"], "enter"),
    **dict.fromkeys(["\x7f", "\b"], "backspace"),
    **dict.fromkeys(["\t", "\x1b[B", "\x1bOB", "\x1b[6~"], "next"),
    **dict.fromkeys(["\x1b[Z", "\x1b[A", "\x1bOA", "\x1b[5~"], "previous"),
    "\x1b": "escape",
    "\x15": "escape",  # Ctrl-U
    "\x04": "end",  # Ctrl-D
}
_KEY = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]?|\x1bO.|.", re.DOTALL)


def keys_in(text: str) -> list[str]:
    """Each key is a printable character or a name. Others are dropped, escape sequences whole."""
    found = _KEY.findall(text.replace("\r\n", "\n"))
    return [_NAMED.get(key, key) for key in found if key in _NAMED or key.isprintable()]


if sys.platform == "win32":
    import msvcrt
    import time

    @contextmanager
    def single_keys() -> Iterator[None]:
        yield

    def read(seconds: float) -> str:
        until, text = time.monotonic() + seconds, ""
        while not msvcrt.kbhit() and time.monotonic() < until:
            time.sleep(0.002)
        while msvcrt.kbhit():
            key = msvcrt.getwch()
            if key in "\0à":
                # An arrow or a function key starts so too. Its second half, which kbhit does not
                # see, fills the one place for a character put back.
                with suppress(OSError):
                    msvcrt.ungetwch("\0")
                key = {"\0": key, "H": "\x1b[A", "P": "\x1b[B"}.get(msvcrt.getwch(), "")
            text += key
        return text

else:
    import codecs
    import select
    import termios

    _decoder = codecs.getincrementaldecoder(getattr(sys.stdin, "encoding", None) or "utf-8")(
        "replace"
    )

    @contextmanager
    def single_keys() -> Iterator[None]:
        before, during = termios.tcgetattr(sys.stdin), termios.tcgetattr(sys.stdin)
        during[0] &= ~termios.IXON  # Ctrl-S would freeze the screen, but not the bots
        during[3] &= ~(termios.ECHO | termios.ICANON)
        during[3] |= termios.NOFLSH  # Ctrl-C would drop output, which may be the screen's reset
        during[6][termios.VMIN], during[6][termios.VTIME] = 1, 0
        try:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, during)
            yield
        finally:
            with suppress(termios.error):  # the terminal may be gone
                termios.tcflush(sys.stdin, termios.TCIFLUSH)  # keep stray keys from the shell
                termios.tcsetattr(sys.stdin, termios.TCSANOW, before)

    def read(seconds: float) -> str:
        """What is typed within that time, as soon as there is any. ``EOFError`` is a hang-up."""
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        with suppress(OSError):
            if data := os.read(sys.stdin.fileno(), 1024):
                return _decoder.decode(data)
        raise EOFError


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
    with single_keys():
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
    def interruptible(self) -> Iterator[None]:
        """Let a signal that comes again interrupt: a variant's code might never return."""
        self._interruptible = True
        try:
            yield
        finally:
            self._interruptible = False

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
