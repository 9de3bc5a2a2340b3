"""OpenSpiel's observations and information states, as tensors and as text."""

from __future__ import annotations

from collections.abc import Iterator, MutableSequence
from functools import lru_cache
from typing import Any, Protocol

import numpy as np

from .._core.cards import DECK, spell
from .._core.definition import Part
from ._encoding import Encoding, FlatParts
from ._history import History
from ._planes import CARDS

_notation = lru_cache(maxsize=1 << 12, typed=True)(str)


class Observed(Protocol):
    _history: History


class Observer:
    """What OpenSpiel asks of ``make_py_observer``.

    An observation is a seat's view. With ``recall``, all that the seat saw before is added.
    """

    def __init__(self, encoding: Encoding, public: bool, private: bool, recall: bool) -> None:
        self._public, self._private, self._recall = public, private, recall
        parts = dict(encoding.observation.parts)
        if recall:
            deals, longest = encoding.learning.deals or 0, encoding.learning.longest_game or 0
            past = {
                "dealt": Part((deals, CARDS), private=True),
                "laid": Part((CARDS,), deals),
                "plays": Part((longest, 2, CARDS)),
            }
            parts |= {f"past_{key}" if key in parts else key: part for key, part in past.items()}
        self.whole = FlatParts(parts)
        """The public and the private parts together."""
        self._past_at = [*self.whole.at.values()][-3:]
        wanted = [name for name, part in parts.items() if (private if part.private else public)]
        shape = FlatParts({name: parts[name] for name in ("seat", *wanted)})
        self.tensor = np.zeros(shape.size, np.float32)
        self.dict = shape.split(self.tensor)
        self._scratch = self.tensor
        if shape.size < self.whole.size:
            self._scratch = np.zeros(self.whole.size, np.float32)

    def set_from(self, state: Observed, player: int) -> None:
        self._scratch.fill(0)
        out: Any = self._scratch.data
        self.write(state._history, player, out)
        if self._scratch is not self.tensor:
            for name, part in self.whole.split(self._scratch).items():
                if name in self.dict:
                    self.dict[name][:] = part

    def write(self, history: History, player: int, out: MutableSequence[float]) -> None:
        """Fill in every part, in a flat array of zeros."""
        view = history.view(player if self._private else None)
        if view is None:
            out[player] = 1.0
            return
        history.encoding.write(view, player, out)
        if not self._recall:
            return
        dealt, laid, plays = self._past_at
        for _, seen_by, cards, deal, _ in history.packets:
            if seen_by is None:
                for card in cards:
                    out[laid + card] = deal + 1.0
            elif player in seen_by:
                for card in cards:
                    out[dealt + deal * CARDS + card] = 1.0
        for index in history.shown:
            out[plays + index] = 1.0

    def string_from(self, state: Observed, player: int) -> str:
        """What is public reads the same for every player."""
        lines = self._past if self._recall else self._present
        return "\n".join([f"seat {player}"] * self._private + [*lines(state._history, player)])

    def _present(self, history: History, seat: int) -> Iterator[str]:
        if history.packets:
            lines, view = history.encoding.lines, history.view(seat if self._private else None)
            left_out = () if self._public else list(lines(history.view(None), False))
            yield from (line for line in lines(view, self._private) if line not in left_out)

    def _past(self, history: History, seat: int) -> Iterator[str]:
        if history.packets:
            if self._private:
                own = [one.cards for one in history.packets if seat in (one.seen_by or ())]
                yield f"dealt: {', '.join(map(_spell, own))}"
            if self._public:
                laid = [one.cards for one in history.packets if one.seen_by is None]
                yield f"laid: {', '.join(map(_spell, laid))}"
                yield from map(_notation, history.actions)


@lru_cache(maxsize=1 << 10)
def _spell(cards: tuple[int, ...]) -> str:
    return spell(DECK[card] for card in cards)
