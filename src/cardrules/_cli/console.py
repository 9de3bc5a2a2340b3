"""Text on its way to a terminal."""

import os
import sys
import unicodedata

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of many names


def printable(text: str) -> str:
    """The text with its control codes, line breaks and changes of direction spelt out."""
    return text if text.isprintable() else "".join(map(_spelt_out, text))


def _spelt_out(sign: str) -> str:
    harmless = sign.isprintable() or sign in _JOINERS or unicodedata.category(sign) == "Zs"
    return sign if harmless else ascii(sign)[1:-1]


def say(line: str = "") -> None:
    print(printable(line))


def flush_or_drop() -> None:
    """Flush the output. If it cannot be written, drop it, or Python's last flush fails too."""
    try:
        print(end="", flush=True)
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def complain(line: str) -> None:
    flush_or_drop()
    print(f"cardrules: {printable(line)}", file=sys.stderr)
