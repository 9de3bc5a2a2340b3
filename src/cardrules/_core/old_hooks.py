"""Composing variants into one set of hooks, and holding each to its answers and its invariants.

A hook that a variant from outside the library has changed runs behind a guard. So whatever goes
wrong in it is reported as a ``HookError`` that names both, before a card has moved.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, wraps
from math import inf, isfinite
from numbers import Real
from types import GeneratorType, MappingProxyType
from typing import Any, TypeAlias, TypeVar, cast

import attrs

from .cards import Card, to_cards
from .checks import MAX_INT
from .errors import FormatError, HookError, IllegalAction, SetupError, show
from .game import is_ours
from .seats import MAX_PLAYERS, as_int
from .sentences import Sentence, Sentences
from .values import Ending, Sides
from .variants import Tallies, Variant

T = TypeVar("T")

Checks: TypeAlias = Mapping[str, Callable[..., object]]
"""The check of each hook. A hook that is a value has no arguments."""


class BadAnswer(Exception):
    """What a hook gave, and what was wanted."""

    def __init__(self, answer: object, wanted: str) -> None:
        super().__init__(f"gave {show(answer)}, not {wanted}")


def as_given(answer: T, *_: object) -> T:
    return answer


def truth(answer: object, *_: object) -> bool:
    return bool(answer)


def instance_of(kind: type[T]) -> Callable[..., T]:
    def check(answer: object, *_: object) -> T:
        if not isinstance(answer, kind):
            raise BadAnswer(answer, f"a {kind.__name__}")
        return answer

    return check


def several(answer: Any, wanted: str, kind: type[T] = object) -> tuple[T, ...]:  # type: ignore[assignment]
    if isinstance(answer, str) or not isinstance(answer, Iterable):
        raise BadAnswer(answer, wanted)
    items = tuple(answer)
    if not all(isinstance(item, kind) for item in items):
        raise BadAnswer(items, wanted)
    return items


def whole_numbers(answer: object, least: int, most: int, wanted: str) -> tuple[int, ...]:
    items: tuple[object, ...] = several(answer, wanted)
    numbers = [int(item) if isinstance(item, bool) else as_int(item) for item in items]
    if not all(number is not None and least <= number <= most for number in numbers):
        raise BadAnswer(items, wanted)
    return cast(tuple[int, ...], tuple(numbers))


def seats(answer: object, players: int) -> tuple[int, ...]:
    wanted = f"different seats from 0 to {players - 1}"
    found = whole_numbers(answer, 0, players - 1, wanted)
    if len(set(found)) < len(found):
        raise BadAnswer(found, wanted)
    return found


def finite(answer: object, wanted: str, least: float = -inf) -> float:
    if not isinstance(answer, Real) or not isfinite(answer) or float(answer) < least:
        raise BadAnswer(answer, wanted)
    number = as_int(answer)
    return float(answer) if number is None else number


def scores(answer: object, position: Any) -> tuple[float, ...]:
    wanted = f"a finite number for each of {position.players} seats"
    items: tuple[object, ...] = several(answer, wanted)
    if len(items) != position.players:
        raise BadAnswer(items, wanted)
    return tuple(finite(item, wanted) for item in items)


def sides(answer: object, players: int) -> Sides:
    wanted = f"two or more sides that hold each of {players} seats once, or none"
    items: tuple[object, ...] = several(answer, wanted)
    found = tuple(sorted(tuple(sorted(seats(side, players))) for side in items))
    seated = sorted(seat for side in found for seat in side)
    if found and (len(found) < 2 or not all(found) or seated != list(range(players))):
        raise BadAnswer(found, wanted)
    return found


def ending(answer: object, position: Any, *_: object) -> Ending | None:
    if answer is None:
        return None
    if not (isinstance(answer, Ending) and isinstance(answer.reason, str) and answer.winners):
        raise BadAnswer(answer, "an Ending with winners and a reason, or None")
    return Ending(seats(answer.winners, position.players), answer.reason)


def sentences(answer: object, *_: object) -> tuple[Sentence, ...]:
    return several(answer, "sentences", Sentence)


def pack(answer: Any, *_: object) -> tuple[Card, ...]:
    try:
        return tuple(sorted(to_cards(answer)))
    except FormatError as error:
        raise BadAnswer(answer, f"a pack of cards ({error})") from None


def table_sizes(answer: object, *_: object) -> Sequence[int]:
    wanted = f"numbers of players from 2 to {MAX_PLAYERS}"
    return tuple(sorted(set(whole_numbers(answer, 2, MAX_PLAYERS, wanted))))


H = TypeVar("H")

Authors: TypeAlias = Mapping[str, Variant]
"""The last variant to change each hook."""


# Composing


def compose(standard: H, variants: tuple[Variant, ...]) -> H:
    """A game's hooks, a frozen attrs object, with the variants applied. The result is cached.

    Every ``replace`` is applied first, and then every ``wrap`` in order of id. A hook that raises
    gives a :class:`~cardrules.HookError`.
    """
    return cast(H, _composed(standard, variants))


@lru_cache(maxsize=128)
def _composed(standard: object, variants: tuple[Variant, ...]) -> object:
    return compose_checked(standard, variants, {})[0]


def compose_checked(
    standard: H, variants: tuple[Variant, ...], checks: Checks
) -> tuple[H, Authors]:
    hooks: Any = standard
    authors: dict[str, Variant] = {}
    for variant in variants:
        changes = _changes(variant, "replace", standard, checks)
        for hook in changes:
            if hook in authors:
                raise SetupError(
                    f"variants {authors[hook].name!r} and {variant.name!r} conflict: "
                    f"both replace the hook {hook}"
                )
            authors[hook] = variant
        hooks = attrs.evolve(hooks, **changes)
    for variant in variants:
        changes = _changes(variant, "wrap", hooks, checks)
        authors |= dict.fromkeys(changes, variant)
        hooks = attrs.evolve(hooks, **changes)
    return hooks, MappingProxyType(authors)


def _changes(variant: Variant, method: str, given: Any, checks: Checks) -> dict[str, object]:
    """The hooks that one of a variant's two methods changes, guarded."""
    kind = type(given)
    answer = guard(variant, method, getattr(variant, method), instance_of(kind))(given)
    changes = {}
    for hook, old in attrs.asdict(given, recurse=False).items():
        if (new := getattr(answer, hook)) is old:
            continue
        check = checks.get(hook, as_given)
        if is_ours(type(variant)):
            changes[hook] = new
        elif callable(old) or (callable(new) and hook not in checks):
            changes[hook] = guard(variant, hook, new, check)
        else:
            changes[hook] = guard(variant, hook, as_given, check)(new)
    return changes


