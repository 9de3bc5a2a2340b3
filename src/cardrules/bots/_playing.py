"""Games between bots."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count
from typing import Any

import attrs

from .._core.chance import derive
from .._core.definition import Definition
from .._core.errors import IllegalAction, SetupError
from .._core.game import AnyState, Game
from .._core.games import find_definition
from .._core.race import Race, close_race
from .._core.setup import check_count, check_list
from .._core.variant import Variant
from ..records import Record, replay
from ._bot import Bot, checked_shout
from ._names import find_bot

MAX_STEPS: int = 10_000
"""The number of actions after which a game between bots is given up, unless told otherwise."""


def play_game(
    game: str | Game[Any, Any, Any],
    bots: Sequence[str | Bot],
    *,
    seed: int | str,
    variants: Iterable[Variant | str | Mapping[str, object]] = (),
    dealer: int | None = None,
    names: Iterable[str] = (),
    max_steps: int = MAX_STEPS,
) -> Record:
    """Deal one game, with a bot or a bot's name for each seat, and return its record.

    The record of a game that reached ``max_steps`` actions replays to an unfinished state.

    >>> record = bots.play_game("snitchems", ["greedy", "random"], seed=7)
    >>> len(record.actions), records.replay(record).turn
    (48, None)
    """
    check_count(max_steps, "max_steps")
    game = find_definition(game).name
    players = _lineup(game, bots)
    record = Record(
        game, players=len(players), variants=variants, dealer=dealer, seed=seed, names=names
    )
    steps = zip(range(max_steps), play_out(replay(record), players, seed=seed), strict=False)
    return attrs.evolve(record, actions=[action for _, (action, _) in steps])


def play_out(
    state: AnyState, bots: Sequence[str | Bot], *, seed: int | str
) -> Iterator[tuple[Any, Any]]:
    """Let bots play on from a state, one to a seat. Yields each action with the state after it.

    Each decision gets its own seed, a hash of this one, so the deal's seed may be used here.
    In Snap, all seats are asked at each position and :func:`~cardrules.snap.judge` rules on
    their shouts; when those change nothing, the next card is flipped. There is no step cap.
    """
    definition, players = find_definition(state.game), _lineup(state.game, bots)
    if len(players) != state.players:
        raise SetupError(f"{state.players} seats need {state.players} bots, not {len(players)}")
    if definition.race:
        return _races(definition, definition.race, state, players, derive(seed))
    return _turns(definition.game, state, players, derive(seed))


def _lineup(game: str, bots: Sequence[str | Bot]) -> list[Bot]:
    return [find_bot(game, bot) for bot in check_list(bots, "bots", 100)]


def _turns(
    game: Game[Any, Any, Any], state: Any, bots: list[Bot], seed: str
) -> Iterator[tuple[Any, Any]]:
    numbers = count()
    while (seat := state.turn) is not None:
        action = bots[seat](game.view(state, seat), seed=derive(seed, next(numbers)))
        try:
            state = game.apply(state, action)
        except IllegalAction as error:
            message = f"the bot in seat {seat} returned {action!r:.100}: {error.message}"
            raise IllegalAction(error.rule, message) from None
        yield action, state


def _races(
    definition: Definition, race: Race, state: Any, bots: list[Bot], seed: str
) -> Iterator[tuple[Any, Any]]:
    game, numbers = definition.game, count()
    while (turn := state.turn) is not None:
        shouts = []
        for seat in game.to_act(state):
            view = game.view(state, seat)
            if (shout := bots[seat](view, seed=derive(seed, next(numbers)))) is not None:
                shouts.append(checked_shout(definition, race, view, shout))
        move = game.legal_actions(state, turn)[0]
        for action in close_race(game, race, state, shouts, move).actions:
            state = game.apply(state, action)
            yield action, state
