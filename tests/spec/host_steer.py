"""Makes requests: games of Snap at a host, with random schedules of honest and lying messages."""

from cardrules import DECK, host, snap
from tests.spec.snap_steer import RULE_SETS
from tests.spec.wire import MOST_MS, any_ms, cards_text, setup

# The least, the usual and the most of each setting that the model has.
RANGES = {
    "window_ms": (0, 500, 5_000),
    "react_ms": (0, 1_000, 60_000),
    "turn_ms": (1, 2_000, 30 * 24 * 60 * 60 * 1000),
}
_POSITIONS = 30
# In a one-sided game the lowest seat that can win calls at once, so that others go out.
_ONE_SIDED_POSITIONS = 120
# The frontend's clock may have any zero.
_FIRST_MS = -3_000


class Position:
    """Sends the Python host messages for one position, through the public API alone.

    ``following`` is the next position, with the table as it was at the moment of passing.
    """

    def __init__(self, step, began_ms):
        self._table, self._began_ms = step.table, began_ms
        self._deadline_ms = step.deadline_ms
        self._number = step.table.position
        self.state = step.table.state
        self.actions = []
        self.following = self.passed_at = None

    @classmethod
    def first(cls, request):
        table = host.new("snap", timing=host.Timing(**request["timing"]), **setup(request))
        return cls(host.tick(table, now_ms=_FIRST_MS), _FIRST_MS)

    @property
    def deadline(self):
        if self.following or self._deadline_ms is None:
            return None
        return self._deadline_ms - self._began_ms

    def deliver(self, arrival):
        self._began_ms -= arrival.get("back_ms", 0)
        now_ms, fraction = self._began_ms + arrival["age"], arrival.get("fraction", 0)
        if "action" in arrival:
            action = snap.parse_action(arrival["action"])
            times = {
                key: arrival[key] + fraction for key in ("at_ms", "touch_ms") if key in arrival
            }
            act = host.Act(self._number, action, **times)
            step = host.receive(self._table, action.seat, act, now_ms=now_ms + fraction)
        else:
            step = host.tick(self._table, now_ms=now_ms + fraction)
        self._table, self._deadline_ms = step.table, step.deadline_ms
        answers = []
        for mail in step.mail:
            match mail.message:
                case host.Judged(position=self._number, result=result):
                    answers.append([mail.seat, str(result)])
                case host.Refused(position=self._number, rule=rule):
                    answers.append([mail.seat, rule])
                case host.Update(position=number, played=played):
                    if number == self._number + 1 and mail.seat is None:
                        self.actions = [str(each.action) for each in played]
                        self.following, self.passed_at = Position(step, now_ms), arrival["age"]
                case other:
                    answers.append([mail.seat, repr(other)])
        answers.sort(key=lambda answer: answer[0])
        return {"answers": answers, "deadline": self.deadline, "actions": self.actions}


def grace_after(grace_ms, actions, age, timing):
    """When the next position's grace should end. It only aims messages, and names corners."""
    flipped = any(action.endswith(": flip") for action in actions)
    return max(0, grace_ms - age) if flipped else timing["react_ms"]


def _timing(rng):
    timing = {name: any_ms(rng, *sizes) for name, sizes in RANGES.items()}
    return timing if rng.random() < 0.5 else {**timing, "turn_ms": None}


def _variant(name, rng):
    if name != "tie":
        return name
    near_limit = rng.random() < 0.3
    within_ms = rng.randint(0, 2_000) if near_limit else any_ms(rng, 0, 1_000, MOST_MS)
    return {"name": name, "within_ms": within_ms}


def _deck(rng):
    """Equal ranks lie close together, so matches are frequent."""
    ranks = rng.sample(range(13), 13)
    spread = rng.choice([1, 3])
    return cards_text(sorted(DECK, key=lambda card: ranks[card.rank - 1] + spread * rng.random()))


def _beside(time, rng):
    return time + rng.choice([-1, -1, 0, 1])


