"""The parts of the model's requests and replies that both games share."""

import pkgutil

from cardrules import DECK, IllegalAction, records

MOST_MS = 2**53 - 1
"""The largest whole number that the library takes."""

_SETUP = ("players", "variants", "dealer", "seed", "deck")
# By identity, which is quicker than a card's own hash or text.
_CARD_TEXTS = {id(card): str(card) for card in DECK}


def any_ms(rng, least, usual, most):
    """A setting from anywhere in its range: often so small that times are equal or nearly so."""
    of_any_size = min(most, least + rng.getrandbits(rng.randint(1, most.bit_length())))
    small, anywhere = least + rng.randint(0, 8), rng.randint(least, most)
    return rng.choices([least, small, usual, of_any_size, anywhere, most], [1, 6, 2, 3, 3, 1])[0]


def setup(request):
    """The request's arguments for ``new``.

    ``house_rule`` names a class that lets the Python deal another pack, and ``options`` are its
    arguments. The model needs neither.
    """
    arguments = {key: request[key] for key in _SETUP if key in request}
    if "house_rule" in request:
        house_rule = pkgutil.resolve_name(request["house_rule"])
        arguments["variants"] = [*request["variants"], house_rule(**request.get("options", {}))]
    return arguments


def new_game(game, request):
    return game.new(**setup(request))


def cards_text(zone):
    return " ".join([_CARD_TEXTS.get(id(card)) or str(card) for card in zone])


def refusing_rule(game, state, action):
    """The id on which ``why_illegal`` and ``apply`` agree, or else both answers."""
    refusal = game.why_illegal(state, action)
    foretold, raised = refusal and refusal.rule, None
    try:
        game.apply(state, action)
    except IllegalAction as error:
        raised = error.rule
    return raised if raised == foretold else {"why_illegal": foretold, "apply": raised}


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
    actions = []
    for step in request["steps"][:upto]:
        actions += [step["action"]] if "action" in step else step.get("actions", [])
    return records.dumps(records.Record(request["game"], actions=actions, **setup(request)))
