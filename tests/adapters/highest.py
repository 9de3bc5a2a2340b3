"""A small game that deals unlike Snitch'ems and Scopa, for the adapters' defaults.

Two seats hold two cards each. A seat plays one to its own pile and draws another, and a card is
then turned up from the stock. The higher pile wins.
"""

import types
from itertools import islice

import attrs

from cardrules import DECK, Card, Event, Outcome, Refusal, Zone, add_game, kit

LEARNING = kit.Learning(most_actions=2, stock="stock", deals=5, longest_game=8)


@attrs.frozen
class Play:
    seat: int
    card: Card

    def __str__(self):
        return f"{self.seat}: {self.card}"


@attrs.frozen
class Position:
    """A state, or a view, in which a hidden zone is just its size."""

    game: str
    dealer: int
    hands: tuple
    piles: tuple
    laid: tuple
    stock: tuple
    seat: int | None = None
    players = 2
    variants = ()

    @property
    def cards(self):
        return tuple(map(len, self.piles))

    @property
    def turn(self):
        return (self.dealer + 1 + sum(self.cards)) % 2 if sum(self.cards) < 8 else None


def add(name="highest", pack=DECK[:48:4], learning=lambda dealt: LEARNING, **changes):
    """Hand the game in under a name, with any of its functions changed."""

    def new(*, players=2, variants=(), dealer=None, seed=None, deck=None):
        kit.check_players(players, "Highest", [2])
        cards, dealer = kit.deck_and_dealer(sorted(pack), 2, dealer, seed, deck)
        return Position(name, dealer, (cards[:2], cards[2:4]), ((), ()), (), cards[4:])

    def sample_state(view, *, seed):
        unseen = list(pack)
        for cards in (*view.hands, *view.piles, view.laid):
            for card in () if isinstance(cards, int) else cards:
                unseen.remove(card)
        rest = iter(kit.shuffled(unseen, seed))
        hands = tuple(tuple(islice(rest, h)) if isinstance(h, int) else h for h in view.hands)
        return attrs.evolve(view, hands=hands, stock=tuple(rest), seat=None)

    unused = ("rematch", "violations", "step_violations", "parse_action", "variant_names")
    functions = {
        **dict.fromkeys([*unused, "find_variant"]),
        **{f.__name__: f for f in (new, sample_state, legal_actions, step, outcome, view)},
        "apply": lambda state, play: step(state, play)[0],
        "to_act": lambda state: () if state.turn is None else (state.turn,),
        "why_illegal": why_illegal,
    }
    definition = kit.Definition(
        name=name,
        title="Highest",
        players=[2],
        game=types.SimpleNamespace(NAME=name, **functions | changes),
        state=Position,
        view=Position,
        actions=(Play,),
        variants=kit.Catalog(name),
        zones=(
            kit.ZoneKind("hands", per="seat", seen_by="owner", spread=True),
            kit.ZoneKind("piles", per="seat", showing=2),
            kit.ZoneKind("laid"),
            kit.ZoneKind("stock", seen_by="nobody"),
        ),
        layout=layout,
        **({"learning": learning} if learning else {}),
    )
    add_game(definition)
    return definition.game


def legal_actions(state, seat=None):
    hand = () if state.turn is None or seat not in (None, state.turn) else state.hands[state.turn]
    return tuple(Play(state.turn, card) for card in sorted(set(hand)))


def why_illegal(state, play):
    return None if play in legal_actions(state) else Refusal("highest.held", "Not that card.")


def step(state, play):
    if refusal := why_illegal(state, play):
        raise refusal.error()
    seat, stock = play.seat, state.stock
    hand, own = [*state.hands[seat], *stock[:1]], Zone("hands", seat)
    hand.remove(play.card)
    events = [Event("highest.play", own, Zone("piles", seat), 1, (play.card,))]
    if stock:
        events.append(Event("highest.draw", Zone("stock"), own, 1))
        events.append(Event("highest.turn-up", Zone("stock"), Zone("laid"), 1, stock[1:2]))
    after = attrs.evolve(
        state,
        hands=kit.replaced(state.hands, seat, tuple(sorted(hand))),
        piles=kit.replaced(state.piles, seat, (play.card, *state.piles[seat])),
        laid=stock[1:2] + state.laid,
        stock=stock[2:],
    )
    return after, tuple(events)


def outcome(state):
    totals = tuple(sum(card.rank for card in pile) for pile in state.piles)
    over = state.turn is None
    return Outcome(kit.highest(totals), "highest.win", state.cards, totals) if over else None


def view(state, seat):
    hands = tuple(tuple(sorted(h)) if n == seat else len(h) for n, h in enumerate(state.hands))
    return attrs.evolve(state, hands=hands, stock=len(state.stock), seat=seat)


def layout(view):
    zones = {Zone("laid"): view.laid, Zone("stock"): view.stock}
    for seat in range(2):
        zones |= {Zone("hands", seat): view.hands[seat], Zone("piles", seat): view.piles[seat]}
    return kit.Layout(zones)
