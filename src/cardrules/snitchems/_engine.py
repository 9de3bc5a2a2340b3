"""The transitions. Cards move here and nowhere else."""

from collections.abc import Iterator

from .._core.old_hooks import next_tallies
from .._core.reprs import not_a_state
from .._core.seats import MAX_PLAYERS, clockwise, replaced
from .._core.values import Event, Zone
from . import _rules as rules
from ._actions import Play
from ._queries import why_illegal
from ._state import State, build_state, seen_by, settle

_TABLE = Zone("table")
_STOCK = Zone("stock")
_HANDS = tuple(Zone("hands", seat) for seat in range(MAX_PLAYERS))
_CAPTURED = tuple(Zone("captured", seat) for seat in range(MAX_PLAYERS))


def apply(state: State, action: Play) -> State:
    """The state after the action. Raises :class:`~cardrules.IllegalAction` if it is refused."""
    if not isinstance(state, State):
        raise not_a_state(state, "snitchems")
    for listed in state._plays:
        if listed is action:  # the rules have already passed this very object, on this state
            break
    else:
        if refusal := why_illegal(state, action):
            raise refusal.error()

    seat, played, taken = action.seat, action.card._bit, action.taken._mask
    hands = [*state._hands]
    hands[seat] ^= played
    table, captured, trails = state._table, state._captured, state._trails
    if taken:
        capturer: int | None = seat
        piles = [*captured]
        piles[seat] |= played | taken
        captured = tuple(piles)
        table ^= taken
    else:
        capturer = state._last_capturer
        trails += ((seat, action.card, table),)
        table |= played

    stock, so_far = state._stock, state._progress
    if so_far.redeal is not None:
        for receiver, place in so_far.redeal:
            hands[receiver] |= stock[place]._bit
        stock, trails = stock[len(so_far.redeal) :], ()

    tallies, chosen = state._tallies, state._rules
    if tallies:
        tallies = next_tallies(state.variants, tallies, seen_by(state, None), action)
    so_far = so_far.following
    turn = so_far.turn
    if turn is None:
        plays: tuple[Play, ...] = ()
        if (sweeper := rules.last_capture(capturer)) is not None:
            captured, table = replaced(captured, sweeper, captured[sweeper] | table), 0
    else:
        list_plays = chosen.plays  # a field, which Python would look up slowly as a method
        plays = list_plays(turn, hands[turn], table)
    after = build_state(
        chosen, so_far, table, captured, capturer, trails, tallies, None, tuple(hands), stock, plays
    )
    return settle(after) if turn is None or chosen.may_end_early else after


def step(state: State, action: Play) -> tuple[State, tuple[Event, ...]]:
    """As :func:`apply`, with the movements of cards in the order in which they happened.

    >>> state = snitchems.position(hands=["AS KD 6C", "6H QS 3D"], table="7H 8D", turn=0)
    >>> state, events = snitchems.step(state, snitchems.Play(0, "AS", "7H"))
    >>> for event in events:
    ...     print(event.rule, *event.cards, event.source, "->", event.target)
    snitchems.make AS hands[0] -> captured[0]
    snitchems.make 7H table -> captured[0]
    """
    after = apply(state, action)
    return after, tuple(_events(state, action, after))


def _events(before: State, play: Play, after: State) -> Iterator[Event]:
    hand, pile = _HANDS[play.seat], _CAPTURED[play.seat]
    if capture := before._explanation(play):
        yield Event(capture.rule, hand, pile, 1, (play.card,))
        yield Event(capture.rule, _TABLE, pile, len(play.taken), tuple(play.taken))
    else:
        yield Event("snitchems.trail", hand, _TABLE, 1, (play.card,))
    if before._progress.redeal:
        for seat in clockwise(before.dealer, before.players):
            yield Event("snitchems.redeal", _STOCK, _HANDS[seat], after.hand_sizes[seat])
    elif not any(after._hands):
        left = before.table - play.taken if capture else before.table | [play.card]
        for seat, won in enumerate(after.captured):
            if swept := left & won:
                yield Event(
                    "snitchems.last-capture", _TABLE, _CAPTURED[seat], len(swept), (*swept,)
                )
