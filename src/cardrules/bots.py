"""Players for any game. A bot is a function of a view and a seed, so it cannot cheat.

>>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
>>> print(bots.find_bot("snitchems", "greedy")(snitchems.view(state, 0), seed=1))
0: AS takes 7H 8D
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Any, overload

import attrs

from ._core.checks import check_count, check_list
from ._core.definition import Definition
from ._core.errors import IllegalAction, SetupError, show
from ._core.game import A, AnyState, Game, S, V
from ._core.race import Race, Shout
from ._core.registry import definition_of, find_definition
from ._core.shuffle import derive
from ._core.variants import VariantSpec
from ._players import (
    Bot,
    MonteCarlo,
    RacingGame,
    Reflex,
    Search,
    bot_names,
    bots_match_game,
    default_bot,
    find_bot,
)
from .host import Act, Timing, Update
from .host import _race as windows
from .records import Record, replay

PAUSE_MS = 1_000

Sent = tuple[int, Any]
"""A shout, or the action of the seat in turn, after the milliseconds that it takes."""


def answer(
    bot: str | Bot, update: Update, *, seed: int | str, pause_ms: int = PAUSE_MS
) -> tuple[tuple[int, Act], ...]:
    """What a bot, or the bot of that name, sends the host in answer to its seat's update.

    Each message comes with how many milliseconds after the update to send it, soonest first.
    Drop those still unsent when the seat's next update arrives. One seed serves a whole table.
    ``pause_ms`` is the wait before a play or a flip; a shout waits for the bot's reaction.

    >>> table = host.new("snap", seed=7, dealer=1)
    >>> update = host.receive(table, 0, host.Join(), now_ms=0).mail[0].message
    >>> [(delay, str(act.action)) for delay, act in bots.answer("hard", update, seed=1)]
    [(1000, '0: flip')]
    """
    if not isinstance(update, Update):
        raise SetupError(f"a bot answers a host.Update, not {show(update)}")
    pause_ms = check_count(pause_ms, "pause_ms", least=0)
    view, position, key = update.view, update.position, derive(seed)
    definition, bot = find_definition(view.game), find_bot(view.game, bot)
    if view.seat is None or not update.legal:
        return ()
    if (race := definition.race) is None:
        return ((pause_ms, Act(position, bot(view, seed=derive(key, position)))),)

    def act(sent: Any) -> Act:
        if not isinstance(sent, Shout):
            return Act(position, sent)
        call = race.call(sent.seat, sent.word)
        return Act(position, call, at_ms=sent.at_ms, touch_ms=sent.touch_ms)

    shout = bot(view, seed=derive(key, position, view.seat))
    return tuple((at, act(sent)) for at, sent in sends(definition, race, view, shout, pause_ms))


def sends(
    definition: Definition, race: Race, view: Any, shout: object, pause_ms: int
) -> Iterator[Sent]:
    """What a racing bot sends: any shout once it is complete, and on its turn the flip."""
    if shout is not None:
        shout = _checked(definition, race, view, shout)
        touched = shout.touch_ms if race.needs_touch(view) else None
        made = max(0, shout.at_ms, touched or 0)
        yield made, shout
        pause_ms = max(pause_ms, made)
    if view.turn == view.seat:  # also after a shout, which may leave the position as it is
        yield pause_ms, definition.game.legal_actions(view, view.seat)[0]


def _checked(definition: Definition, race: Race, view: Any, shout: object) -> Shout:
    """What a bot returned for a view, if it is a legal shout of its own seat."""
    blame = f"the bot in seat {view.seat} returned"
    if not isinstance(shout, Shout):
        raise IllegalAction("game.action", f"{blame} {show(shout)}, not a Shout or None.")
    if shout.seat != view.seat:
        raise IllegalAction("game.seat", f"{blame} a shout for seat {show(shout.seat)}.")
    call = race.call(shout.seat, shout.word)
    if refusal := definition.game.why_illegal(view, call):
        raise IllegalAction(refusal.rule, f"{blame} an illegal shout: {refusal.message}")
    if race.word(call) is None:
        raise IllegalAction("game.action", f"{blame} a shout of {show(shout.word)}, not a call.")
    return shout


def decided(
    definition: Definition, state: Any, timing: Timing, messages: Iterable[Sent]
) -> tuple[Any, ...]:
    """The actions that a host makes of a position's messages, if each arrives as it is sent."""
    window = None
    for age, sent in sorted(messages, key=lambda message: message[0]):
        due = windows.due(definition, state, timing, window)
        if due is not None and age >= due:
            break
        here = definition, state, timing, window, age
        if not isinstance(sent, Shout):
            window = windows.with_move(*here, sent)
        elif isinstance(heard := windows.with_shout(*here, sent), windows.Window):
            window = heard
    return windows.close(definition, state, window).actions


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


__all__ = [
    "MAX_STEPS",
    "Bot",
    "MonteCarlo",
    "Reflex",
    "Search",
    "answer",
    "bot_names",
    "default_bot",
    "find_bot",
    "play_game",
    "play_out",
]
