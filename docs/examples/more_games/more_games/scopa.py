"""One round of Scopa, for 2 to 4."""

from collections.abc import Iterator, Sequence
from typing import Any

import attrs

from cardrules import DECK, Card, CardSet, Refusal, Sentence, Suit, kit

PRIMIERA = {7: 21, 6: 18, 1: 16, 5: 15, 4: 14, 3: 13, 2: 12, 11: 10, 12: 10, 13: 10}


@attrs.frozen
class Play(kit.Action):
    """A seat plays a card, and takes table cards or none."""

    says = "{card} takes {taken}", "{card} trails"
    card: Card
    taken: tuple[Card, ...] = ()


@attrs.frozen
class State(kit.BaseState):
    hands: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="owner", spread=True)
    captured: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="all", spread=True, showing=0)
    stock: kit.Pile = kit.zone(seen_by="nobody")
    table: kit.Pile = kit.zone(seen_by="all", spread=True)
    sweeps: tuple[int, ...] = kit.each(0)
    last_capturer: int | None = None

    @property
    def cards(self) -> tuple[int, ...]:
        return tuple(map(len, self.captured))


def value(card: Card) -> int:
    return card.rank if card.rank <= 7 else card.rank - 3


@kit.rule("scopa.take")
def catches(card: Card, table: tuple[Card, ...]) -> list[tuple[Card, ...]]:
    """One table card of its own value. Only if there is none, several that add up to it."""
    alike = [(other,) for other in table if other.rank == card.rank]
    return [*(alike or adding_to(value(card), table))]


def adding_to(total: int, cards: tuple[Card, ...]) -> Iterator[tuple[Card, ...]]:
    for place, card in enumerate(cards):
        if (left := total - value(card)) < 0:
            return  # the cards are sorted
        for rest in adding_to(left, cards[place + 1 :]) if left else [()]:
            yield (card, *rest)


def primiera(pile: Sequence[Card]) -> int:
    best = [max((PRIMIERA[c.rank] for c in pile if c.suit is s), default=0) for s in Suit]
    return sum(best) if all(best) else 0


@kit.rule("scopa.score")
def points(s: State) -> Iterator[tuple[str, int | None, int]]:
    """Each of the four points, who has it, and their count. An equal best gives it to nobody."""
    for name, counts in {
        "cards": s.cards,
        "diamonds": [sum(card.suit is Suit.DIAMONDS for card in pile) for pile in s.captured],
        "seven": [Card(7, Suit.DIAMONDS) in pile for pile in s.captured],
        "primiera": [primiera(pile) for pile in s.captured],
    }.items():
        best = kit.highest(counts)
        yield name, best[0] if len(best) == 1 else None, max(counts)


def in_step(s: State) -> bool:
    """Hands shrink in turn from the dealer's left, and the stock holds whole deals."""
    held, seats = sum(map(len, s.hands)), kit.clockwise(s.dealer, s.players)
    return (
        all(len(s.hands[seat]) == (held + n) // s.players for n, seat in enumerate(seats))
        and s.turn == (seats[-held % s.players] if held else None)
        and len(s.stock) % (3 * s.players) == 0
        and s.last_capturer in (None, *seats)
    )


class Scopa(kit.Rules[State, Play]):
    PLAYERS = range(2, 5)
    PACK = CardSet(card for card in DECK if card.rank in PRIMIERA)
    VARIANTS = kit.Catalog("scopa", state_invariants={"scopa.hands": in_step})
    SENTENCES = {
        "take": "{seat:Name} takes {taken:cards} with {card:cards}.",
        "sweep": "{seat:Name} takes {taken:cards} with {card:cards}. Scopa!",
        "trail": "{seat:Name} trails {card:cards}.",
        "last-capture": "{owner:Name} took last, and gets {cards:cards}.",
        "take.refused": "{card:cards} takes a card of its value, or else cards that add up to it.",
        "trail.refused": "{card:cards} can take, so it must.",
        "sweeps": "{seat:Name} gets {count:# point for a sweep|# points for sweeps}.",
        "point": "{seat:Name} gets the point for {what} ({count}).",
        "point.seven": "{seat:Name} gets the point for {what}.",
        "point.tied": "Nobody gets the point for {what}.",
        "cards": "most cards",
        "diamonds": "most diamonds",
        "seven": "the 7 of diamonds",
        "primiera": "the best primiera",
        "zone.hands": "hand",
        "help.take": "A card takes one of its value, or else several that add up to it. "
        "J, Q and K count 8, 9 and 10.",
        "help.score": "A point each for a sweep, most cards, most diamonds, the 7 of diamonds and "
        "the best primiera.",
        "help.primiera": "A primiera adds up a player's best card of each suit, and needs all "
        "four: 7 counts 21, 6 18, A 16, 5 15, 4 14, 3 13, 2 12, and J, Q and K 10.",
    }

    def setup(self, s: State) -> State:
        return s.deal("deal", s.stock, s.hands, 3, together=True).move("deal", s.stock, s.table, 4)

    def choices(self, s: State, seat: int) -> list[Play]:
        table = s.table[:]
        return [Play(seat, c, taken) for c in s.hands[seat] for taken in catches(c, table) or [()]]

    def refusal(self, s: State, play: Play) -> Refusal:
        return self.refuse("take" if play.taken else "trail", card=play.card)

    def play(self, s: State, play: Play) -> State:
        seat, hand, pile = play.seat, s.hands[play.seat], s.captured[play.seat]
        held = sum(map(len, s.hands)) - 1
        if not play.taken:
            s = s.move("trail", hand, s.table, play.card)
        else:
            swept = len(play.taken) == len(s.table) and bool(held or s.stock)
            rule = "sweep" if swept else "take"
            s = s.move(rule, hand, pile, play.card).move(rule, s.table, pile, play.taken)
            sweeps = kit.replaced(s.sweeps, seat, s.sweeps[seat] + swept)
            s = s.replace(sweeps=sweeps, last_capturer=seat)
        if held or s.stock:
            s = s.turn_to(s.left(seat))
            return s if held else s.deal("deal", s.stock, s.hands, 3, together=True)
        if s.last_capturer is not None:
            s = s.move("last-capture", s.table, s.captured[s.last_capturer])
        return s.end()

    def scores(self, s: State) -> list[int]:
        takers = [seat for _, seat, _ in points(s)]
        return [sweeps + takers.count(seat) for seat, sweeps in enumerate(s.sweeps)]

    def tell_end(self, s: State) -> Iterator[Sentence]:
        yield from (self.say("sweeps", seat=seat, count=n) for seat, n in enumerate(s.sweeps) if n)
        for name, seat, count in points(s):
            id = "point.tied" if seat is None else "point.seven" if name == "seven" else "point"
            yield self.say(id, seat=seat, what=self.say(name), count=count)
        yield self.say("help.primiera")


def upgrade(kind: str, data: dict[str, Any]) -> dict[str, Any]:
    """The first version's views had a hand, and the sizes of the hidden zones."""
    if "hand" in data:
        hand, sizes = data.pop("hand"), enumerate(data.pop("hand_sizes"))
        data["hands"] = [hand if seat == data["seat"] else [None] * min(n, 40) for seat, n in sizes]
        data["stock"] = [None] * min(data.pop("stock_size"), 40)
    return data


GAME = Scopa()
DEFINITION = GAME.definition(
    upgrade=upgrade,
    pick=lambda seat, cards: Play(seat, cards[0], tuple(cards[1:])),
    learning=lambda dealt: kit.Learning(stock="stock", deals=12 // dealt.players, longest_game=36),
)
