"""The game of the how-to in release 0.2, unchanged below this line. It must go on working."""

from typing import Any, ClassVar

import attrs

from cardrules import DECK, Card, Event, FormatError, Outcome, Variant, Zone, kit

Pile = tuple[Card, ...]
STOCK, PILE = Zone("stock"), Zone("pile")


@attrs.frozen
class Guess:
    seat: int
    higher: bool

    def __str__(self) -> str:
        return f"{self.seat}: {'higher' if self.higher else 'lower'}"


@attrs.frozen
class Public:
    game: ClassVar[str] = "higher-lower"
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    pile: Pile
    cards: tuple[int, ...]  # how many each seat has guessed rightly

    def public(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in attrs.fields(Public)}


@attrs.frozen
class State(Public):
    stock: Pile


@attrs.frozen
class View(Public):
    seat: int | None


class HigherLower(kit.Turns[State, View, Guess]):
    VARIANTS = kit.Catalog(Public.game)
    PLAYERS = range(2, 7)

    def deal(self, deck: Pile, players: int, dealer: int, variants: tuple[Variant, ...]) -> State:
        turn = (dealer + 1) % players
        return State(players, dealer, variants, turn, deck[:1], (0,) * players, deck[1:])

    def choices(self, view: View, seat: int) -> list[Guess]:
        return [Guess(seat, higher=True), Guess(seat, higher=False)]

    def move(self, state: State, guess: Guess) -> tuple[State, tuple[Event, ...]]:
        card, stock, seat = state.stock[0], state.stock[1:], guess.seat
        rise = card.rank - state.pile[0].rank
        right = rise > 0 if guess.higher else rise < 0
        cards = kit.replaced(state.cards, seat, state.cards[seat] + right)
        turn = (seat + 1) % state.players if stock else None
        after = attrs.evolve(state, turn=turn, pile=(card, *state.pile), cards=cards, stock=stock)
        return after, (Event("higher-lower.flip", STOCK, PILE, 1, (card,)),)

    def outcome(self, state: Public) -> Outcome | None:
        result = Outcome(kit.highest(state.cards), "higher-lower.win", state.cards, state.cards)
        return result if state.turn is None else None

    def view(self, state: State, seat: int | None) -> View:
        return View(**state.public(), seat=seat)

    def sample_state(self, view: View, *, seed: int | str) -> State:
        return State(**view.public(), stock=kit.shuffled(set(DECK) - set(view.pile), seed))

    def parse_action(self, text: str) -> Guess:
        seat, word = kit.read_seat(text, "0: higher")
        if word not in ("higher", "lower"):
            raise FormatError(f"a guess is 'higher' or 'lower', not {word!r}")
        return Guess(seat, word == "higher")


DEFINITION = kit.Definition(
    name=Public.game,
    title="Higher or Lower",
    players=HigherLower.PLAYERS,
    game=HigherLower(),
    state=State,
    view=View,
    actions=(Guess,),
    variants=HigherLower.VARIANTS,
    zones=(kit.ZoneKind("stock", seen_by="nobody"), kit.ZoneKind("pile")),
    layout=lambda at: kit.Layout({STOCK: 52 - len(at.pile), PILE: at.pile}, scores=at.cards),
)
