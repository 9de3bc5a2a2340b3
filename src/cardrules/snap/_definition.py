"""Snap for the rest of the library: its layout, race and JSON, and how tests explore it."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count
from random import Random
from typing import Annotated, Any

from cardrules import Card, Event, HookError, Outcome, Sentence, SetupError, Zone, kit, snap
from cardrules.kit import Between, Count, Field, PerSeat, Players, Seat, Stored

from . import _story as story
from ._actions import SNAP_POOL, Action, Call, Flip, Kind, Match, Tied
from ._engine import matches, outcome, verdict, view
from ._judge import judge, waits_for_all
from ._learning import learning
from ._setup import CATALOG, checked, sample_stocks
from ._state import PILES, SHARED, STOCKS, Board, Pile, State, Variant, View, board_of
from ._story import SAY

# What to draw and to say


def _layout(view: View) -> kit.Layout:
    board, rules = view._board, view._board.rules
    zones: dict[Zone, Sequence[Card] | int] = dict(zip(STOCKS, board.stock_sizes, strict=False))
    flipped_to = [zone.index for zone in rules.flip_zones]
    for zone, pile in (*zip(PILES, board.piles, strict=False), (SHARED, board.shared)):
        if pile or zone.index in flipped_to:
            zones[zone] = pile
    for place, pool in enumerate(board.pools):
        zones[Zone("pools", place)] = pool
    still_in = view._outcome.winners if view._outcome else view._seats_in
    words = board.hooks.seat_words(view.players)
    return kit.Layout(
        zones,
        status=board.hooks.status(board),
        notes={seat: SAY("snap.seat-word", word=word) for seat, word in enumerate(words)},
        out=tuple([s for s in range(board.players) if s not in still_in and not board.cards[s]]),
        scores=_running_scores(board),
        lowest_wins=rules.lowest_wins,
        sides=rules.sides,
        newest=None if view.last_flipper is None else rules.flip_zones[view.last_flipper],
        slapped=board.hooks.slapped,
    )


def _running_scores(board: Board) -> tuple[int, ...] | None:
    if "scores" in board.rules.changed_by or board.rules.sides:
        with suppress(HookError):  # the hook need only answer at the end
            return board.rules.side_scores(board.hooks.scores(board))
    return None


def _tell(before: View | None, action: Action, events: Sequence[Event]) -> tuple[Sentence, ...]:
    if before is None:
        return story.tell(None, action, events)
    return before._board.hooks.tell(before, action, tuple(events))


# The race


def _words(position: State | View, seat: int | None) -> tuple[str, ...]:
    """A seat's own word is for the others to call, and ``snap pool`` needs a pool in prospect."""
    if seat is None:
        return position.words
    board = position._board
    idle = board.hooks.seat_words(position.players)[seat:][:1]
    if not _pools_in_prospect(board):
        idle += (SNAP_POOL,)
    return tuple(word for word in position.words if word not in idle)


def _pools_in_prospect(board: Board) -> bool:
    """Ties and the standard penalty make pools. Whether another penalty does shows only in play."""
    standard = "penalty" not in board.rules.changed_by
    return standard or board.hooks.tie_window is not None or bool(board.pools)


def _tie_ms(position: State | View) -> int | None:
    window = position._board.hooks.tie_window
    return None if window is None else int(window)


RACE = kit.Race(
    words=_words,
    call=Call,
    word=lambda action: action.word if isinstance(action, Call) else None,
    contested=lambda position: bool(position._matches),
    judge=judge,
    needs_touch=story.needs_touch,
    tie_ms=_tie_ms,
    waits_for_all=waits_for_all,
    why=story.why,
    wins=lambda view, call: verdict(view, call).kind is Kind.WINS,
)

# The JSON. Its keys are named here, apart from the private classes, which may change.


def _last_in(state: State | View) -> tuple[int, ...]:
    """The winners, if the last action left nobody in: the cards cannot tell who they are."""
    return state._outcome.winners if state._outcome and not state._seats_in else ()


_PUBLIC = {
    "players": Players,
    "dealer": Seat,
    "variants": tuple[Variant, ...],
    "tallies": Field(Mapping[str, tuple[int, ...]], lambda state: dict(state._board._tallies)),
    "piles": PerSeat[tuple[Card, ...]],
    "shared": tuple[Card, ...],
    "shared_by": tuple[Seat, ...],
    "pools": tuple[tuple[Card, ...], ...],
    "last_flipper": Seat | None,
    "quiet_flips": Annotated[int, Between(0, 2**53 - 1)],
    "last_in": Field(tuple[Seat, ...], _last_in),
}


