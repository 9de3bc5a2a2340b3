"""Running a game's invariants."""

from collections.abc import Callable, Iterable, Mapping

from .errors import SetupError
from .variant import Variant

Invariants = Mapping[str, Callable[..., bool]]


def in_play(standard: Invariants, variants: Iterable[Variant], *, of_step: bool) -> Invariants:
    """A game's invariants and the variants' own, less those that a variant waives."""
    found, waived = dict(standard), set[str]()
    for variant in variants:
        own: Invariants = variant.step_invariants() if of_step else variant.state_invariants()
        found = {**own, **found}
        waived.update(variant.waives)
    order = sorted(found, key=lambda name: name not in standard)
    return {name: found[name] for name in order if name not in waived}


def broken(standard: Invariants, variants: Iterable[Variant], *values: object) -> tuple[str, ...]:
    """The ids of the invariants in play that fail on a state, or on a state, action and state."""
    invariants = in_play(standard, variants, of_step=len(values) > 1)
    return tuple(name for name, holds in invariants.items() if not holds(*values))


def require(violations: Iterable[str], invariants: Invariants) -> None:
    """Refuse a made-up state, quoting each invariant that it breaks."""
    faults = [f"{name} {_summary(invariants.get(name))}".strip() for name in violations]
    if faults:
        raise SetupError(f"impossible position: it breaks {' and '.join(faults)}")


def claim_of(invariant: Callable[..., bool] | None) -> str:
    """What an invariant says, which is its docstring. It is empty under ``python -OO``."""
    return " ".join(((invariant and invariant.__doc__) or "").split())


def _summary(invariant: Callable[..., bool] | None) -> str:
    text = claim_of(invariant)
    return text and f"({text.removesuffix('.')})"
