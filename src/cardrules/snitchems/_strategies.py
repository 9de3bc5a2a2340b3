"""How ``cardrules.testing`` explores Snitch'ems."""

from collections.abc import Callable, Iterator
from random import Random

from .. import snitchems
from .._core.cards import CardSet
from .._core.definition import Strategies
from ._actions import Play


def near_misses(state: snitchems.State) -> Iterator[Play]:
    """Plays that are legal, or would be but for one thing."""
    turn, table = state.turn, state.table
    if turn is None:
        yield Play(0, "AS")
        return
    hand, last = state.hands[turn], snitchems.legal_actions(state)[-1]
    unheld = CardSet([*state.stock, *(c for held in state.hands for c in held - hand)][-1:])
    for card in (*hand, *unheld):
        for taken in (CardSet(), table, table.of_rank(card.rank), last.taken):
            yield Play(turn, card, taken)
    for card in (*table, *unheld):
        yield Play(turn, last.card, set(last.taken) ^ {card})
    for seat in range(-1, state.players + 1):
        yield Play(seat, last.card, last.taken)


def player(random: Random) -> Callable[[snitchems.State], Play]:
    """Play every seat of one game: at random, or taking little so that the table fills."""
    sparing = random.choice((0, 0, 0.9))

    def choose(state: snitchems.State) -> Play:
        plays = snitchems.legal_actions(state)
        if random.random() < sparing:
            return min(plays, key=lambda play: len(play.taken))
        return random.choice(plays)

    return choose


STRATEGIES = Strategies(player=player, near_misses=near_misses)
