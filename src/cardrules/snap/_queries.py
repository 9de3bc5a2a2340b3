"""Questions that a state or a view can answer."""

from collections.abc import Iterator
from functools import lru_cache

from .._core.checks import check_optional_seat
from .._core.game import foreign_action, game_over, unknown_seat
from .._core.reprs import not_a_state
from .._core.seats import as_int
from .._core.values import Outcome, Refusal, refuse
from . import _rules as rules
from ._actions import Action, Call, Flip, Tied
from ._sentences import SAY
from ._state import Public, State, View, build_view
from ._values import Match, Verdict


def outcome(state: State | View) -> Outcome | None:
    """How the game ended, or ``None`` while it goes on."""
    return state._outcome


def matches(state: State | View) -> tuple[Match, ...]:
    """The matches that show: pile matches, then pool matches, each kind newest first.

    >>> snap.matches(snap.position(piles=["7H", "KD", "7C 2S"], last_flipper=2))[0].owners
    (0, 2)
    """
    return state._matches


def to_act(state: State | View) -> tuple[int, ...]:
    """The seats still in, ascending, or none once the game is over. Only ``turn`` may flip."""
    return state._seats_in if state._outcome is None else ()


def view(state: State, seat: int | None) -> View:
    """The table as a seat sees it. ``seat=None`` is a spectator, who sees the same."""
    if not isinstance(state, State):
        raise not_a_state(state, "snap")
    return seen_by(state, check_optional_seat(seat, state.players, "the viewer"))


def seen_by(state: Public, seat: int | None) -> View:
    return build_view(
        state._board,
        state._quiet_flips,
        state._matches,
        state._seats_in,
        state._turn,
        state._outcome,
        seat,
    )


def legal_actions(state: State | View, seat: int | None = None) -> tuple[Action, ...]:
    """All that one seat, or any, may do: the flip, then calls by seat, in the order of ``words``.

    Wrong and void calls are listed. Ties are not: they come from :func:`judge`. On a seat's
    view, ``seat`` defaults to that seat.

    >>> [str(action) for action in snap.legal_actions(snap.new(seed=7, dealer=1), 0)]
    ['0: flip', '0: snap', '0: snap pool']
    """
    if seat is None and isinstance(state, View):
        seat = state.seat
    seats = to_act(state)
    if seat is not None:
        seats = tuple([other for other in seats if other == as_int(seat)])
    return _listed(state._turn, seats, state.words)


@lru_cache(maxsize=1 << 10)
def _listed(turn: int | None, seats: tuple[int, ...], words: tuple[str, ...]) -> tuple[Action, ...]:
    flips = [Flip(turn)] if turn in seats else []
    return (*flips, *(Call(seat, word) for seat in seats for word in words))


def why_illegal(state: State | View, action: Action) -> Refusal | None:
    """The first rule that refuses the action, or ``None``. It does not raise.

    >>> snap.why_illegal(snap.new(seed=7, dealer=1), snap.Flip(1)).rule
    'snap.turn'
    """
    refusal = _refusal(state, action)
    return refusal and refusal.under(state.variants)


def _refusal(state: State | View, action: Action) -> Refusal | None:
    if isinstance(action, Flip):
        return (
            game_over(state._outcome)
            or unknown_seat(action.seat, state._board.players)
            or rules.is_out(state._seats_in, action.seat)
            or rules.out_of_turn(state._turn, action.seat)
        )
    if isinstance(action, Call):
        return (
            game_over(state._outcome)
            or unknown_seat(action.seat, state._board.players)
            or rules.is_out(state._seats_in, action.seat)
            or rules.unknown_word(state._board, action.word)
        )
    if isinstance(action, Tied):
        return game_over(state._outcome) or next(filter(None, _tie_checks(state, action)), None)
    return game_over(state._outcome) or foreign_action(action)


def _tie_checks(state: State | View, tie: Tied) -> Iterator[Refusal | None]:
    """Each rule is tried on all the calls before the next rule is."""
    board = state._board
    yield rules.no_ties(board)
    if not all(isinstance(call, Call) for call in tie.calls):
        yield refuse("snap.tie", SAY("snap.tie.calls"))
    yield from (unknown_seat(call.seat, board.players) for call in tie.calls)
    yield from (rules.is_out(state._seats_in, call.seat) for call in tie.calls)
    yield from (rules.unknown_word(board, call.word) for call in tie.calls)
    yield rules.false_tie(board, state._matches, tie.calls)


def verdict(state: State | View, call: Call) -> Verdict:
    """Whether a call would win, be wrong or be void, and what it would win.

    Raises :class:`~cardrules.IllegalAction` if the call is not legal.

    >>> state = snap.position(piles=["7H", "7C"])
    >>> [str(snap.verdict(state, snap.Call(0, word)).kind) for word in state.words]
    ['wins', 'void']
    """
    if refusal := why_illegal(state, call):
        raise refusal.error()
    if not isinstance(call, Call):
        raise refuse("snap.call", SAY("snap.call.single")).error()
    return state._board.hooks.verdict(state._board, state._matches, call)
