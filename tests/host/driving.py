"""Ways to set a table up and to drive it."""

import random
from functools import cache

import attrs
from house_rules.irish import Irish
from house_rules.partners import Partners
from house_rules.sweep import Sweep
from jsonschema import Draft202012Validator

from cardrules import DECK, Card, host, records, snap
from cardrules._core.registry import find_definition

HOUSE = [Irish, Partners, Sweep]
SETUPS = [
    ("snitchems", 2, []),
    ("snitchems", 3, ["groups", "any-pairs"]),
    ("snitchems", 4, ["free-trail"]),
    ("snap", 2, []),
    ("snap", 6, [{"name": "tie", "within_ms": 150}]),
    ("snap", 3, ["slap", "tie"]),
    ("snap", 4, ["grab", "owners"]),
    ("snap", 3, ["animals"]),
    ("snap", 3, [Irish()]),
    ("snitchems", 4, [Partners()]),
    ("scopa", 3, []),
    ("ratscrew", 3, []),
    ("ratscrew", 2, ["beggar"]),
]


@attrs.frozen
class Faulty(snap.Variant):
    """A rule that fails as soon as a card shows."""

    name = "faulty"

    def replace(self, hooks):
        return attrs.evolve(hooks, pile_matches=lambda board: 1 / 0 if any(board.piles) else ())


class Driver:
    """A frontend that keeps the latest step."""

    def __init__(self, table):
        self.table, self.deadline = table, None
        self.tick(0)

    def _took(self, step):
        self.table, self.deadline, self.mail = step.table, step.deadline_ms, step.mail
        return [(m.seat, m.message) for m in step.mail if not isinstance(m.message, host.Update)]

    def send(self, seat, message, now):
        """Return the mail other than updates, as pairs of seat and message."""
        return self._took(host.receive(self.table, seat, message, now_ms=now))

    def tick(self, now):
        return self._took(host.tick(self.table, now_ms=now))

    def flip(self, now):
        turn = self.table.state.turn
        return self.send(turn, host.Act(self.table.position, snap.Flip(turn)), now)

    def shout(self, seat, now, at=None, word="snap", touch=None, position=None):
        position = self.table.position if position is None else position
        act = host.Act(position, snap.Call(seat, word), at_ms=at, touch_ms=touch)
        return self.send(seat, act, now)


def flipped(cards, players=3, variants=(), game="snap", **timing):
    """A game in which these cards were flipped, from seat 0 round. The time is 0."""
    top = list(map(Card.parse, cards.split()))
    record = records.Record(
        game,
        players=players,
        dealer=players - 1,
        variants=variants,
        deck=[*top, *(card for card in DECK if card not in top)],
        actions=[f"{place % players}: flip" for place in range(len(top))],
    )
    return Driver(host.from_record(record, timing=host.Timing(**timing), secret=1))


def run(table, most=2_000, **options):
    """Tick at each deadline, from time 0, and yield each step with its time."""
    now = 0
    for _ in range(most):
        step = host.tick(table, now_ms=now, **options)
        yield now, step
        if step.deadline_ms is None:
            return
        table, now = step.table, step.deadline_ms


def results(answers):
    return {seat: str(m.result) if isinstance(m, host.Judged) else m.rule for seat, m in answers}


def traffic(table, seed, count, extras=0):
    """Unruly clients: yield ``(table before, now, seat, message or None for a tick, step)``.

    ``extras`` is the share of messages that resign or ask for a recap.
    """
    rng, now, sent = random.Random(seed), 0, [(None, "junk")]
    for _ in range(count):
        now += rng.choice([0, 30, 200, 700])
        seat, message = _next_post(table, rng, sent)
        if extras and rng.random() < extras:
            seat = rng.randrange(table.state.players)
            message = rng.choice([host.Resign(table.position), host.Join(recap=True)])
        step = replayed(table, now, seat, message)
        yield table, now, seat, message, step
        table = step.table
        sent.append((seat, message))


def replayed(table, now, seat, message, **options):
    if message is None:
        return host.tick(table, now_ms=now, **options)
    return host.receive(table, seat, message, now_ms=now, **options)


def _next_post(table, rng, sent):
    state, roll = table.state, rng.random()
    anyone = rng.choice([None, *range(state.players)])
    if roll < 0.2:
        return rng.choice([(anyone, host.Join()), (None, None), sent[0], rng.choice(sent[-5:])])
    if table.status not in ("playing", "resting"):
        return anyone, host.Rematch(table.position)
    definition = find_definition(state.game)
    race = definition.race
    racing = race and (roll < 0.23 or (race.contested(state) and roll < 0.8))
    seat = rng.choice(definition.game.to_act(state)) if racing else state.turn
    legal = definition.game.legal_actions(state, seat)
    action = legal[0] if race and not racing else rng.choice(legal)
    at = rng.randrange(200, 400)
    touch = rng.choice([None, at, at + 50])
    return seat, host.Act(table.position, action, at_ms=at, touch_ms=touch)


def update_for(table, seat, recap=False):
    """What a join is told. No time passes, since the clock goes back."""
    return host.receive(table, seat, host.Join(recap=recap), now_ms=-1).mail[-1].message


@cache
def validator(name=None):
    """For one definition of the schema, or for the whole."""
    whole = host.schema()
    part = {"$defs": whole["$defs"], "$ref": f"#/$defs/{name}"}
    return Draft202012Validator(part if name else whole)


def check_schema(data):
    validator(data["type"]).validate(data)


def mutations(data):
    """The data with each part in turn replaced by values of every type, or left out."""
    yield from (None, True, -1, 1.5, 7.0, 10**30, "x", [], [[]], {})
    if isinstance(data, dict):
        for key, value in data.items():
            yield {other: kept for other, kept in data.items() if other != key}
            yield from (data | {key: changed} for changed in mutations(value))
    elif isinstance(data, list) and data:
        yield from ([changed, *data[1:]] for changed in mutations(data[0]))
