"""Two sound games, written by hand with none of the kit's help for secrets, to plant faults in."""

from itertools import islice
from typing import ClassVar

import attrs

from cardrules import DECK, Card, CardSet, Event, FormatError, Outcome, Refusal, Variant, Zone, kit

Cards = tuple[Card, ...]
STOCK, PILE, TRICK = Zone("stock"), Zone("pile"), Zone("trick")


def shared(position, base):
    return {field.name: getattr(position, field.name) for field in attrs.fields(base)}


# Higher or Lower with 16 cards, twice through: the pile is shuffled when the stock runs out.


@attrs.frozen
class Guess:
    seat: int
    word: str

    def __str__(self):
        return f"{self.seat}: {self.word}"


@attrs.frozen
class Guessing:
    game: ClassVar[str] = "guessing"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    pile: Cards
    cards: tuple[int, ...]
    laps: int
    note: int


@attrs.frozen
class GuessState(Guessing):
    stock: Cards
    luck: str


@attrs.frozen
class GuessView(Guessing):
    seat: int | None
    hint: int = 0
    aside: int = attrs.field(default=0, eq=False, repr=False)


class HigherLower(kit.Turns):
    VARIANTS = kit.Catalog("guessing")
    PLAYERS = (2, 3)
    PACK = DECK[::3][:16]

    def new(self, *, seed=None, **setup):
        return attrs.evolve(super().new(seed=seed, **setup), luck=f"luck of {seed}")

    def deal(self, deck, players, dealer, variants):
        turn, cards = (dealer + 1) % players, (0,) * players
        return GuessState(players, dealer, variants, turn, deck[:1], cards, 0, 0, deck[1:], "")

    def choices(self, view, seat):
        return [Guess(seat, "higher"), Guess(seat, "lower")]

    def shuffle(self, state):
        return kit.shuffled(state.pile[1:], state.luck)

    def move(self, s, guess):
        right = (s.stock[0].rank > s.pile[0].rank) == (guess.word == "higher")
        events = [Event("guessing.flip", STOCK, PILE, 1, s.stock[:1])]
        s = attrs.evolve(
            s,
            turn=(guess.seat + 1) % s.players if s.stock[1:] or not s.laps else None,
            cards=kit.replaced(s.cards, guess.seat, s.cards[guess.seat] + right),
            pile=(s.stock[0], *s.pile),
            stock=s.stock[1:],
        )
        if not (s.stock or s.laps):
            events.append(Event("guessing.shuffle", PILE, STOCK, len(s.pile) - 1, s.pile[1:]))
            s = attrs.evolve(s, stock=self.shuffle(s), pile=s.pile[:1], laps=1)
        return s, tuple(events)

    def outcome(self, s):
        result = Outcome(kit.highest(s.cards), "guessing.win", s.cards, s.cards)
        return result if s.turn is None else None

    def view(self, state, seat):
        return GuessView(**shared(state, Guessing), seat=seat)

    def sample_state(self, view, *, seed):
        stock = kit.shuffled(CardSet(self.PACK) - view.pile, seed)
        return GuessState(**shared(view, Guessing), stock=stock, luck=str(seed))

    def parse_action(self, text):
        return Guess(*kit.read_seat(text, "0: higher"))


def guessing(rules=HigherLower, **more):
    given = {
        "zones": (kit.ZoneKind("stock", seen_by="nobody"), kit.ZoneKind("pile")),
        "layout": lambda view: kit.Layout({STOCK: 16 - len(view.pile), PILE: view.pile}),
        "state": GuessState,
        "view": GuessView,
    }
    return kit.Definition(game=rules(), title="Guessing", actions=(Guess,), **given | more)


# Two deals of Hearts, each with a pass to the left. Any card may be led, but for the first.


@attrs.frozen
class Pass:
    seat: int
    cards: Cards

    def __str__(self):
        return f"{self.seat}: passes {' '.join(map(str, self.cards))}"


@attrs.frozen
class Play:
    seat: int
    card: Card

    def __str__(self):
        return f"{self.seat}: plays {self.card}"


@attrs.frozen
class Tricks:
    game: ClassVar[str] = "plain-hearts"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    passing: tuple[int, ...]
    trick: Cards
    won: tuple[CardSet, ...]
    cards: tuple[int, ...]
    deals: int


@attrs.frozen
class HeartsState(Tricks):
    hands: tuple[CardSet, ...]
    chosen: tuple[CardSet, ...]
    luck: str


@attrs.frozen
class HeartsView(Tricks):
    seat: int | None
    hand: CardSet
    sizes: tuple[int, ...]
    chosen: tuple[CardSet, ...]


NONE = (CardSet(),) * 4


