"""What the form offers: whichever games and variants are installed."""

import inspect
from collections.abc import Sequence
from typing import Any

import attrs

from cardrules import SetupError, bots, find_definition, find_game, game_names

_NAMES = ("Anna", "Ben", "Carla", "Dev", "Elsa", "Finn", "Gita", "Hugo")
_PERCEPTIBLE_MS = 60
"""Suggested for an option in milliseconds whose default is 0, which people would never notice."""


def games() -> list[dict[str, str]]:
    """Games of turns come first, so that the page opens on one with no clock to beat."""
    found = []
    for name in game_names():
        try:
            definition = find_definition(name)
            found.append((1 if definition.race else 0, name, definition.title))
        except SetupError:  # choosing it tells how it is broken
            found.append((2, name, name))
    found.sort(key=lambda entry: entry[0])
    return [{"name": name, "title": title} for _, name, title in found]


def offer(game: str) -> dict[str, object]:
    definition = find_definition(game)
    usual = 3 if definition.race else 2
    # In a race, a visitor who has yet to find the keys meets the slowest bot.
    bot = bots.bot_names(game)[0] if definition.race else bots.default_bot(game)
    return {
        "bots": bots.bot_names(game),
        "players": min(definition.players, key=lambda size: abs(size - usual)),
        "seats": [{"name": name, "bot": bot if seat else None} for seat, name in enumerate(_NAMES)],
        "variants": [_variant(game, name) for name in definition.game.variant_names()],
    }


def sizes(game: str, variants: Sequence[dict[str, object]]) -> list[int]:
    """The table sizes that can be dealt under these variants. If there is none, it says why."""
    allowed, faults = [], {}
    for players in range(1, len(_NAMES) + 1):
        try:
            find_game(game).new(players=players, variants=variants, seed=0)
            allowed.append(players)
        except SetupError as error:
            faults[players] = error
    if not allowed:
        raise faults.get(min(find_definition(game).players), faults[len(_NAMES)])
    return allowed


def _variant(game: str, name: str) -> dict[str, object]:
    try:
        cls = find_game(game).find_variant(name)
    except SetupError as error:
        return {"name": name, "about": str(error), "options": {}}
    return {
        "name": name,
        "about": inspect.cleandoc(cls.__doc__ or "").split("\n\n")[0].replace("`", ""),
        "options": {field.alias: _suggested(field) for field in attrs.fields(cls) if field.init},
    }


def _suggested(field: Any) -> object:
    """An option's default; ``None`` if it has none that can be shown."""
    if field.name.endswith("_ms") and field.default == 0:
        return _PERCEPTIBLE_MS
    return field.default if isinstance(field.default, int | float | str | tuple) else None
