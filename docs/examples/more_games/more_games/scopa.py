"""One round of Scopa, for 2 to 4."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import ClassVar

import attrs

from cardrules import (
    DECK,
    Card,
    Cards,
    CardSet,
    Event,
    FormatError,
    Outcome,
    Refusal,
    Sentence,
    Suit,
    Variant,
    Zone,
    kit,
)
from more_games import scopa

NAME = "scopa"
PACK = CardSet(card for card in DECK if card.rank not in (8, 9, 10))
SIZES = range(2, 5)
TABLE, STOCK = Zone("table"), Zone("stock")
VARIANTS = kit.Catalog(NAME)
SAY = kit.Sentences(
    {
        "scopa.turn": "It is {turn:name}'s turn.",
        "scopa.held": "{card:cards} is not in the hand of {seat:name}.",
        "scopa.take": "{card:cards} takes one card of its value, or else cards that add up to it.",
        "scopa.trail": "{card:cards} can take, so it must.",
        "scopa.took": "{seat:Name} takes {taken:cards} with {card:cards}.",
        "scopa.trailed": "{seat:Name} trails {card:cards}.",
        "scopa.sweep": "Scopa!",
        "scopa.last-capture": "{seat:Name} took last, and gets {cards:cards}.",
        "scopa.zone.hands": "hand",
        "scopa.help.take": "A card takes one of its value, or else several that add up to it. "
        "J, Q and K count 8, 9 and 10.",
        "scopa.help.score": "A point each for a sweep, most cards, most diamonds, the 7 of "
        "diamonds and the best primiera.",
    }
)
_PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12}


@attrs.frozen
class Play:
    """A seat plays a card, and takes table cards or none."""

    seat: int
    card: Card
    taken: CardSet = attrs.field(factory=CardSet)

    def __str__(self) -> str:
        return f"{self.seat}: {self.card} " + (f"takes {self.taken}" if self.taken else "trails")


@attrs.frozen
class Public:
    game: ClassVar[str] = NAME
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    table: CardSet
    captured: tuple[CardSet, ...]
    sweeps: tuple[int, ...]
    last_capturer: int | None

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(map(len, self.captured))


@attrs.frozen
class State(Public):
    """A whole round of Scopa, hidden cards included."""

    hands: tuple[CardSet, ...]
    stock: tuple[Card, ...]


@attrs.frozen
class View(Public):
    """Scopa as a seat or a spectator sees it."""

    seat: int | None
    hand: CardSet
    hand_sizes: tuple[int, ...]
    stock_size: int


def value(card: Card) -> int:
    return card.rank if card.rank <= 7 else card.rank - 3


@kit.rule("scopa.take")
def catches(card: Card, table: CardSet) -> list[CardSet]:
    """One table card of its own value. Only if there is none, several that add up to it."""
    alike = [CardSet([other]) for other in table.of_rank(card.rank)]
    return alike or list(map(CardSet, _adding_to(value(card), table[:])))


def _adding_to(total: int, cards: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
    for place, card in enumerate(cards):
        if value(card) == total:
            yield (card,)
        elif value(card) < total:
            yield from (
                (card, *rest) for rest in _adding_to(total - value(card), cards[place + 1 :])
            )


def primiera(pile: CardSet) -> int:
    best = [max((_PRIMIERA.get(c.rank, 10) for c in pile if c.suit is s), default=0) for s in Suit]
    return sum(best) if all(best) else 0


@kit.rule("scopa.score")
def scores(state: Public) -> tuple[int, ...]:
    """Sweeps, and a point for each of four counts. An equal best gives nobody the point."""
    piles, points = state.captured, list(state.sweeps)
    diamonds = [sum(card.suit is Suit.DIAMONDS for card in pile) for pile in piles]
    sevens = [int(Card(7, Suit.DIAMONDS) in pile) for pile in piles]
    for counts in (state.cards, diamonds, sevens, list(map(primiera, piles))):
        if len(best := kit.highest(counts)) == 1:
            points[best[0]] += 1
    return tuple(points)


@kit.rule("scopa.deal")
def deal(stock: tuple[Card, ...], players: int, dealer: int) -> tuple[CardSet, ...]:
    """Three cards together to each seat, from the dealer's left."""
    return tuple(CardSet(stock[(seat - dealer - 1) % players * 3 :][:3]) for seat in range(players))


