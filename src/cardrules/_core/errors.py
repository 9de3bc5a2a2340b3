"""The library's errors, and helpers for wording them."""

from __future__ import annotations

from collections.abc import Iterable
from reprlib import Repr
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .sentences import Sentence


class CardRulesError(Exception):
    """The base of every error that cardrules raises on purpose."""


class IllegalAction(CardRulesError, ValueError):
    """An action that the rules refuse. It reveals nothing hidden from the seat that acted."""

    rule: str
    """The id of the rule that refuses it."""
    message: str
    """A sentence for the player. Its wording may change."""
    details: Sentence | None
    """The same sentence as data, if the rules gave it so."""

    def __init__(self, rule: str, message: str, *, details: Sentence | None = None) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message
        self.details = details

    def __str__(self) -> str:
        return f"{self.message} [{self.rule}]"


class SetupError(CardRulesError, ValueError):
    """A game cannot be set up as asked: a bad deck, player count, dealer, variant or position."""


class HookError(SetupError):
    """A variant's hook gave a bad answer, or raised what is now this error's ``__cause__``."""

    variant: str
    """The variant's name."""
    hook: str
    """The hook's name."""

    def __init__(self, variant: str, hook: str, fault: str) -> None:
        super().__init__(variant, hook, fault)
        self.variant = variant
        self.hook = hook

    def __str__(self) -> str:
        return f"variant {self.variant!r} is broken: its {self.hook} {self.args[2]}"


class FormatError(CardRulesError, ValueError):
    """Text that cannot be read. The message gives the place and the cause."""


class RefusedText(FormatError, SetupError):
    """Well-formed text whose setup is refused. A handler of either error catches it."""


class _Brief(Repr):
    def repr_int(self, x: int, level: int) -> str:
        # repr() refuses the very largest numbers
        return "a huge number" if x.bit_length() > 128 else super().repr_int(x, level)


_BRIEF = _Brief()
_BRIEF.maxstring = _BRIEF.maxother = 60
_BRIEF.maxlevel = 2


def show(value: object) -> str:
    """Quote a user's value for a message: short, with control codes escaped."""
    return _BRIEF.repr(value)


def unknown(what: str, name: object, known: Iterable[str]) -> str:
    """Say that a name is unknown, with the nearest known one and the full list."""
    from difflib import get_close_matches  # only a failure pays for the import

    names = sorted(known)
    nearest = get_close_matches(name[:60].lower(), names, 1, 0.5) if isinstance(name, str) else []
    hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
    return f"unknown {what} {show(name)}.{hint} Known: {', '.join(names) or 'none'}."
