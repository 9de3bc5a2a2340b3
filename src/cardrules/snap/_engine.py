"""The transitions: what the rules decide is done here."""

from .._core.old_hooks import next_tallies
from .._core.reprs import not_a_state
from .._core.values import Event, Zone
from .._core.variants import Tallies
from . import _rules as rules
from ._actions import Action, Call, Flip, Tied
from ._moving import Mover
from ._queries import seen_by, why_illegal
from ._state import State, build_board, settle
from ._values import Kind, Move


def apply(state: State, action: Action) -> State:
    """The state after the action. Raises :class:`~cardrules.IllegalAction` if it is refused."""
    # There is a turn only while the game goes on, and only for a seat that is in. So that seat's
    # flip, which is nine steps in ten, can meet no refusal.
    if type(action) is Flip and type(state) is State and not state._board._tallies:
        seat = action.seat
        if type(seat) is int and seat == state._turn:
            return _flip(state, seat, (), None)
    return _advance(state, action, None)


def step(state: State, action: Action) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with the movements of cards in the order in which they happened.

    >>> state, events = snap.step(snap.position(piles=["7H", "7C 2S"]), snap.Call(0, "snap"))
    >>> for event in events:
    ...     print(event.rule, *event.cards, event.source, "->", event.target)
    snap.collect 7H piles[0] -> stocks[0]
    snap.collect 7C 2S piles[1] -> stocks[0]
    """
    log: list[Event] = []
    return _advance(state, action, log), tuple(log)


def _advance(state: State, action: Action, log: list[Event] | None) -> State:
    if not isinstance(state, State):
        raise not_a_state(state, "snap")
    if refusal := why_illegal(state, action):
        raise refusal.error()
    tallies = state._board._tallies
    if tallies:
        tallies = next_tallies(state.variants, tallies, seen_by(state, None), action)
    if isinstance(action, Flip):
        return _flip(state, action.seat, tallies, log)

    mover = Mover(state, log)
    rule, moves = _call(state, action) if isinstance(action, Call) else _tie(state, action)
    for move in moves:
        mover.move(rule, move)
    if not mover.moved and not tallies:
        return state
    quiet_flips = 0 if mover.moved else state._quiet_flips
    return settle(*mover.result(tallies), quiet_flips, state._seats_in)


def _flip(state: State, seat: int, tallies: Tallies, log: list[Event] | None) -> State:
    """A flip does without a ``Mover``, which would cost it a quarter of its speed."""
    board = state._board
    stocks, sizes, piles = [*state._stocks], [*board.stock_sizes], [*board.piles]
    stock = stocks[seat]
    if not stock:
        if log is not None:
            pile = piles[seat]
            log.append(
                Event("snap.recycle", rules.PILES[seat], rules.STOCKS[seat], len(pile), pile)
            )
        stock, piles[seat] = rules.recycle(piles[seat]), ()

    card = (stock[0],)
    stocks[seat] = stock = stock[1:]
    sizes[seat] = len(stock)
    shared, shared_by = board.shared, board.shared_by
    zone = board._rules.flip_zones[seat]
    if zone.index is None:
        shared, shared_by = card + shared, (seat, *shared_by)
    else:
        piles[zone.index] = card + piles[zone.index]
    if log is not None:
        log.append(Event("snap.flip", rules.STOCKS[seat], zone, 1, card))

    board = build_board(
        board._rules,
        board.players,
        board.dealer,
        tuple(sizes),
        tuple(piles),
        shared,
        shared_by,
        board.pools,
        seat,
        tallies,
    )
    return settle(board, tuple(stocks), state._quiet_flips + 1, (seat,))


def _call(state: State, call: Call) -> tuple[str, list[Move]]:
    board = state._board
    hooks = board._rules.hooks
    verdict = hooks.verdict(board, state._matches, call)
    if verdict.kind is Kind.WRONG:
        return "snap.wrong", list(hooks.penalties(board, call.seat))
    return "snap.collect", rules.collect(verdict.zones, rules.STOCKS[call.seat])


def _tie(state: State, tie: Tied) -> tuple[str, list[Move]]:
    """All that the calls would have won is stacked, in the order of collecting, as a new pool."""
    board = state._board
    verdicts = [board.hooks.verdict(board, state._matches, call) for call in tie.calls]
    zones = [zone for verdict in verdicts for zone in verdict.zones]
    return "snap.tie", rules.collect(zones, Zone("pools", len(board.pools)))
