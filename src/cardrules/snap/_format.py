"""The JSON of Snap. Its keys are named here, apart from the private classes, which may change."""

from collections.abc import Mapping
from typing import Annotated, Any

from .._core.cards import Card
from .._core.checks import MAX_INT, unnamed
from .._core.definition import Between, Count, Field, PerSeat, Players, Seat, Stored, Tally
from .._core.errors import SetupError
from .._core.values import Outcome, Zone
from ._actions import Call, Flip, Tied
from ._hooks import Variant
from ._queries import matches, outcome, view
from ._rules import Pile
from ._sampling import sample_stocks
from ._setup import checked
from ._state import Board, State, View, rule_set
from ._values import Match


def _last_in(state: State | View) -> tuple[int, ...]:
    """The winners, if the last action left nobody in: the cards cannot tell who they are."""
    return state._outcome.winners if state._outcome and not state._seats_in else ()


_PUBLIC = {
    "players": Players,
    "dealer": Seat,
    "variants": tuple[Variant, ...],
    "tallies": Field(Mapping[str, tuple[Tally, ...]], lambda state: dict(state._board._tallies)),
    "piles": PerSeat[tuple[Card, ...]],
    "shared": tuple[Card, ...],
    "shared_by": tuple[Seat, ...],
    "pools": tuple[tuple[Card, ...], ...],
    "last_flipper": Seat | None,
    "quiet_flips": Annotated[int, Between(0, MAX_INT)],
    "last_in": Field(tuple[Seat, ...], _last_in),
}


def _board(stock_sizes: tuple[int, ...], keys: Mapping[str, Any]) -> Board:
    return Board(
        rule_set(keys["variants"], keys["players"]),
        keys["players"],
        keys["dealer"],
        stock_sizes,
        keys["piles"],
        keys["shared"],
        keys["shared_by"],
        keys["pools"],
        keys["last_flipper"],
        tuple(sorted(keys["tallies"].items())),
    )


def _state(stocks: tuple[Pile, ...], **keys: Any) -> State:
    board = _board(tuple(map(len, stocks)), keys)
    unnamed(*stocks, *board._face_up, pack=board.hooks.pack)
    state = checked(board, stocks, keys["quiet_flips"], keys["last_in"])
    if keys["last_in"] and state._seats_in:
        raise SetupError("last_in: it must be empty while any seat is in")
    return state


def _view(seat: int | None, stock_sizes: tuple[int, ...], **keys: Any) -> View:
    """A view is possible if some state gives it, so one is sampled and checked."""
    board = _board(stock_sizes, keys)
    hidden, unseen = sum(stock_sizes), len(unnamed(*board._face_up, pack=board.hooks.pack))
    if hidden != unseen:
        raise SetupError(f"impossible view: {hidden} cards are hidden, but {unseen} are unseen")
    return view(_state(sample_stocks(board, 0), **keys), seat)


_CALL = Stored(Call, "A seat calls a word.", {"seat": Seat, "word": str})
_MATCH = Stored(
    Match,
    "Cards that match.",
    {
        "cards": tuple[Card, ...],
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
