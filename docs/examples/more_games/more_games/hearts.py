"""Hearts for 4, played to 100."""

import attrs

from cardrules import DECK, Card, CardSet, Rank, Refusal, Sentence, Suit, Variant, kit

PACK, OPENING = CardSet(DECK), CardSet("2C")
SUITS = {suit: CardSet(card for card in DECK if card.suit is suit) for suit in Suit}
HEARTS, QUEEN = SUITS[Suit.HEARTS], Card.parse("QS")
PASSES = ((1, "left"), (-1, "right"), (2, "across"), (0, "none"))


@attrs.frozen
class Pass(kit.Action):
    says = "passes {cards}"
    cards: tuple[Card, ...]


@attrs.frozen
class Play(kit.Action):
    says = "plays {card}"
    card: Card


@attrs.frozen
class State(kit.BaseState):
    hands: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="owner", spread=True)
    passed: tuple[kit.Pile, ...] = kit.zone(
        per="seat", seen_by="owner", spread=True, hide_empty=True
    )
    taken: tuple[kit.Pile, ...] = kit.zone(per="seat", seen_by="all", showing=0)
    stock: kit.Pile = kit.zone(seen_by="nobody", hide_empty=True)
    trick: kit.Pile = kit.zone(seen_by="all", showing=4)
    points: tuple[int, ...] = kit.each(0)
    deals: int = 0  # that have been scored


@attrs.frozen
class Hooks:
    goal: int = 100


@attrs.frozen
class OneDeal(Variant):
    """The game ends after the first deal."""

    game = "hearts"
    name = "one-deal"
    sentences = {"hearts.help.win": "The lowest score wins."}

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, goal=0)


def penalty(pile: kit.Pile) -> int:
    return sum(card in HEARTS for card in pile) + 13 * (QUEEN in pile)


def demands(s: State) -> list[CardSet]:
    """The seat in turn must play from the first of these sets of which it holds a card."""
    is_first = not any(s.taken)
    if s.trick:
        return [SUITS[s.trick[-1].suit], PACK - HEARTS - [QUEEN] if is_first else PACK, PACK]
    is_broken = any(card in HEARTS for pile in s.taken for card in pile)
    return [OPENING if is_first else PACK if is_broken else PACK - HEARTS, PACK]


def lead(s: State) -> State:
    """Whoever holds 2C leads, and so all know who does not."""
    for seat, hand in enumerate(s.hands):
        s = s.turn_to(seat) if OPENING & hand else s.rule_out(hand, OPENING)
    return s


class Hearts(kit.Rules[State, Pass | Play]):
    PLAYERS = (4,)
    VARIANTS = kit.Catalog("hearts", (OneDeal,), hooks=Hooks())
    LOWEST_WINS = True
    SENTENCES = {
        "pass": "{seat:Name} passes three cards.",
        "receive": "All pick up the cards that they were passed.",
        "play": "{seat:Name} plays {cards:cards}.",
        "trick": "{owner:Name} takes the trick.",
        "score": "The deal is over, and is scored.",
        "left": "Pass three cards to the left.",
        "right": "Pass three cards to the right.",
        "across": "Pass three cards across.",
        "pass.refused": "Three cards are passed before the first trick, and none after.",
        "lead.refused": "2C leads first, and no heart is led until one has been played.",
        "follow.refused": "Follow suit if you can, and give the first trick no points.",
        "zone.hands": "hand",
        "help.play": "Follow suit if you can. The highest card of the suit led takes the trick, "
        "with aces high. Lead no heart until one is played, and give the first trick no points.",
        "help.score": "A heart costs 1 and QS 13, but one who takes them all gives the others 26.",
        "help.win": "When a deal brings anybody to 100, the lowest score wins.",
    }

    def setup(self, s: State) -> State:
        s = s.deal("deal", s.stock, s.hands)
        return s.at_once(range(4)) if PASSES[s.deals % 4][0] else lead(s)

    def choices(self, s: State, seat: int) -> kit.Choose[Pass] | list[Play]:
        if s.waiting:
            return kit.Choose(Pass, seat, s.hands[seat], sizes=[3])
        hand = CardSet(s.hands[seat])
        return [Play(seat, card) for card in next(hand & c for c in demands(s) if hand & c)]

    def refusal(self, s: State, action: Pass | Play) -> Refusal:
        passing = s.waiting or isinstance(action, Pass)
        return self.refuse("pass" if passing else "follow" if s.trick else "lead")

    def order(self, card: Card) -> tuple[int, bool, int]:
        return "CDSH".index(card.suit), card.rank is Rank.ACE, card.rank

    def play(self, s: State, action: Pass | Play) -> State:
        seat, hand = action.seat, s.hands[action.seat]
        if isinstance(action, Pass):
            s = s.move("pass", hand, s.passed[seat], action.cards)
            if s.waiting:
                return s
            for giver, cards in enumerate(s.passed):
                s = s.move("receive", cards, s.hands[s.left(giver, PASSES[s.deals % 4][0])])
            return lead(s)
        for demanded in demands(s):
            if action.card in demanded:
                break
            s = s.rule_out(hand, demanded)
        s = s.move("play", hand, s.trick, action.card)
        if len(s.trick) < 4:
            return s.turn_to(s.left(seat))
        best = max((card for card in s.trick if card.suit is s.trick[-1].suit), key=self.order)
        taker = s.left(seat, -s.trick.index(best))
        s = s.move("trick", s.trick, s.taken[taker]).turn_to(taker)
        return s if s.hands[taker] else self.next_deal(s)

    def next_deal(self, s: State) -> State:
        s = s.replace(points=self.scores(s), deals=s.deals + 1)
        for pile in s.taken:
            s = s.move("score", pile, s.stock)
        if max(s.points) >= self.hooks(s).goal:
            return s.end()
        return self.setup(s.shuffle(s.stock).replace(dealer=s.left(s.dealer)))

    def scores(self, s: State) -> tuple[int, ...]:
        cost = [penalty(pile) for pile in s.taken]
        cost = [26 - one for one in cost] if 26 in cost else cost
        return tuple(old + new for old, new in zip(s.points, cost, strict=True))

    def status(self, s: State) -> list[Sentence]:
        return [self.say(PASSES[s.deals % 4][1])] if s.waiting else []


GAME = Hearts()
DEFINITION = GAME.definition(learning=lambda dealt: kit.Learning(most_actions=13))
