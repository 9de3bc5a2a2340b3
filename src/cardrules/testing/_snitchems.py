"""What the checks need to know of Snitch'ems."""

from collections.abc import Callable, Iterator
from random import Random

from .. import Card, CardSet, Zone, snitchems
from ..snitchems import Play

GAME = snitchems
ORDERED = False


def zones(view: snitchems.View) -> dict[Zone, tuple[Card, ...] | int]:
    """The cards of each face-up zone, and the size of each hidden one."""
    return {
        **{Zone("hands", seat): size for seat, size in enumerate(view.hand_sizes)},
        **{Zone("captured", seat): tuple(pile) for seat, pile in enumerate(view.captured)},
        Zone("table"): tuple(view.table),
        Zone("stock"): view.stock_size,
    }


def hidden(state: snitchems.State, seat: int | None) -> Iterator[Card]:
    yield from state.stock
    for holder, hand in enumerate(state.hands):
        if holder != seat:
            yield from hand


def near_misses(state: snitchems.State) -> Iterator[Play]:
    """Plays that are legal, or would be but for one thing."""
    turn, table = state.turn, state.table
    if turn is None:
        yield Play(0, "AS")
        return
    hand, last = state.hands[turn], snitchems.legal_actions(state)[-1]
    unheld = CardSet([*hidden(state, turn)][-1:])
    for card in (*hand, *unheld):
        for taken in (CardSet(), table, table.of_rank(card.rank), last.taken):
            yield Play(turn, card, taken)
    for card in (*table, *unheld):
        yield Play(turn, last.card, set(last.taken) ^ {card})
    for seat in range(-1, state.players + 1):
        yield Play(seat, last.card, last.taken)


def adapt(state: snitchems.State, action: Play) -> Play:
    """The nearest action in a game from which earlier ones were cut."""
    return action


def player(random: Random) -> Callable[[snitchems.State], Play]:
    """Play every seat of one game: at random, or taking little so that the table fills."""
    sparing = random.choice((0, 0, 0.9))

    def choose(state: snitchems.State) -> Play:
        plays = snitchems.legal_actions(state)
        if random.random() < sparing:
            return min(plays, key=lambda play: len(play.taken))
        return random.choice(plays)

    return choose
