"""OpenSpiel's observations and information states, as tensors and as text."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import Protocol

from .. import snitchems
from . import _features, _text
from ._features import CARDS, Part
from ._history import History

_notation = lru_cache(maxsize=1 << 12)(snitchems.Play.__str__)


class Observed(Protocol):
    _history: History


class Observer:
    """What OpenSpiel asks of ``make_py_observer``.

    An observation is a seat's view. With ``recall``, all that the seat saw before is added.
    """

    def __init__(self, dealt: snitchems.State, public: bool, private: bool, recall: bool) -> None:
        self._public, self._private, self._recall = public, private, recall
        layout = _features.snitchems_layout(dealt)
        if not public:
            layout = {name: layout[name] for name in ("seat", "hand")}
        if not private:
            del layout["hand"]
        plays = CARDS - len(dealt.table)
        if recall and private:
            layout["dealt"] = Part((plays // sum(dealt.hand_sizes), CARDS))
        if recall and public:
            layout |= {"laid": Part((CARDS,)), "plays": Part((plays, 2, CARDS))}
        self.tensor = _features.blank(layout)
        self.dict = _features.split(layout, self.tensor)

    def set_from(self, state: Observed, player: int) -> None:
        history, parts = state._history, self.dict
        self.tensor.fill(0)
        parts["seat"][player] = 1
        view = history.view(player)
        if view is None:
            return
        if self._private:
            _features.mark(parts["hand"], view.hand)
        if self._public:
            _features.write_snitchems(parts, view, player)
        if self._recall and self._private:
            for row, hands in zip(parts["dealt"], history.hands, strict=False):
                _features.mark(row, hands[player])
        if self._recall and self._public:
            _features.mark(parts["laid"], history.laid)
            for rows, play in zip(parts["plays"], history.plays, strict=False):
                rows[0, _features.index(play.card)] = 1
                _features.mark(rows[1], play.taken)

    def string_from(self, state: Observed, player: int) -> str:
        lines = self._past if self._recall else self._present
        return "\n".join([f"seat {player}", *lines(state._history, player)])

    def _present(self, history: History, seat: int) -> Iterator[str]:
        if view := history.view(seat):
            if self._private:
                yield f"hand: {_text.spell(view.hand)}"
            if self._public:
                yield from _text.snitchems_lines(view)

    def _past(self, history: History, seat: int) -> Iterator[str]:
        if history.hands:
            if self._private:
                yield f"dealt: {', '.join([str(hands[seat]) for hands in history.hands])}"
            if self._public:
                yield f"laid: {history.laid}"
                yield from map(_notation, history.plays)
