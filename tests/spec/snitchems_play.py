"""The Python's side of the comparison of Snitch'ems with the Lean model."""

import functools
import random
from collections import Counter

from cardrules import snap, snitchems
from tests.spec.snitchems_firing import MUST_FIRE, fired
from tests.spec.snitchems_steering import SETUPS, steer
from tests.spec.wire import cards_text, new_game, outcome_json, refusing_rule

__all__ = ["MUST_FIRE", "answer", "fired", "steer", "vector_requests"]

# Most zones stay the same from one step to the next.
_zone = functools.lru_cache(maxsize=1024)(cards_text)


def state_json(state):
    return {
        "dealer": state.dealer,
        "turn": state.turn,
        "hands": [_zone(hand) for hand in state.hands],
        "table": _zone(state.table),
        "stock": _zone(state.stock),
        "captured": [_zone(pile) for pile in state.captured],
        "last_capturer": state.last_capturer,
    }


def _view(view):
    return {
        "seat": view.seat,
        "players": view.players,
        "dealer": view.dealer,
        "turn": view.turn,
        "hand": _zone(view.hand),
        "hand_sizes": list(view.hand_sizes),
        "stock_size": view.stock_size,
        "table": _zone(view.table),
        "captured": [_zone(pile) for pile in view.captured],
        "last_capturer": view.last_capturer,
        "trails": [[trail.seat, str(trail.card), _zone(trail.table)] for trail in view.trails],
    }


def _parse(text):
    return (snap if text.endswith("flip") else snitchems).parse_action(text)


def _answer_step(state, step):
    reply = {
        "legal": [str(play) for play in snitchems.legal_actions(state)],
        "outcome": outcome_json(snitchems.outcome(state)),
    }
    if step.get("state"):
        reply["state"] = state_json(state)
    if "try" in step:
        reply["refusals"] = [refusing_rule(snitchems, state, _parse(text)) for text in step["try"]]
    if "views" in step:
        reply["views"] = [_view(snitchems.view(state, seat)) for seat in step["views"]]
    if "rematch" in step:
        reply["rematch"] = state_json(snitchems.rematch(state, seed=step["rematch"]))
    if "action" in step:
        play = snitchems.parse_action(step["action"])
        reply["rule"] = snitchems.explain(state, play).rule
        state = snitchems.apply(state, play)
    return reply, state


def answer(request):
    state = new_game(snitchems, request)
    replies = []
    for step in request["steps"]:
        reply, state = _answer_step(state, step)
        replies.append(reply)
    return {"steps": replies}


def _thinned(request):
    """The same game with fewer questions, to keep the file of vectors small."""
    for turn, step in enumerate(request["steps"][:-1]):
        for key, asked in (
            ("state", turn % 25 == 0),
            ("views", turn == 21),
            ("try", turn % 4 == 0),
        ):
            if not asked:
                del step[key]
    return request


def vector_requests():
    """For each rule set and table size, that of 20 games which meets the rarest corners."""
    met = Counter()
    for number in range(len(SETUPS)):
        games = [steer(number, random.Random(f"vectors/{number}/{n}")) for n in range(20)]
        request, names = max(
            ((game, set(fired(game, answer(game)))) for game in games),
            key=lambda pair: sum(2 ** (len(SETUPS) - met[name]) for name in pair[1]),
        )
        met.update(names)
        yield _thinned(request)
    if missed := set(MUST_FIRE) - set(met):
        raise SystemExit(f"The vectors never meet: {'; '.join(sorted(missed))}")
