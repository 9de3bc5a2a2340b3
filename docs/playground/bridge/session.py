"""One game on the page: playing it on a host's table, and moving back and forth through it."""

from collections.abc import Callable
from typing import Any, TypeAlias

from cardrules import Card, host, kit

from . import links, scene, words
from .clients import Clients, News, Pace
from .setups import Sitting
from .timeline import Timeline
from .zones import Places

Reply: TypeAlias = dict[str, Any]


class Session:
    """While the game runs, its clients sit at a host's table that starts at the place on show.

    A ``moment`` is a pair: which such table, and the host's position. A request about another
    table changes nothing, and one about a position that has passed is the host's to answer.
    """

    _tables = 0

    def __init__(self, sitting: Sitting, pace: Pace, *, paused: bool = False) -> None:
        self._timeline = timeline = Timeline(sitting.record, sitting.at)
        self._bots, self._pace = sitting.bots, pace
        self._people = [seat for seat, bot in enumerate(sitting.bots) if bot is None]
        self._real_time = timeline.definition.race is not None
        self._running = not (paused or self._real_time) and timeline.at == len(timeline.steps)
        self._clients: Clients | None = None
        self._table = 0

    def sitting(self) -> Sitting:
        return Sitting(self._timeline.record(), self._bots, self._timeline.at)

    def show(self) -> Reply:
        """Begin afresh at the place on show."""
        timeline, self._clients = self._timeline, None
        self._table = Session._tables = Session._tables + 1
        if self._running and timeline.state.turn is not None:
            self._clients = Clients(timeline.record(timeline.at), self._bots, self._pace)
        return self._scene()

    # What people do at the table

    def play(
        self, moment: list[int], now_ms: int, action: str = "", cards: list[str] | None = None
    ) -> Reply:
        """Send an action, given its notation or the cards picked for it."""

        def send(clients: Clients, position: int) -> None:
            seat, pick = self._view().seat, self._timeline.definition.pick
            if seat is None:
                return
            if cards and pick:
                clients.act(position, seat, pick(seat, [*map(Card.parse, cards)]), now_ms)
            else:
                clients.act(position, seat, self._timeline.game.parse_action(action), now_ms)

        return self._at(moment, send)

    def move(self, moment: list[int], seat: int, now_ms: int) -> Reply:
        """Send a race's ordinary action for this seat, whether or not it is in turn."""

        def send(clients: Clients, position: int) -> None:
            timeline = self._timeline
            usual = words.notation(scene.ordinary_action(timeline, timeline.at))
            if seat != timeline.state.turn and position != clients.position:
                position, at_ms = clients.position, 0  # pressed twice: let the rules say why not
            else:
                at_ms = now_ms
            clients.act(position, seat, timeline.game.parse_action(f"{seat}: {usual}"), at_ms)

        return self._at(moment, send)

    def shout(self, moment: list[int], seat: int, word: str, now_ms: int) -> Reply:
        return self._at(moment, lambda clients, at: clients.shout(at, seat, word, now_ms))

    def touch(self, moment: list[int], seat: int, now_ms: int) -> Reply:
        return self._at(moment, lambda clients, at: clients.touch(at, seat, now_ms))

    def wake(self, moment: list[int], now_ms: int) -> Reply:
        return self._at(moment, lambda clients, at: clients.wake(at, now_ms))

    # Moving through the game. None of this drops an action.

    def pause(self) -> Reply:
        self._running = False
        return self.show()

    def resume(self) -> Reply:
        self._running = True
        return self.show()

    def seek(self, to: int) -> Reply:
        timeline = self._timeline
        before, was = self._view(), timeline.at
        timeline.at = max(0, min(to, len(timeline.steps)))
        self._running = not self._real_time and timeline.at == len(timeline.steps)
        return self.show() | ({"beats": self._beats(before)} if timeline.at == was + 1 else {})

    def step(self, by: int) -> Reply:
        return self.seek(self._timeline.at + by)

    def undo(self) -> Reply:
        """Go back to just before a person's last action; if there is none, the last action."""
        at = self._timeline.at
        return self._return_to(next(filter(self._is_theirs, range(at)[::-1]), max(0, at - 1)))

    def redo(self) -> Reply:
        """Go on to just before a person's next action, or else to the end."""
        at, length = self._timeline.at, len(self._timeline.steps)
        last = length if self._people else min(at + 1, length)
        return self._return_to(next(filter(self._is_theirs, range(at + 1, length)), last))

    def _is_theirs(self, place: int) -> bool:
        """An action with no seat, such as a tie, may be anybody's."""
        action = self._timeline.steps[place].action
        return bool(self._people) and getattr(action, "seat", self._people[0]) in self._people

    def _return_to(self, place: int) -> Reply:
        timeline = self._timeline
        timeline.at = place
        waits = timeline.state.turn in self._people or place == len(timeline.steps)
        self._running = waits and not self._real_time
        return self.show()

    def _view(self) -> Any:
        """That of the person in turn, or else of the first person, or else a spectator's."""
        state = self._timeline.state
        viewer = state.turn if state.turn in self._people else next(iter(self._people), None)
        return self._timeline.game.view(state, viewer)

    def _beats(self, before: Any) -> list[dict[str, object]]:
        events = self._timeline.steps[self._timeline.at - 1].events
        return Places(before).beats(events, Places(self._view()))

    def _at(self, moment: list[int], send: Callable[[Clients, int], None]) -> Reply:
        (table, position), clients = moment, self._clients
        if clients is None or table != self._table:
            return {}
        send(clients, position)
        news, beats = clients.news(), []
        for action in news.actions:
            before = self._view()
            self._timeline.add(action)
            beats += self._beats(before)
        if news.actions:
            return self._scene() | {"beats": beats} | self._answers(news)
        is_present = position == clients.position
        return ({"wake_ms": clients.wake_ms} if is_present else {}) | self._answers(news)

    def _answers(self, news: News) -> Reply:
        """Every shout is shown. A person is told why a call or a move of theirs did nothing."""
        reply: Reply = {}
        if news.calls:
            reply["calls"] = [
                {"seat": seat, "word": word, "result": judged and judged.result}
                for seat, word, judged in news.calls
            ]
        idle = [kit.Result.VOID] if news.actions else [kit.Result.VOID, kit.Result.WRONG]
        answers: list[host.Judged | host.Refused] = [
            judged
            for seat, _, judged in news.calls
            if judged and judged.result in idle and seat in self._people
        ]
        setup = self._timeline.setup
        for answer in [*answers, *news.refusals]:
            told = words.say([answer.details], setup.names) if answer.details else answer.message
            reply["problem"] = words.problem(told, answer.rule, setup.game)
        return reply

    def _scene(self) -> Reply:
        shown = scene.describe(self._timeline, self._view(), self._bots)
        if self._clients and self._clients.ending:
            shown["outcome"], self._clients = shown["outcome"] or self._clients.ending, None
        clients = self._clients
        self._running = clients is not None
        moment = [self._table, clients.position if clients else 0]
        return {
            "scene": shown | {"moment": moment, "running": self._running},
            "token": links.pack(self._timeline, self._bots),
            "wake_ms": clients.wake_ms if clients else None,
        }
