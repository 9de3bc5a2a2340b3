"""Snitch'ems for the rest of the library: its zones and layout, and where its other parts are."""

from collections.abc import Sequence

from .. import snitchems
from .._core.cards import Card
from .._core.definition import Definition, Layout, ZoneKind
from .._core.sentences import Sentence
from .._core.values import Event, Zone
from . import _rules as rules
from . import _story as story
from ._actions import Play
from ._bots import BOTS, shortcuts
from ._format import STORED
from ._learning import learning
from ._sentences import SAY
from ._setup import CATALOG
from ._state import State, View, running_scores, seen_by
from ._strategies import STRATEGIES
from .invariants import OF_STATE, OF_STEP

ZONES = (
    ZoneKind("hands", per="seat", seen_by="owner", spread=True),
    ZoneKind("captured", per="seat", showing=0),
    ZoneKind("stock", seen_by="nobody"),
    ZoneKind("table", spread=True),
)


def layout(view: View) -> Layout:
    zones: dict[Zone, Sequence[Card] | int] = {}
    for seat, size in enumerate(view.hand_sizes):
        zones[Zone("hands", seat)] = view.hand if seat == view.seat else size
        zones[Zone("captured", seat)] = view.captured[seat]
    chosen = view._rules
    return Layout(
        zones | {Zone("stock"): view.stock_size, Zone("table"): view.table},
        status=view.hooks.status(seen_by(view, None)),
        scores=running_scores(view) if "scores" in chosen.authors or chosen.sides else None,
        sides=chosen.sides,
    )


def _tell(before: View | None, play: Play, events: Sequence[Event]) -> tuple[Sentence, ...]:
    """Without the rules in play, a capture's way is told only if it is a standard one."""
    if before is not None:
        return before.hooks.tell(seen_by(before, None), play, tuple(events))
    standard = (
        capture
        for capture in rules.captures(rules.STANDARD, play.card, play.taken)
        if (capture.rule, capture.taken) == (events[0].rule, play.taken)
    )
    return story.account(rules.STANDARD, next(standard, None), play, events)


DEFINITION = Definition(
    name=snitchems.NAME,
    title=rules.TITLE,
    players=rules.STANDARD.table_sizes,
    game=snitchems,
    state=State,
    view=View,
    actions=(Play,),
    variants=CATALOG,
    zones=ZONES,
    layout=layout,
    stored=STORED,
    sentences=SAY,
    tell=_tell,
    help=story.in_brief,
    pick=lambda seat, cards: Play(seat, cards[0], cards[1:]),
    reason=story.reason,
    bots=BOTS,
    shortcuts=shortcuts,
    default_bot="greedy",
    learning=learning,
    invariants={**OF_STATE, **OF_STEP},
    strategies=STRATEGIES,
)
