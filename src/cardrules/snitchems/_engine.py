"""The transitions. Cards move here and nowhere else."""

import attrs

from .._core.hooks import next_tallies
from .._core.reprs import not_a_state
from .._core.seats import clockwise, replaced
from .._core.values import Event, Zone
from . import _rules as rules
from ._actions import Play
from ._queries import explain, why_illegal
from ._state import State, build_state, finished, progress, seen_by

_TABLE = Zone("table")
_STOCK = Zone("stock")
_MOST_KEPT = 8  # a longer list of plays is made again on demand, to keep states small


def apply(state: State, action: Play) -> State:
    """The state after the action. Raises :class:`~cardrules.IllegalAction` if it is refused."""
    return _advance(state, action, None)


def step(state: State, action: Play) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with the movements of cards in the order in which they happened.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> state, events = snitchems.step(state, snitchems.Play(0, "AS", "7H"))
    >>> for event in events:
    ...     print(event.rule, *event.cards, event.source, "->", event.target)
    snitchems.make AS hands[0] -> captured[0]
    snitchems.make 7H table -> captured[0]
    """
    log: list[Event] = []
    return _advance(state, action, log), tuple(log)


def _advance(state: State, play: Play, log: list[Event] | None) -> State:
    if not isinstance(state, State):
        raise not_a_state(state, "snitchems")
    for listed in state._plays:
        if listed is play:  # the rules have already passed this very object, on this state
            break
    else:
        if refusal := why_illegal(state, play):
            raise refusal.error()
    if log is not None:
        log += _play_events(state, play)

    seat, card, taken = play.seat, play.card, play.taken._mask
    held = list(state._hands)
    held[seat] ^= card._bit
    hands = tuple(held)
    table, captured, trails = state._table, state._captured, state._trails
    if taken:
        capturer: int | None = seat
        captured = replaced(captured, seat, captured[seat] | card._bit | taken)
        table ^= taken
    else:
        capturer = state._last_capturer
        trails += ((seat, card, table),)
        table |= card._bit

    stock, so_far = state._stock, state._progress
    if so_far.ends_deal:
        trails = ()
        if stock:
            hands, stock = rules.redeal(stock, so_far.players, so_far.dealer)
            if log is not None:
                log += _redeal_events(state)

    tallies = state._tallies
    if tallies:
        tallies = next_tallies(state.variants, tallies, seen_by(state, None), play)
    following = progress(*so_far.following)
    turn = following.turn
    plays = () if turn is None else state._rules.plays(turn, hands[turn], table)
    after = build_state(
        state._rules,
        following,
        table,
        captured,
        capturer,
        trails,
        tallies,
        None,
        hands,
        stock,
        plays if len(plays) <= _MOST_KEPT else (),
    )
    return finished(_sweep(after, log)) if turn is None else after


def _sweep(state: State, log: list[Event] | None) -> State:
    seat = rules.last_capture(state)
    if seat is None or not state._table:
        return state
    if log is not None:
        pile, left = Zone("captured", seat), tuple(state.table)
        log.append(Event("snitchems.last-capture", _TABLE, pile, len(left), left))
    captured = replaced(state._captured, seat, state._captured[seat] | state._table)
    return attrs.evolve(state, table=0, captured=captured)


def _play_events(state: State, play: Play) -> list[Event]:
    rule = explain(state, play).rule
    hand, pile = Zone("hands", play.seat), Zone("captured", play.seat)
    if not play.taken:
        return [Event(rule, hand, _TABLE, 1, (play.card,))]
    return [
        Event(rule, hand, pile, 1, (play.card,)),
        Event(rule, _TABLE, pile, len(play.taken), tuple(play.taken)),
    ]


def _redeal_events(state: State) -> list[Event]:
    return [
        Event("snitchems.redeal", _STOCK, Zone("hands", seat), rules.HAND_SIZE)
        for seat in clockwise(state.dealer, state.players)
    ]
