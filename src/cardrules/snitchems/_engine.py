"""The transitions. Cards move here and nowhere else."""

import attrs

from .._core.hooks import next_tallies
from .._core.reprs import not_a_state
from .._core.seats import clockwise, replaced
from .._core.values import Event, Zone
from . import _rules as rules
from ._actions import Play
from ._queries import why_illegal
from ._state import State, build_state, seen_by, settle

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
        for receiver, place in so_far.redeal:
            held[receiver] |= stock[place]._bit
        if log is not None and stock:
            log += _redeal_events(state)
        stock = stock[len(so_far.redeal) :]

    tallies, chosen = state._tallies, state._rules
    if tallies:
        tallies = next_tallies(state.variants, tallies, seen_by(state, None), play)
    following = so_far.following or so_far.link()
    turn = following.turn
    plays = () if turn is None else chosen.plays(turn, held[turn], table)
    after = build_state(
        chosen,
        following,
        table,
        captured,
        capturer,
        trails,
        tallies,
        None,
        tuple(held),
        stock,
        plays if len(plays) <= _MOST_KEPT else (),
    )
    if turn is None:
        return settle(_sweep(after, log))
    return settle(after) if chosen.may_end_early else after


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
    hand, pile = Zone("hands", play.seat), Zone("captured", play.seat)
    capture = state._explanation(play)
    if capture is None:
        return [Event("snitchems.trail", hand, _TABLE, 1, (play.card,))]
    return [
        Event(capture.rule, hand, pile, 1, (play.card,)),
        Event(capture.rule, _TABLE, pile, len(play.taken), tuple(play.taken)),
    ]


def _redeal_events(state: State) -> list[Event]:
    return [
        Event("snitchems.redeal", _STOCK, Zone("hands", seat), state._rules.hand_size)
        for seat in clockwise(state.dealer, state.players)
    ]
