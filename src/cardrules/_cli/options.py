"""Options that several commands share."""

import argparse
import re
import tomllib
import warnings
from collections.abc import Iterable
from pathlib import Path

from .. import SetupError, records
from .console import complain

_OPTION_BREAK = re.compile(r":(?=\s*\w+\s*=)")
_VARIANT_BREAK = re.compile(r",(?![^\[]*\])")


def add_variants(parser: argparse.ArgumentParser) -> None:
    """Add ``--variants``, whose values :func:`variant_specs` reads."""
    parser.add_argument(
        "--variants",
        "--variant",
        action="extend",
        nargs="+",
        default=[],
        metavar="NAME",
        help="variants, parted by commas or spaces; an option follows a colon: tie:within_ms=50",
    )


def variant_specs(values: Iterable[str]) -> list[dict[str, object]]:
    """Read ``one-pile,tie:within_ms=50``. An option's value is TOML, or else plain text."""
    specs = []
    for text in filter(str.strip, _VARIANT_BREAK.split(",".join(values))):
        name, *options = _OPTION_BREAK.split(text)
        spec: dict[str, object] = {"name": name}
        for key, _, value in (option.partition("=") for option in options):
            try:
                spec[key.strip()] = tomllib.loads(f"value = {value}")["value"]
            except ValueError:
                spec[key.strip()] = value
            except RecursionError:
                raise SetupError(f"the option {key.strip()!r} is nested too deep") from None
        specs.append(spec)
    return specs


def add_encoding(parser: argparse.ArgumentParser) -> None:
    """Add ``--encoding``, whose value goes to :func:`read_record`."""
    parser.add_argument(
        "--encoding",
        metavar="NAME",
        help="the encoding of a record that is not Unicode, such as cp1251 or shift_jis",
    )


def read_record(path: Path, encoding: str | None) -> records.Record:
    """Read a record's file, and say each warning about it in one line."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", UnicodeWarning)
        try:
            return records.read(path, encoding=encoding)
        finally:  # a wrong guess may be why the file is refused
            for warning in caught:
                option = ", with --encoding" if warning.category is UnicodeWarning else ""
                complain(f"warning: {warning.message}{option}")
