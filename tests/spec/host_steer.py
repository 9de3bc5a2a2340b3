"""Makes requests: games of Snap at a host, with random schedules of honest and lying messages."""

from cardrules import DECK, snap
from tests.spec.host_race import Race
from tests.spec.snap_steer import RULE_SETS
from tests.spec.wire import cards_text

_POSITIONS = 30
# In a one-sided game the lowest seat that can win calls at once, so that others go out.
_ONE_SIDED_POSITIONS = 120


def _timing(rng):
    """Mostly so short that times are often equal, or a millisecond apart."""
    return {
        "window_ms": rng.choice([0, 1, 2, 3, 5, 8, 8, 500]),
        "react_ms": rng.choice([0, 2, 6, 1_000]),
        "turn_ms": rng.choice([None, None, None, 1, 7, 2_000]),
    }


def _variant(name, rng):
    within_ms = rng.choice([0, 1, 3, 1_000, 1_500])
    return {"name": name, "within_ms": within_ms} if name == "tie" else name


def _deck(rng):
    """Equal ranks lie close together, so matches are frequent."""
    ranks = rng.sample(range(13), 13)
    spread = rng.choice([1, 3])
    return cards_text(sorted(DECK, key=lambda card: ranks[card.rank - 1] + spread * rng.random()))


def _age(race, age, window_ms, rng):
    """When the next message arrives: often at the deadline, or just beside it."""
    if race.deadline is not None and rng.random() < 0.2:
        return max(age, race.deadline + rng.choice([-1, -1, 0, 1]))
    return age + rng.choice([0, 0, 1, 1, 2, rng.randint(0, window_ms)])


def _times(age, window_ms, rng):
    """Honest times, times at the edge of what is believed, lies either way, or none."""
    ago = [0, 1, window_ms - 1, window_ms, window_ms + 1, age, -2]
    ago += [rng.randint(0, window_ms) for _ in range(5)]
    return {
        key: max(0, age - rng.choice(ago)) for key in ("at_ms", "touch_ms") if rng.random() < 0.85
    }


def _message(state, winning, age, window_ms, rng):
    seat = rng.randrange(state.players)
    kind = rng.choices(["winning", "call", "word", "flip", "any flip", "tick"], [9, 5, 1, 4, 1, 2])
    match kind[0]:
        case "tick":
            return {}
        case "flip" if state.turn is not None:
            return {"action": str(snap.Flip(state.turn))}
        case "flip" | "any flip":
            return {"action": str(snap.Flip(seat))}
        case "winning" if winning:
            call = rng.choice(winning)
        case "word":
            call = snap.Call(seat, rng.choice(["snap", "cat", "unicorn"]))
        case _:
            call = snap.Call(seat, rng.choice(state.words))
    return {"action": str(call), **_times(age, window_ms, rng)}


def _arrivals(race, window_ms, one_sided, rng):
    """Delivers a schedule that ends the position, unless the game is over."""
    state, arrivals, age = race.state, [], rng.choice([0, 3, window_ms + 3])
    calls = snap.legal_actions(state)[1:]
    winning = [call for call in calls if snap.verdict(state, call).kind == "wins"]
    busy = winning or state.turn is None or rng.random() < (0.05 if one_sided else 0.25)
    if one_sided and winning:
        arrivals.append({"age": 0, "action": str(winning[0])})
        race.deliver(arrivals[-1])
    for _ in range(rng.choice([0, 1, 2, 3, 5, 8, 12]) if busy else 0):
        age = _age(race, age, window_ms, rng)
        arrivals.append({"age": age, **_message(state, winning, age, window_ms, rng)})
        race.deliver(arrivals[-1])
    if not race.following and race.deadline is None and state.turn is not None:
        arrivals.append({"age": age, "action": str(snap.Flip(state.turn))})
        race.deliver(arrivals[-1])
    race.run_on()
    return arrivals


def steer(number, rng):
    """Game ``number``: every 120 games go through all rule sets and table sizes."""
    players = 2 + number % 5
    request = {
        "game": "snap",
        "players": players,
        "variants": [_variant(name, rng) for name in RULE_SETS[number % len(RULE_SETS)]],
        "deck": _deck(rng),
        "dealer": rng.randrange(players),
        "timing": _timing(rng),
        "steps": [],
    }
    race = Race.first(request)
    one_sided = rng.random() < 0.15
    while race and len(request["steps"]) <= (_ONE_SIDED_POSITIONS if one_sided else _POSITIONS):
        arrivals = _arrivals(race, request["timing"]["window_ms"], one_sided, rng)
        request["steps"].append({"arrivals": arrivals, "actions": race.actions})
        race = race.following
    return request
