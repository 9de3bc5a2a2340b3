"""Variants in OpenSpiel's game string, which keeps ``(``, ``)``, ``,`` and ``=`` for itself.

They are joined by ``+``, each with any options in brackets: ``free-trail+prial[points:50]``.
"""

import json
import re
from collections.abc import Iterable
from urllib.parse import quote, unquote

from .._core.cards import MAX_TEXT
from .._core.errors import SetupError, show
from .._core.variants import Variant, changed_options

_VARIANT = re.compile(r"([^\[\]]+)(?:\[(.*)\])?")
_WORD = re.compile(r"[^\[\];:]+")
_NOT_TEXT = re.compile(r"true|false|null|-?(0|[1-9][0-9]*)(\.[0-9]+)?([eE]-?[0-9]+)?")


def read_variants(text: object) -> list[dict[str, object]]:
    """Each variant's name and options, or ``SetupError``."""
    if not isinstance(text, str) or len(text) > MAX_TEXT:
        raise SetupError(f"variants is a text of up to {MAX_TEXT:,} characters, not {show(text)}")
    return [_read(one.strip()) for one in text.split("+")] if text.strip() else []


def _read(text: str) -> dict[str, object]:
    try:
        if match := _VARIANT.fullmatch(text):
            options = _WORD.sub(_as_json, match[2] or "").replace(";", ",")
            return {**json.loads(f"{{{options}}}"), "name": match[1].strip()}
    except (ValueError, RecursionError):
        pass
    raise SetupError(
        f"cannot read the variant {show(text)}: write name, or name[option:1;other:[a;b]]"
    )


def _as_json(match: re.Match[str]) -> str:
    word = match[0].strip()
    if not word or _NOT_TEXT.fullmatch(word):
        return word
    return json.dumps(unquote(word.strip('"'))).replace(";", r"\u003b")


def write_variants(variants: Iterable[Variant]) -> str:
    """One spelling for each rule set. An option at its default is left out."""
    written = []
    for variant in variants:
        changed = changed_options(variant).items()
        options = ";".join(f"{_write(key)}:{_write(value)}" for key, value in changed)
        written.append(f"{variant.name}[{options}]" if options else variant.name)
    return "+".join(written)


def _write(value: object) -> str:
    if isinstance(value, tuple):
        return f"[{';'.join(map(_write, value))}]"
    if not isinstance(value, str):
        return json.dumps(value).replace("e+", "e")
    word = quote(value, safe="")
    return f'"{word}"' if not word or _NOT_TEXT.fullmatch(word) else word
