"""Egyptian Ratscrew for 2 to 6, and with its variant ``beggar``, Beggar-my-neighbour."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import ClassVar

import attrs

from cardrules import (
    DECK,
    Card,
    Cards,
    Event,
    FormatError,
    Outcome,
    Refusal,
    Sentence,
    Variant,
    Zone,
    kit,
)
from more_games import ratscrew

NAME = "ratscrew"
SIZES = range(2, 7)
PILE = Zone("pile")
ASKS = {11: 1, 12: 2, 13: 3, 1: 4}
SAY = kit.Sentences(
    {
        "ratscrew.out": "{seat:Name} is out of the game.",
        "ratscrew.turn.flip": "It is {turn:name}'s turn to flip.",
        "ratscrew.turn.take": "It is {turn:name}'s turn to take the pile.",
        "ratscrew.no-slaps": "There is no slapping in this game.",
        "ratscrew.flip": "{seat:Name} flips {cards:cards}.",
        "ratscrew.take": "{seat:Name} takes {count:# card|# cards}.",
        "ratscrew.slap": "{seat:Name} slaps, and wins {count:# card|# cards}.",
        "ratscrew.wrong": "{seat:Name} slaps wrongly, and pays {count:# card|# cards}.",
        "ratscrew.owed": "{payer:Name} owes {count:# card|# cards} to {asker:name}.",
        "ratscrew.zone.stocks": "stock",
        "ratscrew.help.flip": "Flip in turn. A J, Q, K or A asks the next player for 1, 2, 3 or 4 "
        "cards, and takes the pile if none of them is another. The last player in wins.",
        "ratscrew.help.slap": "Slap first when the top card matches the second or the third.",
    }
)


@attrs.frozen
class Hooks:
    slaps: bool = True


@attrs.frozen
class Beggar(Variant):
    """Nobody slaps, which makes the game Beggar-my-neighbour."""

    game = NAME
    name = "beggar"

    def replace(self, hooks: Hooks) -> Hooks:
        return attrs.evolve(hooks, slaps=False)


VARIANTS = kit.Catalog(NAME, (Beggar,))


@attrs.frozen
class Move:
    """A seat flips a card, takes the pile or slaps it."""

    seat: int
    verb: str

    def __str__(self) -> str:
        return f"{self.seat}: {self.verb}"


@attrs.frozen
class Public:
    game: ClassVar[str] = NAME
    players: int
    dealer: int
    variants: tuple[Variant, ...]
    turn: int | None
    pile: tuple[Card, ...]
    seats_in: tuple[int, ...]
    asker: int | None  # who gets the pile once the debt is paid
    owed: int
    cards: tuple[int, ...]  # in each seat's stock

    @property
    def slaps(self) -> bool:
        return kit.compose(Hooks(), self.variants).slaps

    @property
    def verb(self) -> str:
        """What the seat in turn does."""
        return "take" if self.asker is not None and not self.owed else "flip"


@attrs.frozen
class State(Public):
    """A whole game of Ratscrew, hidden cards included."""

    stocks: tuple[tuple[Card, ...], ...]


@attrs.frozen
class View(Public):
    """Ratscrew as anybody sees it."""

    seat: int | None


@kit.rule("ratscrew.slap")
def matches(state: Public) -> bool:
    """The top card has the rank of the second or the third."""
    return state.slaps and any(card.rank == state.pile[0].rank for card in state.pile[1:3])


def new(
    *,
    players: int = 2,
    variants: Iterable[kit.VariantSpec] = (),
    dealer: int | None = None,
    seed: int | str | None = None,
    deck: Cards | None = None,
) -> State:
    players = kit.check_players(players, "Ratscrew", SIZES)
    cards, dealer = kit.deck_and_dealer(DECK, players, dealer, seed, deck)
    seats = tuple(range(players))
    stocks = tuple(cards[(seat - dealer - 1) % players :: players] for seat in seats)
    public = (dealer + 1) % players, (), seats, None, 0, tuple(map(len, stocks))
    return State(players, dealer, VARIANTS.resolve(variants), *public, stocks)


def rematch(state: State, *, seed: int | str | None = None, deck: Cards | None = None) -> State:
    dealer = (state.dealer + 1) % state.players
    return new(players=state.players, variants=state.variants, dealer=dealer, seed=seed, deck=deck)


def to_act(state: State | View) -> tuple[int, ...]:
    return () if state.turn is None else state.seats_in if state.slaps else (state.turn,)


def outcome(state: State | View) -> Outcome | None:
    over = state.turn is None
    return Outcome(state.seats_in, "ratscrew.win", state.cards, state.cards) if over else None


def legal_actions(state: State | View, seat: int | None = None) -> tuple[Move, ...]:
    if state.turn is None:
        return ()
    seat = state.seat if seat is None and isinstance(state, View) else seat
    slaps = [Move(other, "slap") for other in state.seats_in if state.slaps]
    return tuple(
        move for move in [Move(state.turn, state.verb), *slaps] if seat in (None, move.seat)
    )


def why_illegal(state: State | View, action: Move) -> Refusal | None:
    if refusal := kit.common_refusal(outcome(state), state.players, action, (Move,)):
        return refusal
    if action.seat not in state.seats_in:
        return kit.refuse("ratscrew.out", SAY("ratscrew.out", seat=action.seat))
    if action.verb == "slap":
        return None if state.slaps else kit.refuse("ratscrew.beggar", SAY("ratscrew.no-slaps"))
    if action != Move(state.turn or 0, state.verb):
        return kit.refuse("ratscrew.turn", SAY(f"ratscrew.turn.{state.verb}", turn=state.turn))
    return None


def step(state: State, action: Move) -> tuple[State, tuple[Event, ...]]:
    if refusal := why_illegal(state, action):
        raise refusal.error()
    seat, pile, stock = action.seat, state.pile, state.stocks[action.seat]
    own, top = Zone("stocks", seat), stock[:1]
    if action.verb == "flip":
        event, stock = Event("ratscrew.flip", own, PILE, 1, top), stock[1:]
        state = _challenged(attrs.evolve(state, pile=top + pile), seat)
    elif action.verb == "take" or matches(state):
        event, stock = (
            Event(f"ratscrew.{action.verb}", PILE, own, len(pile), pile),
            stock + pile[::-1],
        )
        seats_in = tuple(other for other in state.seats_in if other == seat or state.cards[other])
        state = attrs.evolve(state, turn=seat, pile=(), seats_in=seats_in, asker=None, owed=0)
    else:
        event, stock = Event("ratscrew.wrong", own, PILE, len(top), top), stock[1:]
        state = attrs.evolve(state, pile=pile + top)
    stocks = kit.replaced(state.stocks, seat, stock)
    state = attrs.evolve(state, stocks=stocks, cards=tuple(map(len, stocks)))
    return _without_the_empty(state), (event,) if event.count else ()


def _next_in(state: State, seat: int) -> int:
    return next(other for other in kit.clockwise(seat, state.players) if other in state.seats_in)


@kit.rule("ratscrew.challenge")
def _challenged(state: State, flipper: int) -> State:
    """A J, Q, K or A asks the next seat for cards. Any other card pays one, or passes the turn."""
    if asked := ASKS.get(state.pile[0].rank):
        return attrs.evolve(state, turn=_next_in(state, flipper), asker=flipper, owed=asked)
    if state.asker is None:
        return attrs.evolve(state, turn=_next_in(state, flipper))
    return attrs.evolve(state, turn=flipper if state.owed > 1 else state.asker, owed=state.owed - 1)


@kit.rule("ratscrew.out")
def _without_the_empty(state: State) -> State:
    """A seat with no cards is out as soon as it has to flip. The last seat in wins."""
    while (seat := state.turn) is not None:
        if len(state.seats_in) == 1:
            return attrs.evolve(state, turn=None)
        if state.verb == "take" or state.cards[seat]:
            break
        turn = _next_in(state, seat) if state.asker is None else state.asker
        seats_in = tuple(other for other in state.seats_in if other != seat)
        state = attrs.evolve(state, turn=turn, seats_in=seats_in, owed=0)
    return state


def apply(state: State, action: Move) -> State:
    return step(state, action)[0]


def view(state: State, seat: int | None) -> View:
    seat = None if seat is None else kit.check_seat(seat, state.players, "the viewer")
    return View(**{key.name: getattr(state, key.name) for key in attrs.fields(Public)}, seat=seat)


def sample_state(view: View, *, seed: int | str) -> State:
    unseen = iter(kit.shuffled(set(DECK) - set(view.pile), seed))
    stocks = tuple(tuple(islice(unseen, size)) for size in view.cards)
    return State(
        **{key.name: getattr(view, key.name) for key in attrs.fields(Public)}, stocks=stocks
    )


def violations(state: State) -> tuple[str, ...]:
    fits = (
        state.cards == tuple(map(len, state.stocks))
        and len(state.cards) == state.players
        and {state.turn, state.asker} <= {None, *state.seats_in} <= {None, *range(state.players)}
        and (state.owed == 0 if state.asker is None else 0 <= state.owed <= 4 and bool(state.pile))
        and _without_the_empty(state) == state
    )
    return () if fits else ("ratscrew.seats",)


def step_violations(before: State, action: Move, after: State) -> tuple[str, ...]:
    return () if set(after.seats_in) <= set(before.seats_in) else ("ratscrew.out-stays-out",)


def parse_action(text: str) -> Move:
    seat, verb = kit.read_seat(text, "0: flip")
    if verb not in ("flip", "take", "slap"):
        raise FormatError(f"{text!r} is not a move: write '0: flip', '0: take' or '1: slap'")
    return Move(seat, verb)


variant_names, find_variant = VARIANTS.names, VARIANTS.find


def judge(state: State, shouts: Sequence[kit.Shout]) -> kit.Judgement[Move]:
    """Slaps count in order of time. One that no longer does what it would have done is late."""
    order, right = kit.clockwise(state.turn or 0, state.players), matches(state)
    results, actions = [kit.Result.REFUSED] * len(shouts), list[Move]()
    legal = [n for n, s in enumerate(shouts) if Move(s.seat, s.word) in legal_actions(state)[1:]]
    seen = set()
    for place in sorted(legal, key=lambda n: (shouts[n].at_ms, order.index(shouts[n].seat))):
        slap = Move(shouts[place].seat, "slap")
        if slap in seen:
            results[place] = kit.Result.REPEATED
        elif why_illegal(state, slap) or matches(state) != right:
            results[place] = kit.Result.LATE
        else:
            results[place] = kit.Result.WON if right else kit.Result.WRONG
            state, actions = apply(state, slap), [*actions, slap]
        seen.add(slap)
    return kit.Judgement(tuple(actions), tuple(results))


def _layout(view: View) -> kit.Layout:
    stocks = {Zone("stocks", seat): size for seat, size in enumerate(view.cards)}
    owed = SAY("ratscrew.owed", payer=view.turn, asker=view.asker, count=view.owed)
    out = tuple(seat for seat in range(view.players) if seat not in view.seats_in)
    status = (owed,) if view.owed and view.turn is not None else ()
    return kit.Layout(
        {**stocks, PILE: view.pile}, status=status, out=out, newest=PILE, slapped=PILE
    )


def _tell(before: View | None, move: Move, events: Sequence[Event]) -> list[Sentence]:
    rule, cards = (events[0].rule, events[0].cards) if events else ("ratscrew.wrong", ())
    return [SAY(rule, seat=move.seat, cards=cards, count=len(cards))]


DEFINITION = kit.Definition(
    name=NAME,
    title="Ratscrew",
    players=SIZES,
    game=ratscrew,
    state=State,
    view=View,
    actions=(Move,),
    variants=VARIANTS,
    zones=(kit.ZoneKind("stocks", per="seat", seen_by="nobody"), kit.ZoneKind("pile", showing=3)),
    layout=_layout,
    sentences=SAY,
    tell=_tell,
    help=lambda view: [SAY("ratscrew.help.flip"), SAY("ratscrew.help.slap")][: 1 + view.slaps],
    race=kit.Race(
        words=lambda position, seat: ("slap",) if position.slaps else (),
        call=Move,
        word=lambda move: "slap" if move.verb == "slap" else None,
        contested=matches,
        judge=judge,
    ),
    learning=lambda dealt: kit.Learning(can_win=lambda state: state.seats_in),
)
