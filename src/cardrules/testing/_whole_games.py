"""The one call that tests a game, and the one that tests a variant."""

import warnings
from collections.abc import Sequence
from itertools import cycle
from typing import Any

import attrs

from .. import Game, HookError, SetupError, Variant
from .._core.checks import check_count
from .._core.definition import Definition
from .._core.registry import add_game, find_definition
from ..records import Record
from ._checking import LEGAL, BrokenInvariant, check_waivers, play_checked
from ._playing import MAX_ACTIONS, seeded_player
from ._setups import rule_sets, tables
from ._shrinking import shrink


def check_game(
    game: Game[Any, Any, Any] | Definition | str, *, games: int = 30, seed: int | str = 0
) -> None:
    """Play whole games, checking at every step that a game keeps its contract.

    Give the module or the name of a known game, or a definition, which is handed to
    :func:`~cardrules.add_game`. It is played plain at each size of table, and then in each of
    its :func:`rule_sets`. The rest is as for :func:`check_variant`.

    >>> testing.check_game(snitchems, games=1)
    """
    __tracebackhide__ = True
    if isinstance(game, Definition):
        add_game(game)
        game = game.name
    _check(_setups(find_definition(game).game, []), games, seed)


def check_variant(variant: Variant, *, games: int = 30, seed: int | str = 0) -> None:
    """Play whole games under a variant, checking every invariant at every step.

    It is played alone at each size of table, and then in each of its :func:`rule_sets`; the
    default number of ``games`` reaches them all, and more go round again with other sizes. The
    same ``seed`` plays the same games. The variant need not be installed.

    A fault raises :class:`BrokenInvariant`, with the shortest record found that replays it. A
    variant that cannot be set up, or waives what it may not, raises
    :class:`~cardrules.SetupError`. A game still going after 2,000 actions gives a warning.
    """
    __tracebackhide__ = True
    if not isinstance(variant, Variant) or not hasattr(variant, "game"):
        raise SetupError(
            f"check_variant takes an instance of a Variant, such as MyRule(), not {variant!r}"
        )
    try:
        _check(_setups(find_definition(variant.game).game, [variant]), games, seed)
    except HookError as error:  # at a deal, so there is no game to record
        if error.hook in ("replace", "wrap", "start_tally"):
            raise
        raise BrokenInvariant(LEGAL, str(error)) from error.__cause__ or error


def _check(setups: Sequence[Record], games: int, seed: int | str) -> None:
    __tracebackhide__ = True
    check_waivers(setups[0].variants)
    for number, setup in zip(range(check_count(games, "games")), cycle(setups)):
        deal = attrs.evolve(setup, seed=f"{seed}-{number}")
        try:
            last = play_checked(deal, seeded_player(deal.game, f"{seed}-{number}"))
        except BrokenInvariant as found:
            failure = found
            break
        if last.turn is not None:
            warnings.warn(
                f"a game was given up after {MAX_ACTIONS:,} actions, at {last!r}", stacklevel=3
            )
    else:
        return
    raise shrink(failure, setups).with_traceback(None)


def _setups(game: Game[Any, Any, Any], variants: list[Variant]) -> list[Record]:
    """Every table: these variants alone first, and then each rule set in turn, at varying sizes."""
    alone, *combined = (tables(game, rules) for rules in rule_sets(game, variants))
    deals = alone + [
        sizes[(place + lap) % len(sizes)]
        for lap in range(len(alone))
        for place, sizes in enumerate(combined)
        if lap < len(sizes)
    ]
    return [Record(game.NAME, players=one.players, variants=one.variants, seed=0) for one in deals]
