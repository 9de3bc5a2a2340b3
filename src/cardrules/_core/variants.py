"""What every variant has, and which may be played together."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import permutations
from typing import Any, ClassVar, TypeAlias

import attrs

from .errors import SetupError
from .sentences import Sentence, Sentences

Tallies: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
"""The name and the tally of each variant in play that keeps one."""


@attrs.frozen
class Variant:
    """The base of every game's variants. Subclass the game's own, such as
    :class:`snap.Variant <cardrules.snap.Variant>`.

    A variant is a frozen attrs class. Its fields are its options, which hold what JSON and TOML
    can: numbers, texts, booleans and tuples of them.
    """

    game: ClassVar[str]
    """The name of the game that it changes."""
    name: ClassVar[str]
    """Its name in setups and files: lower-case words joined by hyphens."""
    includes: ClassVar[tuple[Variant, ...]] = ()
    """Variants that are in play whenever this one is."""
    excludes: ClassVar[Mapping[str, str]] = {}
    """The names of variants that cannot be played with this one, each with the reason."""
    waives: ClassVar[tuple[str, ...]] = ()
    """The ids of invariants that it changes on purpose. Conservation cannot be waived."""
    sentences: ClassVar[Mapping[str, str]] = {}
    """English templates by id: its own, and any of the game's that it words otherwise. Its line
    in the help is the one under its id and ``.help``, or else its docstring's first paragraph."""

    @property
    def id(self) -> str:
        """The game's name, a dot and the variant's name."""
        return f"{self.game}.{self.name}"

    def to_mapping(self) -> dict[str, object]:
        """Its name and options, in the form that ``new`` takes.

        >>> snap.variants.Tie(within_ms=50).to_mapping()
        {'name': 'tie', 'within_ms': 50}
        """
        options = option_fields(type(self))
        return {"name": self.name} | {key: getattr(self, f.name) for key, f in options.items()}

    def start_tally(self, players: int) -> tuple[int, ...]:
        """The variant's own state at the deal: whole numbers, always as many as here.

        A tally is public. It is part of every view and of the JSON. By default there is none.
        """
        return ()

    def next_tally(self, tally: tuple[int, ...], before: Any, action: Any) -> tuple[int, ...]:
        """The variant's tally after a legal action, given a spectator's view before it."""
        return tally

    def replace(self, hooks: Any) -> Any:
        """Return the standard hooks with some replaced. Two variants that replace one conflict."""
        return hooks

    def wrap(self, inner: Any) -> Any:
        """Return the hooks with some wrapped. Wraps follow all replacements, in order of id."""
        return inner

    def say(self, id: str, /, **values: object) -> Sentence:
        """A sentence from one of the variant's :attr:`sentences`."""
        return Sentences(self.sentences)(id, **values)

    def state_invariants(self) -> Mapping[str, Callable[[Any], bool]]:
        """What the variant promises of every state, by id. ``violations`` checks it."""
        return {}

    def step_invariants(self) -> Mapping[str, Callable[[Any, Any, Any], bool]]:
        """What it promises of every state, action and next state, for ``step_violations``."""
        return {}


VariantSpec: TypeAlias = Variant | str | Mapping[str, object]
"""A variant as a caller may give it: the rule object, its name, or its name and options."""


def option_fields(cls: type[Variant]) -> dict[str, attrs.Attribute[Any]]:
    return {field.alias: field for field in attrs.fields(cls) if field.init}


def changed_options(variant: Variant) -> dict[str, object]:
    """The options that are not at their defaults."""
    return {
        key: value
        for key, field in option_fields(type(variant)).items()
        if (value := getattr(variant, field.name)) != field.default
    }


def complete(given: Iterable[Variant]) -> tuple[Variant, ...]:
    """Add what the variants include, check what they exclude, and sort them by id."""
    chosen: dict[str, Variant] = {}
    for variant in given:
        if variant.name in chosen and chosen[variant.name] != variant:
            raise SetupError(f"variant {variant.name!r} is given twice, with different options")
        chosen[variant.name] = variant
    labels = {name: repr(name) for name in chosen}
    queue = [chosen[name] for name in sorted(chosen)]
    for variant in queue:
        for included in variant.includes:
            if included.name not in chosen:
                chosen[included.name] = included
                labels[included.name] = f"{included.name!r} (part of {variant.name!r})"
                queue.append(included)
    variants = tuple(chosen[name] for name in sorted(chosen))
    for one, other in permutations(variants, 2):
        if other.name in one.excludes:
            raise SetupError(
                f"variants {labels[one.name]} and {labels[other.name]} conflict: "
                f"{one.excludes[other.name]}"
            )
    for variant in variants:
        if f"{variant.game}.conservation" in variant.waives:
            raise SetupError(f"variant {variant.name!r} waives conservation, which none may")
    return variants
