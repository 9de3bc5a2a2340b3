"""Games between bots."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Any, overload

import attrs

from .._core.chance import derive
from .._core.definition import Definition
from .._core.errors import IllegalAction, SetupError, show
from .._core.game import A, AnyState, Game, S, V
from .._core.games import definition_of, find_definition
from .._core.race import Race, Shout
from .._core.setup import check_count, check_list
from .._core.variant import VariantSpec
from ..host import Timing
from ..records import Record, replay
from ._bot import Bot, RacingGame, bots_match_game
from ._names import find_bot
from ._seating import PAUSE_MS, decided, sends

MAX_STEPS: int = 10_000
"""The number of actions after which a game between bots is given up, unless told otherwise."""


@bots_match_game
def play_game(
    game: str | Game[Any, Any, Any],
    bots: Sequence[str | Bot],
    *,
    seed: int | str,
    variants: Iterable[VariantSpec] = (),
    dealer: int | None = None,
    names: Iterable[str] = (),
    max_steps: int = MAX_STEPS,
    timing: Timing | None = None,
    pause_ms: int = PAUSE_MS,
) -> Record:
    """Deal one game, have :func:`play_out` play it, and return its record.

    The record of a game that reached ``max_steps`` actions replays to an unfinished state.

    >>> record = bots.play_game("snitchems", ["greedy", "random"], seed=7)
    >>> len(record.actions), records.replay(record).turn
    (48, None)
    """
    name, max_steps = find_definition(game).name, check_count(max_steps, "max_steps")
    players = lineup(name, bots)
    record = Record(
        name, players=len(players), variants=variants, dealer=dealer, seed=seed, names=names
    )
    steps = play_out(replay(record), players, seed=seed, timing=timing, pause_ms=pause_ms)
    return attrs.evolve(record, actions=[action for action, _ in islice(steps, max_steps)])


@overload
def play_out(
    state: AnyState,
    bots: Sequence[str | Bot],
    *,
    seed: int | str,
    game: str | None = None,
    timing: Timing | None = None,
    pause_ms: int = PAUSE_MS,
) -> Iterator[tuple[Any, Any]]: ...
@overload
def play_out(
    state: S,
    bots: Sequence[str | Bot[V, A]],
    *,
    seed: int | str,
    game: Game[S, V, A],
    timing: Timing | None = None,
    pause_ms: int = PAUSE_MS,
) -> Iterator[tuple[A, S]]: ...
@overload
def play_out(
    state: S,
    bots: Sequence[str | Bot[V, Shout | None]],
    *,
    seed: int | str,
    game: RacingGame[S, V, A],
    timing: Timing | None = None,
    pause_ms: int = PAUSE_MS,
) -> Iterator[tuple[A, S]]: ...
def play_out(
    state: AnyState,
    bots: Sequence[str | Bot],
    *,
    seed: int | str,
    game: str | Game[Any, Any, Any] | None = None,
    timing: Timing | None = None,
    pause_ms: int = PAUSE_MS,
) -> Iterator[tuple[Any, Any]]:
    """Let bots play on from a state, one to a seat. Yields each action with the state after it.

    It is the game that they would play through :func:`answer`, with this seed and ``pause_ms``,
    at a host with this ``timing`` (by default the host's own) and no delay on the line. Each
    decision gets a hash of the seed, so the deal's seed may be used here.

    Give the ``game``'s module, and a type checker knows the actions and checks the bots.
    Some games never end, so take a limited number of steps, as with ``itertools.islice``.
    """
    definition = definition_of(state) if game is None else find_definition(game)
    if definition is None or not isinstance(state, definition.state):
        which = definition.name if definition else "a known game"
        raise SetupError(f"bots play on from a state of {which}, not {show(state)}")
    players, key = lineup(definition.name, bots), derive(seed)
    if len(players) != state.players:
        raise SetupError(f"{state.players} seats need {state.players} bots, not {len(players)}")
    timing, pause_ms = check_timing(timing), check_count(pause_ms, "pause_ms", least=0)
    if definition.race:
        return _races(definition, definition.race, state, players, key, timing, pause_ms)
    return _turns(definition.game, state, players, key)


def lineup(game: str, bots: Iterable[str | Bot]) -> list[Bot]:
    return [find_bot(game, bot) for bot in check_list(bots, "bots", 100)]


def check_timing(timing: object) -> Timing:
    if not isinstance(timing, Timing | None):
        raise SetupError(f"timing must be a host.Timing, not {show(timing)}")
    return timing or Timing()


def _turns(
    game: Game[Any, Any, Any], state: Any, bots: list[Bot], key: str
) -> Iterator[tuple[Any, Any]]:
    positions = count()
    while (seat := state.turn) is not None:
        action = bots[seat](game.view(state, seat), seed=derive(key, next(positions)))
        try:
            state = game.apply(state, action)
        except IllegalAction as error:
            message = f"the bot in seat {seat} returned {action!r:.100}: {error.message}"
            raise IllegalAction(error.rule, message) from None
        yield action, state


def _races(
    definition: Definition,
    race: Race,
    state: Any,
    bots: list[Bot],
    key: str,
    timing: Timing,
    pause_ms: int,
) -> Iterator[tuple[Any, Any]]:
    game, positions = definition.game, count()
    while (turn := state.turn) is not None:
        position = next(positions)
        asked = []
        for seat in game.to_act(state):
            view = game.view(state, seat)
            asked.append((view, bots[seat](view, seed=derive(key, position, seat))))
        actions: Sequence[Any] = ()
        if any(shout is not None for _, shout in asked) or race.waits_for_all(state):
            sent = (one for pair in asked for one in sends(definition, race, *pair, pause_ms))
            actions = decided(definition, state, timing, sent)
        for action in actions or game.legal_actions(state, turn)[:1]:
            state = game.apply(state, action)
            yield action, state
