"""The one call that tests a variant."""

import warnings
from itertools import cycle

from .. import SetupError, Variant, find_game
from ..records import Record
from ._checking import changed, check_game, check_waivers
from ._failure import BrokenInvariant
from ._playing import MAX_ACTIONS, seeded_player
from ._setups import rule_sets, tables
from ._shrinking import shrink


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
            "check_variant takes an instance of a snap.Variant or a snitchems.Variant, such as "
            f"MyRule(), not {variant!r}"
        )
    if type(games) is not int or games < 1:
        raise SetupError(f"games must be a whole number from 1 up, not {games!r}")
    setups = _setups(variant)
    check_waivers(setups[0].variants)
    for number, setup in zip(range(games), cycle(setups)):
        deal = changed(setup, seed=f"{seed}-{number}")
        try:
            last = check_game(deal, seeded_player(deal.game, f"{seed}-{number}"))
        except BrokenInvariant as found:
            failure = found
            break
        if last.turn is not None:
            warnings.warn(
                f"a game was given up after {MAX_ACTIONS:,} actions, at {last!r}", stacklevel=2
            )
    else:
        return
    raise shrink(failure, setups).with_traceback(None)


def _setups(variant: Variant) -> list[Record]:
    """Every table: the variant alone first, and then each rule set in turn, at varying sizes."""
    game = find_game(variant.game)
    alone, *combined = (tables(game, rules) for rules in rule_sets(game, [variant]))
    deals = alone + [
        sizes[(place + lap) % len(sizes)]
        for lap in range(len(alone))
        for place, sizes in enumerate(combined)
        if lap < len(sizes)
    ]
    return [Record(game.NAME, players=one.players, variants=one.variants, seed=0) for one in deals]
