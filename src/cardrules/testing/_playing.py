"""Games to test with: the tables to play at, random players, near misses, and strategies."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import combinations, count, product
from operator import attrgetter
from random import Random
from typing import Any, TypeVar

import attrs
import hypothesis
from hypothesis import strategies as st

from .. import DECK, AnyState, Card, CardSet, FormatError, Game, SetupError, Variant, records
from .._core.actions import CARD, cards_in
from .._core.notation import without_seat
from .._core.registry import allowed_sizes, find_definition, raise_if_crash
from ..kit import Choose, Definition, Result, Shout
from ..records import Record

S = TypeVar("S", bound=AnyState)
Variants = tuple[Variant, ...]
Specs = Iterable[Variant | str | Mapping[str, object]]
Player = Callable[[Any], Any]
"""Gives the next action in a state, or ``None`` to stop."""

MAX_ACTIONS = 2_000
"""Where a game that has not ended is given up."""
_CALM = 0.9  # the chance of no call where there is nothing to race for
_MOOD = 40  # the actions for which a random player favours some kinds of action over others


def rule_sets(game: Game[Any, Any, Any], including: Specs = ()) -> tuple[Variants, ...]:
    """Every different rule set that the built-in variants can make with those given.

    The first adds nothing. Built-in variants have their default options, and those that conflict
    are left out. This is a tuple: hand it to ``sampled_from``, or to pytest's ``parametrize``.

    >>> len(testing.rule_sets(snap)), len(testing.rule_sets(snitchems))
    (24, 8)
    >>> [[v.name for v in rules] for rules in testing.rule_sets(snap, ["slap", "tie"])]
    [['one-pile', 'slap', 'tie'], ['one-pile', 'owners', 'slap', 'tie']]
    """
    given = tables(game, including)[0].variants
    built_in = [
        cls() for cls in sorted(find_definition(game).variants.built_in, key=attrgetter("name"))
    ]
    others = [one for one in built_in if all(one.name != other.name for other in given)]
    found: dict[Variants, None] = {}
    for size in range(len(others) + 1):
        for added in combinations(others, size):
            try:
                found[tables(game, (*given, *added))[0].variants] = None
            except SetupError as error:
                raise_if_crash(error)
    return tuple(sorted(found, key=len))


def tables(game: Game[Any, Any, Any], variants: Specs) -> list[Any]:
    """A deal at each size of table that the rules allow. If they allow none, say why."""
    specs = [variants] if isinstance(variants, Variant | str | Mapping) else list(variants)
    return [game.new(players=size, variants=specs, seed=0) for size in allowed_sizes(game, specs)]


def seeded_player(game: str, seed: int | str, most: int = MAX_ACTIONS) -> Player:
    """Play all the seats until the game ends, or for so many actions."""
    definition, random, clock = find_definition(game), Random(seed), count()
    own = definition.strategies.player
    choose = own(random) if own else _random_player(definition, random)

    def player(state: Any) -> Any:
        return choose(state) if state.turn is not None and next(clock) < most else None

    return player


def _random_player(definition: Definition, random: Random) -> Player:
    """Its moods get it through games that even chances would not end, such as Cheat."""
    race, clock = definition.race, count()
    liking = defaultdict[object, float](lambda: random.choice((1, 1, 100)))

    def choose(state: Any) -> Any:
        if race:
            actions = definition.game.legal_actions(state)
            calm = not race.contested(state) and random.random() < _CALM
            return random.choice([a for a in actions if not (calm and race.word(a))])
        if next(clock) % _MOOD == 0:
            liking.clear()
        actions = some_actions(
            definition, state, random.choice(definition.game.to_act(state)), random
        )
        kinds = [CARD.sub("", without_seat(action)) for action in actions]
        return random.choices(actions, [liking[kind] for kind in kinds])[0]

    return choose


def some_actions(definition: Definition, state: Any, seat: int, random: Random) -> tuple[Any, ...]:
    """A seat's legal actions, with just one of each size for a ``Choose``."""
    found = []
    for offer in definition.offers(state, seat):
        if isinstance(offer, Choose):
            found += [offer.action(random.sample(offer.cards, size)) for size in offer.sizes]
        else:
            found.append(offer)
    return tuple(found)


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


