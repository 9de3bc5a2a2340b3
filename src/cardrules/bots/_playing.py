"""Games between bots."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import count, islice
from reprlib import repr as brief
from typing import Any

import attrs

from .. import IllegalAction, SetupError, Variant, snap, snitchems
from .._core.chance import derive
from .._core.setup import check_count
from ..records import Record, replay
from ._checks import checked_shout
from ._names import find_bot
from ._protocol import Bot

MAX_STEPS: int = 10_000
"""The number of actions after which a game between bots is given up, unless told otherwise."""


def play_game(
    game: str,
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
    players = _lineup(game, bots)
    record = Record(
        game, players=len(players), variants=variants, dealer=dealer, seed=seed, names=names
    )
    steps = zip(range(max_steps), play_out(replay(record), players, seed=seed), strict=False)
    return attrs.evolve(record, actions=[action for _, (action, _) in steps])


def play_out(
    state: snap.State | snitchems.State, bots: Sequence[str | Bot], *, seed: int | str
) -> Iterator[tuple[Any, Any]]:
    """Let bots play on from a state, one to a seat. Yields each action with the state after it.

    Each decision gets its own seed, a hash of this one, so the deal's seed may be used here.
    In Snap, all seats are asked at each position and :func:`~cardrules.snap.judge` rules on
    their shouts; when those change nothing, the next card is flipped. There is no step cap.
    """
    players = _lineup(state.game, bots)
    if len(players) != state.players:
        raise SetupError(f"{state.players} seats need {state.players} bots, not {len(players)}")
    if isinstance(state, snap.State):
        return _snap(state, players, derive(seed))
    return _snitchems(state, players, derive(seed))


def _lineup(game: str, bots: Sequence[str | Bot]) -> list[Bot]:
    if isinstance(bots, str) or not isinstance(bots, Iterable):
        raise SetupError(f"bots must be a list with one for each seat, not {brief(bots)}")
    return [find_bot(game, bot) for bot in islice(bots, 100)]


def _snitchems(
    state: snitchems.State, bots: list[Bot], seed: str
) -> Iterator[tuple[snitchems.Play, snitchems.State]]:
    numbers = count()
    while (seat := state.turn) is not None:
        play = bots[seat](snitchems.view(state, seat), seed=derive(seed, next(numbers)))
        try:
            state = snitchems.apply(state, play)
        except IllegalAction as error:
            message = f"the bot in seat {seat} returned {play!r:.100}: {error.message}"
            raise IllegalAction(error.rule, message) from None
        yield play, state


def _snap(
    state: snap.State, bots: list[Bot], seed: str
) -> Iterator[tuple[snap.Action, snap.State]]:
    numbers = count()
    while (turn := state.turn) is not None:
        shouts = []
        for seat in snap.to_act(state):
            shout = bots[seat](snap.view(state, seat), seed=derive(seed, next(numbers)))
            if shout is not None:
                shouts.append(checked_shout(shout, seat, state))
        before = state
        for call in snap.judge(state, shouts).actions if shouts else ():
            state = snap.apply(state, call)
            yield call, state
        if state is before or state == before:
            flip = snap.Flip(turn)
            state = snap.apply(state, flip)
            yield flip, state
