"""Players for any game with a race, with human reactions and human mistakes."""

from collections.abc import Sequence
from math import exp
from statistics import NormalDist
from typing import Any

import attrs

from .._core.chance import fractions, seat_of
from .._core.game import AnyView, Game
from .._core.race import Race, Result, Shout
from .._core.setup import check_number
from ._bot import game_of

_NORMAL = NormalDist()
_MOST = {"reaction_ms": 60_000, "reach_ms": 60_000, "spread": 1, "wrong_rate": 1, "miss_rate": 1}


@attrs.frozen(kw_only=True)
class Reflex:
    """A racer. It knows the rules in play, but takes time to react and makes mistakes.

    >>> view = snap.view(snap.position(piles=["7H", "7C"]), 1)
    >>> bots.Reflex(reaction_ms=400, reach_ms=100, spread=0, miss_rate=0)(view, seed=1)
    Shout(seat=1, word='snap', at_ms=400, touch_ms=500)
    """

    reaction_ms: float = 650
    """The median time from a position's appearing to the shout."""
    reach_ms: float = 150
    """The median time from the shout to the hand's landing, where the rules need a touch."""
    spread: float = 0.25
    """The standard deviation of the logarithm of both times, which are log-normal."""
    wrong_rate: float = 0.005
    """The chance, at a position where it can win nothing, that it calls all the same."""
    miss_rate: float = 0.05
    """The chance that it overlooks a match that it could win."""

    def __attrs_post_init__(self) -> None:
        for name, most in _MOST.items():
            object.__setattr__(self, name, check_number(getattr(self, name), name, 0, most))

    def __call__(self, view: AnyView, *, seed: int | str) -> Shout | None:
        definition = game_of(view)
        game, race, seat = definition.game, definition.race, seat_of(view, definition.view)
        if race is None:
            raise TypeError(f"this bot takes a View of a game with a race, not of {view.game}")
        if seat not in game.to_act(view):
            return None
        winning = _winning_words(game, race, view, seat) if race.contested(view) else ()
        slip, choice, voice, hand, *_ = fractions(seed, seat, view.turn, view.cards)
        if slip < self.miss_rate if winning else slip >= self.wrong_rate:
            return None
        if not (words := winning or race.words(view, seat)):
            return None
        at_ms = self._around(self.reaction_ms, voice)
        touch_ms = at_ms + self._around(self.reach_ms, hand)
        return Shout(seat, words[int(choice * len(words))], at_ms=at_ms, touch_ms=touch_ms)

    def _around(self, median: float, fraction: float) -> int:
        return round(median * exp(self.spread * _NORMAL.inv_cdf(fraction)))


def _winning_words(game: Game[Any, Any, Any], race: Race, view: Any, seat: int) -> Sequence[str]:
    """The words that would win the race if nobody else called."""
    words = race.words(view, seat)
    if race.wins:
        return [word for word in words if race.wins(view, race.call(seat, word))]
    state = game.sample_state(view, seed=0)
    shouts = [Shout(seat, word, at_ms=0, touch_ms=0) for word in words]
    return [shout.word for shout in shouts if Result.WON in race.judge(state, [shout]).results]
