"""A record's ``[start]`` table: a state's stored fields, or the arguments of its ``position``."""

from collections.abc import Callable
from inspect import signature
from typing import Any, cast

from .._core.definition import Definition
from .._core.errors import CardRulesError, SetupError
from .reading import Node
from .shapes import Data, Scope
from .values import STATE

SETUP = ("players", "dealer", "variants")
"""What a state shares with its record, where it is written once, above the table."""


def write_start(state: object) -> Data:
    """The table that holds a state exactly."""
    stored = _stored(state)
    return {key: value for key, value in stored.items() if key not in ("format", *SETUP)}


def read_start(definition: Definition, node: Node, setup: Data) -> Any:
    """The state of a table, given those of the players, dealer and variants that are known."""
    position = getattr(definition.game, "position", None)
    if position and "type" not in node.mapping():
        return _position(position, node, setup)
    usual: Data = {"players": min(definition.players), "dealer": 0, "seed": 0}
    dealt = definition.game.new(**usual | setup)
    shared = {k: v for k, v in _stored(dealt).items() if k in ("format", "type", *SETUP)}
    scope = Scope(extra=list(map(type, dealt.variants)), in_toml=True)
    return STATE.read(Node(shared | node.mapping(), node.path), scope)


def _stored(state: object) -> Data:
    return cast(Data, STATE.write(state, Scope(in_toml=True)))


def _position(position: Callable[..., object], node: Node, setup: Data) -> object:
    parameters = signature(position).parameters
    node.allow(parameters)
    given = {key: value for key, value in setup.items() if key in parameters}
    given |= {key: _argument(value) for key, value in node.mapping().items()}
    try:
        signature(position).bind(**given)
        return position(**given)
    except (CardRulesError, TypeError, ValueError) as error:
        raise SetupError(f"{node.path}: {error}") from None


def _argument(value: object) -> object:
    """``"?"`` is ``None``, which leaves a choice to the game, and ``2.0`` is 2."""
    if isinstance(value, list):
        return list(map(_argument, value))
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return None if value == "?" else value
