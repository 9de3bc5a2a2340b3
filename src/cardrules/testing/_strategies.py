"""Hypothesis strategies."""

from __future__ import annotations

from typing import Any, TypeVar

import attrs
import hypothesis
from hypothesis import strategies as st

from .. import DECK, AnyState, Card, Game, records
from ..records import Record
from ._playing import MAX_ACTIONS, seeded_player
from ._setups import Specs, rule_sets, tables

S = TypeVar("S", bound=AnyState)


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
