"""A stranger's game, whose pack repeats its cards: play a card, and take all of its twins."""

from typing import ClassVar

import attrs

from cardrules import Card, Event, Outcome, Variant, Zone, kit

TABLE = Zone("table")


@attrs.frozen
class Stakes(Variant):
    """Play for money."""

    game = "twins"
    name = "stakes"
    pence: int
    coin: str = "penny"


@attrs.frozen
class Play:
    seat: int
    cards: tuple[Card, ...]

    def __str__(self):
        return f"{self.seat}: {' '.join(map(str, self.cards))}"


@attrs.frozen
class State:
    game: ClassVar[str] = "twins"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    hands: tuple[tuple[Card, ...], ...]
    won: tuple[tuple[Card, ...], ...]
    table: tuple[Card, ...]

    @property
    def cards(self):
        return tuple(map(len, self.won))


@attrs.frozen
class View(State):
    """Another seat's hand is just its size."""

    seat: int | None


class Twins(kit.Turns):
    VARIANTS = kit.Catalog("twins", (Stakes,))
    PLAYERS = (2,)
    PACK = tuple(sorted(kit.parse_cards("AS 7H KD") * 4))

    def deal(self, deck, players, dealer, variants):
        *hands, table = (tuple(sorted(deck[start::3])) for start in range(3))
        return State(players, dealer, variants, 1 - dealer, tuple(hands), ((), ()), table)

    def choices(self, view, seat):
        held = dict.fromkeys(view.hands[seat])
        return [Play(seat, (card,) * (1 + view.table.count(card))) for card in held]

    def move(self, state, play):
        seat, (card, *taken) = play.seat, play.cards
        hand, table, won = [*state.hands[seat]], state.table, state.won
        hand.remove(card)
        target = Zone("won", seat) if taken else TABLE
        events = [Event("twins.play", Zone("hands", seat), target, 1, (card,))]
        if taken:
            events.append(Event("twins.play", TABLE, target, len(taken), tuple(taken)))
            won = kit.replaced(won, seat, play.cards + won[seat])
        table = [other for other in table if other != card] + [card] * (not taken)
        hands = kit.replaced(state.hands, seat, tuple(hand))
        turn = 1 - seat if any(hands) else None
        after = attrs.evolve(state, turn=turn, hands=hands, won=won, table=tuple(sorted(table)))
        return after, tuple(events)

    def outcome(self, state):
        result = Outcome(kit.highest(state.cards), "twins.win", state.cards, state.cards)
        return result if state.turn is None else None

    def view(self, state, seat):
        hands = tuple(hand if own == seat else len(hand) for own, hand in enumerate(state.hands))
        return View(**attrs.asdict(state, recurse=False) | {"hands": hands, "seat": seat})

    def sample_state(self, view, *, seed):
        raise NotImplementedError("only the random bot plays this game")

    def parse_action(self, text):
        seat, cards = kit.read_seat(text, "0: AS AS")
        return Play(seat, tuple(map(Card.parse, cards.split())))


def layout(view):
    zones = {
        Zone(name, seat): getattr(view, name)[seat] for name in ("hands", "won") for seat in (0, 1)
    }
    return kit.Layout({**zones, TABLE: view.table})


DEFINITION = kit.Definition(
    name="twins",
    title="Twins",
    players=Twins.PLAYERS,
    game=Twins(),
    state=State,
    view=View,
    actions=(Play,),
    variants=Twins.VARIANTS,
    zones=(
        kit.ZoneKind("hands", per="seat", seen_by="owner", spread=True),
        kit.ZoneKind("won", per="seat"),
        kit.ZoneKind("table", spread=True),
    ),
    layout=layout,
    pick=lambda seat, cards: Play(seat, tuple(cards)),
)
