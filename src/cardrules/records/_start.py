"""A record's ``[start]`` table: a state's stored fields, or the arguments of its ``position``."""

import json
from inspect import signature
from typing import Any

from .._core.cards import DECK
from .._core.definition import Definition
from .._core.errors import CardRulesError, FormatError, RefusedText
from .._wire.reading import check_keys, within
from .._wire.shapes import Data, Scope
from .._wire.values import STATE

SETUP = ("players", "dealer", "variants")
"""What a state shares with its record, where it is written once, above the table."""
_NONE = {"none": True}
"""What stands for ``None`` in TOML, which has no null."""
_CARDS = frozenset(map(str, DECK))


def write_start(state: object) -> Data:
    """The table that holds a state exactly."""
    stored = json.loads(STATE.write(state))
    own = (key for key in stored if key not in ("format", *SETUP) and stored[key] is not None)
    return {key: _for_toml(stored[key]) for key in own}


def _for_toml(value: object) -> object:
    if isinstance(value, dict):
        return {key: _for_toml(item) for key, item in value.items()}
    if not isinstance(value, list):
        return _NONE if value is None else value
    are_cards = value and all(isinstance(item, str) and item in _CARDS for item in value)
    return " ".join(value) if are_cards else list(map(_for_toml, value))


def _from_toml(value: object, none: object) -> Any:
    if value == none:
        return None
    if isinstance(value, dict):
        return {key: _from_toml(item, none) for key, item in value.items()}
    return [_from_toml(item, none) for item in value] if isinstance(value, list) else value


def read_start(definition: Definition, table: Data, setup: Data) -> Any:
    """The state of a table, given those of the players, dealer and variants that are known."""
    try:
        if hasattr(definition.game, "position") and "type" not in table:
            return _made_up(definition.game.position, _from_toml(table, "?"), setup)
        usual: Data = {"players": min(definition.players), "dealer": 0, "seed": 0}
        dealt = definition.game.new(**usual | setup)
        stored = json.loads(STATE.write(dealt))
        shared = {key: stored[key] for key in ("type", *SETUP) if key in stored}
        scope = Scope(list(map(type, dealt.variants)), in_toml=True)
        return STATE.read(shared | _from_toml(table, _NONE), scope)
    except FormatError as error:
        raise within("start", error) from None


def _made_up(position: Any, table: Data, setup: Data) -> object:
    parameters = signature(position).parameters
    check_keys(table, parameters)
    given = {key: value for key, value in setup.items() if key in parameters} | table
    try:
        signature(position).bind(**given)
        return position(**given)
    except (CardRulesError, TypeError, ValueError) as error:
        raise RefusedText(str(error)) from None
