"""What frontends rely on, whatever the game and its variants: the invariants that none may waive.

Each check yields what is wrong. It depends on its arguments alone, so a record replays it.
"""

import pickle
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import zip_longest
from random import Random
from typing import Any, NamedTuple

from .. import Card, CardSet, Event, FormatError, IllegalAction, Zone, dumps, loads, narration
from .._core.actions import CARD
from .._core.cards import spell
from .._core.checks import deck_fault
from ..kit import Choose, Definition, Race, Result, Shout
from ._playing import first_deal, near_misses, some_actions

Faults = Iterator[str]

IF_SHOWN = " (if the rules show a card, list it in the definition's 'exposed')"
_ENOUGH_TO_VARY = 12
"""With so many cards hidden, samples that are all alike are no accident."""
_MOST_TRIED = 60
"""Of more legal actions than this, so many are drawn."""


class Transition(NamedTuple):
    before: Any
    action: Any
    after: Any
    events: tuple[Event, ...]


def may_know(definition: Definition, zone: Zone, seat: int | None) -> bool:
    seen_by = definition.zone_kind(zone).seen_by
    return seen_by == "all" or (seen_by == "owner" and seat is not None and zone.index == seat)


def hidden(definition: Definition, state: Any) -> dict[int | None, set[Card]]:
    """For each viewer, the cards of which it can see no copy, and that are not exposed to it."""
    zones: dict[object, set[Card]] = defaultdict(set)  # by who sees them
    for zone, cards in definition.zones_of(state).items():
        seen_by = definition.zone_kind(zone).seen_by
        zones[zone.index if seen_by == "owner" else seen_by].update(cards)
    unknown = set[Card]().union(*zones.values()) - zones["all"]
    return {
        seat: unknown.difference(zones[seat], definition.exposed(state, seat))
        for seat in (*range(state.players), None)
    }


def shown(definition: Definition, events: Iterable[Event]) -> set[Card]:
    """The cards that came from or went to where all see them, or were turned up where they lay."""
    return {
        card
        for event in events
        if event.source == event.target
        or any(may_know(definition, zone, None) for zone in (event.source, event.target))
        for card in event.cards
    }


def conservation(definition: Definition, state: Any) -> Faults:
    """The declared zones hold just the cards that were dealt."""
    dealt = first_deal(definition, state.players, state.variants)
    cards, pack = (
        [card for held in definition.zones_of(one).values() for card in held]
        for one in (state, dealt)
    )
    if fault := deck_fault(cards, pack):
        yield f"the zones do not hold the pack that was dealt; {fault}"


def progress(definition: Definition, state: Any) -> Faults:
    """An unfinished game has an action. A finished one has none, and has scores."""
    game = definition.game
    result = game.outcome(state)
    seats = game.to_act(state)
    actions = definition.offers(state, seats[0]) if seats else game.legal_actions(state)
    going = [bool(actions), bool(seats), state.turn is not None]
    if result is None and not all(going):
        yield "the game is not over, but nobody can move"
    if result is not None:
        if any(going):
            yield "the game is over, but a seat can still act"
        if not set(result.winners) <= set(range(state.players)):
            yield f"the winners are {result.winners}, which are not all seats"
        if len(result.scores) != state.players:
            yield f"the scores are {result.scores}, not one for each of {state.players} seats"


def legal(definition: Definition, state: Any) -> Faults:
    """Listed, not refused and accepted are one thing, for near misses too."""
    game = definition.game
    offers = [one for seat in range(state.players) for one in definition.offers(state, seat)]
    listed = set(offers)
    chooses = [offer for offer in offers if isinstance(offer, Choose)]
    if len(listed) < len(offers):
        yield "an action is listed twice"
    if not chooses and listed != set(game.legal_actions(state)):
        yield "the actions of all seats together are not those of each seat"
    for action in dict.fromkeys((*_tried(definition, state), *near_misses(definition, state))):
        refusal = game.why_illegal(state, action)
        if (refusal is None) != (action in listed or any(action in one for one in chooses)):
            yield f"'{action}' is " + (
                f"listed, but: {refusal.message}" if refusal else "not listed"
            )
        try:
            game.apply(state, action)
        except IllegalAction as error:
            if refusal is None or error.rule != refusal.rule:
                yield f"apply and why_illegal disagree about '{action}'"
        except Exception as error:
            error.add_note(f"while applying '{action}'")
            raise
        else:
            if refusal is not None:
                yield f"apply accepts '{action}', which why_illegal refuses"


def _tried(definition: Definition, state: Any) -> list[Any]:
    seats, random = definition.game.to_act(state), Random(0)
    actions = [one for seat in seats for one in some_actions(definition, state, seat, random)]
    return random.sample(actions, _MOST_TRIED) if len(actions) > _MOST_TRIED else actions


def notation(definition: Definition, state: Any) -> Faults:
    """An action is read back from its notation, and a slip raises nothing but ``FormatError``."""
    actions = _tried(definition, state)
    for action in actions:
        if definition.game.parse_action(str(action)) != action:
            yield f"'{action}' is read back as another action"
    for text in {type(action): str(action) for action in actions}.values():
        for slip in (text[:-1], f"{text}x"):
            try:
                with suppress(FormatError):
                    definition.game.parse_action(slip)
            except Exception as error:
                yield f"reading {slip!r} raises {error!r}, and not a FormatError"


