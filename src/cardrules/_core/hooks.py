"""The rules in play at one table: a game's hooks, with its variants applied.

A hook that a variant from outside the library has changed runs behind a guard. So whatever goes
wrong in it is reported as a ``HookError`` that names both, before a card has moved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache, wraps
from types import GeneratorType, MappingProxyType
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypeVar, cast

import attrs

from .answers import BadAnswer, whole_numbers
from .cards import Card
from .checks import MAX_INT, unnamed
from .errors import HookError, IllegalAction, SetupError
from .game import is_ours
from .values import Ending, Outcome, Sides, highest, side_of, side_totals
from .variants import Tallies, Variant

if TYPE_CHECKING:
    import typing_extensions

    H = typing_extensions.TypeVar("H", default=Any)
else:
    H = TypeVar("H")
T = TypeVar("T")

Answers: TypeAlias = Mapping[str, Callable[..., object]]
Invariants: TypeAlias = Mapping[str, Callable[..., bool]]


@attrs.frozen(kw_only=True, cache_hash=True)
class RuleSet(Generic[H]):
    """A game's rules under some variants, at a table of one size. Get one from a :class:`Catalog`.

    It compares and pickles by the game's name, the variants and the size.

    >>> rules = cardrules.find_definition("snap").variants.rules(["slap"], players=3)
    >>> [variant.name for variant in rules.variants], len(rules.pack)
    (['one-pile', 'slap'], 52)
    """

    game: str
    """The game's name."""
    variants: tuple[Variant, ...]
    """The variants in play, with those that they include, sorted by id."""
    players: int
    """How many seats are dealt in."""
    hooks: H = attrs.field(eq=False, repr=False)
    """The hooks, with every variant applied; ``None`` for a game that has none."""
    changed_by: Mapping[str, tuple[Variant, ...]] = attrs.field(eq=False, repr=False)
    """For each hook that is not the standard one, the variants that changed it, outermost last."""
    pack: tuple[Card, ...] = attrs.field(eq=False, repr=False)
    """The cards that are dealt, sorted."""
    sides: Sides = attrs.field(eq=False, repr=False)
    """The seats of each side; none if everybody plays alone."""
    lowest_wins: bool = attrs.field(eq=False, repr=False)
    """Whether a lower score is the better one."""
    first_tallies: Tallies = attrs.field(eq=False, repr=False)
    """The name and the tally at the deal of each variant that keeps one."""
    state_invariants: Invariants = attrs.field(eq=False, repr=False)
    """What holds of every state, by id: the game's, less those waived, and then the variants'."""
    step_invariants: Invariants = attrs.field(eq=False, repr=False)
    """Likewise, what holds of every state, action and next state."""

    def next_tallies(self, tallies: Tallies, before: object, action: object) -> Tallies:
        """The tallies after a legal action, given a spectator's view before it."""
        keepers = {variant.name: variant for variant in self.variants}
        return tuple((name, _keeper(keepers[name])(old, before, action)) for name, old in tallies)

    def tallies_fit(self, tallies: Tallies) -> bool:
        """Whether just the variants that keep a tally have one, of as many whole numbers."""
        lengths = [(name, len(tally)) for name, tally in self.first_tallies]
        return lengths == [(name, len(tally)) for name, tally in tallies] and all(
            type(number) is int for _, tally in tallies for number in tally
        )

    def violations(self, state: object) -> tuple[str, ...]:
        """The ids of the invariants that a state breaks."""
        return tuple(id for id, holds in self.state_invariants.items() if not holds(state))

    def step_violations(self, before: object, action: object, after: object) -> tuple[str, ...]:
        """The ids of the invariants that a step breaks."""
        invariants = self.step_invariants.items()
        return tuple(id for id, holds in invariants if not holds(before, action, after))

    def require(self, violations: Iterable[str]) -> None:
        """Refuse a made-up state that has any of these violations, quoting each invariant."""
        require(violations, self.state_invariants)

    def unseen(self, *zones: Iterable[Card]) -> tuple[Card, ...]:
        """The pack's cards that are in none of the zones. One too many is a ``SetupError``."""
        return unnamed(*zones, pack=self.pack)

    def side(self, seat: int) -> tuple[int, ...]:
        """A seat and its partners."""
        return side_of(seat, self.sides)

    def side_scores(self, scores: Sequence[int]) -> tuple[int, ...]:
        """For each seat, the sum of its side's own scores."""
        return side_totals(scores, self.sides)

    def leaders(self, scores: Sequence[int], among: Iterable[int] | None = None) -> tuple[int, ...]:
        """The seats, of all or among some, whose side has the best score, given each one's own."""
        totals = self.side_scores(scores)
        return highest([-total for total in totals] if self.lowest_wins else totals, among)

    def outcome(self, ending: Ending, cards: tuple[int, ...], scores: Sequence[int]) -> Outcome:
        """The outcome, given each seat's cards and own score. Partners win together."""
        winners = tuple(sorted({one for seat in ending.winners for one in self.side(seat)}))
        return Outcome(winners, ending.reason, cards, self.side_scores(scores), sides=self.sides)

    def keeps(self, sentence: str, *hooks: str) -> bool:
        """Whether the sentence of this id, which is about these hooks, can still be said.

        It can unless the last variant to change one of them does not word it anew.
        """
        changers = [self.changed_by[hook][-1] for hook in hooks if hook in self.changed_by]
        return all(sentence in variant.sentences for variant in changers)

    def __reduce__(self) -> tuple[object, ...]:
        return _unpickled, (self.game, self.variants, self.players)


