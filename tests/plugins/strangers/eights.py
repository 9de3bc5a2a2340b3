"""Crazy Eights: four classes of action, a named suit, unseen draws and a reshuffle."""

from itertools import islice
from typing import ClassVar

import attrs

from cardrules import DECK, Card, CardSet, Event, FormatError, Outcome, Suit, Variant, Zone, kit

STOCK, PILE = Zone("stock"), Zone("discard")
SAY = kit.Sentences({"crazy-eights.suit": "Suit to follow: {suit}."})


@attrs.frozen
class Play:
    seat: int
    card: Card

    def __str__(self):
        return f"{self.seat}: {self.card}"


@attrs.frozen
class PlayEight:
    seat: int
    card: Card
    suit: Suit

    def __str__(self):
        return f"{self.seat}: {self.card} names {self.suit.name.lower()}"


@attrs.frozen
class Draw:
    seat: int

    def __str__(self):
        return f"{self.seat}: draw"


@attrs.frozen
class Pass:
    seat: int

    def __str__(self):
        return f"{self.seat}: pass"


@attrs.frozen
class Public:
    game: ClassVar[str] = "crazy-eights"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    suit: Suit
    discard: tuple[Card, ...]
    drew: bool
    points: tuple[int, ...]

    def public(self):
        return {f.name: getattr(self, f.name) for f in attrs.fields(Public)}


@attrs.frozen
class State(Public):
    hands: tuple[CardSet, ...]
    stock: tuple[Card, ...]
    luck: str = ""

    @property
    def cards(self):
        return tuple(map(len, self.hands))


@attrs.frozen
class View(Public):
    seat: int | None
    hand: CardSet
    cards: tuple[int, ...]
    stock_size: int


class Eights(kit.Turns[State, View, Play | PlayEight | Draw | Pass]):
    VARIANTS = kit.Catalog("crazy-eights")
    PLAYERS = range(2, 8)

    def deal(self, deck, players, dealer, variants):
        n = 5 * players
        return State(
            players,
            dealer,
            variants,
            (dealer + 1) % players,
            deck[n].suit,
            deck[n : n + 1],
            False,
            (0,) * players,
            tuple(CardSet(deck[s:n:players]) for s in range(players)),
            deck[n + 1 :],
        )

    def choices(self, v, seat):
        for c in v.hand:
            if c.rank == 8:
                yield from (PlayEight(seat, c, s) for s in Suit)
            elif c.suit == v.suit or c.rank == v.discard[0].rank:
                yield Play(seat, c)
        yield Pass(seat) if v.drew or not (v.stock_size or len(v.discard) > 1) else Draw(seat)

    def move(self, s, a):
        nxt = (a.seat + 1) % s.players
        hand = Zone("hands", a.seat)
        if isinstance(a, Pass):
            return attrs.evolve(s, turn=nxt, drew=False), ()
        if isinstance(a, Draw):
            ev = []
            if not s.stock:
                ev.append(
                    Event("crazy-eights.reshuffle", PILE, STOCK, len(s.discard) - 1, s.discard[1:])
                )
                stock, luck = kit.reshuffle(s.discard[1:], s.luck)
                s = attrs.evolve(s, stock=stock, luck=luck, discard=s.discard[:1])
            ev.append(Event("crazy-eights.draw", STOCK, hand, 1))
            return attrs.evolve(
                s,
                drew=True,
                stock=s.stock[1:],
                hands=kit.replaced(s.hands, a.seat, s.hands[a.seat] | s.stock[:1]),
            ), tuple(ev)
        hands = kit.replaced(s.hands, a.seat, s.hands[a.seat] - [a.card])
        over = not hands[a.seat]
        pts = (
            tuple(sum(50 if c.rank == 8 else min(c.rank, 10) for c in h) for h in hands)
            if over
            else s.points
        )
        return attrs.evolve(
            s,
            hands=hands,
            points=pts,
            discard=(a.card, *s.discard),
            suit=getattr(a, "suit", a.card.suit),
            drew=False,
            turn=None if over else nxt,
        ), (Event("crazy-eights.play", hand, PILE, 1, (a.card,)),)

    def outcome(self, s):
        return (
            None
            if s.turn is not None
            else Outcome((s.cards.index(0),), "crazy-eights.win", s.cards, s.points)
        )

    def view(self, s, seat):
        return View(
            **s.public(),
            seat=seat,
            hand=CardSet() if seat is None else s.hands[seat],
            cards=s.cards,
            stock_size=len(s.stock),
        )

    def sample_state(self, v, *, seed):
        un = iter(kit.shuffled(CardSet(DECK) - [*v.hand, *v.discard], seed))
        hands = tuple(
            v.hand if i == v.seat else CardSet(islice(un, n)) for i, n in enumerate(v.cards)
        )
        return State(**v.public(), hands=hands, stock=tuple(un), luck=str(seed))

    def parse_action(self, text):
        seat, rest = kit.read_seat(text, "0: AS")
        if rest == "draw":
            return Draw(seat)
        if rest == "pass":
            return Pass(seat)
        card, names, suit = rest.partition(" names ")
        if names and suit.upper() not in Suit.__members__:
            raise FormatError(f"{suit!r} is not a suit")
        return (
            PlayEight(seat, Card.parse(card), Suit[suit.upper()])
            if names
            else Play(seat, Card.parse(card))
        )


def layout(v):
    z = {PILE: v.discard, STOCK: v.stock_size}
    for i in range(v.players):
        z[Zone("hands", i)] = v.hand if i == v.seat else v.cards[i]
    return kit.Layout(z, status=(SAY("crazy-eights.suit", suit=v.suit.name.lower()),))


DEFINITION = kit.Definition(
    name="crazy-eights",
    title="Crazy Eights",
    players=Eights.PLAYERS,
    game=Eights(),
    state=State,
    view=View,
    actions=(Play, PlayEight, Draw, Pass),
    variants=Eights.VARIANTS,
    zones=(
        kit.ZoneKind("hands", per="seat", seen_by="owner", spread=True),
        kit.ZoneKind("stock", seen_by="nobody"),
        kit.ZoneKind("discard"),
    ),
    layout=layout,
    sentences=SAY,
    pick=lambda seat, cards: Play(seat, cards[0]),
)
