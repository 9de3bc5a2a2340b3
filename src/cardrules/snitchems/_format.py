"""The JSON of Snitch'ems. Its keys are named here, apart from the private classes."""

from collections.abc import Iterable, Mapping
from typing import Any

from .._core.cards import Card, CardSet
from .._core.checks import unnamed
from .._core.definition import Count, Field, PerSeat, Players, Seat, Stored, Tally
from .._core.errors import SetupError
from .._core.values import Outcome
from ._actions import Play, Trail
from ._hooks import Variant
from ._queries import outcome, view
from ._sampling import sample_state
from ._setup import check_tables, checked
from ._state import Public, State, View, progress, rule_set, seen_by, with_hidden

_TRAIL = Stored(
    Trail,
    "A trail of the present deal, with the table just before it.",
    {"seat": Seat, "card": Card, "table": CardSet},
)
_PUBLIC = {
    "players": Players,
    "dealer": Seat,
    "variants": tuple[Variant, ...],
    "tallies": Field(Mapping[str, tuple[Tally, ...]], lambda state: dict(state._tallies)),
    "table": CardSet,
    "captured": PerSeat[CardSet],
    "last_capturer": Seat | None,
    "trails": [_TRAIL],
}


def _unnamed(keys: Mapping[str, Any], *held: Iterable[Card]) -> tuple[Card, ...]:
    """The cards of the pack that are neither among these nor face up. None may be in two places."""
    pack = rule_set(keys["variants"], keys["players"]).hooks.pack
    return unnamed(*held, keys["table"], *keys["captured"], pack=pack)


def _public(hand_sizes: tuple[int, ...], stock_size: int, keys: Mapping[str, Any]) -> Public:
    chosen = rule_set(keys["variants"], keys["players"])
    if len(keys["trails"]) > chosen.players * chosen.hand_size:
        raise SetupError(f"trails: a deal has at most {chosen.players * chosen.hand_size}")
    public = Public(
        chosen,
        progress(keys["dealer"], hand_sizes, stock_size, chosen.hand_size),
        keys["table"]._mask,
        tuple(pile._mask for pile in keys["captured"]),
        keys["last_capturer"],
        tuple((trail.seat, trail.card, trail.table._mask) for trail in keys["trails"]),
        tuple(sorted(keys["tallies"].items())),
        None,
    )
    check_tables(chosen, {public.table, *(trail.table for trail in public.trails)})
    return public


def _state(hands: tuple[CardSet, ...], stock: tuple[Card, ...], **keys: Any) -> State:
    _unnamed(keys, *hands, stock)
    public = _public(tuple(map(len, hands)), len(stock), keys)
    return checked(with_hidden(public, tuple(hand._mask for hand in hands), stock))


def _view(
    seat: int | None, hand: CardSet, hand_sizes: tuple[int, ...], stock_size: int, **keys: Any
) -> View:
    """A view is possible if some state gives it, so one is sampled and checked."""
    if len(hand) != (0 if seat is None else hand_sizes[seat]):
        raise SetupError("hand: it does not agree with seat and hand_sizes")
    hidden = sum(hand_sizes) - len(hand) + stock_size
    if hidden != (unseen := len(_unnamed(keys, hand))):
        raise SetupError(f"impossible view: {hidden} cards are hidden, but {unseen} are unseen")
    public = _public(hand_sizes, stock_size, keys)
    return view(checked(sample_state(seen_by(public, seat, hand._mask), seed=0)), seat)


STORED = (
    Stored(
        Play,
        "A seat plays a card, and takes table cards or none.",
        {"seat": Seat, "card": Card, "taken": CardSet},
    ),
    Stored(
        State,
        "A whole game of Snitch'ems, hidden cards included.",
        _PUBLIC | {"hands": PerSeat[CardSet], "stock": tuple[Card, ...]},
        _state,
    ),
    Stored(
        View,
        "Snitch'ems as a seat or a spectator sees it.",
        _PUBLIC
        | {
            "seat": Seat | None,
            "hand": CardSet,
            "hand_sizes": PerSeat[Count],
            "stock_size": Count,
            "turn": Field(Seat | None, derived=True),
            "outcome": Field(Outcome | None, outcome, derived=True),
        },
        _view,
    ),
)
