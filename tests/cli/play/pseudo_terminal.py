"""The real program on a pseudo-terminal."""

import os
import re
import select
import subprocess
import sys
import time

PATIENCE = 90
HOME, ENTER_SCREEN, LEAVE_SCREEN, SHOW_CURSOR = (
    b"\x1b[H",
    b"\x1b[?1049h",
    b"\x1b[?1049l",
    b"\x1b[?25h",
)
_CODE = re.compile(r"\x1b\[[0-9;?]*[a-zA-Z]")
_START = """
import fcntl, signal, sys, termios
fcntl.ioctl(0, termios.TIOCSCTTY, 0)
for name in "INT", "HUP", "QUIT", "TSTP":  # a runner in the background may have them ignored
    signal.signal(getattr(signal, "SIG" + name), signal.SIG_DFL)
from cardrules._cli.main import main
sys.exit(main())
"""


class Terminal:
    def __init__(self, arguments, **environment):
        import termios

        self._termios, self.output = termios, b""
        self._ours, self._theirs = os.openpty()
        self.resize(80, 24)
        self._modes = self.modes()
        unset = ("NO_COLOR", "PYTHONUNBUFFERED")
        inherited = {key: value for key, value in os.environ.items() if key not in unset}
        self.process = subprocess.Popen(
            [sys.executable, "-c", _START, *arguments],
            stdin=self._theirs,
            stdout=self._theirs,
            stderr=self._theirs,
            start_new_session=True,
            env=inherited | {"TERM": "xterm", "PYTHONIOENCODING": "utf-8"} | environment,
        )

    def modes(self):
        return self._termios.tcgetattr(self._theirs)

    def resize(self, columns, rows):
        self._termios.tcsetwinsize(self._ours, (rows, columns))
        self._size = columns, rows

    def type(self, text):
        os.write(self._ours, text.encode())

    def screen(self):
        """The last frame that is whole."""
        columns, rows = self._size
        for frame in reversed(self.output.rsplit(HOME, 2)[1:]):
            lines = _CODE.sub("", frame.decode(errors="replace")).split("\r\n")
            if len(lines) == rows and len(lines[-1]) == columns:
                return "\n".join(line.rstrip() for line in lines)
        return ""

    def wait_for(self, pattern):
        self.until(lambda: re.search(pattern, self.screen()), pattern)
        return self.screen()

    def wait_past(self, length):
        self.until(lambda: len(self.output) > length, "more output")
        while self.read(0.02):
            pass

    def finish(self):
        """The exit status and what stays on the screen. The terminal must be as it was."""
        self.until(lambda: self.process.poll() is not None, "the end")
        while self.read(0):
            pass
        assert self.modes() == self._modes
        assert self.output.count(ENTER_SCREEN) == self.output.count(LEAVE_SCREEN)
        left = self.output.rpartition(LEAVE_SCREEN)[2]
        assert SHOW_CURSOR in left or ENTER_SCREEN not in self.output
        return self.process.returncode, _CODE.sub("", left.decode()).replace("\r\n", "\n")

    def hang_up(self):
        os.close(self._ours)
        self._ours = None
        return self.process.wait(PATIENCE)

    def close(self):
        self.process.kill()
        self.process.wait()
        for end in filter(None, (self._ours, self._theirs)):
            os.close(end)

    def read(self, seconds):
        ready = select.select([self._ours], [], [], seconds)[0]
        self.output += os.read(self._ours, 1 << 16) if ready else b""
        return ready

    def until(self, happened, what):
        deadline = time.monotonic() + PATIENCE
        while not happened():
            alive = self.read(0.02) or self.process.poll() is None or happened()
            assert alive and time.monotonic() < deadline, f"no {what!r}:\n{self.output[-3000:]}"
