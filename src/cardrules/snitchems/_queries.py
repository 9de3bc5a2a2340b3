"""Questions that a state or a view can answer."""

from .._core.cards import CardSet, from_mask
from .._core.checks import check_optional_seat
from .._core.game import foreign_action, game_over, unknown_seat
from .._core.reprs import not_a_state
from .._core.seats import as_int
from .._core.values import Outcome, Refusal
from . import _rules as rules
from ._actions import Explanation, Play
from ._state import State, View, seen_by


def outcome(state: State | View) -> Outcome | None:
    """How the game ended, or ``None`` while it goes on."""
    return state._outcome


def to_act(state: State | View) -> tuple[int, ...]:
    """The one seat that may play, or none once the game is over."""
    turn = state._progress.turn
    return () if turn is None else (turn,)


def view(state: State, seat: int | None) -> View:
    """All that a seat may know, and no more. ``seat=None`` is a spectator."""
    if not isinstance(state, State):
        raise not_a_state(state, "snitchems")
    if type(seat) is not int or not 0 <= seat < len(state._hands):
        seat = check_optional_seat(seat, state.players, "the viewer")
    return seen_by(state, seat, 0 if seat is None else state._hands[seat])


def legal_actions(state: State | View, seat: int | None = None) -> tuple[Play, ...]:
    """All that one seat, or any, may play: sorted by card, then by the catch's cards.

    A view lists only the plays of its own seat.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> [str(play) for play in snitchems.legal_actions(state)]
    ['0: AS takes 7H', '0: AS takes 7H 8D']
    """
    if seat is None and type(state) is State and state._plays:
        return state._plays
    turn = state._progress.turn
    if turn is None or (seat is not None and as_int(seat) != turn):
        return ()
    if isinstance(state, State):
        return state._rules.plays(turn, state._hands[turn], state._table)
    return state._rules.plays(turn, state._hand, state._table) if state._seat == turn else ()


def why_illegal(state: State | View, action: Play) -> Refusal | None:
    """The first rule that refuses the action, or ``None``. It does not raise.

    A view refuses another seat's play only for what the view shows.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> snitchems.why_illegal(state, snitchems.Play(0, "KD")).rule
    'snitchems.must-capture'
    """
    refusal = _refusal(state, action)
    return refusal and refusal.under(state.variants)


def _refusal(state: State | View, action: Play) -> Refusal | None:
    if not isinstance(action, Play):
        return game_over(state._outcome) or foreign_action(action)
    if refusal := (
        game_over(state._outcome)
        or unknown_seat(action.seat, state.players)
        or rules.out_of_turn(state, action)
    ):
        return refusal
    hand = _known_hand(state, action)
    if action.taken._mask:
        return rules.held(hand, state.table, action) or rules.one_capture(state, action)
    return rules.held(hand, state.table, action) or rules.trail(state, hand, action.card)


def _known_hand(state: State | View, play: Play) -> CardSet:
    """What the player holds. A view trusts that another seat holds the unseen card it plays."""
    if isinstance(state, State):
        return from_mask(state._hands[play.seat])
    return state.hand if play.seat == state.seat else from_mask(unseen(state) & play.card._bit)


def unseen(view: View) -> int:
    return view._rules.pack._mask & ~(view._table | view._hand | sum(view._captured))


def explain(state: State | View, play: Play) -> Explanation:
    """The first rule that allows a play, and the cards that show why.

    Raises :class:`~cardrules.IllegalAction` if the play is not legal. A spectator's view can
    explain any seat's play, so a variant may ask in ``next_tally`` or ``tell``.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> snitchems.explain(state, snitchems.Play(0, "AS", "7H 8D"))
    Explanation(rule='snitchems.make-and-pair', groups=(CardSet('7H'), CardSet('8D')))
    """
    if refusal := why_illegal(state, play):
        raise refusal.error()
    return state._explanation(play) or Explanation("snitchems.trail", ())
