"""What to say of a game of Snap: a step, a shout that won nothing, and the rules in brief."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from .._core.old_hooks import true_help
from .._core.race import Result, Shout
from .._core.sentences import Sentence
from .._core.values import Event, Refusal, refuse
from ._actions import Action, Call, Flip
from ._sentences import SAY
from ._values import Kind
from ._words import SNAP_POOL

if TYPE_CHECKING:
    from ._state import State, View

_HELP = {
    "snap.help.flip": ("flip_zone",),
    "snap.help.match": ("pile_matches", "match_key"),
    "snap.help.call": ("verdict", "words", "winning_time", "taker"),
    "snap.help.wrong": ("penalty", "penalties"),
    "snap.help.win": ("seats_in", "ending", "sides"),
}
"""Each line of the help, with the hooks that it is about."""


def in_brief(view: View) -> tuple[Sentence, ...]:
    lines = true_help(SAY, _HELP, view._board._rules.authors)
    return tuple(line for line in lines if line.id != "snap.help.wrong" or SNAP_POOL in view.words)


def needs_touch(position: State | View) -> bool:
    """Whether a word alone never wins, be it quick or slow."""
    time = position._board.hooks.winning_time
    return all(time(Shout(0, "snap", at_ms=at_ms)) is None for at_ms in (0, 500, 5_000))


def tell(before: View | None, action: Action, events: Sequence[Event]) -> tuple[Sentence, ...]:
    """The standard account of a step. It follows the events, so it is true under any rules."""
    count = sum(event.count for event in events)
    if isinstance(action, Flip):
        id = "snap.recycled" if len(events) > 1 else "snap.flipped"
        return (SAY(id, seat=action.seat, card=events[-1].cards[0]),)
    if not isinstance(action, Call):
        return (SAY("snap.tied", seats=[call.seat for call in action.calls], count=count),)
    if events and events[0].rule == "snap.wrong":
        costs = _costs(action.seat, events)
        return (SAY("snap.wrong-call", seat=action.seat, word=action.word, costs=costs),)
    return (
        SAY("snap.won" if events else "snap.idle", seat=action.seat, word=action.word, count=count),
    )


def _costs(seat: int, events: Sequence[Event]) -> list[Sentence]:
    kinds: dict[str, list[Event]] = {}
    for event in events:
        own = event.source.name in ("stocks", "piles") and event.source.index == seat
        if event.target.name == "pools":
            kind = "pool" if own else "moved"
        elif event.target.index == seat:
            kind = "moved" if own else "taken"
        else:
            kind = "paid" if own else "moved"
        kinds.setdefault(kind, []).append(event)
    return [
        SAY(
            f"snap.cost.{kind}",
            count=sum(event.count for event in moved),
            seats=dict.fromkeys(e.target.index for e in moved if e.target.name != "pools"),
        )
        for kind, moved in kinds.items()
    ]


def why(state: State, shout: Shout, result: Result) -> Refusal | None:
    """Why a shout won nothing. Where a variant's hook is the cause, the rule is that variant."""
    board, authors = state._board, state._board._rules.authors
    if result is Result.LATE:
        rule, id = "snap.judge", "snap.late"
        if taker := authors.get("taker"):
            rule, id = taker.id, id if id in taker.sentences else "snap.late.other"
    elif result is Result.WRONG:
        rule = id = "snap.wrong"
    elif result is not Result.VOID:
        return None
    elif board.hooks.verdict(board, state._matches, Call(shout.seat, shout.word)).kind is Kind.WINS:
        untouched = shout.touch_ms is None and needs_touch(state)
        rule, id = authors["winning_time"].id, "snap.void.touch" if untouched else "snap.void.time"
    elif "may_win" in authors and not any(
        board.hooks.may_win(shout.seat, match) for match in state._matches
    ):
        rule, id = authors["may_win"].id, "snap.void.barred"
    else:
        rule = id = "snap.void"
    return refuse(rule, SAY(id, seat=shout.seat, word=shout.word).under(state.variants))
