"""Checks on what callers hand over: numbers, seats, lists, cards and decks."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from numbers import Real
from typing import Any, TypeVar

from .cards import DECK, MAX_CARDS, Card, Cards, spell, to_cards
from .errors import FormatError, SetupError, show
from .seats import as_int

T = TypeVar("T")

MAX_INT = 2**53 - 1
"""The largest number that every reader of JSON keeps exact."""


def check_count(value: object, name: str, least: int = 1, most: int = MAX_INT) -> int:
    """A whole number within bounds, NumPy's included, as a plain ``int``."""
    number = as_int(value)
    if number is None or not least <= number <= most:
        top = "2**53 - 1" if most == MAX_INT else f"{most:,}"
        raise SetupError(
            f"{name} must be a whole number from {least:,} to {top}, not {show(value)}"
        )
    return number


def check_number(value: object, name: str, low: float, high: float) -> float:
    """Any number within bounds, NumPy's included, as a plain ``int`` or ``float``."""
    number: float | None = as_int(value)
    if number is None and isinstance(value, Real) and not isinstance(value, bool):
        number = float(value)
    if number is None or not low <= number <= high:
        raise SetupError(f"{name} must be a number from {low} to {high}, not {show(value)}")
    return number


def check_players(players: object, title: str, sizes: Sequence[int]) -> int:
    """The number of players, if it is one of the game's table sizes, or else ``SetupError``."""
    count = as_int(players)
    if count is None or count not in sizes:
        noun = "player" if list(sizes) == [1] else "players"
        raise SetupError(f"{title} is for {spell_sizes(sizes)} {noun}, not {show(players)}")
    return count


def spell_sizes(sizes: Sequence[int]) -> str:
    """Table sizes in words: "2 to 6", "2 or 4"."""
    if len(sizes) > 2 and len(sizes) == max(sizes) - min(sizes) + 1:
        return f"{min(sizes)} to {max(sizes)}"
    return " or ".join(map(str, sizes)) or "no number of"


def check_seat(seat: object, players: int, role: str) -> int:
    """A seat at a table of this size, or else ``SetupError``, which names it by its role."""
    number = as_int(seat)
    if number is None or not 0 <= number < players:
        raise SetupError(f"{role} must be a seat from 0 to {players - 1}, not {show(seat)}")
    return number


def check_optional_seat(seat: object, players: int, role: str) -> int | None:
    return None if seat is None else check_seat(seat, players, role)


def check_cards(cards: Cards, zone: str) -> tuple[Card, ...]:
    """Cards as a caller may give them, or else ``SetupError``, which names the zone."""
    try:
        return to_cards(cards)
    except FormatError as error:
        raise SetupError(f"{zone}: {error}") from None


def check_list(
    values: Iterable[T], name: str, most: int = MAX_CARDS, *, seats: int | None = None
) -> list[T]:
    """The values as a list, with one for each of so many ``seats``, or else ``SetupError``."""
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise SetupError(f"{name} must be a list, not {show(values)}")
    found = list(islice(values, most + 1))
    if len(found) > most:
        raise SetupError(f"{name} has more than {most} entries")
    if seats not in (None, len(found)):
        raise SetupError(f"{name} needs one entry for each of {seats} seats, not {len(found)}")
    return found


def _compared(pack: Sequence[Card], cards: Iterable[Card]) -> tuple[list[Card], str]:
    """The pack's cards that are missing from these, and words for any that are too many."""
    left = Counter([card._index for card in pack])
    left.subtract([card._index for card in cards])
    over = [DECK[index] for index in sorted(left) if left[index] < 0]
    faults = {
        "repeated": [card for card in over if card in pack],
        "not in the pack": [card for card in over if card not in pack],
    }
    excess = "; ".join(f"{kind}: {spell(found)}" for kind, found in faults.items() if found)
    return [DECK[index] for index in sorted(left.elements())], excess


def unnamed(*zones: Iterable[Card], pack: Sequence[Card] = DECK) -> tuple[Card, ...]:
    """The pack's cards that are in none of the zones, sorted. No card may be in two places."""
    missing, excess = _compared(pack, chain(*zones))
    if excess:
        raise SetupError(f"each card of the pack can be in one place only; {excess}")
    return tuple(missing)


def deck_fault(cards: Sequence[Card], pack: Sequence[Card] = DECK) -> str | None:
    """What keeps the cards from being the whole pack, if anything does."""
    missing, excess = _compared(pack, cards)
    return (
        "; ".join(filter(None, [excess, f"missing: {spell(missing)}" if missing else ""])) or None
    )


def seat_of(view: Any, kind: Any) -> int:
    """Whose view a bot is given. A whole state is refused, since it shows the hidden cards."""
    if not isinstance(view, kind):
        raise TypeError(f"this bot takes a {kind.game}.View, not {show(view)}")
    if view.seat is None:
        raise SetupError("a bot needs a seat's view, not a spectator's")
    seat: int = view.seat
    return seat


def check_turn(view: Any, kind: Any) -> int:
    """The seat of a bot's view of this class. A state, or a view out of turn, is refused."""
    seat = seat_of(view, kind)
    if seat != view.turn:
        why = "the game is over" if view.turn is None else f"it is seat {view.turn}'s turn"
        raise SetupError(f"seat {seat} has no play to choose: {why}")
    return seat
