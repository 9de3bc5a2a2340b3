"""Text on its way to a terminal."""

import os
import sys
import unicodedata
from typing import TextIO

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of many names


def printable(text: str) -> str:
    """The text with its control codes, line breaks and changes of direction spelt out."""
    return text if text.isprintable() else "".join(map(_spelt_out, text))


def _spelt_out(sign: str) -> str:
    harmless = sign.isprintable() or sign in _JOINERS or unicodedata.category(sign) == "Zs"
    return sign if harmless else ascii(sign)[1:-1]


def say(line: str = "") -> None:
    print(printable(line))


def _write_or_drop(stream: TextIO, text: str = "") -> None:
    """Write and flush. What cannot be written is dropped, or Python's last flush would fail too."""
    try:
        print(text, end="", file=stream, flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def flush_or_drop() -> None:
    _write_or_drop(sys.stdout)


def complain(line: str) -> None:
    flush_or_drop()
    _write_or_drop(sys.stderr, f"cardrules: {printable(line)}\n")
