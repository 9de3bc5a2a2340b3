"""Playing and reading either game in its notation, so that an example fits in a few lines."""

import random
from itertools import combinations, product

from cardrules import DECK, Card, CardSet, find_definition, find_game


def _subsets(*names):
    return [chosen for size in range(len(names) + 1) for chosen in combinations(names, size)]


SNITCHEMS_RULE_SETS = _subsets("any-pairs", "free-trail", "groups")
SNAP_RULE_SETS = [
    (*piles, *others)
    for piles in (
        *_subsets("grab", "owners"),
        *[("one-pile", *more) for more in _subsets("grab", "owners")],
        *[("slap", *more) for more in _subsets("owners")],
        *[("animals", *more) for more in _subsets("grab")],
    )
    for others in _subsets("tie")
]


class Integer:
    """An integer that is no ``int``, as NumPy's are."""

    def __init__(self, number):
        self.number = number

    def __index__(self):
        return self.number

    def __eq__(self, other):
        return self.number == other

    def __hash__(self):
        return hash(self.number)


def play(state, *actions):
    """The state after the actions."""
    game = find_game(state.game)
    for action in actions:
        state = game.apply(state, game.parse_action(action))
    return state


def refusal(state, action):
    """The id of the rule that refuses the action, or None."""
    game = find_game(state.game)
    found = game.why_illegal(state, game.parse_action(action))
    return found and found.rule


def legal(state, seat=None):
    return [str(action) for action in find_game(state.game).legal_actions(state, seat)]


def events(state, action):
    game = find_game(state.game)
    return [
        f"{event.rule}: {spell(event.cards) or event.count} {event.source} -> {event.target}"
        for event in game.step(state, game.parse_action(action))[1]
    ]


def spell(zone):
    return " ".join(map(str, zone))


def spell_each(zones):
    return [spell(zone) for zone in zones]


def all_but(*zones):
    """The rest of the deck, in order."""
    return list(CardSet(DECK) - CardSet(" ".join(zones)))


def deck_from(top):
    """A deck that starts with these cards, and has the others in order."""
    return [*top.split(), *all_but(top)]


def random_steps(state, seed, limit=200):
    """Each (state, action, next state) of a random game. In Snap most actions are flips."""
    game, rng = find_game(state.game), random.Random(seed)
    for _ in range(limit):
        actions = game.legal_actions(state)
        if not actions:
            return
        flips = state.game == "snap" and not game.matches(state) and rng.random() < 0.93
        action = actions[0] if flips else rng.choice(actions)
        before, state = state, game.apply(state, action)
        yield before, action, state


def observed(state, seat):
    """Each part of a seat's observation, as its cells that are not 0, by their indexes."""
    definition = find_definition(state.game)
    learning, cells, at = definition.learning(state), [], {}
    for name, part in learning.parts.items():
        at[name] = len(cells)
        cells += [(name, index) for index in product(*map(range, part.shape))]
    out, found = [0.0] * len(cells), {}
    learning.write(definition.game.view(state, seat), seat, out, at)
    for (name, index), value in zip(cells, out, strict=True):
        assert learning.parts[name].low <= value <= learning.parts[name].high
        if value:
            found.setdefault(name, {})[index if index[1:] else index[0]] = value
    return found


def places(cards):
    """Where the cards are in the sorted deck."""
    return [DECK.index(Card.parse(card)) for card in cards.split()]
