"""What a game can be played with: its variants by name, and the rule set that they make."""

from __future__ import annotations

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter
from types import MappingProxyType
from typing import Any, Generic, TypeVar

import attrs

from . import answers as check
from .cards import DECK, Card, Cards
from .checks import check_list, check_players
from .errors import SetupError, show, unknown
from .game import AnyState
from .hooks import (
    Answers,
    H,
    Invariants,
    RuleSet,
    apply_variants,
    first_tallies,
    invariants_in_play,
)
from .plugins import NAME, entry_points, load, normal_name
from .seats import MAX_PLAYERS, as_int
from .shuffle import deck_and_dealer
from .variants import Variant, VariantSpec, complete, option_fields

MAX_VARIANTS = 64
_MAX_OPTION_DEPTH = 8
_PLAIN_TYPES = {"int": int, "str": str, "bool": bool}


S = TypeVar("S", bound=AnyState)

_READ_HERE: Answers = {
    "pack": check.pack,
    "table_sizes": check.table_sizes,
    "sides": check.sides,
    "lowest_wins": check.flag,
}


def _sizes(catalog: Catalog) -> Sequence[int]:
    return getattr(catalog.hooks, "table_sizes", range(1, MAX_PLAYERS + 1))


@attrs.frozen(eq=False)
class Catalog(Generic[H]):
    """What a game can be played with: its table sizes, hooks, invariants and variants.

    The variants are its own, and those installed under ``cardrules.<game>``.

    >>> catalog = kit.Catalog("war", players=[2], state_invariants={"war.fair": lambda state: True})
    >>> rules, deck, dealer = catalog.set_up(seed=7)
    >>> rules.players, len(deck), rules.violations("a state")
    (2, 52, ())
    """

    game: str
    """The game's name."""
    built_in: tuple[type[Variant], ...] = ()
    """The classes of the variants that come with the game."""
    title: str = attrs.field(
        default=attrs.Factory(attrgetter("game"), takes_self=True), kw_only=True
    )
    """The game's name for people. By default, ``game``."""
    hooks: H = attrs.field(default=None, kw_only=True)
    """The standard rules that a variant may change, as a frozen attrs object, if there are any.
    The catalog itself reads those named ``table_sizes``, ``pack``, ``lowest_wins`` and ``sides``,
    which is a function of the number of players."""
    players: Sequence[int] = attrs.field(
        default=attrs.Factory(_sizes, takes_self=True), kw_only=True
    )
    """The table sizes of the standard rules. By default the hook ``table_sizes``, or any."""
    pack: Sequence[Card] = attrs.field(default=DECK, kw_only=True)
    """The cards, sorted, if no hook names them."""
    answers: Answers = attrs.field(factory=dict, kw_only=True)
    """By hook, the check of what a variant makes it answer. See ``kit.answers``."""
    state_invariants: Invariants = attrs.field(factory=dict, kw_only=True)
    """What holds of every state, by id. A report quotes each function's docstring."""
    step_invariants: Invariants = attrs.field(factory=dict, kw_only=True)
    """What holds of every state, action and next state, by id."""
    prepare: Callable[[RuleSet[H]], RuleSet[H]] = attrs.field(default=lambda r: r, kw_only=True)
    """Is shown each new rule set. It may raise ``SetupError``, or give a subclass with more."""
    _rule_set: Callable[..., RuleSet[H]] = attrs.field(init=False, repr=False)

    @_rule_set.default
    def _cache(self) -> Callable[..., RuleSet[H]]:
        return lru_cache(maxsize=32)(self._compose)

    def rules(self, variants: Iterable[VariantSpec] = (), players: int | None = None) -> RuleSet[H]:
        """The rules under these variants, or ``SetupError``. By default, at the smallest table."""
        count = as_int(players)
        if count is None and players is not None:
            check_players(players, self.title, self.players)
        return self._rule_set(self.resolve(variants), count)

    def rules_of(self, position: AnyState) -> RuleSet[H]:
        """The rules in play at a state or a view. This is quick."""
        return self._rule_set(position.variants, position.players)

    def set_up(
        self,
        players: int | None = None,
        variants: Iterable[VariantSpec] = (),
        dealer: int | None = None,
        seed: int | str | None = None,
        deck: Cards | None = None,
    ) -> tuple[RuleSet[H], tuple[Card, ...], int]:
        """What the arguments of ``new`` ask for: the rules, the deck top first, and the dealer."""
        rules = self.rules(variants, players)
        return rules, *deck_and_dealer(rules.pack, rules.players, dealer, seed, deck)

    def _compose(self, variants: tuple[Variant, ...], players: int | None) -> RuleSet[H]:
        hooks: Any = self.hooks
        changed_by: dict[str, tuple[Variant, ...]] = {}
        if hooks is not None:
            hooks, changed_by = apply_variants(hooks, variants, {**_READ_HERE, **self.answers})
        sizes, title = getattr(hooks, "table_sizes", self.players), self.title
        if "table_sizes" in changed_by:
            title += f" under {changed_by['table_sizes'][-1].name!r}"
        players = check_players(min(sizes, default=2) if players is None else players, title, sizes)
        rules: RuleSet[H] = RuleSet(
            game=self.game,
            variants=variants,
            players=players,
            hooks=hooks,
            changed_by=MappingProxyType(changed_by),
            pack=tuple(getattr(hooks, "pack", self.pack)),
            sides=hooks.sides(players) if hasattr(hooks, "sides") else (),
            lowest_wins=getattr(hooks, "lowest_wins", False),
            first_tallies=first_tallies(variants, players),
            state_invariants=invariants_in_play(
                self.state_invariants, variants, "state_invariants"
            ),
            step_invariants=invariants_in_play(self.step_invariants, variants, "step_invariants"),
        )
        return self.prepare(rules)

    def names(self) -> tuple[str, ...]:
        """The names of the built-in variants, then of those installed. No plug-in is imported."""
        built_in = [cls.name for cls in self.built_in]
        return (*built_in, *sorted(entry_points(f"cardrules.{self.game}").keys() - built_in))

    def find(self, name: object, extra: Iterable[type[Variant]] = ()) -> type[Any]:
        """The class of that name: built in, among ``extra`` or installed."""
        if not isinstance(name, str):
            raise SetupError(f"a variant's name is a text, not {show(name)}")
        wanted = normal_name(name).removeprefix(f"{self.game}.")
        handed = [cls for cls in variant_classes(extra) if self._owns(cls)]
        for cls in (*self.built_in, *handed):
            if cls.name == wanted:
                return cls
        try:
            return _load(self, wanted)
        except LookupError:
            known = {*self.names(), *(cls.name for cls in handed)}
            raise SetupError(unknown(f"{self.game} variant", name, known)) from None

    def resolve(
        self, specs: Iterable[VariantSpec], extra: Iterable[type[Variant]] = ()
    ) -> tuple[Any, ...]:
        """The variants that the specs ask for, with those that they include, sorted by id."""
        if not specs and isinstance(specs, tuple | list):
            return ()
        listed = [specs] if isinstance(specs, Variant | str | Mapping) else specs
        listed = check_list(listed, "variants", MAX_VARIANTS)
        extra = variant_classes(extra)
        extra += self._included(listed, extra)
        given = [self._build(spec, extra) for spec in listed]
        chosen = tuple(map(self._checked, complete(map(self._checked, given))))
        invariants = [*self.state_invariants, *self.step_invariants]
        if invariants and any(variant.waives for variant in chosen):
            for fault in idle_waivers(chosen, invariants):
                warnings.warn(fault, stacklevel=5)
        return chosen

    def _owns(self, cls: type) -> bool:
        return issubclass(cls, Variant) and getattr(cls, "game", None) == self.game

    def _included(self, specs: list[VariantSpec], extra: list[type[Variant]]) -> set[type[Variant]]:
        """The classes that the named variants include. Files name them, installed or not."""
        queue: list[type[Variant]] = []
        for spec in specs:
            if not isinstance(spec, Variant):
                with suppress(SetupError):  # building the variant reports it
                    queue.append(
                        self.find(spec.get("name") if isinstance(spec, Mapping) else spec, extra)
                    )
        included: set[type[Variant]] = set()
        for cls in queue:
            queue += set(map(type, cls.includes)) - included
            included.update(map(type, cls.includes))
        return included

    def _build(self, spec: object, extra: Iterable[type[Variant]]) -> Variant:
        if isinstance(spec, Variant):
            return spec
        if isinstance(spec, str):
            return _construct(self.find(spec, extra), {})
        if isinstance(spec, Mapping) and "name" in spec:
            options = {key: value for key, value in spec.items() if key != "name"}
            cls = self.find(spec["name"], extra)
            with suppress(SetupError):
                return _construct(cls, options)
            # Generated clients send null for a key left out, but an option may take None too.
            unset = {key for key in option_fields(cls) if options.get(key) is None}
            return _construct(cls, {key: options[key] for key in options if key not in unset})
        raise SetupError(
            "a variant is a rule object (an instance), a name, or a mapping with a 'name', "
            f"not {show(spec)}"
        )

    def _checked(self, variant: Variant) -> Variant:
        if not self._owns(type(variant)):
            raise SetupError(f"{show(variant)} is not a variant of {self.game}")
        variant_classes([type(variant)])
        if any(cls.name == variant.name and cls is not type(variant) for cls in self.built_in):
            raise SetupError(f"{show(variant)} takes the name of the built-in {variant.name!r}")
        try:
            hash(variant)
        except TypeError:
            raise SetupError(f"the options of variant {variant.name!r} must be immutable") from None
        for id, template in variant.sentences.items():
            if not (isinstance(id, str) and isinstance(template, str)):
                raise SetupError(f"variant {variant.name!r}: sentences maps ids to texts")
        return variant


