"""One deal of Whist: partners, tricks, and a trump turned up from the dealer's hand."""

from itertools import islice
from typing import ClassVar

import attrs

from cardrules import DECK, Card, CardSet, Event, Outcome, Variant, Zone, kit

TRICK = Zone("trick")
SIDES = ((0, 2), (1, 3))
SAY = kit.Sentences(
    {
        "whist.played": "{seat:Name} plays {card:cards}.",
        "whist.took": "{seat:Name} takes the trick.",
        "whist.suit": "Trumps are {suit}.",
        "whist.help": "Follow suit if you can.",
    }
)


@attrs.frozen
class Play:
    seat: int
    card: Card

    def __str__(self):
        return f"{self.seat}: {self.card}"


@attrs.frozen
class Public:
    game: ClassVar[str] = "whist"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    turned_up: Card
    trick: tuple[Card, ...]
    won: tuple[CardSet, ...]

    @property
    def cards(self):
        return tuple(map(len, self.won))

    def public(self):
        return {f.name: getattr(self, f.name) for f in attrs.fields(Public)}


@attrs.frozen
class State(Public):
    hands: tuple[CardSet, ...]


@attrs.frozen
class View(Public):
    seat: int | None
    hand: CardSet
    sizes: tuple[int, ...]


def scores(s):
    return tuple((s.cards[i] + s.cards[(i + 2) % 4]) // 4 for i in range(4))


class Whist(kit.Turns[State, View, Play]):
    VARIANTS = kit.Catalog("whist")
    PLAYERS = (4,)

    def deal(self, deck, players, dealer, variants):
        return State(
            players,
            dealer,
            variants,
            (dealer + 1) % 4,
            deck[-1],
            (),
            (CardSet(),) * 4,
            tuple(CardSet(deck[(s - dealer - 1) % 4 :: 4]) for s in range(4)),
        )

    def choices(self, view, seat):
        follow = [c for c in view.hand if view.trick and c.suit == view.trick[0].suit]
        return [Play(seat, c) for c in follow or view.hand]

    def move(self, s, a):
        hands = kit.replaced(s.hands, a.seat, s.hands[a.seat] - [a.card])
        trick = (*s.trick, a.card)
        ev = [Event("whist.play", Zone("hands", a.seat), TRICK, 1, (a.card,))]
        if len(trick) < 4:
            return attrs.evolve(s, hands=hands, trick=trick, turn=(a.seat + 1) % 4), tuple(ev)
        best = max(
            trick,
            key=lambda c: (c.suit == s.turned_up.suit, c.suit == trick[0].suit, (c.rank - 2) % 13),
        )
        w = (a.seat + 1 + trick.index(best)) % 4
        ev.append(Event("whist.trick", TRICK, Zone("won", w), 4, trick))
        return attrs.evolve(
            s,
            hands=hands,
            trick=(),
            won=kit.replaced(s.won, w, s.won[w] | trick),
            turn=w if any(hands) else None,
        ), tuple(ev)

    def outcome(self, s):
        return (
            None
            if s.turn is not None
            else Outcome(kit.highest(scores(s)), "whist.win", s.cards, scores(s), sides=SIDES)
        )

    def view(self, s, seat):
        return View(
            **s.public(),
            seat=seat,
            hand=CardSet() if seat is None else s.hands[seat],
            sizes=tuple(map(len, s.hands)),
        )

    def sample_state(self, v, *, seed):
        unseen = CardSet(DECK) - [*v.hand, *v.trick, *(c for w in v.won for c in w)]
        shown = unseen & [v.turned_up]
        rest = iter(kit.shuffled(unseen - shown, seed))
        known = [v.hand if i == v.seat else shown if i == v.dealer else CardSet() for i in range(4)]
        hands = tuple(
            hand | list(islice(rest, n - len(hand))) for hand, n in zip(known, v.sizes, strict=True)
        )
        return State(**v.public(), hands=hands)

    def parse_action(self, text):
        seat, rest = kit.read_seat(text, "0: AS")
        return Play(seat, Card.parse(rest))


def layout(v):
    z = {TRICK: v.trick}
    for i in range(4):
        z[Zone("hands", i)] = v.hand if i == v.seat else v.sizes[i]
        z[Zone("won", i)] = v.won[i]
    return kit.Layout(
        z,
        status=(SAY("whist.suit", suit=v.turned_up.suit.name.lower()),),
        scores=scores(v),
        sides=SIDES,
    )


def tell(b, a, ev):
    yield SAY("whist.played", seat=a.seat, card=a.card)
    if len(ev) > 1:
        yield SAY("whist.took", seat=ev[1].target.index)


DEFINITION = kit.Definition(
    name="whist",
    title="Whist",
    players=[4],
    game=Whist(),
    state=State,
    view=View,
    actions=(Play,),
    variants=Whist.VARIANTS,
    zones=(
        kit.ZoneKind("hands", per="seat", seen_by="owner", spread=True),
        kit.ZoneKind("won", per="seat", showing=0),
        kit.ZoneKind("trick", spread=True),
    ),
    layout=layout,
    exposed=lambda s: [s.turned_up],
    sentences=SAY,
    tell=tell,
    help=lambda v: [SAY("whist.help")],
    pick=lambda seat, cards: Play(seat, cards[0]),
)
