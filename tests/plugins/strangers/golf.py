"""Golf: a patience, for one player, who may lose."""

from typing import ClassVar

import attrs

from cardrules import DECK, Card, CardSet, Event, Outcome, Variant, Zone, kit

STOCK, WASTE = Zone("stock"), Zone("waste")


@attrs.frozen
class Take:
    seat: int
    card: Card

    def __str__(self):
        return f"{self.seat}: take {self.card}"


@attrs.frozen
class Turn:
    seat: int

    def __str__(self):
        return f"{self.seat}: turn"


@attrs.frozen
class Public:
    game: ClassVar[str] = "golf"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    columns: tuple[tuple[Card, ...], ...]
    waste: tuple[Card, ...]

    @property
    def cards(self):
        return (35 - sum(map(len, self.columns)),)

    def public(self):
        return {f.name: getattr(self, f.name) for f in attrs.fields(Public)}


@attrs.frozen
class State(Public):
    stock: tuple[Card, ...]


@attrs.frozen
class View(Public):
    seat: int | None
    stock_size: int


def takes(s):
    return [c[0] for c in s.columns if abs(c[0].rank - s.waste[0].rank) in (1, 12)]


class Golf(kit.Turns[State, View, Take | Turn]):
    VARIANTS = kit.Catalog("golf")
    PLAYERS = (1,)

    def deal(self, deck, players, dealer, variants):
        return State(
            1, 0, variants, 0, tuple(deck[i:35:7] for i in range(7)), deck[35:36], deck[36:]
        )

    def choices(self, v, seat):
        return [Take(0, c) for c in takes(v)] + [Turn(0)] * bool(v.stock_size)

    def move(self, s, a):
        if isinstance(a, Turn):
            ev = Event("golf.turn", STOCK, WASTE, 1, s.stock[:1])
            s = attrs.evolve(s, stock=s.stock[1:], waste=(s.stock[0], *s.waste))
        else:
            i = [c[0] for c in s.columns].index(a.card)
            ev = Event("golf.take", Zone("columns", i), WASTE, 1, (a.card,))
            s = attrs.evolve(
                s,
                columns=tuple(filter(None, kit.replaced(s.columns, i, s.columns[i][1:]))),
                waste=(a.card, *s.waste),
            )
        return (s if s.columns and (s.stock or takes(s)) else attrs.evolve(s, turn=None)), (ev,)

    def outcome(self, s):
        return (
            None
            if s.turn is not None
            else Outcome(() if s.columns else (0,), "golf.end", s.cards, s.cards)
        )

    def view(self, s, seat):
        return View(**s.public(), seat=seat, stock_size=len(s.stock))

    def sample_state(self, v, *, seed):
        return State(
            **v.public(),
            stock=kit.shuffled(
                CardSet(DECK) - [*v.waste, *(c for k in v.columns for c in k)], seed
            ),
        )

    def parse_action(self, text):
        seat, rest = kit.read_seat(text, "0: turn")
        return Turn(seat) if rest == "turn" else Take(seat, Card.parse(rest.removeprefix("take ")))


DEFINITION = kit.Definition(
    name="golf",
    title="Golf",
    players=[1],
    game=Golf(),
    state=State,
    view=View,
    actions=(Take, Turn),
    variants=Golf.VARIANTS,
    zones=(
        kit.ZoneKind("columns", per="row", showing=5),
        kit.ZoneKind("stock", seen_by="nobody"),
        kit.ZoneKind("waste"),
    ),
    layout=lambda v: kit.Layout(
        {
            **{Zone("columns", i): c for i, c in enumerate(v.columns)},
            STOCK: v.stock_size,
            WASTE: v.waste,
        }
    ),
)
