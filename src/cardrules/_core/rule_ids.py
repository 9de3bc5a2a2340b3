"""The ids that tie each rule's function to its errors, tests, docs and Lean definition."""

from collections.abc import Callable
from typing import Any, TypeVar

F = TypeVar("F", bound=Callable[..., object])

RULES: dict[str, list[Callable[..., object]]] = {}
"""What carries each built-in id. It is filled as the built-in games are imported."""


def is_ours(carrier: Callable[..., object]) -> bool:
    """Whether a function or a class is part of this library."""
    return carrier.__module__.partition(".")[0] == __name__.partition(".")[0]


def rule(rule_id: str) -> Callable[[F], F]:
    """Mark a function, or a variant's class, as the rule with this id, in its ``rule_id``."""

    def mark(carrier: Any) -> Any:
        carrier.rule_id = rule_id
        if is_ours(carrier):
            RULES.setdefault(rule_id, []).append(carrier)
        return carrier

    return mark
