"""Snitch'ems' action numbers, observations and dealing.

``_catches.txt`` lists each rank with every catch, by ranks, that it can make on a reachable
table. A play's number is four times its place in that list, plus the suit of the card played.

The suit played is the player's choice, and must be: were it always the lowest held, playing 7S
would tell everybody that the hand has no other 7. The table is public, so taking the lowest
suits from it tells nothing.
"""

from collections.abc import Iterable, Iterator, Mapping, MutableSequence
from functools import cache, lru_cache, partial
from operator import getitem

from cardrules import DECK, Card, Suit
from cardrules.kit import Learning, Part, spell

from ._actions import Play
from ._engine import legal_actions
from ._rules import STANDARD
from ._setup import CATALOG, position
from ._state import Hooks, State, View

SPARE = 1024
"""How many numbers are added for the plays of an outside variant."""

_CARDS = len(DECK)
_MOST_GROUPS = 5_000
_RANKS = " A23456789TJQK"


def learning(dealt: State) -> Learning:
    seats, held = dealt.players, max(dealt.hand_sizes)
    plays = sum(dealt.hand_sizes) + dealt.stock_size
    entries = dict.fromkeys([*_listed(dealt), *_making(dealt.hooks)])
    places = {entry: 4 * place for place, entry in enumerate(entries)}

    def number(play: Play) -> int | None:
        index = play.card._index
        first = places.get(_RANKS[index // 4 + 1] + _ranks(play.taken._mask))
        return None if first is None else first + index % 4

    outside = any(type(variant) not in CATALOG.built_in for variant in dealt.variants)
    return Learning(
        most_actions=SPARE if outside else 0,
        names=[name for entry in entries for name in _names(entry)],
        number=number,
        parts={
            "hand": Part((_CARDS,), private=True),
            "table": Part((_CARDS,)),
            "captured": Part((seats, _CARDS)),
            "hand_sizes": Part((seats,), held),
            "stock_size": Part((1,), _CARDS),
            "last_capturer": Part((seats,)),
            "trails": Part((seats, held, 2, _CARDS)),
        },
        write=partial(_write, held),
        lines=_lines,
        stock="stock",
        deals=plays // sum(dealt.hand_sizes),
        longest_game=plays,
        shown=lambda play: ((play.card,), play.taken),
    )


# Action numbers


def _listed(dealt: State) -> list[str]:
    """The entries of the list: each rank and catch, such as ``A78``.

    The list is longer if the built-in rules in play take further groups, and longer still if they
    do so from a larger first table. An outside variant has no say in that.
    """
    standard, *further = _sections()
    built_in = [variant for variant in dealt.variants if type(variant) in CATALOG.built_in]
    trial = position(hands=["AS", "KS"], table="7C 5C 3C", turn=0, variants=built_in)
    if all(play.taken != trial.table for play in legal_actions(trial)):
        return standard
    return standard + further[0] + (further[1] if len(dealt.table) > 4 else [])


def _making(hooks: Hooks) -> list[str]:
    """Under other values or totals, an entry for each way to make a total, if they are few."""
    if (hooks.value, tuple(hooks.totals)) == (STANDARD.value, tuple(STANDARD.totals)):
        return []
    values = {_RANKS[card.rank]: value for card in hooks.pack if (value := hooks.value(card))}
    most = max(hooks.totals, default=0)
    groups = [("", 0)]
    for rank, value in values.items():
        groups = [
            (group + rank * count, worth + value * count)
            for group, worth in groups
            for count in range(len(Suit) + 1)
            if worth + value * count < most
        ]
        if len(groups) > _MOST_GROUPS:
            return []
    return [
        rank + group
        for rank, value in values.items()
        for group, worth in sorted(groups[1:])
        if value + worth in hooks.totals and group.count(rank) < len(Suit)
    ]


@cache
def _sections() -> list[list[str]]:
    from importlib.resources import files  # slow, and only a toolkit needs it

    text = files(__package__).joinpath("_catches.txt").read_text("ascii")
    return [
        [rank[0] + catch for rank, *catches in map(str.split, lines) for catch in catches]
        for _, *lines in map(str.splitlines, text.split("\n[")[1:])
    ]


def _names(entry: str) -> list[str]:
    """What an entry's four numbers mean, such as ``AS takes 7 8``."""
    played, *catch = (symbol.replace("T", "10") for symbol in entry)
    done = "trails" if catch == ["-"] else f"takes {' '.join(catch)}"
    return [f"{played}{suit} {done}" for suit in Suit]


@lru_cache(maxsize=1 << 12)
def _ranks(catch: int) -> str:
    return "".join([_RANKS[index // 4 + 1] for index in _indexes(catch)]) or "-"


# Observations


@lru_cache(maxsize=1 << 8)
def _indexes(mask: int) -> bytes:
    """The places in ``DECK`` of a set's cards. Most sets are those of the last observation."""
    return b"".join(map(getitem, _indexes_by_byte(), mask.to_bytes(7, "little")))


@cache
def _indexes_by_byte() -> list[list[bytes]]:
    return [
        [bytes(first + bit for bit in range(8) if byte >> bit & 1) for byte in range(256)]
        for first in range(0, _CARDS, 8)
    ]


def _write(
    held: int, view: View, observer: int, out: MutableSequence[float], at: Mapping[str, int]
) -> None:
    sizes, captured, hand_sizes = view.hand_sizes, at["captured"], at["hand_sizes"]
    seats = len(sizes)
    planes = [(at["hand"], view._hand), (at["table"], view._table)]
    for seat, pile in enumerate(view._captured):
        place = (seat - observer) % seats
        planes.append((captured + place * _CARDS, pile))
        out[hand_sizes + place] = float(sizes[seat])
    out[at["stock_size"]] = float(view.stock_size)
    if (capturer := view._last_capturer) is not None:
        out[at["last_capturer"] + (capturer - observer) % seats] = 1.0
    trailed = [0] * seats
    for seat, card, table in view._trails:
        start = at["trails"] + ((seat - observer) % seats * held + trailed[seat]) * 2 * _CARDS
        trailed[seat] += 1
        out[start + card._index] = 1.0
        planes.append((start + _CARDS, table))
    for start, mask in planes:
        for index in _indexes(mask):
            out[start + index] = 1.0


def _lines(view: View, private: bool) -> Iterator[str]:
    if private:
        yield f"hand: {_spell(view.hand)}"
    yield f"table: {_spell(view.table)}"
    yield f"stock: {view.stock_size}"
    holders = {"dealer": view.dealer, "captured last": view.last_capturer, "next": view.turn}
    for seat, captured in enumerate(view.captured):
        roles = ", ".join(role for role, holder in holders.items() if holder == seat)
        who = f"seat {seat} ({roles})" if roles else f"seat {seat}"
        yield f"{who}: holds {view.hand_sizes[seat]}, captured {_spell(captured)}"
    for trail in view.trails:
        yield f"seat {trail.seat} trailed {trail.card} on {_spell(trail.table)}"
    for variant in view.variants:
        if tally := view.tally(variant):
            yield f"{variant.name}: {' '.join(map(str, tally))}"


def _spell(cards: Iterable[Card]) -> str:
    return spell(cards) or "-"
