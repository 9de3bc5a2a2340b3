"""The ids that tie each rule's function to its errors, tests, docs and Lean definition."""

from collections.abc import Callable
from typing import TypeVar

F = TypeVar("F", bound=Callable[..., object])

RULES: dict[str, list[Callable[..., object]]] = {}
"""What carries each id. It is filled as the games are imported, and then never changes."""


def rule(rule_id: str) -> Callable[[F], F]:
    """Mark a function, or a variant's class, as the rule with this id. It is not wrapped."""

    def mark(function: F) -> F:
        RULES.setdefault(rule_id, []).append(function)
        return function

    return mark
