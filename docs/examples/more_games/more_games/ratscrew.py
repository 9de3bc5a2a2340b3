"""Egyptian Ratscrew for 2 to 6, and with its variant ``beggar``, Beggar-my-neighbour."""

from typing import Any, Literal

import attrs

from cardrules import Refusal, Sentence, Variant, kit

ASKS = {11: 1, 12: 2, 13: 3, 1: 4}


@attrs.frozen
class Move(kit.Action):
    """A seat flips a card, takes the pile or slaps it."""

    says = "{verb}"
    verb: Literal["flip", "take", "slap"]


@attrs.frozen
class State(kit.BaseState):
    stocks: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="nobody", remembered=False)
    pile: kit.Pile = kit.zone(seen_by="all", showing=3)
    seats_in: tuple[int, ...] = ()
    asker: int | None = None  # who gets the pile once the debt is paid
    owed: int = 0

    @property
    def verb(self) -> Literal["flip", "take"]:
        """What the seat in turn does."""
        return "take" if self.asker is not None and not self.owed else "flip"

    def next_in(self, seat: int) -> int:
        return next(other for other in kit.clockwise(seat, self.players) if other in self.seats_in)


@attrs.frozen
class Hooks:
    slaps: bool = True


@attrs.frozen
class Beggar(Variant):
    """Nobody slaps, which makes the game Beggar-my-neighbour."""

    game = "ratscrew"
    name = "beggar"
    sentences = {"ratscrew.help.slap": "", "ratscrew.slap.refused": "This game has no slapping."}

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, slaps=False)


@kit.rule("ratscrew.challenge")
def challenged(s: State, flipper: int) -> State:
    """A J, Q, K or A asks the next seat for cards. Any other card pays one, or passes the turn."""
    if asked := ASKS.get(s.pile[0].rank):
        return s.replace(asker=flipper, owed=asked).turn_to(s.next_in(flipper))
    if s.asker is None:
        return s.turn_to(s.next_in(flipper))
    return s.replace(owed=s.owed - 1).turn_to(flipper if s.owed > 1 else s.asker)


@kit.rule("ratscrew.out")
def without_the_empty(s: State) -> State:
    """A seat with no cards is out as soon as it has to flip. The last seat in wins."""
    while (seat := s.turn) is not None:
        if len(s.seats_in) == 1:
            return s.end()
        if s.verb == "take" or s.stocks[seat]:
            break
        s = s.turn_to(s.next_in(seat) if s.asker is None else s.asker)
        s = s.replace(seats_in=tuple(other for other in s.seats_in if other != seat), owed=0)
    return s


def seats_fit(s: State) -> bool:
    """The seat in turn and the asker are in, and a debt is for a card on the pile."""
    return (
        {s.turn, s.asker} <= {None, *s.seats_in} <= {None, *range(s.players)}
        and (s.owed == 0 if s.asker is None else 0 <= s.owed <= 4 and bool(s.pile))
        and without_the_empty(s) == s
    )


class Ratscrew(kit.Rules[State, Move]):
    PLAYERS = range(2, 7)
    VARIANTS = kit.Catalog(
        "ratscrew", (Beggar,), hooks=Hooks(), state_invariants={"ratscrew.seats": seats_fit}
    )
    CALLS = ("slap",)
    SENTENCES = {
        "flip": "{seat:Name} flips {cards:cards}.",
        "take": "{seat:Name} takes {count:# card|# cards}.",
        "slap": "{seat:Name} slaps, and wins {count:# card|# cards}.",
        "wrong": "{seat:Name} slaps wrongly, and pays {count:# card|# cards}.",
        "flip.refused": "{seat:Name} is owed the pile, and must take it.",
        "take.refused": "{seat:Name} is not owed the pile, and must flip.",
        "slap.refused": "{seat:Name} is out of the game.",
        "owed": "{payer:Name} owes {count:# card|# cards} to {asker:name}.",
        "zone.stocks": "stock",
        "help.flip": "Flip in turn. A J, Q, K or A asks the next player for 1, 2, 3 or 4 cards, "
        "and takes the pile if none of them is another. The last player in wins.",
        "help.slap": "Slap first when the top card matches the second or the third.",
    }

    def setup(self, s: State) -> State:
        return s.deal("deal", s.stock, s.stocks).replace(seats_in=tuple(range(s.players)))

    def choices(self, s: State, seat: int) -> list[Move]:
        return [Move(seat, s.verb)]

    def callers(self, s: State) -> tuple[int, ...]:
        return s.seats_in if self.hooks(s).slaps else ()

    def contested(self, s: State) -> bool:
        """The top card has the rank of the second or the third."""
        return any(card.rank == s.pile[0].rank for card in s.pile[1:3]) and self.hooks(s).slaps

    def refusal(self, s: State, move: Move) -> Refusal:
        return self.refuse(move.verb, seat=move.seat)

    def play(self, s: State, move: Move) -> State:
        seat, stock = move.seat, s.stocks[move.seat]
        if move.verb == "flip":
            s = challenged(s.move("flip", stock, s.pile, 1), seat)
        elif move.verb == "take" or self.contested(s):
            s = s.move(move.verb, s.pile, stock, s.pile[::-1], under=True).turn_to(seat)
            seats_in = tuple(other for other in s.seats_in if s.stocks[other])
            s = s.replace(seats_in=seats_in, asker=None, owed=0)
        else:
            s = s.move("wrong", stock, s.pile, 1, under=True)
        return without_the_empty(s)

    def winners(self, s: State) -> tuple[int, ...]:
        return s.seats_in

    def status(self, s: State) -> list[Sentence]:
        return [self.say("owed", payer=s.turn, asker=s.asker, count=s.owed)] if s.owed else []

    def layout(self, s: State) -> kit.Layout:
        out, pile = tuple(seat for seat in range(s.players) if seat not in s.seats_in), s.pile.zone
        owed = pile if s.verb == "take" and not self.contested(s) else None
        return attrs.evolve(super().layout(s), out=out, newest=pile, slapped=pile, tapped=owed)


def upgrade(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """The first version kept the sizes of the stocks, which were all that a view had of them."""
    if "cards" in data:
        data.setdefault("stocks", [[None] * min(size, 52) for size in data.pop("cards")])
    return data


GAME = Ratscrew()
DEFINITION = GAME.definition(
    upgrade=upgrade, learning=lambda dealt: kit.Learning(can_win=lambda state: state.seats_in)
)