def rematch(
    new: Callable[..., S], state: S, *, seed: int | str | None = None, deck: Cards | None = None
) -> S:
    """Deal the next game with a game's ``new``: the same rules, and the deal passed to the left."""
    dealer = (state.dealer + 1) % state.players
    return new(players=state.players, variants=state.variants, dealer=dealer, seed=seed, deck=deck)


def idle_waivers(variants: Sequence[Variant], invariants: Iterable[str]) -> Iterator[str]:
    """What to say of each waiver that waives nothing."""
    own = [name for one in variants for name in (*one.state_invariants(), *one.step_invariants())]
    known = [name for name in (*invariants, *own) if not name.endswith(".conservation")]
    for variant in variants:
        if isinstance(variant.waives, str):
            yield f"variant {variant.name!r}: waives is a tuple of ids, not one text"
            continue
        for name in variant.waives:
            if name not in known:
                hint = unknown("id", name, known)
                yield f"variant {variant.name!r}: not an invariant that can be waived: {hint}"


def variant_classes(classes: Iterable[type[Variant]]) -> list[type[Variant]]:
    """Check rule classes that a caller hands over. A rule object stands for its class."""
    found = [
        type(cls) if isinstance(cls, Variant) else cls
        for cls in check_list(classes, "variants", MAX_VARIANTS)
    ]
    for cls in found:
        if not (isinstance(cls, type) and issubclass(cls, Variant)):
            raise SetupError(f"{show(cls)} is not a variant's class")
        if "__attrs_attrs__" not in vars(cls):
            raise SetupError(f"the variant {cls.__name__} must be decorated with @attrs.frozen")
        name = getattr(cls, "name", None)
        if not (isinstance(name, str) and NAME.fullmatch(name)):
            raise SetupError(
                f"the variant {cls.__name__} needs a class attribute such as name = 'my-rule': "
                "lower-case words joined by hyphens"
            )
    return found


