"""A game as a run of cycles. In each, every seat that may act chooses a number, unseen."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from typing import Any, Generic, TypeVar

from .. import AnyState, AnyView, Event, Game, IllegalAction, narration, snap, snitchems
from . import _features, _text
from ._features import Array, Part, Parts
from ._numbering import Numbering

S = TypeVar("S", bound=AnyState)
V = TypeVar("V", bound=AnyView)
Action = snap.Action | snitchems.Action


class Episode(ABC, Generic[S, V]):
    """One game, from a newly dealt state."""

    game: Game[S, V, Any]
    """A class attribute, since a module can be neither copied nor pickled."""
    size: int
    """How many action numbers there are."""
    layout: dict[str, Part]

    def __init__(self, dealt: S) -> None:
        self.state: S = dealt
        self.cycles = 0
        self._steps: list[tuple[Action, tuple[Event, ...]]] = []  # those of the last cycle

    def view(self, seat: int | None) -> V:
        return self.game.view(self.state, seat)

    def features(self, view: V, seat: int) -> Array:
        flat = _features.blank(self.layout)
        parts = _features.split(self.layout, flat)
        parts["seat"][seat] = 1
        self._write(parts, view, seat)
        return flat

    def advance(self, chosen: Mapping[int, Action | None]) -> dict[int, str]:
        """Play one cycle, and say what became of each seat's choice if that was in doubt."""
        self.cycles += 1
        self._steps = []
        return self._resolve(chosen)

    def picture(self) -> str:
        """The last cycle and the table, as a spectator saw them."""
        view = self.view(None)
        lines = [*(narration.tell(*step) for step in self._steps), *self._lines(view)]
        if outcome := self.game.outcome(view):
            lines.append(narration.tell_outcome(outcome))
        return "\n".join(lines)

    def _step(self, action: Action) -> None:
        self.state, events = self.game.step(self.state, action)
        self._steps.append((action, events))

    @abstractmethod
    def is_in(self, seat: int) -> bool:
        """Whether the game goes on, with this seat in it."""

    @abstractmethod
    def choices(self, view: V) -> Mapping[int, Action | None]:
        """What the view's seat may do, by number."""

    @abstractmethod
    def number(self, action: Any) -> int:
        """The number of a legal action."""

    @abstractmethod
    def _resolve(self, chosen: Mapping[int, Any]) -> dict[int, str]: ...

    @abstractmethod
    def _write(self, parts: Parts, view: V, seat: int) -> None: ...

    @abstractmethod
    def _lines(self, view: V) -> Iterator[str]: ...


class SnitchemsEpisode(Episode[snitchems.State, snitchems.View]):
    """A cycle is one play."""

    game = snitchems

    def __init__(self, dealt: snitchems.State) -> None:
        super().__init__(dealt)
        self._numbering = Numbering.of(dealt)
        self.size = self._numbering.size
        self.layout = _features.snitchems_layout(dealt)

    def is_in(self, seat: int) -> bool:
        return snitchems.outcome(self.state) is None

    def choices(self, view: snitchems.View) -> Mapping[int, Action | None]:
        return self._numbering.choices(view)

    def number(self, action: snitchems.Play) -> int:
        return self._numbering.number(self.state, action)

    def _resolve(self, chosen: Mapping[int, snitchems.Play]) -> dict[int, str]:
        [play] = chosen.values()
        self._step(play)
        return {}

    def _write(self, parts: Parts, view: snitchems.View, seat: int) -> None:
        _features.mark(parts["hand"], view.hand)
        _features.write_snitchems(parts, view, seat)

    def _lines(self, view: snitchems.View) -> Iterator[str]:
        return _text.snitchems_lines(view)


class SnapEpisode(Episode[snap.State, snap.View]):
    """In a cycle each seat waits, flips or calls, all in the same millisecond."""

    game = snap
    _WAIT, _FLIP, _FIRST_WORD = range(3)

    def __init__(self, dealt: snap.State) -> None:
        super().__init__(dealt)
        self.size = self._FIRST_WORD + len(dealt.words)
        self.layout = _features.snap_layout(dealt)

    def is_in(self, seat: int) -> bool:
        return seat in snap.to_act(self.state)

    def choices(self, view: snap.View) -> Mapping[int, Action | None]:
        legal = {self._number(action): action for action in snap.legal_actions(view)}
        return {self._WAIT: None, **legal} if legal else {}

    def number(self, action: snap.Action | None) -> int:
        if action is None:
            return self._WAIT
        if isinstance(action, snap.Tied):
            raise IllegalAction("game.action", "A tie has no number: each seat makes its own call.")
        if refusal := snap.why_illegal(self.state, action):
            raise IllegalAction(refusal.rule, refusal.message)
        return self._number(action)

    def _number(self, action: snap.Action) -> int:
        if isinstance(action, snap.Call):
            return self._FIRST_WORD + self.state.words.index(action.word)
        return self._FLIP

    def _resolve(self, chosen: Mapping[int, snap.Action | None]) -> dict[int, str]:
        results = dict.fromkeys(chosen, "waited")
        calls = [action for action in chosen.values() if isinstance(action, snap.Call)]
        if calls:
            shouts = [snap.Shout(call.seat, call.word, at_ms=0, touch_ms=0) for call in calls]
            ruling = snap.judge(self.state, shouts)
            for call, result in zip(calls, ruling.results, strict=True):
                results[call.seat] = str(result)
            for action in ruling.actions:
                self._step(action)
        # A flip is for the position that its seat saw. Calls that move nothing cannot hold it up.
        passed = any(events for _, events in self._steps)
        for flip in chosen.values():
            if isinstance(flip, snap.Flip):
                if passed or snap.why_illegal(self.state, flip):
                    results[flip.seat] = "late"
                else:
                    results[flip.seat] = "flipped"
                    self._step(flip)
        return results

    def _write(self, parts: Parts, view: snap.View, seat: int) -> None:
        _features.write_snap(parts, view, seat)

    def _lines(self, view: snap.View) -> Iterator[str]:
        return _text.snap_lines(view)


def start(dealt: snap.State | snitchems.State) -> Episode[Any, Any]:
    return SnapEpisode(dealt) if isinstance(dealt, snap.State) else SnitchemsEpisode(dealt)
