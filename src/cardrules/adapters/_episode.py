"""A game as a run of cycles, in each of which the seats choose their actions unseen.

In a game of turns a cycle is one action. In a race every seat waits, calls or takes its turn, all
in the same millisecond.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .. import narration
from .._core.race import Race, Shout, close_race
from ._encoding import Encoding


class Episode:
    """One game, from a newly dealt state."""

    def __init__(self, encoding: Encoding, dealt: Any, wait_for_end: bool) -> None:
        self.encoding, self.state, self.cycles = encoding, dealt, 0
        self.playing = tuple(range(encoding.players))
        """The seats whose reward is not yet known."""
        self.asked = self.playing if encoding.race else (dealt.turn,)
        """The seats that choose in this cycle."""
        self._wait_for_end = wait_for_end
        self._steps: list[tuple[Any, Any]] = []  # the last cycle's actions, each after its state
        self._choices: dict[int, dict[int, Any]] = {}  # at this position, by seat

    def view(self, seat: int | None) -> Any:
        return self.encoding.game.view(self.state, seat)

    def choices(self, seat: int) -> dict[int, Any]:
        """What a seat may do, by number."""
        found = self._choices.get(seat)
        if found is None:
            found, encoding = {}, self.encoding
            if seat in self.asked:
                legal = encoding.game.legal_actions(self.state, seat if encoding.race else None)
                found = encoding.choices(legal)
            self._choices[seat] = found
        return found

    def advance(self, chosen: Mapping[int, Any]) -> dict[int, str]:
        """Play one cycle, and say what became of each seat's choice if that was in doubt."""
        encoding, results = self.encoding, {}
        self.cycles += 1
        self._steps = []
        if encoding.race:
            results = self._close(encoding.race, chosen)
        else:
            self._apply(*chosen.values())
        if (turn := self.state.turn) is None:
            self.playing, self._choices = (), {}
        elif (can_win := encoding.learning.can_win) and not self._wait_for_end:
            seats = can_win(self.state)
            if len(seats) < encoding.players:
                left = {partner for seat in seats for partner in encoding.sides[seat]}
                self.playing, self._choices = tuple(s for s in self.playing if s in left), {}
        self.asked = self.playing if encoding.race or turn is None else (turn,)
        return results

    def reward(self, seat: int) -> float:
        """The reward of a seat that is no longer playing."""
        outcome = self.encoding.game.outcome(self.state)
        return self.encoding.reward(seat, outcome.winners) if outcome else self.encoding.loss(seat)

    def picture(self) -> str:
        """The last cycle and the table, as a spectator saw them."""
        game, view = self.encoding.game, self.view(None)
        table = list(self.encoding.lines(view, False))
        lines = [
            narration.tell(action, game.step(state, action)[1], before=game.view(state, None))
            for state, action in self._steps
        ]
        lines += table
        lines += [line for line in map(str, narration.status_sentences(view)) if line not in table]
        if outcome := game.outcome(view):
            lines.append(narration.tell_outcome(outcome, view=view))
        return "\n".join(lines)

    def _apply(self, action: Any) -> None:
        state = self.state
        self.state = self.encoding.game.apply(state, action)
        self._steps.append((state, action))
        if self.state is not state:
            self._choices = {}

    def _close(self, race: Race, chosen: Mapping[int, Any]) -> dict[int, str]:
        game, state = self.encoding.game, self.state
        results, shouts, move = dict.fromkeys(chosen, "waited"), [], None
        for seat, action in chosen.items():
            if action is not None:
                if (word := race.word(action)) is None:
                    move = action
                else:
                    shouts.append(_shout(seat, word))
        # All shouts come at once, so all are judged together, the free ones too.
        closing = close_race(game, race, state, shouts, move, sifted=True)
        for action in closing.actions:
            self._apply(action)
        for shout, result in zip(shouts, closing.results, strict=True):
            results[shout.seat] = result.value
        if move is not None:
            passed = not closing.moved and self._has_passed(state, move)
            if not (closing.moved or passed):
                self._apply(move)
            results[move.seat] = "late" if passed else "flipped"
        return results

    def _has_passed(self, state: Any, move: Any) -> bool:
        """Whether the calls ended the position. Those that move no card cannot hold up a turn."""
        game = self.encoding.game
        return self.state is not state and (
            self.state.cards != state.cards
            or game.why_illegal(self.state, move) is not None
            or any(game.step(*step)[1] for step in self._steps)
        )


@lru_cache(maxsize=256)
def _shout(seat: int, word: str) -> Shout:
    return Shout(seat, word, at_ms=0, touch_ms=0)