def views(definition: Definition, state: Any) -> Faults:
    """A view names no hidden card, and answers for its seat as the state does."""
    game, misses = definition.game, list(near_misses(definition, state))
    options = CARD.findall(repr([(one, one.to_mapping()) for one in state.variants]))
    for seat, unknown in hidden(definition, state).items():
        view = game.view(state, seat)
        named = set(CARD.findall(f"{dumps(view)} {view!r}")).difference(options)
        if leaked := named.intersection(map(str, unknown)):
            yield f"the view of seat {seat} names {' '.join(sorted(leaked))}{IF_SHOWN}"
        if (game.outcome(view), game.to_act(view)) != (game.outcome(state), game.to_act(state)):
            yield f"the view of seat {seat} disagrees about who may act or who has won"
        if seat is not None and definition.offers(view, seat) != definition.offers(state, seat):
            yield f"the view of seat {seat} lists other actions than the state"
        for action in misses:
            own = getattr(action, "seat", -1) == seat
            if own and game.why_illegal(view, action) != game.why_illegal(state, action):
                yield f"the refusal of '{action}' depends on what that seat cannot see"


def layout(definition: Definition, state: Any) -> Faults:
    """A layout has the cards that its viewer may know, and the number of all others."""
    zones = definition.zones_of(state)
    for seat, unknown in hidden(definition, state).items():
        laid = _laid(definition, state, seat)
        for zone in {**zones, **laid}:
            cards, drawn = list(zones.get(zone, ())), laid.get(zone, [])
            if not (
                _fits(definition, state, zone, drawn, cards, seat) and unknown.isdisjoint(drawn)
            ):
                yield f"seat {seat}'s layout has {drawn} in {zone}, where '{spell(cards)}' lie"


def _laid(definition: Definition, state: Any, seat: int | None) -> dict[Zone, list[Card | None]]:
    zones = definition.layout(definition.game.view(state, seat)).zones
    return {
        zone: [None] * held if isinstance(held, int) else list(held) for zone, held in zones.items()
    }


def _fits(
    definition: Definition,
    state: Any,
    zone: Zone,
    drawn: list[Card | None],
    cards: list[Any],
    seat: int | None,
) -> bool:
    """Whether a zone is drawn truly. A card may be left blank where the seat cannot see it."""
    kind, held = definition.zone_kind(zone), getattr(state, zone.name)
    if len(drawn) != len(cards) or (None in drawn and may_know(definition, zone, seat)):
        return False
    if kind.spread or not kind.showing or CardSet in map(type, (held, *held[:1])):
        return Counter(filter(None, drawn)) <= Counter(cards)
    return all(one in (None, card) for one, card in zip(drawn, cards, strict=True))


def samples(definition: Definition, state: Any) -> Faults:
    """A sample gives the view that it was drawn from, breaks no invariant, and follows its seed."""
    game = definition.game
    view = game.view(state, state.turn)
    sample = game.sample_state(view, seed=0)
    if game.view(sample, state.turn) != view:
        yield "a sample gives another view than the one it was drawn from"
    if broken := game.violations(sample):
        yield f"a sample breaks {', '.join(broken)}"
    yield from (f"in a sample, {fault}" for fault in conservation(definition, sample))
    if game.sample_state(view, seed=0) != sample:
        yield "one seed gives two different samples"
    if len(hidden(definition, state)[state.turn]) >= _ENOUGH_TO_VARY and all(
        game.sample_state(view, seed=seed) == sample for seed in range(1, 9)
    ):
        yield "every seed gives the same sample"


def in_json(definition: Definition, state: Any) -> Faults:
    """A state and a view come back from JSON equal, and play on alike."""
    classes = [type(variant) for variant in state.variants]
    return _survives(definition, state, lambda value: loads(dumps(value), variants=classes))


def pickles(definition: Definition, state: Any) -> Faults:
    """A state and a view come back from a pickle equal, and play on alike."""
    return _survives(definition, state, lambda value: pickle.loads(pickle.dumps(value)))


def _survives(definition: Definition, state: Any, round_trip: Callable[[Any], Any]) -> Faults:
    game = definition.game
    view, copy = game.view(state, state.turn), round_trip(state)
    if copy != state or hash(copy) != hash(state) or round_trip(view) != view:
        yield "the state or its view comes back changed"
    actions = _tried(definition, state)
    if (_tried(definition, copy), game.outcome(copy)) != (actions, game.outcome(state)):
        yield "the state comes back with other actions or another outcome"
    if actions and game.step(copy, actions[0]) != game.step(state, actions[0]):
        yield f"the state comes back and answers '{actions[0]}' differently"


