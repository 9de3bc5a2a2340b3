"""Reading keys."""

import runpy
import sys
from types import SimpleNamespace

from cardrules._cli.commands.play import keyboard


def test_an_escape_sequence_is_never_read_as_letters():
    typed = "a\x1b[1;5Cé\x1bOP\x1b[B\x00\r\n\x1b[200~\x1bq"
    assert keyboard.keys_in(typed) == ["a", "é", "next", "enter", "escape", "q"]


def test_windows_keys_come_from_a_stand_in_for_msvcrt(monkeypatch):
    waiting = list("s\xe0P\x00;\r")
    msvcrt = SimpleNamespace(kbhit=lambda: bool(waiting), getwch=lambda: waiting.pop(0))
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", msvcrt)
        patch.setitem(sys.modules, "termios", None)
        patch.setattr(sys, "platform", "win32")
        read = runpy.run_path(keyboard.__file__)["read"]
    assert keyboard.keys_in(read(0)) == ["s", "next", "enter"]
    assert read(0.001) == ""
