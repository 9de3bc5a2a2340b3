"""Reading keys."""

import runpy
import sys

from cardrules._cli import terminal as keyboard


def test_an_escape_sequence_is_never_read_as_letters():
    typed = "a\x1b[1;5Cé\x1bOP\x1b[B\x00\r\n\x1b[200~\x1bq"
    assert keyboard.keys_in(typed) == ["a", "é", "next", "enter", "escape", "q"]


class Msvcrt:
    """As Microsoft's runtime: an arrow's second half waits in the place of a character put back."""

    def __init__(self, *keys):
        self.keys, self.put_back = list(keys), ""

    def kbhit(self):
        return bool(self.keys)

    def getwch(self):
        key = self.put_back or self.keys.pop(0)
        self.put_back = key[1:]
        return key[0]

    def ungetwch(self, character):
        if self.put_back:
            raise OSError
        self.put_back = character


def test_windows_keys_come_from_a_stand_in_for_msvcrt(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "msvcrt", Msvcrt("s", "àP", "\0;", "à", "P", "\r", "à"))
        patch.setitem(sys.modules, "termios", None)
        patch.setattr(sys, "platform", "win32")
        read = runpy.run_path(keyboard.__file__)["read"]
    assert keyboard.keys_in(read(0)) == ["s", "next", "à", "P", "enter", "à"]
    assert read(0.001) == ""
