"""The games by name."""

from collections.abc import Iterable
from typing import Any

from . import snap, snitchems
from ._core.catalog import Catalog, normal_name
from ._core.errors import SetupError, unknown
from ._core.game import Game
from ._core.rule_ids import RULES
from ._core.variant import Variant, VariantSpec
from .snap._setup import CATALOG as SNAP_VARIANTS
from .snitchems._setup import CATALOG as SNITCHEMS_VARIANTS

_GAMES: dict[str, Game[Any, Any, Any]] = {"snap": snap, "snitchems": snitchems}
_CATALOGS: dict[str, Catalog[Any]] = {"snap": SNAP_VARIANTS, "snitchems": SNITCHEMS_VARIANTS}


def find_game(name: str) -> Game[Any, Any, Any]:
    """The game module of that name, or :class:`SetupError`. Case and apostrophes are forgiven.

    >>> find_game("Snitch'ems") is snitchems
    True
    """
    key = normal_name(name) if isinstance(name, str) else ""
    if key not in _GAMES:
        raise SetupError(unknown("game", name, _GAMES))
    return _GAMES[key]


def resolve_variants(
    game: str, specs: Iterable[VariantSpec], extra: Iterable[type[Variant]]
) -> tuple[Variant, ...]:
    """The rule set that a text asks for, given the rule classes that are not installed."""
    return _CATALOGS[find_game(game).NAME].resolve(specs, extra)


def rule_ids() -> tuple[str, ...]:
    """The id of every built-in rule and variant, sorted.

    >>> [name for name in rule_ids() if name.startswith("game.")]
    ['game.action', 'game.over', 'game.seat']
    """
    return tuple(sorted(RULES))
