"""Exploring a game: by its own strategies, or else by random legal play."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations, count
from random import Random
from typing import Any

import attrs

from .._core.definition import Definition
from .._core.race import Result, Shout
from .._core.registry import find_definition

Player = Callable[[Any], Any]
"""Gives the next action in a state, or ``None`` to stop."""

MAX_ACTIONS = 2_000
"""Where a game that has not ended is given up."""
_CALM = 0.9  # the chance of no call where there is nothing to race for


def seeded_player(game: str, seed: int | str, most: int = MAX_ACTIONS) -> Player:
    """Play all the seats until the game ends, or for so many actions."""
    definition, random, clock = find_definition(game), Random(seed), count()
    own = definition.strategies.player
    choose = own(random) if own else partial(_any_action, definition, random)

    def player(state: Any) -> Any:
        return choose(state) if state.turn is not None and next(clock) < most else None

    return player


def _any_action(definition: Definition, random: Random, state: Any) -> Any:
    actions, race = definition.game.legal_actions(state), definition.race
    if race and not race.contested(state) and random.random() < _CALM:
        actions = tuple(action for action in actions if race.word(action) is None)
    return random.choice(actions)


def every_action(definition: Definition, state: Any) -> Iterable[Any]:
    """The legal actions, and those that only a judge makes, such as ties."""
    actions, race = definition.game.legal_actions(state), definition.race
    if not (actions and race and (race.tie_ms(state) is not None or race.waits_for_all(state))):
        return actions
    calls = [Shout(a.seat, word, at_ms=0, touch_ms=0) for a in actions if (word := race.word(a))]
    right = [one for one in calls if race.judge(state, [one]).results[0] is not Result.WRONG]
    races = (shouts for size in range(state.players + 1) for shouts in combinations(right, size))
    judged = (one for shouts in races for one in race.judge(state, shouts).actions)
    return dict.fromkeys([*actions, *(one for one in judged if not hasattr(one, "seat"))])


def near_misses(definition: Definition, state: Any) -> Iterable[Any]:
    """Actions that are legal, or would be but for one thing."""
    own = definition.strategies.near_misses
    return own(state) if own else _near_misses(definition, state)


def _near_misses(definition: Definition, state: Any) -> Iterator[Any]:
    """What is legal here, one step on or with other hidden cards, by other seats too."""
    game, turn = definition.game, state.turn or 0
    legal = game.legal_actions(state)
    others = [
        game.new(players=state.players, variants=state.variants, seed=0),
        game.sample_state(game.view(state, None), seed=0),
        *(game.apply(state, action) for action in legal[:1] if not game.why_illegal(state, action)),
    ]
    for action in (*legal[:1], *(one for other in others for one in game.legal_actions(other)[:3])):
        yield action
        if attrs.has(type(action)) and "seat" in attrs.fields_dict(type(action)):
            for seat in (-1, turn, (turn + 1) % state.players, state.players):
                yield attrs.evolve(action, seat=seat)
    if definition.pick:
        zones = definition.zones_of(state).items()
        spread = [(zone.index, cards) for zone, cards in zones if definition.zone_kind(zone).spread]
        table = [card for owner, cards in spread if owner is None for card in cards]
        for card in (card for owner, cards in spread if owner == turn for card in cards[:4]):
            for taken in ([], table[:1], table[-2:], table):
                yield definition.pick(turn, [card, *taken])
