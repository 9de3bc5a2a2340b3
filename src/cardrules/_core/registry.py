"""The games by name: built in, installed or handed in. Each is imported when first asked for."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from typing import Any

from .definition import Definition
from .errors import HookError, SetupError, show, unknown
from .game import RULES, Game
from .plugins import entry_points, load, normal_name
from .seats import MAX_PLAYERS
from .variants import VariantSpec

GROUP = "cardrules.games"

BUILT_IN = {
    "snap": {"cardrules.snap._definition:DEFINITION"},
    "snitchems": {"cardrules.snitchems._definition:DEFINITION"},
}
"""The library's own entry points, so that they need no search of what is installed."""

_loaded: dict[str, Definition] = {}
BY_CLASS: list[dict[type, Any]] = []
"""Caches of what was found for a game's classes, which a new definition of the game outdates."""


def game_names() -> tuple[str, ...]:
    """The names of the built-in games, then of those installed or added. None is imported.

    >>> cardrules.game_names()[:2]
    ('snap', 'snitchems')
    """
    return (*BUILT_IN, *sorted({*entry_points(GROUP), *_loaded} - BUILT_IN.keys()))


def add_game(definition: Definition) -> None:
    """Make a game that is not installed known to this process, in place of any of its name."""
    _checked(definition)
    if definition.name in BUILT_IN and definition is not find_definition(definition.name):
        raise SetupError(f"a game cannot take the name of the built-in {definition.name!r}")
    _loaded[definition.name] = definition
    for cache in BY_CLASS:
        cache.clear()


def find_definition(game: str | Game[Any, Any, Any]) -> Definition:
    """The definition of a game, given its name or its module, or :class:`SetupError`."""
    if type(game) is str and game in _loaded:
        return _loaded[game]
    name = game if isinstance(game, str) else getattr(game, "NAME", game)
    if not isinstance(name, str):
        raise SetupError(unknown("game", name, game_names()))
    key = name if name in _loaded else normal_name(name)
    if key not in _loaded:
        sources = BUILT_IN.get(key) or entry_points(GROUP).get(key)
        if not sources:
            raise SetupError(unknown("game", name, game_names()))
        _loaded[key] = load("game", key, sources, lambda found: _checked(found, key))
    return _loaded[key]


def find_game(name: str) -> Game[Any, Any, Any]:
    """The game module of that name, or :class:`SetupError`. Case and apostrophes are forgiven.

    >>> cardrules.find_game("Snitch'ems") is snitchems
    True
    """
    return find_definition(name).game


def check_same_game(found: str, wanted: str | Game[Any, Any, Any] | None, what: str) -> None:
    """Refuse a record or a table of another game than the one wanted, if any is."""
    if wanted is not None and (name := find_definition(wanted).name) != found:
        raise SetupError(f"the {what} holds a game of {found}, not {name}")


def allowed_sizes(
    game: Game[Any, Any, Any],
    variants: Collection[VariantSpec],
    among: Iterable[int] = (*range(2, MAX_PLAYERS + 1), 1),
) -> Iterator[int]:
    """Those of these numbers of players that can be dealt in under the variants.

    If none can, the error is that of a size which the rules name, as it tells the real cause.
    """
    found = False
    refusals: list[tuple[bool, int, SetupError]] = []
    for players in among:
        try:
            game.new(players=players, variants=variants, seed=0)
        except SetupError as error:
            raise_if_crash(error)
            refusals.append((str(error).endswith(f", not {players}"), len(refusals), error))
        else:
            found = True
            yield players
    if not found:
        raise min(refusals)[-1]


def raise_if_crash(error: SetupError) -> None:
    """A refused setup may be passed over, but not one in which a variant raised by accident."""
    if isinstance(error, HookError) or error.__cause__ is not None:
        raise error


def working_definitions() -> list[Definition]:
    """Every game's definition, less those that are broken."""
    found = []
    for name in game_names():
        with suppress(SetupError):
            found.append(find_definition(name))
    return found


def definition_of(value: object) -> Definition | None:
    """The game of which this is a state, a view or an action, if there is one."""

    def owns(definition: Definition) -> bool:
        return isinstance(value, (definition.state, definition.view, *definition.actions))

    if found := next(filter(owns, list(_loaded.values())), None):
        return found
    if isinstance(name := getattr(value, "game", None), str) and hasattr(value, "turn"):
        return found if owns(found := find_definition(name)) else None
    if type(value).__module__ == "builtins":
        return None
    built_in = filter(owns, map(find_definition, BUILT_IN))
    return next(built_in, None) or next(filter(owns, working_definitions()), None)


def rule_ids() -> tuple[str, ...]:
    """The id of every built-in rule and variant, sorted.

    >>> [name for name in cardrules.rule_ids() if name.startswith("game.")]
    ['game.action', 'game.over', 'game.seat']
    """
    for name in BUILT_IN:
        find_definition(name)
    return tuple(sorted(RULES))


def _checked(definition: object, name: str | None = None) -> Definition:
    if not isinstance(definition, Definition):
        raise SetupError(f"expected a kit.Definition, not {show(definition)}")
    needed = [key for key in vars(Game) if not key.startswith("_")]
    if missing := [key for key in needed if not hasattr(definition.game, key)]:
        raise SetupError(f"the game {definition.name!r} lacks {', '.join(missing)}")
    names = {
        "its entry point": name or definition.name,
        "its NAME": definition.game.NAME,
        "its catalog of variants": definition.variants.game,
        "its states' game": getattr(definition.state, "game", None),
        "its views' game": getattr(definition.view, "game", None),
    }
    for where, other in names.items():
        if isinstance(other, str) and other != definition.name:
            raise SetupError(f"the game is named {definition.name!r}, but {where} says {other!r}")
    return definition