def judge(definition: Definition, state: Any) -> Faults:
    """Every shout gets a result, the order of arrival is of no account, and the judge's actions
    are accepted."""
    race = definition.race
    if race is None:
        return
    for shouts in _races(race, state):
        ruling, other = race.judge(state, shouts), race.judge(state, shouts[::-1])
        if (other.actions, other.results[::-1]) != (ruling.actions, ruling.results):
            yield f"the order of arrival changes the ruling on {shouts}"
        after = state
        for action in ruling.actions:
            after = definition.game.apply(after, action)
        results = zip(shouts, ruling.results, strict=True)
        acted = {shout.seat for shout, result in results if result in (Result.WON, Result.WRONG)}
        callers = [action.seat for action in ruling.actions if hasattr(action, "seat")]
        tied = len(callers) < len(ruling.actions)
        if race.waits_for_all(state):
            if not ruling.actions:
                yield f"a race that waits for all is not decided by {shouts}"
        elif tied != (Result.TIED in ruling.results) or sorted(callers) != sorted(acted):
            yield f"the actions and the results disagree for {shouts}"


def _races(race: Race, state: Any) -> Iterator[list[Shout]]:
    """Every seat shouts: one after another, and each word at once where there is a race."""
    words, seats = race.words(state, None), range(state.players)
    yield [
        Shout(seat, words[-seat % len(words)], at_ms=seat // 2, touch_ms=19 - seat)
        for seat in (seats if words else ())
    ]
    for word in words if race.contested(state) else ():
        yield [Shout(seat, word, at_ms=0, touch_ms=0 if seat else None) for seat in seats]


def sentences(definition: Definition, state: Any) -> Faults:
    """The help, the status lines and the outcome can be worded."""
    view = definition.game.view(state, state.turn)
    told = [*narration.help_sentences(view), *narration.status_sentences(view)]
    if outcome := definition.game.outcome(view):
        told += narration.outcome_sentences(outcome, view)
    yield from (f"the sentence {one.id!r} is blank" for one in told if not str(one).strip())


def events(definition: Definition, step: Transition) -> Faults:
    """Events turn a spectator's old zones into the new, and name no card that stays hidden."""
    if definition.game.apply(step.before, step.action) != step.after:
        yield "apply and step give different states"
    named = {card for event in step.events for card in event.cards} - shown(definition, step.events)
    for state in (step.before, step.after):
        named = named and named & hidden(definition, state)[None]
    if named:
        yield f"the events name {spell(sorted(named))}, which nobody saw{IF_SHOWN}"
    zones, laid = (_laid(definition, state, None) for state in (step.before, step.after))
    for event in step.events:
        if not _follow(definition, zones, event):
            yield f"{event} does not fit the zones as they lay"
    for zone, cards in (dict.fromkeys(zones, ()) | definition.zones_of(step.after)).items():
        followed = zones.get(zone, [])
        if not may_know(definition, zone, None):  # a shuffle has no event, but leaves cards blank
            known = zip_longest(followed, laid.get(zone, [])[: len(followed)])
            followed = [still and card for card, still in known]
        if not _fits(definition, step.after, zone, followed, list(cards), None):
            yield f"the events do not lead to {zone} as it now lies, in order: {step.events}"


def _follow(definition: Definition, zones: dict[Zone, list[Card | None]], event: Event) -> bool:
    """Follow an event as a client would. Say whether it could be done."""
    source, moved = zones.get(event.source, []), list(event.cards or [None] * event.count)
    if len(source) < event.count or len(moved) != event.count:
        return False
    if event.source == event.target:
        return True
    if not may_know(definition, event.source, None):
        zones[event.source] = [None] * (len(source) - event.count)
    elif Counter(moved) <= Counter(source):
        for card in moved:
            source.remove(card)
    else:
        return False
    target = zones.get(event.target, [])
    zones[event.target] = target + moved if event.under else moved + target
    for kind in definition.zones:
        if kind.per == "row" and not kind.places:
            row = [zones.pop(zone) for zone in list(zones) if zone.name == kind.name]
            zones.update({Zone(kind.name, at): held for at, held in enumerate(filter(None, row))})
    return True


def step_sentences(definition: Definition, step: Transition) -> Faults:
    """Something is said of every step."""
    if not narration.tell(step.action, step.events, before=definition.game.view(step.before, None)):
        yield f"nothing is said of '{step.action}'"


def step_json(definition: Definition, step: Transition) -> Faults:
    """An action and its events come back from JSON equal."""
    for value in (step.action, *step.events):
        if loads(dumps(value)) != value:
            yield f"{value!r} comes back from JSON changed"


OF_STATE: dict[str, Callable[[Definition, Any], Faults]] = {
    "testing.conservation": conservation,
    "testing.legal": legal,
    "testing.progress": progress,
    "testing.notation": notation,
    "testing.judge": judge,
    "testing.samples": samples,
    "testing.json": in_json,
    "testing.pickle": pickles,
    "testing.views": views,
    "testing.layout": layout,
    "testing.sentences": sentences,
}
OF_STEP: dict[str, Callable[[Definition, Transition], Faults]] = {
    "testing.events": events,
    "testing.json": step_json,
    "testing.sentences": step_sentences,
}
QUICK = {name: OF_STATE[name] for name in ("testing.conservation", "testing.progress")}
"""Those that are checked even where time is short."""
