"""A game as a run of cycles, in each of which the seats choose their actions unseen.

In a game of turns a cycle is one decision, of one seat or of several. In a race every seat waits,
calls or takes its turn, all in the same millisecond.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from .. import narration
from .._core.race import Race, Shout, close_race
from .._core.seats import clockwise
from ._encoding import Encoding, Picking


class Episode:
    """One game, from a newly dealt state."""

    def __init__(self, encoding: Encoding, dealt: Any, wait_for_end: bool) -> None:
        self.encoding, self.state, self.cycles = encoding, dealt, 0
        self.playing = tuple(range(encoding.players))
        """The seats whose reward is not yet known."""
        self.asked = self._deciding(dealt.dealer)
        """The seats that choose in this cycle."""
        self.picking: dict[int, Picking] = {}
        """How far a seat has got with a choice of several cards."""
        self._wait_for_end = wait_for_end
        self._steps: list[tuple[Any, Any]] = []  # the last cycle's actions, each after its state
        self._choices: dict[int, dict[int, Any]] = {}  # at this position, by seat

    def view(self, seat: int | None) -> Any:
        return self.encoding.game.view(self.state, seat)

    def choices(self, seat: int) -> dict[int, Any]:
        """What a seat may do, by number."""
        found = self._choices.get(seat)
        if found is None:
            found = self.encoding.offered(self.state, seat) if seat in self.asked else {}
            self._choices[seat] = found
        return found

    def pick(self, seat: int, picking: Picking) -> None:
        self.picking[seat], self._choices[seat] = picking, picking.steps()

    def advance(self, chosen: Mapping[int, Any]) -> dict[int, str]:
        """Play one cycle, and say what became of each seat's choice if that was in doubt."""
        encoding, results = self.encoding, {}
        self.cycles += 1
        self._steps = []
        if self.picking:
            self.picking, self._choices = {}, {}
        if encoding.race:
            results = self._close(encoding.race, chosen)
        elif len(chosen) == 1:
            self._apply(*chosen.values())
        else:
            results = self._decide(chosen)
        if self.state.turn is None:
            self.playing, self._choices = (), {}
        elif (can_win := encoding.learning.can_win) and not self._wait_for_end:
            seats = can_win(self.state)
            if len(seats) < encoding.players:
                left = {partner for seat in seats for partner in encoding.sides[seat]}
                self.playing, self._choices = tuple(s for s in self.playing if s in left), {}
        self.asked = self._deciding(self.asked[-1])
        return results

    def _deciding(self, last: int) -> tuple[int, ...]:
        """Several are asked from the left of the seat asked last, so that no number is favoured."""
        if self.encoding.race:
            return self.playing
        seats, players = self.encoding.game.to_act(self.state), self.encoding.players
        return seats if len(seats) < 2 else tuple(s for s in clockwise(last, players) if s in seats)

    def _decide(self, chosen: Mapping[int, Any]) -> dict[int, str]:
        """Make the actions in the order asked, until one of them ends the decision."""
        results = dict.fromkeys(chosen, "late")
        for seat, action in chosen.items():
            before, results[seat] = self.state, "made"
            self._apply(action)
            if not self.encoding.definition.same_decision(before, action, self.state):
                break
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
        state = self.state
        results, shouts, move = dict.fromkeys(chosen, "waited"), [], None
        for seat, action in chosen.items():
            if action is not None:
                if (word := race.word(action)) is None:
                    move = action
                else:
                    shouts.append(_shout(seat, word))
        # All shouts come at once, so all are judged together, the free ones too.
        closing = close_race(race, state, shouts, move)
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
