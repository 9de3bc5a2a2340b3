"""Players for any game. A bot is a function of a view and a seed, so it cannot cheat.

>>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
>>> print(bots.find_bot("snitchems", "greedy")(snitchems.view(state, 0), seed=1))
0: AS takes 7H 8D
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, islice
from operator import itemgetter
from typing import Any, overload

import attrs

from ._core.checks import check_count, check_list
from ._core.definition import Definition
from ._core.errors import IllegalAction, SetupError, show
from ._core.game import A, AnyState, Game, S, V
from ._core.race import Race, Shout
from ._core.registry import definition_of, find_definition
from ._core.reprs import document_fields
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
from .host import _race as host_race
from .host._bots import blamed, sends
from .host._race import PAUSE_MS, Grace, Referee
from .records import Record, replay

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


def answer(
    bot: str | Bot, update: Update, *, seed: int | str, pause_ms: int = PAUSE_MS
) -> tuple[tuple[int, Act], ...]:
    """What any bot sends the host, as a client, in answer to its seat's update.

    A bot that has a name needs none of this: ``host.new(game, bots={1: "search"})`` seats it.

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
    if view.seat is None or not (update.legal or update.choices):
        return ()

    def act(sent: Any) -> Act:
        if not (definition.race and isinstance(sent, Shout)):
            return Act(position, sent)
        call = definition.race.call(sent.seat, sent.word)
        return Act(position, call, at_ms=sent.at_ms, touch_ms=sent.touch_ms)

    seed = derive(key, position, view.seat) if definition.race else derive(key, position)
    return tuple(
        (at, act(sent)) for at, sent in sends(definition, bot(view, seed=seed), view, pause_ms)
    )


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


def check_timing(timing: Timing | None) -> Timing:
    return Timing() if timing is None else host_race.check_timing(timing)


def _turns(
    game: Game[Any, Any, Any], state: Any, bots: list[Bot], key: str
) -> Iterator[tuple[Any, Any]]:
    positions = count()
    while deciding := game.to_act(state):
        seat = deciding[0]
        action = bots[seat](game.view(state, seat), seed=derive(key, next(positions)))
        try:
            state = game.apply(state, action)
        except IllegalAction as error:
            raise blamed(seat, action, error.rule, error.message) from None
        if getattr(action, "seat", seat) != seat:  # legal, where several seats decide at once
            raise blamed(seat, action, "game.seat", "That is for another seat.")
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
    game, positions, grace = definition.game, count(), None
    while state.turn is not None:
        position, sent = next(positions), list[tuple[int, Any]]()
        for seat in game.to_act(state):
            view = game.view(state, seat)
            shout = bots[seat](view, seed=derive(key, position, seat))
            if shout is not None or seat == state.turn:
                sent += sends(definition, shout, view, pause_ms)
        sent.sort(key=itemgetter(0))
        actions, grace = _decided(Referee(definition, race, state, timing, None, grace), sent)
        for action in actions:
            state = game.apply(state, action)
            yield action, state


def _decided(referee: Referee, sent: list[tuple[int, Any]]) -> tuple[Sequence[Any], Grace | None]:
    """What a host makes of a position's shouts and its move, if each arrives as it is sent."""
    if len(sent) == 1 and referee.grace is None and not referee.race.waits_for_all(referee.state):
        return [sent[0][1]], None  # only the move, as at most positions
    for age, one in sent:
        if (due := referee.due(referee.timing.turn_ms)) is not None and age >= due:
            break
        if isinstance(one, Shout):
            referee.hear_shout(age, one)
        else:
            referee.hear_move(age, one)
    move = next(one for _, one in sent if not isinstance(one, Shout))
    closing, grace = referee.close(referee.due(referee.timing.turn_ms) or 0, move)
    return closing.actions, grace


document_fields(globals())
