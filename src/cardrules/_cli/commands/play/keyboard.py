"""Single key presses, with no echo and no wait for Enter."""

import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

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
    import os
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
