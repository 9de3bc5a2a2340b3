"""Seeded random games, and digests of all that a program can see of them but sentences."""

import json
from random import Random

import cardrules
from cardrules import DECK, records, snap, snitchems
from tests.properties.transcripts import rule_sets
from tests.released import house
from tests.released.store import Digests, pick

MAX_ACTIONS = 150
HOUSE_RULES = [
    (snap, 2, [house.MatchBySuit()]),
    (snap, 4, [house.MatchBySuit(), "animals", "tie"]),
    (snap, 3, [house.Sandwich()]),
    (snap, 2, [house.Sandwich(), "slap", "owners"]),
    (snap, 3, [house.Neighbour()]),
    (snap, 2, [house.Neighbour(seats=2), house.Hasty()]),
    (snap, 3, [house.Jacks()]),
    (snap, 4, [house.Jacks(), house.Hasty(patience=20)]),
    (snap, 5, [house.Hasty(), house.MatchBySuit()]),
    (snap, 4, [house.SnapWraps()]),
    (snap, 3, [house.SnapWraps(), house.Sandwich(), "grab"]),
    (snitchems, 2, [house.Sweep()]),
    (snitchems, 3, [house.Sweep(points=5), "groups"]),
    (snitchems, 2, [house.Fifteens()]),
    (snitchems, 4, [house.Fifteens(), house.Sweep()]),
    (snitchems, 2, [house.SnitchemsWraps()]),
    (snitchems, 3, [house.SnitchemsWraps(), "any-pairs", "free-trail"]),
]
WITH_OPTIONS = [
    (snap, 3, [{"name": "tie", "within_ms": 50}, {"name": "animals", "noises": True}]),
    (snap, 2, [{"name": "animals", "names": ["émeu", "sea lion"]}]),
]


def dumps(value):
    """A value's JSON, less the keys that have been added since release 0.1."""

    def as_released(data):
        return {key: part for key, part in data.items() if key not in ("sides", "under")}

    return json.dumps(json.loads(cardrules.dumps(value), object_hook=as_released))


def built_in():
    """Every rule set of the released variants, at one table size or another."""
    return [
        (game, 2 + number % sizes, names)
        for game, sizes in ((snap, 5), (snitchems, 3))
        for number, names in enumerate(rule_sets(game))
    ] + WITH_OPTIONS


def setups(listed):
    found = {}
    for game, players, variants in listed:
        names = [v["name"] if isinstance(v, dict) else getattr(v, "name", v) for v in variants]
        name = f"{game.NAME}-{players}-{'+'.join(names) or 'plain'}"
        found[name] = game, {"players": players, "variants": variants, "seed": f"{name} ♠"}
    return found


BUILT_IN, OUTSIDE = setups(built_in()), setups(HOUSE_RULES)


def snap_actions(state, random, seen):
    legal, matches = snap.legal_actions(state), snap.matches(state)
    calls = [action for action in legal if isinstance(action, snap.Call)]
    if random.random() > (0.8 if matches else 0.04):
        return [snap.Flip(state.turn)]
    for call in calls:
        verdict = snap.verdict(state, call)
        seen.add("verdicts", verdict.kind, [str(zone) for zone in verdict.zones])
    for match in matches:
        seen.add(
            "verdicts", [str(x) for x in (*match.cards, *match.piles, *match.pools)], match.owners
        )
    winning = [call for call in calls if snap.verdict(state, call).kind == "wins"]
    shouts = [
        snap.Shout(
            call.seat,
            call.word,
            at_ms=pick(random, (300, 300, 330, 420)),
            touch_ms=pick(random, (None, 350, 350, 390, 500)),
        )
        for call in (pick(random, each) for each in (calls, winning, winning, winning) if each)
    ]
    ruling = snap.judge(state, shouts)
    seen.add("judge", [str(action) for action in ruling.actions], ruling.results)
    return ruling.actions or [snap.Flip(state.turn)]


def snitchems_actions(state, random, seen):
    play = pick(random, snitchems.legal_actions(state))
    why = snitchems.explain(state, play)
    seen.add("explanations", why.rule, [str(group) for group in why.groups])
    return [play]


def attempts(game, state, random):
    """Actions that may be refused, each in its own way."""
    seat = pick(random, range(state.players + 1))
    if game is snap:
        tie = snap.Tied([snap.Call(0, "snap"), snap.Call(1, "snap")])
        return [snap.Flip(seat), snap.Call(seat, "snap"), snap.Call(seat, "cat"), tie]
    turn, table = state.turn or 0, list(state.table)
    card = pick(random, list(state.hands[turn]) or DECK)
    catches = ((), table[:1], table[-2:], [pick(random, DECK)])
    return [snitchems.Play(seat, card), *(snitchems.Play(turn, card, taken) for taken in catches)]


def look(game, state, random, seen):
    seen.add("states", dumps(state), state.cards, game.to_act(state))
    seen.add("views", dumps(game.view(state, pick(random, (None, *range(state.players))))))
    seen.add("legal", [str(action) for action in game.legal_actions(state)])
    refusals = (game.why_illegal(state, action) for action in attempts(game, state, random))
    seen.add("refusals", [refusal and refusal.rule for refusal in refusals])


def play(game, setup):
    """The game's digests and outcome, its record, and its steps as (action, events, state)."""
    state, random, seen, steps = game.new(**setup), Random(setup["seed"]), Digests(), []
    choose = snap_actions if game is snap else snitchems_actions
    while game.outcome(state) is None and len(steps) < MAX_ACTIONS:
        if game is snitchems or len(steps) % 3 == 0:
            look(game, state, random, seen)
        for action in choose(state, random, seen):
            state, events = game.step(state, action)
            seen.add("actions", str(action), dumps(action))
            seen.add("events", *map(dumps, events))
            steps.append((action, events, state))
    look(game, state, random, seen)
    end = game.outcome(state)
    outcome = end and [list(end.winners), end.reason, list(end.cards), list(end.scores)]
    record = records.Record(game.NAME, **setup, actions=[step[0] for step in steps])
    return seen.result() | {"outcome": outcome}, record, steps


def samples(game, steps):
    """Values to store: the middle and the end of a game, and an action and event of each kind."""
    states = [steps[len(steps) // 2][2], steps[-1][2]]
    actions = {type(action): action for action, _, _ in steps}
    events = {event.rule: event for _, events, _ in steps for event in events}
    views = [game.view(states[0], 1), game.view(states[1], None)]
    return [*states, *views, *actions.values(), *events.values()]


def meaning(record):
    """All that a record holds, and where it leads. A seed deals alike as a number and as text."""
    return {
        "game": record.game,
        "players": record.players,
        "dealer": record.dealer,
        "seed": None if record.seed is None else str(record.seed),
        "deck": record.deck and " ".join(map(str, record.deck)),
        "names": list(record.names),
        "actions": [str(action) for action in record.actions],
        "state": dumps(records.replay(record)),
    }


SEEDS = (0, 7, "7", -1, 2**53 + 1, 2**63, 10**40, "", "007", "Zoë ♠")


def deals(game, seed):
    """The seed's deal at each table size, with a dealer given, and as a rematch."""
    states = [game.new(players=n, seed=seed) for n in range(2, 7 if game is snap else 5)]
    states += [game.new(dealer=1, seed=seed), game.rematch(states[1], seed=seed)]
    return [dumps(state) for state in states]
