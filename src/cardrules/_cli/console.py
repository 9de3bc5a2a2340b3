"""Text on its way to a terminal."""

import errno
import os
import sys
import unicodedata
from typing import TextIO

_JOINERS = "\u200c\u200d"  # invisible, but part of the spelling of many names
_WINDOWS = sys.platform == "win32"


def printable(text: str) -> str:
    """The text with its control codes, line breaks and changes of direction spelt out."""
    return text if text.isprintable() else "".join(map(_spelt_out, text))


def _spelt_out(sign: str) -> str:
    harmless = sign.isprintable() or sign in _JOINERS or unicodedata.category(sign) == "Zs"
    return sign if harmless else ascii(sign)[1:-1]


def say(line: str = "") -> None:
    try:
        print(printable(line))
    except OSError as error:
        if is_closed_pipe(error):
            raise BrokenPipeError(*error.args) from None
        raise


def is_closed_pipe(error: OSError) -> bool:
    """Whether the reader of the output has left. Windows may call that an invalid argument."""
    invalid = _WINDOWS and error.errno == errno.EINVAL and error.filename is None
    return invalid or isinstance(error, BrokenPipeError)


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