def _age(position, age, timing, grace_ms, rng):
    """When the next message arrives: often near the deadline, or the end of the grace."""
    if position.deadline is not None and rng.random() < 0.2:
        return max(age, _beside(position.deadline, rng))
    if grace_ms and rng.random() < 0.2:
        return max(age, _beside(grace_ms + rng.choice([0, timing["window_ms"]]), rng))
    return age + rng.choice([0, 0, 1, 1, 2, *(rng.randint(0, timing["window_ms"]) for _ in "ab")])


def _times(age, timing, grace_ms, rng):
    """Honest times, lies, times still to come, times at the edge of a rule, or none."""
    window_ms, react_ms = timing["window_ms"], timing["react_ms"]
    times = [age, age - 1, 0, _beside(age - window_ms, rng), _beside(grace_ms, rng)]
    times += [age - rng.randint(0, window_ms) for _ in range(6)]
    times += [age + 1, age + rng.randint(0, react_ms), _beside(age + react_ms, rng)]
    times += [rng.choice([-1, 1]) * any_ms(rng, 0, 0, MOST_MS // 1024)]
    return {key: rng.choice(times) for key in ("at_ms", "touch_ms") if rng.random() < 0.85}


def _action(state, winning, rng):
    seat = rng.randrange(state.players)
    kind = rng.choices(["winning", "call", "word", "flip", "any flip", "tick"], [9, 5, 1, 4, 1, 2])
    match kind[0]:
        case "tick":
            return None
        case "flip" if state.turn is not None:
            return snap.Flip(state.turn)
        case "flip" | "any flip":
            return snap.Flip(seat)
        case "winning" if winning:
            return rng.choice(winning)
        case "word":
            return snap.Call(seat, rng.choice(["snap", "cat", "unicorn"]))
    return snap.Call(seat, rng.choice(state.words))


def _arrivals(position, timing, grace_ms, one_sided, rng):
    """Delivers a schedule that ends the position, unless the game is over."""
    state, arrivals = position.state, []

    def send(age, action=None, **more):
        arrivals.append({"age": age, **({"action": str(action)} if action else {}), **more})
        if rng.random() < 0.1:
            arrivals[-1]["fraction"] = rng.choice([-0.25, 0.25])
        position.deliver(arrivals[-1])

    age = rng.choice([0, 0, 3, timing["window_ms"] + 3])
    calls = snap.legal_actions(state)[1:]
    winning = [call for call in calls if snap.verdict(state, call).kind == "wins"]
    chance = 0.05 if one_sided else 0.5 if grace_ms else 0.25
    busy = winning or state.turn is None or rng.random() < chance
    if rng.random() < 0.05:
        send(0, back_ms=any_ms(rng, 1, 1, 10**9))
    if one_sided and winning:
        send(0, winning[0])
    for _ in range(rng.choice([0, 1, 2, 3, 5, 8, 12]) if busy else 0):
        age, action = _age(position, age, timing, grace_ms, rng), _action(state, winning, rng)
        is_call = isinstance(action, snap.Call)
        send(age, action, **(_times(age, timing, grace_ms, rng) if is_call else {}))
    asks = position.deadline is None or rng.random() < 0.5
    if asks and not position.following and state.turn is not None:
        send(age, snap.Flip(state.turn))
    if position.deadline is not None:
        send(position.deadline + rng.choice([0, 0, 0, 1, 40]))
    return arrivals


def steer(number, rng):
    """Game ``number``: every 120 games go through all rule sets and table sizes."""
    players, timing = 2 + number % 5, _timing(rng)
    request = {
        "game": "snap",
        "players": players,
        "variants": [_variant(name, rng) for name in RULE_SETS[number % len(RULE_SETS)]],
        "deck": _deck(rng),
        "dealer": rng.randrange(players),
        "timing": timing,
        "steps": [],
    }
    position, grace_ms = Position.first(request), 0
    one_sided = rng.random() < 0.15
    while len(request["steps"]) <= (_ONE_SIDED_POSITIONS if one_sided else _POSITIONS):
        arrivals = _arrivals(position, timing, grace_ms, one_sided, rng)
        request["steps"].append({"arrivals": arrivals, "actions": position.actions})
        if not position.following:
            break
        grace_ms = grace_after(grace_ms, position.actions, position.passed_at, timing)
        position = position.following
    return request
