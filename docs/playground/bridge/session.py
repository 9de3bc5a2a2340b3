"""One game in play: who acts when, and moving back and forth through what was played."""

from collections.abc import Iterable
from itertools import count
from typing import Any, TypeAlias

import attrs

from cardrules import IllegalAction, bots, records, snap, snitchems

from . import scene, setups, words, zones
from .race import Race
from .timeline import Timeline

Reply: TypeAlias = dict[str, Any]

MATCH_PAUSE_MS = 1_500
"""The least time for which a match shows before a bot covers it, if a person could call."""

_moments = count(1)


@attrs.define
class Pace:
    pause_ms: int = 1_000
    """How long a bot waits before it flips; half of that before it plays a card."""
    auto_flip: bool = False
    """Whether people's cards are flipped for them."""


class Session:
    """A request that quotes a ``moment`` which has passed changes nothing."""

    def __init__(self, record: records.Record, seated: setups.Bots, pace: Pace) -> None:
        self.timeline = Timeline(record)
        self.bots = seated
        self._names = [
            name or f"Seat {seat}" for seat, name in enumerate(record.names or [""] * len(seated))
        ]
        self._people = [seat for seat, bot in enumerate(seated) if bot is None]
        self._pace = pace
        self._real_time = record.game == snap.NAME
        self._running = not self._real_time
        self._moment = 0
        self._race: Race | None = None

    def opening(self) -> Reply:
        return self._show() | {"fresh": True}

    # What people do at the table

    def play(self, moment: int, card: str, taken: list[str]) -> Reply:
        if not self._is_now(moment):
            return {}
        return self._act([self._allowed(snitchems.Play(self._people[0], card, taken))])

    def flip(self, moment: int, seat: int, now_ms: int) -> Reply:
        if not self._is_now(moment) or self._race is None or self._race.begun(now_ms):
            return {}
        return self._act([self._allowed(snap.Flip(seat))])

    def shout(self, moment: int, seat: int, word: str, now_ms: int) -> Reply:
        if not self._is_now(moment) or self._race is None:
            return {"calls": [{"seat": seat, "word": word, "result": snap.Result.LATE}]}
        self._allowed(snap.Call(seat, word))
        self._race.shout(seat, word, now_ms)
        return self.wake(moment, now_ms)

    def touch(self, moment: int, seat: int, now_ms: int) -> Reply:
        if not self._is_now(moment) or self._race is None:
            return {}
        self._allowed(snap.Call(seat, self.timeline.state.words[0]))
        self._race.touch(seat, now_ms)
        return self.wake(moment, now_ms)

    def wake(self, moment: int, now_ms: int) -> Reply:
        """Do what is due by now: judge the shouts, or act for a bot."""
        if not self._is_now(moment):
            return {}
        due, state = self._due_ms(), self.timeline.state
        if due is None or now_ms < due:
            return {"wake_ms": due}
        if self._race is None:
            return self._act([self._ask_bot(state.turn)])
        if self._race.closes_ms() is None:
            return self._act([snap.Flip(state.turn)])
        shouts = self._race.close()
        ruling = snap.judge(state, shouts)
        calls = [
            {"seat": shout.seat, "word": shout.word, "result": result}
            for shout, result in zip(shouts, ruling.results, strict=True)
            if result is not snap.Result.REPEATED
        ]
        reply = self._act(ruling.actions) if ruling.actions else {"wake_ms": self._due_ms()}
        return reply | {"calls": calls}

    # Moving through the game

    def pause(self) -> Reply:
        self._running = False
        return self._show()

    def resume(self) -> Reply:
        """Play on from the place on show, dropping what came after."""
        self.timeline.cut()
        self._running = True
        return self._show()

    def seek(self, to: int) -> Reply:
        timeline = self.timeline
        before, was = self._view(), timeline.at
        timeline.at = max(0, min(to, len(timeline.steps)))
        self._running = not self._real_time and timeline.at == len(timeline.steps)
        if timeline.at != was + 1:
            return self._show()
        return self._show() | {
            "beats": zones.beats(before, timeline.steps[was].events, self._view())
        }

    def step(self, by: int) -> Reply:
        return self.seek(self.timeline.at + by)

    def undo(self) -> Reply:
        """Take back a person's last action and all since; if there is none, the last action."""
        timeline = self.timeline
        theirs = [
            place
            for place, step in enumerate(timeline.steps[: timeline.at])
            if any(
                part.seat in self._people for part in getattr(step.action, "calls", [step.action])
            )
        ]
        timeline.at = theirs[-1] if theirs else max(0, timeline.at - 1)
        timeline.cut()
        self._running = not self._real_time and timeline.state.turn in self._people
        return self._show()

    def _is_now(self, moment: int) -> bool:
        return self._running and moment == self._moment

    def _view(self, seat: int | None = None) -> Any:
        """A seat's view; by default that of the first person, or else a spectator's."""
        viewer = next(iter(self._people), None) if seat is None else seat
        return self.timeline.game.view(self.timeline.state, viewer)

    def _allowed(self, action: object) -> object:
        if refusal := self.timeline.game.why_illegal(self.timeline.state, action):
            raise IllegalAction(refusal.rule, words.plain(refusal.message, self._names))
        return action

    def _ask_bot(self, seat: int) -> Any:
        setup = self.timeline.setup
        bot = bots.find_bot(setup.game, self.bots[seat] or "")
        return bot(self._view(seat), seed=f"{str(setup.seed)[:100]}/{self.timeline.at}/{seat}")

    def _act(self, actions: Iterable[object]) -> Reply:
        beats = []
        for action in actions:
            before = self._view()
            self.timeline.add(action)
            beats += zones.beats(before, self.timeline.steps[-1].events, self._view())
        return self._show() | {"beats": beats}

    def _show(self) -> Reply:
        """Begin a new moment."""
        state = self.timeline.state
        self._moment = next(_moments)
        self._running = self._running and state.turn is not None
        self._race = None
        if self._running and self._real_time:
            shouts = [self._ask_bot(seat) for seat in snap.to_act(state) if self.bots[seat]]
            self._race = Race(state, filter(None, shouts))
        shown = scene.describe(self.timeline, self._view(), self._names, self.bots)
        return {
            "scene": shown | {"moment": self._moment, "running": self._running},
            "wake_ms": self._due_ms() if self._running else None,
        }

    def _due_ms(self) -> int | None:
        state, pace = self.timeline.state, self._pace
        if self._race is None:
            return pace.pause_ms // 2 if self.bots[state.turn] else None
        if (closes := self._race.closes_ms()) is not None:
            return closes
        if not (self.bots[state.turn] or pace.auto_flip):
            return None
        watched = snap.matches(state) and any(seat in self._people for seat in snap.to_act(state))
        return max(pace.pause_ms, MATCH_PAUSE_MS) if watched else pace.pause_ms