def _board(stock_sizes: tuple[int, ...], keys: Mapping[str, Any]) -> Board:
    rules = CATALOG.rules(keys["variants"], keys["players"])
    cards = [keys[key] for key in ("piles", "shared", "shared_by", "pools", "last_flipper")]
    tallies = tuple(sorted(keys["tallies"].items()))
    return board_of(rules, keys["dealer"], stock_sizes, *cards, tallies)


def _state(stocks: tuple[Pile, ...], **keys: Any) -> State:
    board = _board(tuple(map(len, stocks)), keys)
    board.rules.unseen(*stocks, *board.piles, board.shared, *board.pools)
    state = checked(board, stocks, keys["quiet_flips"], keys["last_in"])
    if keys["last_in"] and state._seats_in:
        raise SetupError("last_in: it must be empty while any seat is in")
    return state


def _view(seat: int | None, stock_sizes: tuple[int, ...], **keys: Any) -> View:
    """A view is possible if some state gives it, so one is sampled and checked."""
    return view(_state(sample_stocks(_board(stock_sizes, keys), 0), **keys), seat)


_CALL = Stored(Call, "A seat calls a word.", {"seat": Seat, "word": str})
_MATCH = Stored(
    Match,
    "Cards that match.",
    {
        "cards": Pile,
        "piles": tuple[Zone, ...],
        "pools": tuple[Zone, ...],
        "owners": tuple[Seat, ...],
    },
)
STORED = (
    Stored(Flip, "A seat turns up a card.", {"seat": Seat}),
    _CALL,
    Stored(Tied, "Winning calls made at the same time.", {"calls": [_CALL]}),
    Stored(
        State,
        "A whole game of Snap, hidden cards included.",
        _PUBLIC | {"stocks": PerSeat[tuple[Card, ...]]},
        _state,
    ),
    Stored(
        View,
        "Snap as a seat or a spectator sees it. Piles and pools are top first.",
        _PUBLIC
        | {
            "seat": Seat | None,
            "stock_sizes": PerSeat[Count],
            "turn": Field(Seat | None, derived=True),
            "words": Field(tuple[str, ...], derived=True),
            "matches": Field([_MATCH], matches, derived=True),
            "outcome": Field(Outcome | None, outcome, derived=True),
        },
        _view,
    ),
)

# How ``cardrules.testing`` explores the game

_PATIENCE = 150  # actions before the players start to hurry the end


def near_misses(state: State) -> Iterator[Action]:
    """Actions that are legal, or would be but for one thing."""
    for seat in range(-1, state.players + 1):
        yield Flip(seat)
        yield Call(seat, state.words[seat % len(state.words)])
    for word in ("snap", "snap pool", "cat", "sheep"):
        yield Call(state.turn or 0, word)


def adapt(state: State, action: Action) -> Action:
    """The nearest action in a game from which earlier ones were cut."""
    return Flip(state.turn) if isinstance(action, Flip) else action


def player(random: Random) -> Callable[[State], Action]:
    """Play every seat of one game, with more or less care.

    Uniform choice would be nearly all wrong calls. Fair play can last for thousands of flips, so
    in a long game the leader gets quicker and the others more careless.
    """
    rash, sleepy = random.choice((0, 0, 0.03, 0.1, 0.3)), random.choice((0, 0.2, 0.6))
    clock = count()

    def choose(state: State) -> Action:
        hurry = max(0, next(clock) - _PATIENCE) / _PATIENCE
        flip, *others = snap.legal_actions(state)
        calls = [call for call in others if isinstance(call, Call)]
        if snap.matches(state) and random.random() >= sleepy:
            wins = [call for call in calls if snap.verdict(state, call).kind is Kind.WINS]
            if wins and hurry:
                return max(wins, key=lambda call: state.cards[call.seat])
            if wins and random.random() < 0.85:
                tie = Tied(random.sample(wins, random.randint(1, min(len(wins), 3))))
                return tie.calls[0] if snap.why_illegal(state, tie) else tie
        elif random.random() >= rash + min(hurry, 0.3):
            return flip
        return random.choice(calls) if calls else flip

    return choose


DEFINITION = kit.Definition(
    game=snap,
    variants=CATALOG,
    state=State,
    view=View,
    actions=(Flip, Call, Tied),
    zones=(
        kit.ZoneKind("stocks", per="seat", seen_by="nobody"),
        kit.ZoneKind("piles", per="seat"),
        kit.ZoneKind("shared", showing=3),
        kit.ZoneKind("pools", per="row"),
    ),
    layout=_layout,
    conceal=lambda action, events: None,  # nothing is done face down
    stored=STORED,
    sentences=SAY,
    tell=_tell,
    help=lambda view: story.in_brief(view._board.rules),
    race=RACE,
    learning=learning,
    strategies=kit.Strategies(player=player, near_misses=near_misses, adapt=adapt),
)
