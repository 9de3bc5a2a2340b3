"""A simulation's arguments, checked, in a form that can be sent to a worker."""

import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from operator import index
from typing import Any, NamedTuple, TypeVar

import attrs

from .._core import registry
from .._core.checks import check_count, check_list
from .._core.definition import Definition
from .._core.errors import SetupError
from .._core.game import Game
from .._core.values import Sides
from .._core.variants import Variant, VariantSpec
from ..bots import Bot, check_timing, lineup
from ..host import Timing

T = TypeVar("T")

_MAX_LIST = 100
_MAX_SEED = 900  # leaves room for the deal's number within the engine's limit


class RuleSet(NamedTuple):
    variants: tuple[Variant, ...]
    sides: Sides
    pack_size: int


@attrs.frozen(kw_only=True)
class Plan:
    """All that a worker needs to play any of the games."""

    game: str
    home: tuple[str, str] | None
    """A module that holds the game's definition, and its name there."""
    bots: tuple[str | Bot, ...]
    labels: tuple[str, ...]
    rule_sets: tuple[RuleSet, ...]
    seed: int | str
    games: int
    max_steps: int
    timing: Timing | None
    """``None`` in a game of turns, where time decides nothing."""
    pause_ms: int

    @property
    def deals(self) -> int:
        return -(-self.games // len(self.bots))

    def rules(self) -> Game[Any, Any, Any]:
        """The game, also in a process where nobody has handed it in."""
        if self.home:
            with suppress(ImportError, AttributeError):
                registry.add_game(getattr(import_module(self.home[0]), self.home[1]))
        if self.game not in registry.BUILT_IN and self.game not in registry._loaded:
            raise SetupError(
                f"a worker cannot import the game {self.game!r}, which add_game made known to one "
                "process only: keep its definition at the top level of a module, or pass workers=1"
            )
        return registry.find_game(self.game)


def make_plan(
    game: str | Game[Any, Any, Any],
    bots: Iterable[str | Bot],
    rule_sets: Iterable[Iterable[VariantSpec]],
    seed: int | str,
    games: int,
    max_steps: int,
    timing: Timing | None,
    pause_ms: int,
) -> Plan:
    definition, given = registry.find_definition(game), _listed(bots, "bots")
    lineup(definition.name, given)
    checked = [_rule_set(definition, len(given), v, seed) for v in _listed(rule_sets, "rule sets")]
    if len(str(seed)) > _MAX_SEED:
        raise SetupError(f"a simulation's seed has at most {_MAX_SEED} characters")
    timing = check_timing(timing)
    return Plan(
        game=definition.name,
        home=_home(definition),
        bots=tuple(given),
        labels=tuple(map(_label, given)),
        rule_sets=tuple(checked),
        seed=seed if isinstance(seed, str) else index(seed),
        games=check_count(games, "games"),
        max_steps=check_count(max_steps, "max_steps"),
        timing=timing if definition.race else None,
        pause_ms=check_count(pause_ms, "pause_ms", least=0),
    )


def _rule_set(
    definition: Definition, players: int, specs: Iterable[VariantSpec], seed: int | str
) -> RuleSet:
    game, variants = definition.game, definition.variants.resolve(specs)
    try:
        state = game.new(players=players, variants=variants, dealer=players - 1, seed=seed)
    except SetupError as error:
        if players not in registry.allowed_sizes(game, variants):
            raise SetupError(f"give one bot for each player: {error}") from None
        raise
    sides = definition.layout(game.view(state, None)).sides
    return RuleSet(state.variants, sides, len(definition.pack_of(state)))


def _home(definition: Definition) -> tuple[str, str] | None:
    """Where to import a definition from, since one cannot be pickled. A script comes last."""
    own = definition.state.__module__
    names = sorted(sys.modules, key=lambda name: (name != own, name.endswith("_main__")))
    for name in () if definition.name in registry.BUILT_IN else names:
        for key, value in list(getattr(sys.modules.get(name), "__dict__", {}).items()):
            if value is definition:
                return name, key
    return None


def _listed(values: Iterable[T], name: str) -> list[T]:
    if not (found := check_list(values, name, _MAX_LIST)):
        raise SetupError(f"no {name} given")
    return found


def _label(bot: str | Bot) -> str:
    """A name that is the same in every process, as an object's default repr is not."""
    if isinstance(bot, str):
        return bot.strip().lower()
    text = str(getattr(bot, "__name__", bot))
    return type(bot).__name__ if " at 0x" in text else text