class Hearts(kit.Turns):
    VARIANTS = kit.Catalog("plain-hearts")
    PLAYERS = (4,)

    def new(self, *, seed=None, **setup):
        return attrs.evolve(super().new(seed=seed, **setup), luck=f"luck of {seed}")

    def deal(self, deck, players, dealer, variants):
        hands, seats = tuple(CardSet(deck[seat::4]) for seat in range(4)), (0, 1, 2, 3)
        return HeartsState(4, dealer, variants, 0, seats, (), NONE, (0,) * 4, 0, hands, NONE, "")

    def to_act(self, s):
        return s.passing or (() if s.turn is None else (s.turn,))

    def choices(self, view, seat):
        if view.passing:
            return [kit.Choose(Pass, seat, view.hand, sizes=[3])]
        led = [card for card in view.hand if view.trick and card.suit == view.trick[0].suit]
        return [Play(seat, card) for card in view.hand & ["2C"] or led or view.hand]

    def offers(self, s, seat):
        if seat not in self.to_act(s) or getattr(s, "seat", seat) != seat:
            return ()
        return tuple(self.choices(s if hasattr(s, "seat") else self.view(s, seat), seat))

    def legal_actions(self, s, seat=None):
        offers = [one for n in range(4) if seat in (None, n) for one in self.offers(s, n)]
        return tuple(a for one in offers for a in (one if isinstance(one, kit.Choose) else [one]))

    def why_illegal(self, s, action):
        offers = self.offers(s, action.seat)
        if action in (offers[0] if s.passing and offers else offers):
            return None
        return Refusal("plain-hearts.legal", "Not that.")

    def move(self, s, action):
        return self.pass_on(s, action) if s.passing else self.play(s, action)

    def pass_on(self, s, action):
        chosen = kit.replaced(s.chosen, action.seat, CardSet(action.cards))
        if passing := tuple(seat for seat in s.passing if seat != action.seat):
            return attrs.evolve(s, chosen=chosen, passing=passing, turn=passing[0]), ()
        hands = tuple((s.hands[n] - chosen[n]) | chosen[n - 1] for n in range(4))
        turn = next(n for n in range(4) if "2C" in hands[n])
        events = (
            Event("plain-hearts.pass", Zone("hands", n), Zone("hands", (n + 1) % 4), 3)
            for n in range(4)
        )
        return attrs.evolve(s, hands=hands, chosen=NONE, passing=(), turn=turn), tuple(events)

    def play(self, s, action):
        seat, trick = action.seat, (*s.trick, action.card)
        events = [Event("plain-hearts.play", Zone("hands", seat), TRICK, 1, (action.card,))]
        hands = kit.replaced(s.hands, seat, s.hands[seat] - [action.card])
        s = attrs.evolve(s, hands=hands, trick=trick, turn=(seat + 1) % 4)
        if len(trick) == 4:
            best = max(trick, key=lambda card: (card.suit == trick[0].suit, (card.rank - 2) % 13))
            taker = (s.turn + trick.index(best)) % 4
            events.append(Event("plain-hearts.trick", TRICK, Zone("won", taker), 4, trick))
            points = s.cards[taker] + sum(card.suit == "H" for card in trick)
            won = kit.replaced(s.won, taker, s.won[taker] | trick)
            cards = kit.replaced(s.cards, taker, points)
            s = attrs.evolve(s, trick=(), won=won, cards=cards, turn=taker if any(hands) else None)
        if s.turn is None and not s.deals:
            return self.deal_again(s, events)
        return s, tuple(events)

    def shuffle(self, state):
        return kit.shuffled(DECK, state.luck)

    def deal_again(self, s, events):
        rule, first = "plain-hearts.deal", Zone("hands", 0)
        events += [
            Event(rule, Zone("won", n), first, len(w), w[:]) for n, w in enumerate(s.won) if w
        ]
        events += [Event(rule, first, Zone("hands", n), 13) for n in (1, 2, 3)]
        dealt = self.deal(self.shuffle(s), 4, s.dealer, s.variants)
        return attrs.evolve(dealt, cards=s.cards, deals=1, luck=s.luck), tuple(events)

    def outcome(self, s):
        result = Outcome(kit.highest([-n for n in s.cards]), "plain-hearts.win", s.cards, s.cards)
        return result if s.turn is None else None

    def view(self, s, seat):
        return HeartsView(
            **shared(s, Tricks),
            seat=seat,
            hand=CardSet() if seat is None else s.hands[seat],
            sizes=tuple(map(len, s.hands)),
            chosen=tuple(own if n == seat else CardSet() for n, own in enumerate(s.chosen)),
        )

    def sample_state(self, v, *, seed):
        seen = [*v.hand, *v.trick, *(card for pile in v.won for card in pile)]
        rest = iter(kit.shuffled(CardSet(DECK) - seen, seed))
        hands = [v.hand if n == v.seat else CardSet(islice(rest, v.sizes[n])) for n in range(4)]
        has_chosen = [n for n in range(4) if v.passing and n not in v.passing]
        chosen = [v.chosen[n] or CardSet(hands[n][: 3 * (n in has_chosen)]) for n in range(4)]
        hidden = {"hands": tuple(hands), "chosen": tuple(chosen), "luck": str(seed)}
        return HeartsState(**shared(v, Tricks), **hidden)

    def parse_action(self, text):
        seat, rest = kit.read_seat(text, "0: plays 2C")
        verb, _, cards = rest.partition(" ")
        if verb not in ("passes", "plays"):
            raise FormatError(f"{verb!r} is no action")
        return (
            Play(seat, Card.parse(cards)) if verb == "plays" else Pass(seat, kit.parse_cards(cards))
        )


def hearts_layout(view):
    zones = {TRICK: view.trick}
    for seat in range(4):
        zones[Zone("hands", seat)] = view.hand if seat == view.seat else view.sizes[seat]
        zones[Zone("won", seat)] = view.won[seat]
    return kit.Layout(zones)


def hearts(rules=Hearts, **more):
    zones = (
        kit.ZoneKind("hands", per="seat", seen_by="owner", spread=True),
        kit.ZoneKind("won", per="seat", showing=0),
        kit.ZoneKind("trick", spread=True),
    )
    given = {"state": HeartsState, "view": HeartsView, "zones": zones, "layout": hearts_layout}
    return kit.Definition(game=rules(), title="Hearts", actions=(Pass, Play), **given | more)
