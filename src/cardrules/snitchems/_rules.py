"""The rulebook of Snitch'ems: one pure function a rule, marked with its id.

The rules decide; ``_engine`` moves the cards. ``STANDARD``, at the end, lists the rules that a
variant may change.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._core.cards import Card
from .._core.cardset import CardSet, mask_of
from .._core.rule_ids import rule
from .._core.seats import CLOCKWISE
from .._core.values import Outcome, Refusal, refuse
from ._actions import Explanation, Play, build_explanation
from ._hooks import Hooks
from ._sentences import SAY
from ._sums import adding_to

if TYPE_CHECKING:
    from ._state import Position, View

TITLE = "Snitch'ems"
MAX_PLAYERS = 4
HAND_SIZE = 3
TABLE_SIZE = {2: 4, 3: 7, 4: 4}
TOTALS = (8, 10)

Hands = tuple[int, ...]  # a bit mask of cards for each seat
Stock = tuple[Card, ...]


# Dealing


@rule("snitchems.deal")
def deal(deck: Stock, players: int, dealer: int) -> tuple[Hands, int, Stock]:
    """Three cards go to each seat, then four (seven for three players) face up to the table."""
    hands, stock = redeal(deck, players, dealer)
    laid = TABLE_SIZE[players]
    return hands, mask_of(stock[:laid]), stock[laid:]


@rule("snitchems.redeal")
def redeal(stock: Stock, players: int, dealer: int) -> tuple[Hands, Stock]:
    """Three cards together go to each seat, from the dealer's left round to the dealer."""
    hands, cards = [0] * players, iter(stock)
    for seat in CLOCKWISE[players][dealer]:
        hands[seat] = next(cards)._bit | next(cards)._bit | next(cards)._bit
    return tuple(hands), stock[players * HAND_SIZE :]


@rule("snitchems.next-deal")
def next_dealer(dealer: int, players: int) -> int:
    """In the next game the deal passes to the left."""
    return (dealer + 1) % players


@rule("snitchems.turn")
def turn(hand_sizes: tuple[int, ...], dealer: int) -> int | None:
    """Seats play one card each, from the dealer's left: the first with the most cards is next."""
    most = max(hand_sizes)
    order = CLOCKWISE[len(hand_sizes)][dealer]
    return next(seat for seat in order if hand_sizes[seat] == most) if most else None


# Capturing


@rule("snitchems.value")
def value(card: Card) -> int | None:
    """An ace counts 1, and 2 to 10 their number. J, Q and K have no value."""
    return card.rank if card.rank <= 10 else None


def all_of_them(alike: CardSet) -> tuple[CardSet]:
    """Pairing takes every table card of the rank."""
    return (alike,)


@rule("snitchems.pair")
def pair(hooks: Hooks, card: Card, table: CardSet) -> Iterator[Explanation]:
    """A card captures the table cards of its rank."""
    if alike := table.of_rank(card.rank):
        for paired in hooks.pairings(alike):
            yield build_explanation("snitchems.pair", (paired,))


@rule("snitchems.make")
def make(card: Card, table: CardSet) -> Iterator[tuple[int, CardSet]]:
    """A card captures one group of table cards that, with it, add up to 8 or to 10."""
    if played := value(card):
        for total in TOTALS:
            for group in adding_to(table, total - played):
                yield total, group


@rule("snitchems.make-and-pair")
def make_and_pair(
    hooks: Hooks, total: int, group: CardSet, table: CardSet
) -> Iterator[Explanation]:
    """A card that makes 8 may also take the table's 8s; one that makes 10, the table's 10s."""
    if alike := table.of_rank(total):
        for paired in hooks.pairings(alike):
            yield build_explanation("snitchems.make-and-pair", (group, paired))


def captures(hooks: Hooks, card: Card, table: CardSet) -> Iterator[Explanation]:
    """The three ways to capture."""
    yield from pair(hooks, card, table)
    made = list(make(card, table))
    for _, group in made:
        yield build_explanation("snitchems.make", (group,))
    for total, group in made:
        yield from make_and_pair(hooks, total, group, table)


# What is refused, in the order in which it is tried


@rule("snitchems.turn")
def out_of_turn(public: Position, play: Play) -> Refusal | None:
    """Only the seat whose turn it is may play."""
    if play.seat == public.turn:
        return None
    return refuse("snitchems.turn", SAY("snitchems.turn", turn=public.turn, seat=play.seat))


@rule("snitchems.held")
def held(hand: CardSet, table: CardSet, play: Play) -> Refusal | None:
    """The card played is in the seat's hand, and the cards taken are on the table."""
    if play.card not in hand:
        return refuse("snitchems.held", SAY("snitchems.held.hand", card=play.card, seat=play.seat))
    if not play.taken <= table:
        return refuse("snitchems.held", SAY("snitchems.held.table", cards=play.taken - table))
    return None


@rule("snitchems.one-capture")
def one_capture(public: Position, play: Play) -> Refusal | None:
    """A turn uses one way to capture, once."""
    if play.taken in public._rules.catches(play.card, public.table):
        return None
    said = SAY("snitchems.one-capture", card=play.card, taken=play.taken, totals=TOTALS)
    return refuse("snitchems.one-capture", said)


@rule("snitchems.must-capture")
def must_capture(trailed: Card, able: Card) -> bool:
    """If any card in the hand can capture, no card may be trailed."""
    return True


@rule("snitchems.trail")
def trail(public: Position, hand: CardSet, card: Card) -> Refusal | None:
    """A card may be left on the table, unless the hand must capture."""
    rules = public._rules
    for able in hand:
        if (catches := rules.catches(able, public.table)) and rules.hooks.forbids_trail(card, able):
            said = SAY("snitchems.must-capture", card=card, able=able, catch=catches[0])
            return refuse("snitchems.must-capture", said)
    return None


# The end


@rule("snitchems.last-capture")
def last_capture(public: Position) -> int | None:
    """After the last card, whoever captured last takes what is left on the table."""
    return public.last_capturer


def scores(view: View) -> tuple[int, ...]:
    """A point a card."""
    return view.cards


@rule("snitchems.win")
def win(cards: tuple[int, ...], points: tuple[int, ...]) -> Outcome:
    """The highest score wins, and equal highest is a draw."""
    winners = tuple(seat for seat, score in enumerate(points) if score == max(points))
    return Outcome(winners, "snitchems.win", cards, tuple(points))


STANDARD = Hooks(pairings=all_of_them, captures=captures, forbids_trail=must_capture, scores=scores)
