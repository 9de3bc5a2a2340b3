"""Snap in English: a step, a shout that won nothing, and the rules in brief."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby, permutations

import attrs

from cardrules import Card, Event, HookError, Refusal, Sentence, kit
from cardrules.kit import Result, Shout

from ._actions import SNAP_POOL, Action, Call, Flip, Kind
from ._state import SHARED, Pile, SnapRules, State, View, board_of

SAY = kit.Sentences(
    {
        # Moves
        "snap.flipped": "{seat:Name} flips {card:cards}.",
        "snap.recycled": "{seat:Name} turns the pile over and flips {card:cards}.",
        "snap.won": '{seat:Name} calls "{word}" and wins {count:# card|# cards}.',
        "snap.idle": '{seat:Name} calls "{word}", but nothing moves.',
        "snap.wrong-call": '{seat:Name} calls "{word}" wrongly, and {costs:and}.',
        "snap.cost.pool": "loses {count:# card|# cards} to a pool",
        "snap.cost.paid": "loses {count:# card|# cards} to {seats:name}",
        "snap.cost.taken": "picks up {count:# card|# cards}",
        "snap.cost.moved": "{count:# card moves|# cards move}",
        "snap.tied": "{seats:Name} call at the same time: a new pool takes {count:# card|# cards}.",
        "snap.stalemate.result": "Stalemate: no match has shown for too long.",
        # Refusals
        "snap.out": "{seat:Name} is out of the game.",
        "snap.turn": "It is {turn:name}'s turn to flip, not {seat:name}'s.",
        "snap.call": "{word} is not a call here: {words}.",
        "snap.call.single": "Only a single call has a verdict.",
        "snap.tie": "A tie needs winning calls for one rank by two or more seats.",
        "snap.tie.calls": "Only calls can tie.",
        "snap.tie.none": "Calls cannot tie under these rules.",
        # Why a shout won nothing
        "snap.late": "{seat:Name} was too late, which costs nothing.",
        "snap.late.other": "{seat:Name} does not win this race, under these rules.",
        "snap.wrong": '{seat:Name} called "{word}" wrongly.',
        "snap.void": '"{word}" wins no match that shows, and costs {seat:name} nothing.',
        "snap.void.touch": "{seat:Name} called without a touch, which wins and costs nothing.",
        "snap.void.time": "{seat:Name} called at a time that does not count, which costs nothing.",
        "snap.void.barred": "{seat:Name} may not win this match, and the call costs nothing.",
        # The table
        "snap.zone.stocks": "stock",
        "snap.zone.piles": "pile",
        "snap.zone.shared": "shared pile",
        "snap.zone.pools": "pool",
        "snap.to-act": "to flip",
        "snap.seat-word": "{word}",
        # The rules in brief
        "snap.help.flip": "Flip in turn, each onto your own pile.",
        "snap.help.match": "Two piles match when they show the same rank.",
        "snap.help.call": 'The first to call "snap" wins the match.',
        "snap.help.wrong": 'A wrong call makes your pile a pool. If one matches, call "snap pool".',
        "snap.help.win": "The last player with cards wins.",
    }
)

_HELP = {
    "snap.help.flip": ("flip_zone",),
    "snap.help.match": ("pile_matches", "match_key"),
    "snap.help.call": ("verdict", "words", "winning_time", "taker"),
    "snap.help.wrong": ("penalty",),
    "snap.help.win": ("seats_in", "ending", "sides"),
}
"""Each line of the help, with the hooks that it is about."""


@lru_cache(maxsize=32)
def in_brief(rules: SnapRules) -> tuple[Sentence, ...]:
    """The lines of the help that are true under the rules in play."""
    true = {id: rules.keeps(id, *hooks) for id, hooks in _HELP.items()}
    true["snap.help.match"] = true["snap.help.match"] or _ranks_still_match(rules)
    true["snap.help.wrong"] &= SNAP_POOL in rules.words
    return tuple(SAY(id) for id in _HELP if true[id])


def _ranks_still_match(rules: SnapRules) -> bool:
    """Whether any two cards of a rank match when flipped, as when a variant only adds a match."""

    def match(first: Card, second: Card) -> bool:
        sizes = ((len(rules.pack) - 2) // rules.players,) * rules.players
        piles: tuple[Pile, ...] = ((),) * rules.players
        if SHARED in rules.flip_zones:
            board = board_of(rules, 0, sizes, piles, (second, first), (1, 0))
        else:
            board = board_of(rules, 0, sizes, ((first,), (second,), *piles[2:]))
        board = attrs.evolve(board, last_flipper=1, tallies=rules.first_tallies)
        with suppress(HookError):  # the hook need not expect a board that play did not reach
            return bool(rules.hooks.pile_matches(board))
        return False

    ranks = [list(alike) for _, alike in groupby(rules.pack, lambda card: card.rank)]
    return rules.keeps("snap.help.match", "flip_zone") and all(
        match(*two) for alike in ranks for two in set(permutations(alike, 2))
    )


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
    board = state._board
    authors = {hook: variants[-1] for hook, variants in board.rules.changed_by.items()}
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
    return kit.refuse(rule, SAY(id, seat=shout.seat, word=shout.word).under(state.variants))
