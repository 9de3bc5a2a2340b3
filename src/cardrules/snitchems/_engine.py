"""What can be asked of a state or a view, and the step to the next state. Cards move only here."""

from collections.abc import Iterator

import attrs

from cardrules import CardSet, Event, Outcome, Refusal, Zone, kit
from cardrules._core.cards import cards_of, from_mask
from cardrules._core.speed import builder

from . import _rules as rules
from ._actions import Explanation, Play
from ._state import State, View, build_state, seen_by, with_hidden

TABLE, STOCK = Zone("table"), Zone("stock")
HANDS = tuple(Zone("hands", seat) for seat in range(kit.MAX_PLAYERS))
CAPTURED = tuple(Zone("captured", seat) for seat in range(kit.MAX_PLAYERS))

_event = builder(Event)

# Questions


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
        raise _not_a_state(state)
    if seat is None:
        return seen_by(state, None)
    seat = kit.check_seat(seat, len(state._hands), "the viewer")
    return seen_by(state, seat, state._hands[seat])


def _not_a_state(value: object) -> TypeError:
    return TypeError(
        f"expected a snitchems.State, not {kit.show(value)}; sample_state turns a view into a state"
    )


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
    if turn is None or (seat is not None and kit.as_int(seat) != turn):
        return ()
    if isinstance(state, State):
        return state._plays or state._rules.plays(turn, state._hands[turn], state._table)
    return state._rules.plays(turn, state._hand, state._table) if state.seat == turn else ()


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
    refusal = kit.common_refusal(state._outcome, state.players, action, (Play,))
    if refusal := refusal or rules.out_of_turn(state, action):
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
    return view._rules.pack_mask & ~(view._table | view._hand | sum(view._captured))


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


# Steps


def apply(state: State, action: Play) -> State:
    """The state after the action. Raises :class:`~cardrules.IllegalAction` if it is refused."""
    if not isinstance(state, State):
        raise _not_a_state(state)
    for listed in state._plays:
        if listed is action:  # the rules have already passed this very object, on this state
            break
    else:
        if not _is_listed(state, action) and (refusal := why_illegal(state, action)):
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
        tallies = chosen.next_tallies(tallies, seen_by(state, None), action)
    so_far = so_far.following
    turn = so_far.turn
    if turn is None:
        plays: tuple[Play, ...] = ()
        if (sweeper := rules.last_capture(capturer)) is not None:
            captured, table = kit.replaced(captured, sweeper, captured[sweeper] | table), 0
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
    hand, pile = HANDS[play.seat], CAPTURED[play.seat]
    if capture := play.taken._mask and before._explanation(play):
        yield _event(capture.rule, hand, pile, 1, (play.card,))
        taken = cards_of(play.taken._mask)
        yield _event(capture.rule, TABLE, pile, len(taken), taken)
    else:
        yield _event("snitchems.trail", hand, TABLE, 1, (play.card,))
    if before._progress.redeal:
        for seat in kit.clockwise(before.dealer, before.players):
            yield _event("snitchems.redeal", STOCK, HANDS[seat], after.hand_sizes[seat])
    elif not any(after._hands):
        left = before.table - play.taken if capture else before.table | [play.card]
        for seat, won in enumerate(after.captured):
            if swept := left & won:
                yield _event("snitchems.last-capture", TABLE, CAPTURED[seat], len(swept), (*swept,))


def _is_listed(state: State, play: object) -> bool:
    """Whether an equal play is among the legal ones that the state keeps."""
    if type(play) is Play and type(play.seat) is int and play.seat == state._progress.turn:
        for listed in state._plays:
            if listed.card is play.card and listed.taken._mask == play.taken._mask:
                return True
    return False


def settle(state: State) -> State:
    """The state with its outcome, if the rules in play say that the game is over."""
    hooks, public = state.hooks, seen_by(state, None)
    if public.turn is None:
        scores = hooks.scores(public)
        ending = hooks.ending(public, rules.win(state._rules, scores))
    elif ending := hooks.ending(public, None):
        state = attrs.evolve(state, progress=attrs.evolve(state._progress, turn=None), plays=())
        scores = hooks.scores(seen_by(state, None))
    if ending is None:
        return state
    result = state._rules.outcome(ending, state.cards, scores)
    return with_hidden(state, state._hands, state._stock, result)
