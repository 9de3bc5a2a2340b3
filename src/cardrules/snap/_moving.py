"""Carrying out the moves that the rules ask for. A move cannot lose or copy a card."""

from .._core.cards import Card
from .._core.values import Event, Zone
from .._core.variants import Tallies
from ._state import Board, State, build_board
from ._values import Move


class Mover:
    """A scratch copy of a state's zones, which lives for one step."""

    __slots__ = ("_before", "_log", "_zones", "moved")

    def __init__(self, state: State, log: list[Event] | None) -> None:
        board = self._before = state._board
        self._log = log
        self._zones: dict[str, list[tuple[Card, ...]]] = {
            "stocks": [*state._stocks],
            "piles": [*board.piles],
            "shared": [board.shared],
            "pools": [*board.pools, ()],  # with room for a new one
        }
        self.moved = False

    def move(self, rule: str, move: Move) -> None:
        """Make a move whose pools are numbered as they were when the step began."""
        source, target = move.source, move.target
        here, there = source.index or 0, target.index or 0
        sources, targets = self._zones[source.name], self._zones[target.name]
        cards = sources[here][: move.count]
        if not cards:
            return
        from_stock, to_stock = source.name == "stocks", target.name == "stocks"
        if self._log is not None:
            seen = () if from_stock and to_stock else cards
            self._log.append(Event(rule, self._now(source), self._now(target), len(cards), seen))
        sources[here] = sources[here][len(cards) :]
        if from_stock != to_stock:
            cards = cards[::-1]
        targets[there] = targets[there] + cards if to_stock else cards + targets[there]
        self.moved = True

    def _now(self, zone: Zone) -> Zone:
        """The zone as numbered at this moment, when emptied pools have gone."""
        if zone.name != "pools":
            return zone
        return Zone("pools", sum(map(bool, self._zones["pools"][: zone.index])))

    def result(self, tallies: Tallies) -> tuple[Board, tuple[tuple[Card, ...], ...]]:
        """The board and the stocks as they now lie."""
        before, zones = self._before, self._zones
        stocks, [shared] = tuple(zones["stocks"]), zones["shared"]
        board = build_board(
            before._rules,
            before.players,
            before.dealer,
            tuple(map(len, stocks)),
            tuple(zones["piles"]),
            shared,
            before.shared_by[len(before.shared) - len(shared) :],
            tuple(filter(None, zones["pools"])),
            before.last_flipper,
            tallies,
        )
        return board, stocks
