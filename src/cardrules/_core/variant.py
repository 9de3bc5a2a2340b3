"""What every variant has, and how several make one rule set."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from itertools import permutations
from typing import Any, ClassVar, TypeAlias, TypeVar

import attrs

from .errors import SetupError, show

H = TypeVar("H", bound=attrs.AttrsInstance)
T = TypeVar("T")

Tallies: TypeAlias = tuple[tuple[str, tuple[int, ...]], ...]
"""The name and the tally of each variant in play that keeps one."""


@attrs.frozen
class Variant:
    """The base of :class:`snap.Variant <cardrules.snap.Variant>` and
    :class:`snitchems.Variant <cardrules.snitchems.Variant>`. Subclass one of those.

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


VariantSpec: TypeAlias = Variant | str | Mapping[str, object]
"""A variant as a caller may give it: the rule object, its name, or its name and options."""


def option_fields(cls: type[Variant]) -> dict[str, attrs.Attribute[Any]]:
    return {field.alias: field for field in attrs.fields(cls) if field.init}


def complete(given: Iterable[Variant]) -> tuple[Variant, ...]:
    """Add what the variants include, check what they exclude, and sort them by id."""
    chosen: dict[str, Variant] = {}
    for variant in given:
        if chosen.setdefault(variant.name, variant) != variant:
            raise SetupError(f"variant {variant.name!r} is given twice, with different options")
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


def compose(standard: H, variants: tuple[Any, ...]) -> H:
    """Apply every replacement, and then every wrap in order of id."""
    replaced: dict[str, object] = {}
    replacer: dict[str, str] = {}
    for variant in variants:
        changed = _ask(variant, variant.replace, standard, type(standard))
        for hook in attrs.fields_dict(type(standard)):
            if getattr(changed, hook) is getattr(standard, hook):
                continue
            if hook in replaced:
                raise SetupError(
                    f"variants {replacer[hook]!r} and {variant.name!r} conflict: "
                    f"both replace the hook {hook}"
                )
            replaced[hook], replacer[hook] = getattr(changed, hook), variant.name
    hooks: H = type(standard)(**attrs.asdict(standard, recurse=False) | replaced)
    for variant in variants:
        hooks = _ask(variant, variant.wrap, hooks, type(standard))
    return hooks


def _ask(variant: Variant, method: Callable[[Any], object], given: object, wanted: type[T]) -> T:
    """Call a method of a variant that is being set up. It may be a stranger's."""
    try:
        answer = method(given)
    except SetupError:
        raise
    except Exception as error:
        cause = f"{type(error).__name__}: {error}"
        raise SetupError(f"variant {variant.name!r} is broken: {cause}") from error
    if not isinstance(answer, wanted):
        raise SetupError(
            f"variant {variant.name!r} must return {wanted.__name__}, not {show(answer)}"
        )
    return answer


def start_tallies(variants: Iterable[Variant], players: int) -> Tallies:
    tallies = ((each.name, _ask(each, each.start_tally, players, tuple)) for each in variants)
    return tuple(entry for entry in tallies if entry[1])


def next_tallies(
    variants: Iterable[Any], tallies: Tallies, before: object, action: object
) -> Tallies:
    keepers = {variant.name: variant for variant in variants}
    return tuple(
        (name, tuple(keepers[name].next_tally(tally, before, action))) for name, tally in tallies
    )


def tallies_fit(variants: Iterable[Variant], players: int, tallies: Tallies) -> bool:
    """Whether there is a tally of the right length for just the variants that keep one."""
    lengths = [(name, len(tally)) for name, tally in start_tallies(variants, players)]
    return lengths == [(name, len(tally)) for name, tally in tallies] and all(
        type(number) is int for _, tally in tallies for number in tally
    )