def _construct(cls: type[Variant], options: Mapping[str, object]) -> Variant:
    fields, options = option_fields(cls), dict(options)
    for key, value in options.items():
        if key not in fields:
            raise SetupError(f"variant {cls.name!r}: {unknown('option', key, fields)}")
        annotation = fields[key].type
        wanted = _PLAIN_TYPES.get(getattr(annotation, "__name__", str(annotation)))
        if wanted is int and isinstance(value, float) and value.is_integer():
            value = options[key] = int(value)
        if wanted and not fields[key].converter and type(value) is not wanted:
            raise SetupError(
                f"variant {cls.name!r}: {key} must be of type {wanted.__name__}, not {show(value)}"
            )
    try:
        return cls(**{key: _frozen(value) for key, value in options.items()})
    except (TypeError, ValueError) as error:
        raise SetupError(f"variant {cls.name!r}: {error}") from None


def _frozen(value: object, depth: int = _MAX_OPTION_DEPTH) -> object:
    if not isinstance(value, list | tuple):
        return value
    if not depth:
        raise ValueError(f"an option nests at most {_MAX_OPTION_DEPTH} deep")
    return tuple(_frozen(item, depth - 1) for item in value)


@lru_cache(maxsize=256)
def _load(catalog: Catalog, name: str) -> type[Any]:
    """Import an installed variant, or raise ``LookupError``."""

    def checked(loaded: Any) -> type[Variant]:
        [cls] = variant_classes([loaded])
        if not catalog._owns(cls) or cls.name != name:
            raise SetupError(f"it is not a {catalog.game}.Variant of that name")
        return cls

    return load("variant", name, entry_points(f"cardrules.{catalog.game}")[name], checked)
