"""Snap for the rest of the library: its zones, layout and race, and where its other parts are."""

from collections.abc import Sequence
from contextlib import suppress

from .. import snap
from .._core.cards import Card
from .._core.definition import Definition, Layout, ZoneKind
from .._core.errors import HookError
from .._core.race import Race
from .._core.sentences import Sentence
from .._core.values import Event, Zone, side_totals
from . import _rules as rules
from . import _story as story
from ._actions import Action, Call, Flip, Tied
from ._format import STORED
from ._judge import judge, waits_for_all
from ._learning import learning
from ._queries import verdict
from ._sentences import SAY
from ._setup import CATALOG
from ._state import Board, State, View
from ._strategies import STRATEGIES
from ._values import Kind
from ._words import SNAP_POOL
from .invariants import OF_STATE, OF_STEP

ZONES = (
    ZoneKind("stocks", per="seat", seen_by="nobody"),
    ZoneKind("piles", per="seat"),
    ZoneKind("shared", showing=3),
    ZoneKind("pools", per="row"),
)


def layout(view: View) -> Layout:
    board, chosen = view._board, view._board._rules
    face_up = {rules.PILES[seat]: pile for seat, pile in enumerate(view.piles)}
    face_up[rules.SHARED] = view.shared
    zones: dict[Zone, Sequence[Card] | int] = {
        **{rules.STOCKS[seat]: size for seat, size in enumerate(view.stock_sizes)},
        **{zone: pile for zone, pile in face_up.items() if pile or zone in chosen.flip_zones},
        **{Zone("pools", place): pool for place, pool in enumerate(view.pools)},
    }
    still_in = view._outcome.winners if view._outcome else view._seats_in
    return Layout(
        zones,
        status=board.hooks.status(board),
        notes={
            seat: SAY("snap.seat-word", word=word)
            for seat, word in enumerate(board.hooks.seat_words(view.players))
        },
        out=tuple(
            seat for seat, held in enumerate(view.cards) if not held and seat not in still_in
        ),
        scores=_running_scores(board),
        sides=chosen.sides,
        newest=None if view.last_flipper is None else chosen.flip_zones[view.last_flipper],
        slapped=board.hooks.slapped,
    )


def _running_scores(board: Board) -> tuple[int, ...] | None:
    if "scores" in board._rules.authors or board._rules.sides:
        with suppress(HookError):  # the hook need only answer at the end
            return side_totals(board.hooks.scores(board), board._rules.sides)
    return None


def _tell(before: View | None, action: Action, events: Sequence[Event]) -> tuple[Sentence, ...]:
    if before is None:
        return story.tell(None, action, events)
    return before._board.hooks.tell(before, action, tuple(events))


def _words(position: State | View, seat: int | None) -> tuple[str, ...]:
    """A seat's own word is for the others to call, and ``snap pool`` needs a pool in prospect."""
    if seat is None:
        return position.words
    board = position._board
    idle = board.hooks.seat_words(position.players)[seat:][:1]
    if not _pools_in_prospect(board):
        idle += (SNAP_POOL,)
    return tuple(word for word in position.words if word not in idle)


def _pools_in_prospect(board: Board) -> bool:
    """Ties and the standard penalty make pools. Whether another penalty does shows only in play."""
    standard = board._rules.authors.keys().isdisjoint({"penalty", "penalties"})
    return standard or board.hooks.tie_window is not None or bool(board.pools)


def _tie_ms(position: State | View) -> int | None:
    window = position._board.hooks.tie_window
    return None if window is None else int(window)


RACE = Race(
    words=_words,
    call=Call,
    word=lambda action: action.word if isinstance(action, Call) else None,
    contested=lambda position: bool(position._matches),
    judge=judge,
    needs_touch=story.needs_touch,
    tie_ms=_tie_ms,
    waits_for_all=waits_for_all,
    why=story.why,
    wins=lambda view, call: verdict(view, call).kind is Kind.WINS,
)

DEFINITION = Definition(
    name=snap.NAME,
    title=rules.TITLE,
    players=rules.STANDARD.table_sizes,
    game=snap,
    state=State,
    view=View,
    actions=(Flip, Call, Tied),
    variants=CATALOG,
    zones=ZONES,
    layout=layout,
    stored=STORED,
    sentences=SAY,
    tell=_tell,
    help=story.in_brief,
    race=RACE,
    learning=learning,
    invariants={**OF_STATE, **OF_STEP},
    strategies=STRATEGIES,
)
