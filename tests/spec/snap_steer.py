"""Plays games of Snap towards the rare corners, and chooses what to ask at each position."""

from typing import NamedTuple

from cardrules import DECK, snap
from tests.spec.snap_answer import judge
from tests.spec.wire import MOST_MS, any_ms, cards_text, new_game

_PILES = [[], ["grab"], ["one-pile"], ["one-pile", "grab"], ["slap"]]
_CALLS = [[*piles, *owners] for piles in _PILES for owners in ([], ["owners"])]
_CALLS += [["animals"], ["animals", "grab"]]
RULE_SETS = [[*calls, *tie] for calls in _CALLS for tie in ([], ["tie"])]

_NAMES = ["owl", "sea lion", "yak", "gnu", "ñu", "hen", "elk", "bee"]
_ANY_WORD = ["snap", "snap pool", "cat", "meow", "sheep", "owl", "unicorn"]


class _Style(NamedTuple):
    deck: str
    calls: float  # the chance of shouting while a match shows
    slips: float  # the chance of shouting while none does
    steps: int = 150  # where nine games in ten are cut short
    patient: bool = False  # nobody shouts until every stock is empty


_STYLES = [
    _Style("shuffled", calls=0.9, slips=0.03),
    _Style("clustered", calls=0.3, slips=0.15),
    _Style("sorted", calls=1, slips=0, patient=True),
    _Style("clustered", calls=0.15, slips=0.5),
    _Style("apart", calls=1, slips=0.003, steps=600),
    _Style("clustered", calls=0.7, slips=0.05),
    _Style("shuffled", calls=0.5, slips=0.3),
]


def _variants(names, players, rng):
    """The rule set in any order, with options, and perhaps with a variant that adds nothing."""
    names = list(names)
    for name, included in (("slap", "one-pile"), ("animals", "owners")):
        if name in names and rng.random() < 0.3:
            names.append(included)
    rng.shuffle(names)
    spellings = {
        "tie": ["tie", *[{"name": "tie", "within_ms": any_ms(rng, 0, 50, MOST_MS)}] * 3],
        "animals": [
            "animals",
            {"name": "animals", "noises": True},
            {"name": "animals", "names": _NAMES[:players]},
        ],
    }
    if players > 6:  # the usual animals run out
        del spellings["animals"][:2]
    return [rng.choice(spellings.get(name, [name])) for name in names]


def _deal(kind, players, pack, rng):
    """Equal ranks come together if sorted, often if clustered, and hardly ever if apart."""
    if kind == "shuffled" and pack is DECK:
        return {"seed": str(rng.getrandbits(32))}
    if kind == "shuffled":  # the model knows the seeded shuffle of the usual deck only
        return {"deck": cards_text(rng.sample(pack, len(pack))), "dealer": rng.randrange(players)}
    ranks = rng.sample(range(1, 14), 13)
    spread = 4 if kind == "clustered" else 1
    deck = sorted(pack, key=lambda card: ranks[card.rank - 1] + spread * rng.random())
    if kind == "apart":
        cards = iter(deck.copy())
        mixed = rng.random() < 0.5
        for seat in range(players):
            stock = [next(cards) for _ in deck[seat::players]]
            deck[seat::players] = rng.sample(stock, len(stock)) if mixed else stock
    elif kind == "sorted" and rng.random() < 0.5:
        deck = deck[1:] + deck[:1]  # the last card ends a run of matches
    return {"deck": cards_text(deck), "dealer": rng.randrange(players)}


def _any_call(state, rng):
    words = state.words if rng.random() < 0.7 else _ANY_WORD
    return snap.Call(rng.randrange(state.players + 1), rng.choice(words))


def _calls(state):
    """The legal calls, and those of them that win."""
    calls = snap.legal_actions(state)[1:]
    if not snap.matches(state):
        return calls, []
    return calls, [call for call in calls if snap.verdict(state, call).kind == "wins"]


def _some_calls(state, calls, winning, rng):
    """One to six calls: mostly winning ones, if there are any."""
    kinds = rng.choices([winning or calls, calls, ()], [7, 2, 1], k=rng.choice([1, 1, 2, 3, 4, 6]))
    return [rng.choice(kind) if kind else _any_call(state, rng) for kind in kinds]


def _near_misses(state, calls, winning, rng):
    flip = snap.Flip(rng.randrange(state.players + 1))
    tie = snap.Tied(_some_calls(state, calls, winning, rng))
    return [str(flip), str(_any_call(state, rng)), str(tie)]


def _shouts(state, calls, rng):
    """Times so close that they are often equal, or at the edge of a tie."""
    within_ms = max((getattr(variant, "within_ms", 0) for variant in state.variants), default=0)
    edge = min(within_ms or any_ms(rng, 0, 50, MOST_MS), MOST_MS - 1)
    times = rng.choice([[0], [0, 1, 2], [-1, 0, edge - 1, edge, edge + 1]])
    shouts = []
    for call in calls:
        shouts.append({"seat": call.seat, "word": call.word, "at_ms": rng.choice(times)})
        if rng.random() < 0.85:
            shouts[-1]["touch_ms"] = rng.choice(times)
    return shouts


def _step(state, style, planned, rng):
    """The questions at a position, and the action to take. Judged actions join ``planned``."""
    over = state.turn is None
    waiting = style.patient and any(state.stock_sizes)
    chance = style.calls if snap.matches(state) else style.slips
    shouting = not planned and not waiting and rng.random() < chance
    if not (over or planned or shouting or rng.random() < 0.1):
        return {"show": ["state", "legal"]}, snap.Flip(state.turn)

    calls, winning = _calls(state)
    step = {
        "show": ["state", "legal", "verdicts", "matches"],
        "try": _near_misses(state, calls, winning, rng),
    }
    if over or rng.random() < 0.2:
        step["show"].append("view")
    if over or shouting:
        said = _some_calls(state, calls, winning, rng)
        step["shouts"] = _shouts(state, winning if style.patient and winning else said, rng)
        if not style.patient and calls and rng.random() < 0.15:
            planned.append(rng.choice(calls))  # judging never yields a void call
        else:
            planned.extend(judge(state, step["shouts"]).actions)
    if over:
        return step, None
    return step, planned.pop(0) if planned else snap.Flip(state.turn)


def steer(number, rng):
    """Game ``number``: every 120 games go through all rule sets and table sizes."""
    return steer_table(number, 2 + number % 5, rng)


def steer_table(number, players, rng, pack=DECK, **more):
    """A game under the rule set and in the style of ``number``. ``more`` joins the request."""
    style = _STYLES[number % len(_STYLES)]
    request = {
        "game": "snap",
        "players": players,
        "variants": _variants(RULE_SETS[number % len(RULE_SETS)], players, rng),
        **_deal(style.deck, players, pack, rng),
        **more,
        "steps": [],
    }
    state = new_game(snap, request)
    planned = []
    for _ in range(1500 if rng.random() < 0.1 else style.steps):
        step, action = _step(state, style, planned, rng)
        request["steps"].append(step)
        if action is None:
            return request
        step["action"] = str(action)
        state = snap.apply(state, action)
    request["steps"].append({"show": ["state", "legal", "view"]})
    return request
