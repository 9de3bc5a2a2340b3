"""Running a game's invariants."""

from collections.abc import Callable, Iterable, Mapping

from .errors import SetupError
from .variant import Variant


def broken(
    invariants: Mapping[str, Callable[..., bool]], variants: Iterable[Variant], *values: object
) -> tuple[str, ...]:
    """The ids of the invariants that fail on the values, less those that a variant waives."""
    waived = {name for variant in variants for name in variant.waives}
    return tuple(
        name for name, holds in invariants.items() if name not in waived and not holds(*values)
    )


def require(violations: Iterable[str], invariants: Mapping[str, Callable[..., bool]]) -> None:
    """Refuse a made-up state, quoting each invariant that it breaks."""
    faults = [f"{name} {_summary(invariants[name])}".strip() for name in violations]
    if faults:
        raise SetupError(f"impossible position: it breaks {' and '.join(faults)}")


def _summary(invariant: Callable[..., bool]) -> str:
    text = " ".join((invariant.__doc__ or "").split())  # python -OO drops docstrings
    return text and f"({text.removesuffix('.')})"
