"""All that the page shows of one position. It is made from views, never from the state."""

from collections.abc import Sequence
from typing import Any

from cardrules import Sentence, kit, narration

from . import words, zones
from .setups import Bots
from .timeline import Timeline

_LOG_LINES = 50


def describe(timeline: Timeline, view: Any, bots: Bots) -> dict[str, object]:
    definition, names, seed = timeline.definition, timeline.setup.names, timeline.setup.seed
    places, outcome = zones.Places(view), timeline.game.outcome(view)
    layout, race = places.layout, definition.race
    turn_actions = _turn_actions(timeline, view)

    def say(*sentences: Sentence) -> str:
        return words.say((one.under(view.variants) for one in sentences), names)

    def seat(number: int) -> dict[str, object]:
        side = next((side for side in layout.sides if number in side), ())
        return {
            "name": narration.seat_name(number, names),
            "bot": bots[number],
            "dealer": number == view.dealer,
            "winner": outcome is not None and number in outcome.winners,
            "out": number in layout.out,
            "note": say(layout.notes[number]) if number in layout.notes else None,
            "side": layout.sides.index(side) if len(side) > 1 else None,
            "allies": [narration.seat_name(other, names) for other in side if other != number],
        }

    def offer(action: Any) -> dict[str, object]:
        reason, cards = definition.reason(view, action), words.cards_named(action)
        picked = definition.pick and cards and definition.pick(view.seat, cards) == action
        return {
            "action": str(action),
            "label": words.label(action),
            "cards": [*map(str, cards)] if picked else None,
            "why": reason and say(reason),
        }

    return {
        "game": view.game,
        "title": definition.title,
        "variants": [variant.name for variant in view.variants],
        "seed": None if seed is None else str(seed),
        "at": timeline.at,
        "length": len(timeline.steps),
        "turn": view.turn,
        "near": next((number for number, bot in enumerate(bots) if bot is None), 0),
        "seats": [seat(number) for number in range(view.players)],
        "zones": places.drawn(),
        "log": [
            _told(timeline, place) for place in range(max(0, timeline.at - _LOG_LINES), timeline.at)
        ],
        "status": [say(line) for line in narration.status_sentences(view)],
        "help": [say(line) for line in narration.help_sentences(view)],
        "outcome": outcome and say(*narration.outcome_sentences(outcome, view)),
        "race": race and _controls(timeline, race, view, layout),
        "picks": definition.pick is not None and view.seat is not None,
        # In a race, the one ordinary action has a button of its own.
        "plays": [*map(offer, turn_actions)] if not race or len(turn_actions) > 1 else None,
    }


def ordinary_action(timeline: Timeline, place: int) -> Any:
    """In a race, what the seat in turn does if nobody calls; ``None`` once the game is over."""
    state = timeline.state_at(place)
    return next(iter(timeline.game.legal_actions(timeline.game.view(state, state.turn))), None)


def _turn_actions(timeline: Timeline, view: Any) -> Sequence[Any]:
    """The viewer's legal actions, calls aside."""
    if view.seat is None:
        return ()
    race = timeline.definition.race
    legal = timeline.game.legal_actions(view, view.seat)
    return [action for action in legal if not (race and race.word(action))]


def _controls(
    timeline: Timeline, race: kit.Race, view: Any, layout: kit.Layout
) -> dict[str, object]:
    return {
        "move": words.label(ordinary_action(timeline, timeline.at) or ""),
        "usual": words.label(ordinary_action(timeline, 0) or ""),
        "words": [race.words(view, seat) for seat in range(view.players)],
        "touch": race.needs_touch(view),
        "slapped": layout.slapped and zones.key(layout.slapped),
    }


def _told(timeline: Timeline, place: int) -> str:
    step = timeline.steps[place]
    if step.told is None:
        before = timeline.game.view(timeline.state_at(place), None)
        sentences = narration.step_sentences(step.action, step.events, before)
        step.told = words.say(sentences, timeline.setup.names)
    return step.told
