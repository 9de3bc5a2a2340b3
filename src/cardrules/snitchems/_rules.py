"""The rulebook of Snitch'ems: one pure function a rule, marked with its id.

The rules decide, ``_engine`` moves the cards, and ``_generator`` remembers what the rules said.
Change a rule here, and the game changes. The refusals are the exception: they give the reason
against a play, and take none from the list of legal ones. ``STANDARD``, at the end, lists the
rules that a variant may change.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from cardrules import DECK, Card, CardSet, Ending, Refusal, kit
from cardrules.kit import refuse, rule

from ._actions import Explanation, Play
from ._state import Hooks, Public, SnitchemsRules, Stock, View
from ._story import SAY, no_capture, tell

Hands = tuple[CardSet, ...]
Value = Callable[[Card], int | None]

# Dealing


def dealt_to_hand(players: int) -> int:
    """A hand is three cards."""
    return 3


def dealt_to_table(players: int) -> int:
    """The table starts with four cards, or seven for three players."""
    return 7 if players == 3 else 4


@rule("snitchems.deal")
def deal(hooks: Hooks, deck: Stock, players: int, dealer: int) -> tuple[Hands, CardSet, Stock]:
    """Each seat gets a hand, then cards go face up to the table. The rest is the stock."""
    hands, stock = redeal(deck, players, dealer, hooks.dealt_to_hand(players))
    laid = hooks.dealt_to_table(players)
    return hands, CardSet(stock[:laid]), stock[laid:]


@rule("snitchems.redeal")
def redeal(stock: Stock, players: int, dealer: int, hand_size: int) -> tuple[Hands, Stock]:
    """A whole hand at a time goes to each seat, from the dealer's left round to the dealer."""
    hands = {}
    for seat in kit.clockwise(dealer, players):
        hands[seat], stock = CardSet(stock[:hand_size]), stock[hand_size:]
    return tuple(hands[seat] for seat in range(players)), stock


@rule("snitchems.turn")
def turn(hand_sizes: tuple[int, ...], dealer: int) -> int | None:
    """Seats play one card each, from the dealer's left: the first with the most cards is next."""
    seat = max(kit.clockwise(dealer, len(hand_sizes)), key=lambda seat: hand_sizes[seat])
    return seat if hand_sizes[seat] else None


# Capturing


@rule("snitchems.value")
def value(card: Card) -> int | None:
    """An ace counts 1, and 2 to 10 their number. J, Q and K have no value."""
    return int(card.rank) if card.rank <= 10 else None


def adding_to(total: int, cards: Iterable[Card], value: Value) -> Iterator[CardSet]:
    """Every group of one or more of the cards whose values add up to the total."""
    counting = [(card, worth) for card in cards if (worth := value(card)) and worth <= total]
    for places in _sums(total, tuple([worth for _, worth in counting])):
        yield CardSet([counting[place][0] for place in places])


@lru_cache(maxsize=4096)
def _sums(total: int, values: tuple[int, ...], start: int = 0) -> tuple[tuple[int, ...], ...]:
    """Every choice of places, from the start on, whose values add up to the total."""
    if total <= 0:
        return ((),) if total == 0 and start else ()
    return tuple(
        (place, *later)
        for place in range(start, len(values))
        for later in _sums(total - values[place], values, place + 1)
    )


def all_of_them(alike: CardSet) -> tuple[CardSet]:
    """Pairing takes every table card of the rank."""
    return (alike,)


@rule("snitchems.pair")
def pair(hooks: Hooks, card: Card, table: CardSet) -> Iterator[Explanation]:
    """A card captures the table cards of its rank."""
    if alike := table.of_rank(card.rank):
        for paired in hooks.pairings(alike):
            yield Explanation("snitchems.pair", (paired,))


@rule("snitchems.make")
def make(hooks: Hooks, card: Card, table: CardSet) -> Iterator[tuple[int, CardSet]]:
    """A card captures one group of table cards that, with it, add up to 8 or to 10."""
    if played := hooks.value(card):
        for total in hooks.totals:
            for group in adding_to(total - played, table, hooks.value):
                yield total, group


@rule("snitchems.make-and-pair")
def make_and_pair(
    hooks: Hooks, total: int, group: CardSet, table: CardSet
) -> Iterator[Explanation]:
    """A card that makes 8 may also take the table's 8s; one that makes 10, the table's 10s."""
    worth_it = [card for card in table if hooks.value(card) == total]
    for _, alike in groupby(worth_it, lambda card: card.rank):
        for paired in hooks.pairings(CardSet(alike)):
            yield Explanation("snitchems.make-and-pair", (group, paired))


def captures(hooks: Hooks, card: Card, table: CardSet) -> Iterator[Explanation]:
    """The three ways to capture."""
    yield from pair(hooks, card, table)
    made = []
    for total, group in make(hooks, card, table):
        made.append((total, group))
        yield Explanation("snitchems.make", (group,))
    for total, group in made:
        yield from make_and_pair(hooks, total, group, table)


def forbids_trail(trailed: Card, able: Card) -> bool:
    """The duty to capture falls on the whole hand, whichever card would be trailed."""
    return True


@rule("snitchems.must-capture")
def may_trail(hooks: Hooks, card: Card, hand: CardSet, can_capture: Callable[[Card], bool]) -> bool:
    """A card may be trailed only if no card in the hand can capture."""
    return not any(can_capture(held) and hooks.forbids_trail(card, held) for held in hand)


# What is refused, in the order in which it is tried


@rule("snitchems.turn")
def out_of_turn(public: Public, play: Play) -> Refusal | None:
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
def one_capture(public: Public, play: Play) -> Refusal | None:
    """A turn uses one way to capture, once."""
    if play.taken in public._catches(play.card):
        return None
    return refuse("snitchems.one-capture", no_capture(public, play))


@rule("snitchems.trail")
def trail(public: Public, hand: CardSet, card: Card) -> Refusal | None:
    """A card may be left on the table, unless the hand must capture."""
    for able in hand:
        catches = public._catches(able)
        if catches and not may_trail(public.hooks, card, hand, able.__eq__):
            said = SAY("snitchems.must-capture", card=card, able=able, catch=catches[0])
            return refuse("snitchems.must-capture", said)
    return None


# The end


@rule("snitchems.last-capture")
def last_capture(last_capturer: int | None) -> int | None:
    """After the last card, whoever captured last takes what is left on the table."""
    return last_capturer


def scores(view: View) -> tuple[int, ...]:
    """A point a card."""
    return view.cards


@rule("snitchems.win")
def win(rules: SnitchemsRules, scores: Sequence[int]) -> Ending:
    """After the last card the best score wins, and equal best is a draw."""
    return Ending(rules.leaders(scores), "snitchems.win")


STANDARD = Hooks(
    pairings=all_of_them,
    captures=captures,
    forbids_trail=forbids_trail,
    scores=scores,
    lowest_wins=False,
    pack=DECK,
    table_sizes=(2, 3, 4),
    dealt_to_hand=dealt_to_hand,
    dealt_to_table=dealt_to_table,
    value=value,
    totals=(8, 10),
    ending=lambda view, ending: ending,
    sides=lambda players: (),
    tell=tell,
    status=lambda view: (),
)
