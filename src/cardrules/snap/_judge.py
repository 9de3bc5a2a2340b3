"""Who was first: the one place where Snap knows of time."""

from collections.abc import Hashable, Iterable

from cardrules import HookError
from cardrules.kit import Judgement, Result, Shout, rule

from . import _rules as rules
from ._actions import Call, Kind, Tied
from ._engine import apply, why_illegal
from ._state import State, View


@rule("snap.judge")
def judge(state: State, shouts: Iterable[Shout]) -> Judgement[Call | Tied]:
    """Turn all the shouts made at one position into actions, and give each shout its result.

    Judge a position once. Discard a shout that arrives after its position has passed.

    >>> state = snap.position(piles=["7H", "7C"])
    >>> shouts = [snap.Shout(0, "snap", at_ms=310), snap.Shout(1, "snap", at_ms=290)]
    >>> ruling = snap.judge(state, shouts)
    >>> ruling.actions, [str(result) for result in ruling.results]
    ((Call(seat=1, word='snap'),), ['late', 'won'])
    """
    given = tuple(shouts)
    calls = [Call(shout.seat, shout.word) for shout in given]
    claims = [_claim(state, call) for call in calls]
    hooks = state._board.hooks

    # Steps 1 and 2: of the shouts neither refused nor void, each seat's earliest counts.
    results = [Result.REPEATED] * len(given)
    times: dict[int, int] = {}
    counted: set[int] = set()
    for place in sorted(range(len(given)), key=lambda place: given[place].at_ms):
        shout, claim = given[place], claims[place]
        if claim is None:
            results[place] = Result.REFUSED
            continue
        time = hooks.winning_time(shout) if claim[0] is Kind.WINS else shout.at_ms
        if claim[0] is Kind.VOID or time is None:
            results[place] = Result.VOID
        elif shout.seat not in counted:
            counted.add(shout.seat)
            times[place] = time

    # Step 3: by time, and then clockwise so that the flipper comes last.
    seating = rules.from_last_flipper(state._board)
    queue = sorted(times, key=lambda place: (times[place], seating.index(given[place].seat)))

    actions: list[Call | Tied] = []
    winning = [place for place in queue if (claims[place] or [None])[0] is Kind.WINS]
    if call := _takers_call(state, tuple(given[place] for place in winning)):
        won = _winners(state, [given[place].seat for place in winning], call.seat)
        for place in winning:
            results[place] = Result.WON if given[place].seat in won else Result.LATE
        actions, queue = [call], [place for place in queue if place not in winning]
        state = apply(state, call)

    # Step 4: a shout that no longer comes to what it did is late, and costs nothing.
    while queue:
        first = queue.pop(0)
        claim = _claim(state, calls[first]) if actions else claims[first]
        if claim is None or claim != claims[first]:
            results[first] = Result.LATE
            continue
        tied = [first]
        if claim[0] is Kind.WINS and hooks.tie_window is not None:
            tied += [
                place
                for place in queue
                if times[place] - times[first] <= hooks.tie_window
                and claims[place] == claim == _claim(state, calls[place])
            ]
            queue = [place for place in queue if place not in tied]
        if len(tied) > 1:
            actions.append(Tied(calls[place] for place in tied))
            for place in tied:
                results[place] = Result.TIED
        else:
            actions.append(calls[first])
            results[first] = Result.WON if claim[0] is Kind.WINS else Result.WRONG
        if queue:
            state = apply(state, actions[-1])
    return Judgement(tuple(actions), tuple(results))


def waits_for_all(position: State | View) -> bool:
    """Whether the rules in play give the match that shows to somebody even if nobody calls."""
    return _taker(position, ()) is not None


def _taker(position: State | View, winning: tuple[Shout, ...]) -> int | None:
    board, callers = position._board, {shout.seat for shout in winning}
    if not position._matches or position._outcome:
        return None
    order = rules.from_last_flipper(board)
    silent = tuple(seat for seat in order if seat in position._seats_in and seat not in callers)
    return board.hooks.taker(board, winning, silent)


def _takers_call(state: State, winning: tuple[Shout, ...]) -> Call | None:
    """The call of the seat that a variant gives the match to, made for it if it was silent."""
    seat = _taker(state, winning)
    if seat is None:
        return None
    for word in (*(shout.word for shout in winning if shout.seat == seat), *state.words):
        if (claim := _claim(state, Call(seat, word))) and claim[0] is Kind.WINS:
            return Call(seat, word)
    author = state._board.rules.changed_by["taker"][-1].name
    raise HookError(author, "taker", f"gave seat {seat}, which no call would win the match")


def _winners(state: State, callers: list[int], taker: int) -> list[int]:
    """Who has won the race: the taker, unless the match is one that somebody must take.

    Then it is the quickest caller, with any others who were before the taker.
    """
    if not waits_for_all(state):
        return [taker]
    return callers[: max(1, [*callers, taker].index(taker))]


def _claim(state: State, call: Call) -> tuple[Kind, Hashable] | None:
    """The call's verdict and the rank that it wins, or ``None`` if it is refused."""
    if why_illegal(state, call):
        return None
    found = state._board.hooks.verdict(state._board, state._matches, call)
    return found.kind, rules.rank_won(state._board, found)
