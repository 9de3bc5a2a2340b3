"""Checks on the arguments that set a game up."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, islice
from typing import TypeVar

from .cards import DECK, Card, Cards, repeated, spell, to_cards
from .cardset import ALL_CARDS, cards_of, mask_of
from .errors import FormatError, SetupError, show
from .seats import whole
from .shuffle import shuffle

T = TypeVar("T")


def check_players(players: object, title: str, most: int) -> int:
    count = whole(players)
    if count is None or not 2 <= count <= most:
        raise SetupError(f"{title} is for 2 to {most} players, not {show(players)}")
    return count


def check_seat(seat: object, players: int, role: str) -> int:
    number = whole(seat)
    if number is None or not 0 <= number < players:
        raise SetupError(f"{role} must be a seat from 0 to {players - 1}, not {show(seat)}")
    return number


def check_optional_seat(seat: object, players: int, role: str) -> int | None:
    return None if seat is None else check_seat(seat, players, role)


def check_cards(cards: Cards, zone: str) -> tuple[Card, ...]:
    try:
        return to_cards(cards)
    except FormatError as error:
        raise SetupError(f"{zone}: {error}") from None


def check_list(values: Iterable[T], name: str, most: int = len(DECK)) -> list[T]:
    if isinstance(values, str | Mapping) or not isinstance(values, Iterable):
        raise SetupError(f"{name} must be a list, not {show(values)}")
    found = list(islice(values, most + 1))
    if len(found) > most:
        raise SetupError(f"{name} has more than {most} entries")
    return found


def check_per_seat(values: Sequence[T], players: int, name: str) -> Sequence[T]:
    if len(values) != players:
        raise SetupError(f"{name} needs one entry for each of {players} seats, not {len(values)}")
    return values


def unnamed(*zones: Iterable[Card]) -> tuple[Card, ...]:
    """The cards in none of the zones, sorted. No card may be in two places."""
    named = tuple(chain(*zones))
    if twice := repeated(named):
        raise SetupError(f"a card can be in one place only; repeated: {spell(twice)}")
    return cards_of(ALL_CARDS._mask & ~mask_of(named))


def deck_fault(cards: Sequence[Card]) -> str | None:
    """What keeps the cards from being one whole deck, if anything does."""
    missing = cards_of(ALL_CARDS._mask & ~mask_of(cards))
    if not missing and len(cards) == len(DECK):
        return None
    faults = (("repeated", repeated(cards)), ("missing", missing))
    return "; ".join(f"{kind}: {spell(found)}" for kind, found in faults if found)


def deck_and_dealer(
    players: int, dealer: object, seed: object, deck: Cards | None
) -> tuple[tuple[Card, ...], int]:
    if (seed is None) == (deck is None):
        raise SetupError("give exactly one of seed and deck")
    if deck is None:
        cards, drawn = shuffle(seed, players)
    else:
        cards, drawn = check_cards(deck, "deck"), 0
        if fault := deck_fault(cards):
            raise SetupError(f"the deck has {len(cards)} cards and needs each of 52 once; {fault}")
    return cards, drawn if dealer is None else check_seat(dealer, players, "dealer")