@lru_cache(maxsize=4)
def _near_misses(definition: Definition, state: Any) -> list[Any]:
    """What is legal here or at the deal: by other seats too, and with other or fewer cards."""
    zones, turn, random = definition.zones_of(state), state.turn or 0, Random(0)
    dealt, found = first_deal(definition, state.players, state.variants), []
    for seat in definition.game.to_act(state)[: 1 if definition.race else None]:
        for action in some_actions(definition, state, seat, random)[:1]:
            others = (-1, (seat + 1) % state.players, state.players)
            found += [
                action,
                *(attrs.evolve(action, seat=one) for one in others if attrs.has(type(action))),
            ]
            for card in list(cards_in(action))[:1]:
                found += [swapped(action, {card: cards[-1]}) for cards in zones.values() if cards]
        for offer in definition.offers(state, seat):
            if isinstance(offer, Choose):
                found += [
                    offer.action(offer.cards[:n]) for n in (offer.sizes[0] - 1, offer.sizes[-1] + 1)
                ]
    found += some_actions(definition, dealt, dealt.turn, random)[:3]
    if definition.pick:
        spread = [(z.index, cards) for z, cards in zones.items() if definition.zone_kind(z).spread]
        table = [card for owner, cards in spread if owner is None for card in cards]
        hand = [card for owner, cards in spread if owner == turn for card in cards[:4]]
        for card, taken in product(hand, ([], table[:1], table[-2:], table)):
            with suppress(FormatError):  # no action takes so many cards
                found.append(definition.pick(turn, [card, *taken]))
    return found


@lru_cache(maxsize=256)
def first_deal(definition: Definition, players: int, variants: Variants) -> Any:
    return definition.game.new(players=players, variants=variants, seed=0)


def swapped(value: Any, swap: Mapping[Card, Card]) -> Any:
    """An action, or a part of one, with other cards. Cards that were sorted still are."""
    if swap.keys().isdisjoint(cards_in(value)):
        return value
    if isinstance(value, Card):
        return swap[value]
    if isinstance(value, CardSet | frozenset):
        return type(value)({swapped(one, swap) for one in value})
    if isinstance(value, tuple):
        items, cards = [swapped(one, swap) for one in value], sorted(cards_in(value))
        return tuple(sorted(items) if list(value) == cards else items)
    fields = attrs.fields(type(value))
    return attrs.evolve(
        value, **{f.alias: swapped(getattr(value, f.name), swap) for f in fields if f.init}
    )


# Hypothesis strategies


def cards() -> st.SearchStrategy[Card]:
    """Any of the 52 cards. It shrinks towards the ace of clubs."""
    return st.sampled_from(DECK)


def decks() -> st.SearchStrategy[tuple[Card, ...]]:
    """The 52 cards in any order. It shrinks towards the sorted deck."""
    return st.permutations(DECK).map(tuple)


def games(
    game: Game[Any, Any, Any], *, players: int | None = None, variants: Specs | None = None
) -> st.SearchStrategy[Record]:
    """Records of whole games, played by seeded players who also miss matches, err and tie.

    By default the table is of any size, and the rules are any of :func:`rule_sets`. Give
    ``variants`` for just those; ``()`` is the plain game. A game that has not ended after 2,000
    actions is discarded, with a Hypothesis event that says so.
    """

    def whole(played: tuple[Record, list[Any]]) -> bool:
        if played[1][-1].turn is not None:
            hypothesis.event(f"a game was given up after {MAX_ACTIONS:,} actions")
        return played[1][-1].turn is None

    return _played(game, players, variants).filter(whole).map(lambda played: played[0])


def states(
    game: Game[S, Any, Any], *, players: int | None = None, variants: Specs | None = None
) -> st.SearchStrategy[S]:
    """States that play can reach, from the deal to the end. It shrinks towards the deal.

    The arguments are those of :func:`games`.
    """

    def state_at(percent: int, played: tuple[Record, list[S]]) -> S:
        passed = played[1]
        return passed[min(percent * len(passed) // 100, len(passed) - 1)]

    # Hypothesis favours zero for a late draw, or one from a wide range, so the place is drawn
    # first and coarsely. It overshoots, so that some states are of finished games.
    return st.builds(state_at, st.sampled_from(range(110)), _played(game, players, variants))


def _played(
    game: Game[Any, Any, Any], players: int | None, variants: Specs | None
) -> st.SearchStrategy[tuple[Record, list[Any]]]:
    chosen = rule_sets(game) if variants is None else [variants]
    if players is None:
        deals = [deal for rules in chosen for deal in tables(game, rules)]
    else:
        deals = [game.new(players=players, variants=rules, seed=0) for rules in chosen]

    def play(deal: AnyState, seed: int) -> tuple[Record, list[Any]]:
        setup = Record(game.NAME, players=deal.players, variants=deal.variants, seed=seed)
        player = seeded_player(game.NAME, seed)
        passed, actions = [records.replay(setup)], []
        while (action := player(passed[-1])) is not None:
            actions.append(action)
            passed.append(game.apply(passed[-1], action))
        return attrs.evolve(setup, actions=actions), passed

    return st.builds(play, st.sampled_from(deals), st.integers(0, 2**32 - 1))
