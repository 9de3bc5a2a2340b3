"""Whist after a swap: all at once, each gives two cards to the left, face down and one by one."""

from itertools import islice
from typing import ClassVar

import attrs

from cardrules import DECK, Card, CardSet, Event, Zone, kit
from tests.plugins.strangers import whist


@attrs.frozen
class Give:
    seat: int
    card: Card

    def __str__(self):
        return f"{self.seat}: gives {self.card}"


@attrs.frozen
class State(whist.State):
    game: ClassVar[str] = "swapping"
    given: tuple[CardSet, ...] = (CardSet(),) * 4
    owed: tuple[int, ...] = (2,) * 4


@attrs.frozen
class View(whist.View):
    game: ClassVar[str] = "swapping"
    given: CardSet
    owed: tuple[int, ...]


def set_aside(s):
    return [2 - owed if any(s.owed) else 0 for owed in s.owed]


class Swapping(whist.Whist):
    VARIANTS = kit.Catalog("swapping")

    def deal(self, deck, players, dealer, variants):
        dealt = super().deal(deck, players, dealer, variants)
        return State(**attrs.asdict(dealt, recurse=False) | {"turn": 0, "turned_up": DECK[0]})

    def to_act(self, s):
        return tuple(seat for seat in range(4) if s.owed[seat]) or super().to_act(s)

    def choices(self, view, seat):
        return [Give(seat, c) for c in view.hand] if any(view.owed) else super().choices(view, seat)

    def move(self, s, a):
        if not isinstance(a, Give):
            return super().move(s, a)
        hands = kit.replaced(s.hands, a.seat, s.hands[a.seat] - [a.card])
        given = kit.replaced(s.given, a.seat, s.given[a.seat] | [a.card])
        s = attrs.evolve(s, owed=kit.replaced(s.owed, a.seat, s.owed[a.seat] - 1))
        events = [Event("swapping.give", Zone("hands", a.seat), Zone("given", a.seat), 1)]
        if not any(s.owed):
            hands, given = tuple(hands[n] | given[n - 1] for n in range(4)), (CardSet(),) * 4
            zones = [(Zone("given", n), Zone("hands", (n + 1) % 4)) for n in range(4)]
            events += [Event("swapping.take", *pair, 2) for pair in zones]
        turn = self.to_act(s)[0] if any(s.owed) else (s.dealer + 1) % 4
        return attrs.evolve(s, hands=hands, given=given, turn=turn), tuple(events)

    def outcome(self, s):
        return (end := super().outcome(s)) and attrs.evolve(end, reason="swapping.win")

    def view(self, s, seat):
        given = CardSet() if seat is None else s.given[seat]
        return View(**attrs.asdict(super().view(s, seat), recurse=False), given=given, owed=s.owed)

    def sample_state(self, v, *, seed):
        unseen = CardSet(DECK) - [*v.hand, *v.given, *v.trick, *(c for w in v.won for c in w)]
        rest = iter(kit.shuffled(unseen, seed))
        hands, given = (
            tuple(own if n == v.seat else CardSet(islice(rest, sizes[n])) for n in range(4))
            for own, sizes in ((v.hand, v.sizes), (v.given, set_aside(v)))
        )
        return State(**v.public(), hands=hands, given=given, owed=v.owed)

    def parse_action(self, text):
        seat, rest = kit.read_seat(text, "0: AS")
        kind = Give if rest.startswith("gives ") else whist.Play
        return kind(seat, Card.parse(rest.removeprefix("gives ")))


def layout(v):
    given = {Zone("given", n): v.given if n == v.seat else set_aside(v)[n] for n in range(4)}
    return kit.Layout({**whist.layout(v).zones, **given}, scores=whist.scores(v), sides=whist.SIDES)


DEFINITION = kit.Definition(
    game=Swapping(),
    state=State,
    view=View,
    actions=(Give, whist.Play),
    zones=(
        *whist.DEFINITION.zones,
        kit.ZoneKind("given", per="seat", seen_by="owner", spread=True),
    ),
    layout=layout,
    exposed=lambda s: [s.turned_up],
)