def _unpickled(game: str, variants: tuple[Variant, ...], players: int) -> object:
    from .registry import find_definition  # which stands on this module

    return find_definition(game).variants.rules(variants, players)


# Applying variants


def compose(standard: T, variants: tuple[Variant, ...]) -> T:
    """Any frozen attrs object of hooks, with the variants applied. The result is cached.

    A :class:`Catalog` does this for its game's ``hooks``, and checks their answers too.
    """
    return cast(T, _composed(standard, variants))


@lru_cache(maxsize=128)
def _composed(standard: object, variants: tuple[Variant, ...]) -> object:
    return apply_variants(standard, variants, {})[0]


def apply_variants(
    standard: Any, variants: tuple[Variant, ...], answers: Answers
) -> tuple[Any, dict[str, tuple[Variant, ...]]]:
    """The hooks after every ``replace`` and then every ``wrap``, and who changed each."""
    hooks = standard
    changed_by: dict[str, tuple[Variant, ...]] = {}
    for method in ("replace", "wrap"):
        for variant in variants:
            changes = _changes(variant, method, standard if method == "replace" else hooks, answers)
            for hook in changes:
                if method == "replace" and hook in changed_by:
                    raise SetupError(
                        f"variants {changed_by[hook][0].name!r} and {variant.name!r} conflict: "
                        f"both replace the hook {hook}"
                    )
                changed_by[hook] = (*changed_by.get(hook, ()), variant)
            hooks = attrs.evolve(hooks, **changes)
    return hooks, changed_by


def _changes(variant: Variant, method: str, given: Any, answers: Answers) -> dict[str, object]:
    """The hooks that one of a variant's two methods changes, guarded."""

    def same_kind(answer: object, _: object) -> object:
        if not isinstance(answer, type(given)):
            raise BadAnswer(answer, f"a {type(given).__name__}")
        return answer

    answer = _guard(variant, method, getattr(variant, method), same_kind)(given)
    changes = {}
    for hook, old in attrs.asdict(given, recurse=False).items():
        if (new := getattr(answer, hook)) is old:
            continue
        check = answers.get(hook, _as_given)
        if is_ours(type(variant)):
            changes[hook] = new
        elif callable(old) or (callable(new) and hook not in answers):
            changes[hook] = _guard(variant, hook, new, check)
        else:
            changes[hook] = _guard(variant, hook, _as_given, check)(new)
    return changes


def _as_given(answer: T, *_: object) -> T:
    return answer


def _guard(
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


# Tallies and invariants


def first_tallies(variants: Iterable[Variant], players: int) -> Tallies:
    tallies = (
        (one.name, _guard(one, "start_tally", one.start_tally, _tally)(players)) for one in variants
    )
    return tuple(entry for entry in tallies if entry[1])


@lru_cache(maxsize=128)
def _keeper(variant: Variant) -> Callable[..., tuple[int, ...]]:
    def as_long(answer: object, old: tuple[int, ...], *_: object) -> tuple[int, ...]:
        if len(tally := _tally(answer)) != len(old):
            raise BadAnswer(answer, f"as many numbers as it started with, {len(old)}")
        return tally

    return _guard(variant, "next_tally", variant.next_tally, as_long)


def _tally(answer: object, *_: object) -> tuple[int, ...]:
    return whole_numbers(answer, -MAX_INT, MAX_INT, "whole numbers")


def invariants_in_play(
    standard: Invariants, variants: Sequence[Variant], method: str
) -> Invariants:
    """A game's invariants and then the variants' own, less those that a variant waives."""
    found = dict(standard)
    for variant in variants:
        added: Invariants = _guard(variant, method, getattr(variant, method), dict)()
        for id, holds in added.items():
            found.setdefault(id, holds)
    waived = {id for variant in variants for id in variant.waives}
    return MappingProxyType({id: holds for id, holds in found.items() if id not in waived})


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