def new(
    *,
    players: int = 2,
    variants: Iterable[kit.VariantSpec] = (),
    dealer: int | None = None,
    seed: int | str | None = None,
    deck: Cards | None = None,
) -> State:
    players = kit.check_players(players, "Scopa", SIZES)
    cards, dealer = kit.deck_and_dealer(PACK, players, dealer, seed, deck)
    rest, turn = cards[3 * players :], (dealer + 1) % players
    public = turn, CardSet(rest[:4]), (CardSet(),) * players, (0,) * players, None
    hands = deal(cards, players, dealer)
    return State(players, dealer, VARIANTS.resolve(variants), *public, hands, rest[4:])


def rematch(state: State, *, seed: int | str | None = None, deck: Cards | None = None) -> State:
    dealer = (state.dealer + 1) % state.players
    return new(players=state.players, variants=state.variants, dealer=dealer, seed=seed, deck=deck)


def to_act(state: State | View) -> tuple[int, ...]:
    return () if state.turn is None else (state.turn,)


def outcome(state: State | View) -> Outcome | None:
    if state.turn is not None:
        return None
    return Outcome(kit.highest(points := scores(state)), "scopa.win", state.cards, points)


def _hand(state: State | View, seat: int) -> CardSet:
    if isinstance(state, State):
        return state.hands[seat]
    return state.hand if seat == state.seat else CardSet()


def legal_actions(state: State | View, seat: int | None = None) -> tuple[Play, ...]:
    if state.turn is None or seat not in (None, state.turn):
        return ()
    return tuple(
        Play(state.turn, card, taken)
        for card in _hand(state, state.turn)
        for taken in catches(card, state.table) or [CardSet()]
    )


def why_illegal(state: State | View, action: Play) -> Refusal | None:
    if refusal := kit.common_refusal(outcome(state), state.players, action, (Play,)):
        return refusal
    if action.seat != state.turn:
        rule = "scopa.turn"
    elif action.card not in _hand(state, action.seat):
        rule = "scopa.held"
    elif action.taken not in (catches(action.card, state.table) or [CardSet()]):
        rule = "scopa.take" if action.taken else "scopa.trail"
    else:
        return None
    return kit.refuse(rule, SAY(rule, turn=state.turn, seat=action.seat, card=action.card))


def step(state: State, action: Play) -> tuple[State, tuple[Event, ...]]:
    if refusal := why_illegal(state, action):
        raise refusal.error()
    seat, card, taken = action.seat, action.card, action.taken
    hands, stock = kit.replaced(state.hands, seat, state.hands[seat] - [card]), state.stock
    captured, sweeps, last = state.captured, state.sweeps, state.last_capturer
    hand, pile, is_over = Zone("hands", seat), Zone("captured", seat), not (stock or any(hands))
    if taken:
        table, last = state.table - taken, seat
        captured = kit.replaced(captured, seat, captured[seat] | taken | [card])
        rule = "scopa.take" if table or is_over else "scopa.sweep"
        sweeps = kit.replaced(sweeps, seat, sweeps[seat] + (rule == "scopa.sweep"))
        events = [
            Event(rule, hand, pile, 1, (card,)),
            Event(rule, TABLE, pile, len(taken), taken[:]),
        ]
    else:
        table, events = state.table | [card], [Event("scopa.trail", hand, TABLE, 1, (card,))]
    if is_over and table and last is not None:
        events += [Event("scopa.last-capture", TABLE, Zone("captured", last), len(table), table[:])]
        table, captured = CardSet(), kit.replaced(captured, last, captured[last] | table)
    elif stock and not any(hands):
        hands, stock = deal(stock, state.players, state.dealer), stock[3 * state.players :]
        order = kit.clockwise(state.dealer, state.players)
        events += [Event("scopa.deal", STOCK, Zone("hands", other), 3) for other in order]
    public = None if is_over else (seat + 1) % state.players, table, captured, sweeps, last
    return State(state.players, state.dealer, state.variants, *public, hands, stock), tuple(events)


