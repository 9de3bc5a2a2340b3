"""Snap players with human reactions and human mistakes."""

from math import exp
from statistics import NormalDist

import attrs

from .. import snap
from .._core.chance import fractions, seat_of
from .._core.setup import check_number

_NORMAL = NormalDist()
_MOST_MS = 60_000


@attrs.frozen(kw_only=True)
class Reflex:
    """A Snap player. It knows the rules in play, but takes time to react and makes mistakes.

    >>> view = snap.view(snap.position(piles=["7H", "7C"]), 1)
    >>> bots.Reflex(reaction_ms=400, reach_ms=100, spread=0, miss_rate=0)(view, seed=1)
    Shout(seat=1, word='snap', at_ms=400, touch_ms=500)
    """

    reaction_ms: float = 650
    """The median time from a position's appearing to the shout."""
    reach_ms: float = 150
    """The median time from the shout to the hand's landing, for ``slap`` and ``grab``."""
    spread: float = 0.25
    """The standard deviation of the logarithm of both times, which are log-normal."""
    wrong_rate: float = 0.005
    """The chance, at a position where it can win nothing, that it calls all the same."""
    miss_rate: float = 0.05
    """The chance that it overlooks a match that it could win."""

    def __attrs_post_init__(self) -> None:
        check_number(self.reaction_ms, "reaction_ms", 0, _MOST_MS)
        check_number(self.reach_ms, "reach_ms", 0, _MOST_MS)
        for name in ("spread", "wrong_rate", "miss_rate"):
            check_number(getattr(self, name), name, 0, 1)

    def __call__(self, view: snap.View, *, seed: int | str) -> snap.Shout | None:
        seat = seat_of(view, snap.View)
        if seat not in snap.to_act(view):
            return None
        slip, choice, voice, hand, *_ = fractions(seed, seat, view.stock_sizes)
        words = _winning_words(view, seat)
        if slip < self.miss_rate if words else slip >= self.wrong_rate:
            return None
        words = words or view.words
        at_ms = self._around(self.reaction_ms, voice)
        touch_ms = at_ms + self._around(self.reach_ms, hand)
        return snap.Shout(seat, words[int(choice * len(words))], at_ms=at_ms, touch_ms=touch_ms)

    def _around(self, median: float, fraction: float) -> int:
        return round(median * exp(self.spread * _NORMAL.inv_cdf(fraction)))


def _winning_words(view: snap.View, seat: int) -> tuple[str, ...]:
    if not snap.matches(view):
        return ()
    verdicts = {word: snap.verdict(view, snap.Call(seat, word)) for word in view.words}
    return tuple(word for word, verdict in verdicts.items() if verdict.kind is snap.Kind.WINS)
