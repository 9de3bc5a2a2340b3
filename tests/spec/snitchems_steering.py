"""Makes requests: games of Snitch'ems steered into its corners, with questions at every step."""

import itertools

from cardrules import DECK, snitchems
from tests.spec.wire import cards_text, new_game

_VARIANTS = ("any-pairs", "free-trail", "groups")
SETUPS = [
    (players, list(variants))
    for size in range(len(_VARIANTS) + 1)
    for variants in itertools.combinations(_VARIANTS, size)
    for players in (2, 3, 4)
]

# Ranks that a stacked deck lays on the table first: prials, many small sums, sums beside 8s and
# 10s, and ranks that add up with few others.
_TABLE_RANKS = (
    (1, 2),
    (1, 2, 3, 4),
    (2, 3, 4, 5, 6),
    (1, 3, 5, 7, 8),
    (2, 4, 6, 8, 10),
    (7, 8, 10),
    (4, 8),
    (5, 10),
    (11, 12),
    (6, 7, 8, 9, 10, 11, 12, 13),
)


def _stacked_deck(players, rng):
    ranks = rng.choice(_TABLE_RANKS)
    table = rng.sample([card for card in DECK if card.rank in ranks], 7 if players == 3 else 4)
    rest = [card for card in DECK if card not in table]
    rng.shuffle(rest)
    if rng.random() < 0.5:
        # Cards that cannot capture come first, so the table fills up.
        idle = {rank: rng.choice(DECK[4 * rank - 4 : 4 * rank]) for rank in range(8, 14)}
        rest.sort(key=lambda card: card.rank in ranks or idle.get(card.rank) != card)
    return [*rest[: 3 * players], *table, *rest[3 * players :]]


def _deal(players, rng):
    if rng.random() < 0.6:
        deal = {"deck": cards_text(_stacked_deck(players, rng))}
    else:
        deal = {"seed": str(rng.getrandbits(32))}
    if rng.random() < 0.6:
        deal["dealer"] = rng.randrange(players)
    return deal


def _at_random(plays, rng):
    return rng.choice(plays)


def _crowding(plays, rng):
    return min(plays, key=lambda play: (len(play.taken), rng.random()))


def _greedy(plays, rng):
    return max(plays, key=lambda play: (len(play.taken), rng.random()))


def _hoarding(plays, rng):
    """Crowds the table until a large catch is there to take."""
    largest = _greedy(plays, rng)
    return largest if len(largest.taken) >= 3 else _crowding(plays, rng)


def _near_miss(state, play, rng):
    """An action that differs a little from ``play``. It may be legal."""
    seat, card, taken = play.seat, play.card, list(play.taken)
    hand, table = list(state.hands[seat]) or [card], list(state.table)
    match rng.randrange(12):
        case 0:
            seat = rng.randrange(state.players + 1)
            card = rng.choice([card, *state.hands[seat % state.players]])
        case 1:
            card = rng.choice(DECK)
        case 2:
            taken.append(rng.choice(DECK))
        case 3 | 4:
            card, taken = rng.choice(hand), []
        case 5:
            card = rng.choice(hand)
        case 6 if taken:
            taken.remove(rng.choice(taken))
        case 7 if table:
            taken.append(rng.choice(table))
        case 8:
            taken += [other for other in table if other.rank in (card.rank, rng.choice((8, 10)))]
        case 9 if rng.random() < 0.2:
            return f"{rng.randrange(state.players + 1)}: flip"
        case _:
            card, taken = rng.choice(hand), [other for other in table if rng.random() < 0.5]
    taken = list(dict.fromkeys(taken))
    rng.shuffle(taken)
    return f"{seat}: {card} takes {cards_text(taken)}" if taken else f"{seat}: {card} trails"


def _questions(state, play, rng):
    seat = rng.choice([None, state.turn, *range(state.players)])
    tries = [_near_miss(state, play, rng) for _ in range(2)]
    return {"state": True, "try": tries, "views": [seat]}


def steer(number, rng):
    players, variants = SETUPS[number % len(SETUPS)]
    request = {"game": "snitchems", "players": players, "variants": variants, **_deal(players, rng)}
    choose = rng.choice((_at_random, _crowding, _greedy, _hoarding, _hoarding))
    state = new_game(snitchems, request)
    steps = []
    while plays := snitchems.legal_actions(state):
        play = choose(plays, rng)
        steps.append({**_questions(state, rng.choice(plays), rng), "action": str(play)})
        state = snitchems.apply(state, play)
    steps.append({**_questions(state, play, rng), "rematch": str(rng.getrandbits(32))})
    return {**request, "steps": steps}
