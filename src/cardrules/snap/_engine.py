"""What can be asked of a state or a view, and the step to the next state. Cards move only here."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from cardrules import Event, Outcome, Refusal, Zone, kit
from cardrules._core.speed import builder

from . import _rules as rules
from ._actions import Action, Call, Flip, Kind, Match, Move, Tied, Verdict
from ._state import PILES, STOCKS, Board, Pile, Seats, State, View
from ._story import SAY

_board, _state, _view = builder(Board), builder(State), builder(View)

# Questions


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
        raise _not_a_state(state)
    board = state._board
    if seat is not None:
        seat = kit.check_seat(seat, board.players, "the viewer")
    return _view(
        board, state.quiet_flips, state._matches, state._seats_in, state.turn, state._outcome, seat
    )


def _not_a_state(value: object) -> TypeError:
    return TypeError(
        f"expected a snap.State, not {kit.show(value)}; sample_state turns a view into a state"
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
        seats = (seat,) if (seat := kit.as_int(seat)) is not None and seat in seats else ()
    return _listed(state.turn, seats, state.words)


@lru_cache(maxsize=1024)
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
    board = state._board
    if refusal := kit.common_refusal(state._outcome, board.players, action, (Flip, Call, Tied)):
        return refusal
    if isinstance(action, Tied):
        return next(filter(None, _tie_checks(state, action)), None)
    if refusal := rules.is_out(state._seats_in, action.seat):
        return refusal
    if isinstance(action, Flip):
        return rules.out_of_turn(state.turn, action.seat)
    return rules.unknown_word(board, action.word)


def _tie_checks(state: State | View, tie: Tied) -> Iterator[Refusal | None]:
    """Each rule is tried on all the calls before the next rule is."""
    board = state._board
    yield rules.no_ties(board)
    if not all(isinstance(call, Call) for call in tie.calls):
        yield kit.refuse("snap.tie", SAY("snap.tie.calls"))
    yield from (kit.common_refusal(None, board.players, call, (Call,)) for call in tie.calls)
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
        raise kit.refuse("snap.call", SAY("snap.call.single")).error()
    return state._board.hooks.verdict(state._board, state._matches, call)


# Steps


def apply(state: State, action: Action) -> State:
    """The state after the action. Raises :class:`~cardrules.IllegalAction` if it is refused."""
    # There is a turn only while the game goes on, and only for a seat that is in. So that seat's
    # flip, which is nine steps in ten, can meet no refusal.
    if type(action) is Flip and type(state) is State and not state._board._tallies:
        seat = action.seat
        if type(seat) is int and seat == state.turn:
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
        raise _not_a_state(state)
    if refusal := _refusal(state, action):
        raise refusal.under(state.variants).error()
    board = state._board
    if tallies := board._tallies:
        tallies = board.rules.next_tallies(tallies, view(state, None), action)
    if isinstance(action, Flip):
        return _flip(state, action.seat, tallies, log)
    if isinstance(action, Tied):  # all that the calls would have won is stacked as a new pool
        verdicts = [board.hooks.verdict(board, state._matches, call) for call in action.calls]
        zones = [zone for found in verdicts for zone in found.zones]
        moves: Iterable[Move] = rules.collect(zones, Zone("pools", len(board.pools)))
        return _move(state, "snap.tie", moves, tallies, log)
    found = board.hooks.verdict(board, state._matches, action)
    if found.kind is Kind.WRONG:
        return _move(state, "snap.wrong", board.hooks.penalty(board, action), tallies, log)
    moves = board.rules.collect(found.zones, STOCKS[action.seat])
    return _move(state, "snap.collect", moves, tallies, log)


def _flip(state: State, seat: int, tallies: kit.Tallies, log: list[Event] | None) -> State:
    """A flip is the one move that is too frequent to go by way of ``_move``."""
    board = state._board
    stocks, sizes, piles = [*state.stocks], [*board.stock_sizes], [*board.piles]
    stock = stocks[seat]
    if not stock:
        pile = piles[seat]
        if log is not None:
            log.append(
                Event("snap.recycle", PILES[seat], STOCKS[seat], len(pile), pile, under=True)
            )
        stock, piles[seat] = rules.recycle(pile), ()
    card = (stock[0],)
    stocks[seat] = stock = stock[1:]
    sizes[seat] = len(stock)
    shared, shared_by = board.shared, board.shared_by
    zone = board.rules.flip_zones[seat]
    if zone.index is None:
        shared, shared_by = card + shared, (seat, *shared_by)
    else:
        piles[zone.index] = card + piles[zone.index]
    if log is not None:
        log.append(Event("snap.flip", STOCKS[seat], zone, 1, card))
    board = _board(
        board.rules,
        board.hooks,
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
    if board.pools or not board.rules.flips_put_nobody_out:
        return settle(board, tuple(stocks), state.quiet_flips + 1, (seat,))
    # What ``settle`` comes to when the same seats are in: only stalemate can end the game.
    hooks, seats = board.hooks, state._seats_in
    showing = hooks.pile_matches(board)
    quiet = 0 if showing else state.quiet_flips + 1
    if hooks.stalemate(board, quiet):
        return settle(board, tuple(stocks), quiet, (seat,))
    return _state(board, quiet, showing, seats, rules.turn(board, seats), None, tuple(stocks))


def _move(
    state: State, rule: str, moves: Iterable[Move], tallies: kit.Tallies, log: list[Event] | None
) -> State:
    """Make moves, whose pools are numbered as they were before the first. None can lose a card."""
    board, moved = state._board, False
    stocks, piles, shared = [*state.stocks], [*board.piles], [board.shared]
    pools = [*board.pools, ()]  # with room for a new one
    rows = {"stocks": stocks, "piles": piles, "shared": shared, "pools": pools}
    for move in moves:
        source, target = move.source, move.target
        sources, targets = rows[source.name], rows[target.name]
        here, there = source.index or 0, target.index or 0
        lifted = sources[here][: move.count]
        if not lifted:
            continue
        from_stock, to_stock = source.name == "stocks", target.name == "stocks"
        laid = lifted if from_stock == to_stock else lifted[::-1]
        if log is not None:
            seen = lifted if not from_stock else () if to_stock else laid
            zones = _renumbered(source, pools), _renumbered(target, pools)
            log.append(Event(rule, *zones, len(lifted), seen, under=to_stock))
        sources[here] = sources[here][len(lifted) :]
        targets[there] = targets[there] + laid if to_stock else laid + targets[there]
        moved = True
    if not moved and not tallies:
        return state
    [left] = shared
    board = _board(
        board.rules,
        board.hooks,
        board.players,
        board.dealer,
        tuple(map(len, stocks)),
        tuple(piles),
        left,
        board.shared_by[len(board.shared) - len(left) :],
        tuple(filter(None, pools)),
        board.last_flipper,
        tallies,
    )
    return settle(board, tuple(stocks), 0 if moved else state.quiet_flips, state._seats_in)


def _renumbered(zone: Zone, pools: list[Pile]) -> Zone:
    """The zone as numbered at this moment, when emptied pools have gone."""
    return Zone("pools", sum(map(bool, pools[: zone.index]))) if zone.name == "pools" else zone


def settle(board: Board, stocks: tuple[Pile, ...], quiet_flips: int, last_in: Seats) -> State:
    """Work out, once a step, what follows from the cards. A match ends a run of quiet flips."""
    hooks = board.hooks
    showing = hooks.pile_matches(board)
    if board.pools:
        showing += rules.pool_matches(board)
    if showing:
        quiet_flips = 0
    seats = hooks.seats_in(board, showing)
    ending = hooks.ending(board, showing, rules.ending(board, seats, last_in, quiet_flips))
    if ending is None:
        return _state(board, quiet_flips, showing, seats, rules.turn(board, seats), None, stocks)
    result = board.rules.outcome(ending, board.cards, hooks.scores(board))
    return _state(board, quiet_flips, showing, seats, None, result, stocks)