def apply(state: State, action: Play) -> State:
    return step(state, action)[0]


def view(state: State, seat: int | None) -> View:
    seat = None if seat is None else kit.check_seat(seat, state.players, "the viewer")
    public = {field.name: getattr(state, field.name) for field in attrs.fields(Public)}
    hand, sizes = CardSet() if seat is None else state.hands[seat], tuple(map(len, state.hands))
    return View(**public, seat=seat, hand=hand, hand_sizes=sizes, stock_size=len(state.stock))


def sample_state(view: View, *, seed: int | str) -> State:
    seen = [*view.hand, *view.table, *(card for pile in view.captured for card in pile)]
    unseen = iter(kit.shuffled(PACK - seen, seed))
    hands = tuple(
        view.hand if seat == view.seat else CardSet(islice(unseen, size))
        for seat, size in enumerate(view.hand_sizes)
    )
    public = {field.name: getattr(view, field.name) for field in attrs.fields(Public)}
    return State(**public, hands=hands, stock=tuple(unseen))


def violations(state: State) -> tuple[str, ...]:
    """Hands shrink in turn from the dealer's left, and the stock holds whole deals."""
    held, seats = sum(map(len, state.hands)), kit.clockwise(state.dealer, state.players)
    dealt = [(held + place) // state.players for place in range(state.players)]
    fits = (
        len(state.hands) == len(state.captured) == len(state.sweeps) == state.players
        and [len(state.hands[seat]) for seat in seats] == dealt
        and state.turn == (seats[-held % state.players] if held else None)
        and len(state.stock) % (3 * state.players) == 0
        and state.last_capturer in (None, *seats)
    )
    return () if fits else ("scopa.hands",)


def step_violations(before: State, action: Play, after: State) -> tuple[str, ...]:
    return () if sum(map(value, action.taken)) in (0, value(action.card)) else ("scopa.sum",)


def parse_action(text: str) -> Play:
    seat, rest = kit.read_seat(text, "0: 7D takes 3C 4H")
    card, takes, taken = rest.removesuffix("trails").partition("takes")
    if not (taken if takes else rest.endswith("trails")):
        raise FormatError(f"{text!r} is not a play: write '0: 7D takes 3C 4H' or '1: KD trails'")
    return Play(seat, Card.parse(card), CardSet(taken))


variant_names, find_variant = VARIANTS.names, VARIANTS.find


def _layout(view: View) -> kit.Layout:
    zones: dict[Zone, CardSet | int] = {STOCK: view.stock_size, TABLE: view.table}
    for seat, size in enumerate(view.hand_sizes):
        zones[Zone("hands", seat)] = view.hand if seat == view.seat else size
        zones[Zone("captured", seat)] = view.captured[seat]
    return kit.Layout(zones, scores=scores(view))


def _tell(before: View | None, play: Play, events: Sequence[Event]) -> Iterator[Sentence]:
    id = "scopa.took" if play.taken else "scopa.trailed"
    yield SAY(id, seat=play.seat, card=play.card, taken=play.taken)
    if (last := events[-1]).rule == "scopa.last-capture":
        yield SAY(last.rule, seat=last.target.index, cards=last.cards)
    if events[0].rule == "scopa.sweep":
        yield SAY("scopa.sweep")


DEFINITION = kit.Definition(
    name=NAME,
    title="Scopa",
    players=SIZES,
    game=scopa,
    state=State,
    view=View,
    actions=(Play,),
    variants=VARIANTS,
    zones=(
        kit.ZoneKind("hands", per="seat", seen_by="owner", spread=True),
        kit.ZoneKind("captured", per="seat", showing=0),
        kit.ZoneKind("stock", seen_by="nobody"),
        kit.ZoneKind("table", spread=True),
    ),
    layout=_layout,
    sentences=SAY,
    tell=_tell,
    help=lambda view: [SAY("scopa.help.take"), SAY("scopa.help.score")],
    pick=lambda seat, cards: Play(seat, cards[0], CardSet(cards[1:])),
    learning=lambda dealt: kit.Learning(stock="stock", deals=12 // dealt.players, longest_game=36),
)
