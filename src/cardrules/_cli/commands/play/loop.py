"""The loop that joins the keyboard, the clock and the screen to a game."""

import errno
import sys
from contextlib import suppress
from pathlib import Path
from time import monotonic_ns

from rich.console import Console

from ...console import flush_or_drop, say
from . import keyboard, terminal
from .client import Client
from .look import Look
from .race import RaceClient
from .saving import Resumed, Saver
from .session import Session
from .turns import TurnClient

_POLL_MS = 100
"""How soon a signal or a resize is noticed. A key ends the wait at once."""
_HUNG_UP = 129


def client_for(session: Session, saver: Saver) -> Client:
    race = session.definition.race
    return RaceClient(session, saver, race) if race else TurnClient(session, saver)


def play(session: Session, save: Path | None, resumed: Resumed | None) -> int:
    with terminal.Signals() as signals:
        saver = Saver(session, save, resumed, lambda: signals.interruptible(False))
        try:
            client = client_for(session, saver)
            while True:
                with (
                    terminal.taken_over() as console,
                    suppress(KeyboardInterrupt),
                    signals.interruptible(True),
                ):
                    _run(client, console, signals.noted)
                if not signals.suspend_if_asked():
                    return 128 + signals.noted[0] if signals.noted else 0
                client.pause()
        except EOFError:
            return _HUNG_UP
        except OSError as error:
            if error.errno != errno.EIO:
                raise
            return _HUNG_UP
        finally:
            saver.finish_game()
            with suppress(OSError):
                for line in [session.ending, *saver.report] if session.over else saver.report:
                    say(line)
            flush_or_drop()


def _run(client: Client, console: Console, signals: list[int]) -> None:
    session, drawn, then = client.session, None, _clock_ms()
    while not (client.done or signals):
        if drawn != (size := terminal.size()):
            look = Look(*size, encoding=sys.stdout.encoding, names=session.names)
            terminal.show(console, client.draw(look), *size)
            drawn = size
        due = None if client.paused else session.due
        wait = _POLL_MS if due is None else due - session.now - (_clock_ms() - then)
        keys = keyboard.keys_in(keyboard.read(max(0, min(wait, _POLL_MS)) / 1000))
        before, then = then, _clock_ms()
        if client.step(then - before, keys):
            drawn = None


def _clock_ms() -> int:
    return monotonic_ns() // 1_000_000
