"""The parts of the model's requests and replies that both games share."""

from cardrules import records

_SETUP = ("players", "variants", "dealer", "seed", "deck")


def setup(request):
    """The request's arguments for ``new``."""
    return {key: request[key] for key in _SETUP if key in request}


def new_game(game, request):
    return game.new(**setup(request))


def cards_text(zone):
    return " ".join(map(str, zone))


def outcome_json(outcome):
    if outcome is None:
        return None
    return {
        "winners": list(outcome.winners),
        "reason": outcome.reason,
        "cards": list(outcome.cards),
    }


def record_text(request, upto):
    """A game record that replays the request as far as its step number ``upto``."""
    actions = [step["action"] for step in request["steps"][:upto] if "action" in step]
    return records.dumps(records.Record(request["game"], actions=actions, **setup(request)))
