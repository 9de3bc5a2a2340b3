"""Composing variants into one set of hooks, and holding each to its answers.

A hook that a variant from outside the library has changed runs behind a guard. So whatever goes
wrong in it is reported as a ``HookError`` that names both, before a card has moved.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache, wraps
from types import GeneratorType, MappingProxyType
from typing import Any, TypeAlias, TypeVar, cast

import attrs

from .answers import BadAnswer, Checks, as_given, instance_of, whole_numbers
from .errors import HookError, IllegalAction, SetupError
from .rule_ids import is_ours
from .sentences import Sentence, Sentences
from .setup import MAX_INT
from .variant import Tallies, Variant

H = TypeVar("H")
T = TypeVar("T")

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
