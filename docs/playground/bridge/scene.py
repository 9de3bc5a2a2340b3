"""All that the page shows of one position. It is made from a view, never from the state."""

from collections.abc import Sequence

from cardrules import narration, snap, snitchems

from . import setups, words, zones
from .race import touch_name
from .timeline import Timeline

_LOG_LINES = 50


def describe(
    timeline: Timeline, view: snap.View | snitchems.View, names: Sequence[str], bots: setups.Bots
) -> dict[str, object]:
    game, seed = timeline.game, timeline.setup.seed
    outcome = game.outcome(view)
    winners = outcome.winners if outcome else ()
    still_in = winners or game.to_act(view)
    animals = any(isinstance(rule, snap.variants.Animals) for rule in view.variants)
    told = timeline.steps[max(0, timeline.at - _LOG_LINES) : timeline.at]
    common = {
        "game": view.game,
        "title": setups.TITLES[view.game],
        "variants": [rule.name for rule in view.variants],
        "seed": None if seed is None else str(seed),
        "at": timeline.at,
        "length": len(timeline.steps),
        "turn": view.turn,
        "near": view.seat or 0,
        "seats": [
            {
                "name": names[seat],
                "bot": bots[seat],
                "dealer": seat == view.dealer,
                "winner": seat in winners,
                "out": isinstance(view, snap.View)
                and not view.cards[seat]
                and seat not in still_in,
                "animal": view.words[seat] if isinstance(view, snap.View) and animals else None,
            }
            for seat in range(view.players)
        ],
        "zones": zones.drawn(zones.places(view)),
        "log": [words.plain(narration.tell(step.action, step.events), names) for step in told],
        "outcome": outcome and words.plain(narration.tell_outcome(outcome), names),
    }
    if isinstance(view, snap.View):
        return common | {"words": view.words, "touch": touch_name(view)}
    return common | {"plays": [_offer(view, play) for play in snitchems.legal_actions(view)]}


def _offer(view: snitchems.View, play: snitchems.Play) -> dict[str, object]:
    return {
        "card": str(play.card),
        "taken": [str(card) for card in play.taken],
        "why": words.why(play.card, snitchems.explain(view, play)) if play.taken else None,
    }