def guard(
    variant: Variant, hook: str, function: Callable[..., object], check: Callable[..., T]
) -> Callable[..., T]:
    """The function, with its answer checked and its faults blamed on the variant."""

    def blame(error: Exception) -> Exception:
        if isinstance(error, SetupError | IllegalAction):  # on purpose, or already blamed
            return error
        if isinstance(error, BadAnswer):
            blamed = HookError(variant.name, hook, str(error))
        else:
            blamed = HookError(variant.name, hook, f"raised {type(error).__name__}: {error}")
            blamed.__cause__ = error
        blamed.__suppress_context__ = True
        return blamed

    def one_by_one(answers: Iterator[object]) -> Iterator[object]:
        try:
            yield from answers
        except Exception as error:
            raise blame(error)  # noqa: B904

    @wraps(function, updated=())
    def guarded(*arguments: object, **named: object) -> Any:
        try:
            answer = check(function(*arguments, **named), *arguments, *named.values())
        except Exception as error:
            raise blame(error)  # noqa: B904
        return one_by_one(answer) if isinstance(answer, GeneratorType) else answer

    return guarded


def true_help(
    say: Sentences, topics: Mapping[str, Iterable[str]], authors: Authors, **values: object
) -> tuple[Sentence, ...]:
    """The lines of a game's help that still hold, given the hooks that each is about.

    A line is dropped if one of its hooks was changed by a variant that does not word it anew.
    """
    return tuple(
        say(id, **values)
        for id, hooks in topics.items()
        if all(id in authors[hook].sentences for hook in hooks if hook in authors)
    )


# Tallies


def start_tallies(variants: Iterable[Variant], players: int) -> Tallies:
    tallies = (
        (one.name, guard(one, "start_tally", one.start_tally, _tally)(players)) for one in variants
    )
    return tuple(entry for entry in tallies if entry[1])


def next_tallies(
    variants: Iterable[Variant], tallies: Tallies, before: object, action: object
) -> Tallies:
    keepers = {variant.name: variant for variant in variants}
    return tuple((name, _tally_keeper(keepers[name])(old, before, action)) for name, old in tallies)


@lru_cache(maxsize=128)
def _tally_keeper(variant: Variant) -> Callable[..., tuple[int, ...]]:
    def as_long(answer: object, old: tuple[int, ...], *_: object) -> tuple[int, ...]:
        if len(tally := _tally(answer)) != len(old):
            raise BadAnswer(answer, f"as many numbers as it started with, {len(old)}")
        return tally

    return guard(variant, "next_tally", variant.next_tally, as_long)


def _tally(answer: object, *_: object) -> tuple[int, ...]:
    return whole_numbers(answer, -MAX_INT, MAX_INT, "whole numbers")


def tallies_fit(variants: Iterable[Variant], players: int, tallies: Tallies) -> bool:
    """Whether there is a tally of the right length for just the variants that keep one."""
    lengths = [(name, len(tally)) for name, tally in start_tallies(variants, players)]
    return lengths == [(name, len(tally)) for name, tally in tallies] and all(
        type(number) is int for _, tally in tallies for number in tally
    )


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
