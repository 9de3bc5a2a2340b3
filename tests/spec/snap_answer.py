"""The Python's reply to a request about Snap, through the public API alone."""

from functools import lru_cache

from cardrules import snap
from tests.spec.wire import cards_text, new_game, outcome_json, refusing_rule

_parse = lru_cache(maxsize=4096)(snap.parse_action)
_text = lru_cache(maxsize=4096)(cards_text)


def _table(position):
    return {
        "piles": list(map(_text, position.piles)),
        "shared": _text(position.shared),
        "shared_by": list(position.shared_by),
        "pools": list(map(_text, position.pools)),
        "last_flipper": position.last_flipper,
        "quiet_flips": position.quiet_flips,
        "turn": position.turn,
        "outcome": outcome_json(snap.outcome(position)),
    }


def _state(state):
    return {"stocks": list(map(_text, state.stocks)), **_table(state)}


def _view(state):
    """The model has one view for all, so the spectator's and every seat's must be alike."""
    views = [snap.view(state, seat) for seat in (None, *range(state.players))]
    seen = [{"stock_sizes": list(v.stock_sizes), "dealer": v.dealer, **_table(v)} for v in views]
    return seen[0] if seen.count(seen[0]) == len(seen) else seen


def _legal(state):
    return list(map(str, snap.legal_actions(state)))


def _verdict(verdict):
    return f"wins {verdict.match.cards[0].rank}" if verdict.match else str(verdict.kind)


def _verdicts(state):
    calls = [action for action in snap.legal_actions(state) if isinstance(action, snap.Call)]
    return [_verdict(snap.verdict(state, call)) for call in calls]


def _matches(state):
    return [
        {
            "rank": str(match.cards[0].rank),
            "owners": list(match.owners),
            "pools": [pool.index for pool in match.pools],
        }
        for match in snap.matches(state)
    ]


SHOW = {
    "state": _state,
    "view": _view,
    "legal": _legal,
    "verdicts": _verdicts,
    "matches": _matches,
}


def judge(state, shouts):
    """Judges shouts given as JSON objects."""
    return snap.judge(state, [snap.Shout(**shout) for shout in shouts])


def _answer_step(state, step):
    reply = {name: SHOW[name](state) for name in step.get("show", ())}
    if "try" in step:
        reply["refusals"] = [refusing_rule(snap, state, _parse(text)) for text in step["try"]]
    if "shouts" in step:
        judgement = judge(state, step["shouts"])
        reply["actions"] = list(map(str, judgement.actions))
        reply["results"] = list(map(str, judgement.results))
    return reply


def answer(request):
    state = new_game(snap, request)
    replies = []
    for step in request["steps"]:
        replies.append(_answer_step(state, step))
        if "action" in step:
            state = snap.apply(state, _parse(step["action"]))
    return {"steps": replies}
