"""A simulation's arguments, checked."""

from collections.abc import Iterable, Mapping
from itertools import islice
from operator import index
from reprlib import repr as brief
from typing import Any, TypeVar

import attrs

from .. import SetupError, Variant, find_game
from ..bots import Bot, find_bot

T = TypeVar("T")

_MAX_COUNT = 2**53 - 1  # the most that every reader of JSON keeps exact
_MAX_LIST = 100
_MAX_SEED = 900  # leaves room for the deal's number within the engine's limit


@attrs.frozen
class Plan:
    """All that a worker needs to play any of the games."""

    game: str
    bots: tuple[Bot, ...]
    labels: tuple[str, ...]
    rule_sets: tuple[tuple[Variant, ...], ...]
    seed: int | str
    games: int
    max_steps: int

    @property
    def deals(self) -> int:
        return -(-self.games // len(self.bots))


def make_plan(
    name: str,
    bots: Iterable[str | Bot],
    rule_sets: Iterable[Iterable[Variant | str | Mapping[str, object]]],
    seed: int | str,
    games: int,
    max_steps: int,
) -> Plan:
    game, given = find_game(name), _listed(bots, "bots")
    found = tuple(find_bot(game.NAME, bot) for bot in given)
    try:
        game.new(players=len(found), seed=0)
    except SetupError as error:
        raise SetupError(f"give one bot for each player: {error}") from None
    resolved = tuple(
        game.new(players=len(found), variants=variants, seed=seed).variants
        for variants in _listed(rule_sets, "rule sets")
    )
    if len(str(seed)) > _MAX_SEED:
        raise SetupError(f"a simulation's seed has at most {_MAX_SEED} characters")
    return Plan(
        game.NAME,
        found,
        tuple(map(_label, given)),
        resolved,
        seed if isinstance(seed, str) else index(seed),
        check_count(games, "games"),
        check_count(max_steps, "max_steps"),
    )


def check_count(value: Any, name: str) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 0 < value <= _MAX_COUNT:
        raise SetupError(f"{name} must be a whole number from 1 to 2**53 - 1, not {brief(value)}")
    return index(value)


def _listed(values: Iterable[T], name: str) -> list[T]:
    if not isinstance(values, str) and isinstance(values, Iterable):
        found = list(islice(values, _MAX_LIST + 1))
        if 0 < len(found) <= _MAX_LIST:
            return found
        raise SetupError(
            f"{name} has more than {_MAX_LIST} entries" if found else f"no {name} given"
        )
    raise SetupError(f"{name} must be a list, not {brief(values)}")


def _label(bot: str | Bot) -> str:
    """A name that is the same in every process, as an object's default repr is not."""
    if isinstance(bot, str):
        return bot.strip().lower()
    text = str(getattr(bot, "__name__", bot))
    return type(bot).__name__ if " at 0x" in text else text
