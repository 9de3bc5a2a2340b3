"""What frontends rely on, whatever the variants: the invariants that none may waive.

Each check yields what is wrong. It depends on its arguments alone, so a record replays it.
"""

import pickle
import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from .. import Card, Event, IllegalAction, Zone, dumps, loads, snap
from ._kits import Kit

Faults = Iterator[str]

_CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")


class Step(NamedTuple):
    before: Any
    action: Any
    after: Any
    events: tuple[Event, ...]


def progress(kit: Kit, state: Any) -> Faults:
    """An unfinished game has an action. A finished one has none, and has winners and scores."""
    game = kit.GAME
    result = game.outcome(state)
    going = [bool(game.legal_actions(state)), bool(game.to_act(state)), state.turn is not None]
    if result is None and not all(going):
        yield "the game is not over, but nobody can move"
    if result is not None:
        if any(going):
            yield "the game is over, but a seat can still act"
        if not result.winners or not set(result.winners) <= set(range(state.players)):
            yield f"the winners are {result.winners}, which are not one or more of the seats"
        if len(result.scores) != state.players:
            yield f"the scores are {result.scores}, not one for each of {state.players} seats"


def legal(kit: Kit, state: Any) -> Faults:
    """Listed, not refused and accepted are one thing, for near misses too."""
    game = kit.GAME
    actions = game.legal_actions(state)
    listed = set(actions)
    if len(listed) < len(actions):
        yield "an action is listed twice"
    for action in dict.fromkeys((*actions, *kit.near_misses(state))):
        refusal = game.why_illegal(state, action)
        if (refusal is None) != (action in listed):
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


def notation(kit: Kit, state: Any) -> Faults:
    """The actions of the seat in turn come back from their notation equal."""
    for action in kit.GAME.legal_actions(state, state.turn):
        if kit.GAME.parse_action(str(action)) != action:
            yield f"'{action}' is read back as another action"


def views(kit: Kit, state: Any) -> Faults:
    """A view names no hidden card, and answers for its seat as the state does."""
    game, viewer = kit.GAME, state.turn
    for seat in dict.fromkeys((viewer, None)):
        view = game.view(state, seat)
        if leaked := _named(state, f"{dumps(view)} {view!r}", kit.hidden(state, seat)):
            yield f"the view of seat {seat} names {leaked}"
        if (game.outcome(view), game.to_act(view)) != (game.outcome(state), game.to_act(state)):
            yield f"the view of seat {seat} disagrees about who may act or who has won"
    if viewer is not None:
        view = game.view(state, viewer)
        if game.legal_actions(view) != game.legal_actions(state, viewer):
            yield f"the view of seat {viewer} lists other actions than the state"
        for action in kit.near_misses(state):
            own = action.seat == viewer
            if own and game.why_illegal(view, action) != game.why_illegal(state, action):
                yield f"the refusal of '{action}' depends on what that seat cannot see"


def _named(state: Any, text: str, hidden: Iterable[Card]) -> str:
    """The hidden cards that a text names. A variant's options may name any."""
    named = set(_CARD.findall(text)).intersection(map(str, hidden))
    if named:
        options = [(variant, variant.to_mapping()) for variant in state.variants]
        named.difference_update(_CARD.findall(repr(options)))
    return " ".join(sorted(named))


def samples(kit: Kit, state: Any) -> Faults:
    """A sample gives the view that it was drawn from, and breaks no invariant."""
    game = kit.GAME
    view = game.view(state, state.turn)
    sample = game.sample_state(view, seed=0)
    if game.view(sample, state.turn) != view:
        yield "a sample gives another view than the one it was drawn from"
    if broken := game.violations(sample):
        yield f"a sample breaks {', '.join(broken)}"


def json(kit: Kit, state: Any) -> Faults:
    """A state and a view come back from JSON equal, and play on alike."""
    return _survives(kit, state, lambda value: _from_json(value, state))


def _from_json(value: object, state: Any) -> Any:
    return loads(dumps(value), variants=[type(variant) for variant in state.variants])


def pickles(kit: Kit, state: Any) -> Faults:
    """A state and a view come back from a pickle equal, and play on alike."""
    return _survives(kit, state, lambda value: pickle.loads(pickle.dumps(value)))


def _survives(kit: Kit, state: Any, round_trip: Callable[[Any], Any]) -> Faults:
    game = kit.GAME
    view, copy = game.view(state, state.turn), round_trip(state)
    if copy != state or hash(copy) != hash(state) or round_trip(view) != view:
        yield "the state or its view comes back changed"
    actions = game.legal_actions(state)
    if (game.legal_actions(copy), game.outcome(copy)) != (actions, game.outcome(state)):
        yield "the state comes back with other actions or another outcome"
    if actions and game.step(copy, actions[0]) != game.step(state, actions[0]):
        yield f"the state comes back and answers '{actions[0]}' differently"


def judge(kit: Kit, state: Any) -> Faults:
    """Every shout gets a result, the order of arrival is of no account, and the judge's actions
    are accepted."""
    if not isinstance(state, snap.State):
        return
    for shouts in _races(state):
        ruling = snap.judge(state, shouts)
        other = snap.judge(state, shouts[::-1])
        if (other.actions, other.results[::-1]) != (ruling.actions, ruling.results):
            yield f"the order of arrival changes the ruling on {shouts}"
        after, callers = state, []
        for action in ruling.actions:
            after = snap.apply(after, action)
            calls = action.calls if isinstance(action, snap.Tied) else (action,)
            callers += [call.seat for call in calls]
        counted = (snap.Result.WON, snap.Result.TIED, snap.Result.WRONG)
        results = zip(shouts, ruling.results, strict=True)
        if sorted(callers) != [shout.seat for shout, result in results if result in counted]:
            yield f"the actions and the results disagree for {shouts}"


def _races(state: snap.State) -> Iterator[list[snap.Shout]]:
    """Every seat shouts: each word in turn while a match shows, at once and one after another."""
    words, seats = state.words, range(state.players)
    yield [
        snap.Shout(seat, words[-seat % len(words)], at_ms=seat // 2, touch_ms=9 - seat or None)
        for seat in seats
    ]
    for word in words if snap.matches(state) else ():
        yield [snap.Shout(seat, word, at_ms=0, touch_ms=0 if seat else None) for seat in seats]


def events(kit: Kit, step: Step) -> Faults:
    """Events turn a spectator's old zones into the new, and name no card that stays hidden."""
    game = kit.GAME
    if game.apply(step.before, step.action) != step.after:
        yield "apply and step give different states"
    zones = kit.zones(game.view(step.before, None))
    for event in step.events:
        if not _move(zones, event, kit.ORDERED):
            yield f"{event} does not fit the zones as they lay"
    if zones != kit.zones(game.view(step.after, None)):
        yield f"the events do not lead to the spectator's new view: {step.events}"
    shown = {card for event in step.events for card in event.cards}
    if leaked := shown.intersection(kit.hidden(step.after, None)):
        leaked = leaked.intersection(kit.hidden(step.before, None))
    if leaked:
        yield f"the events name {' '.join(map(str, sorted(leaked)))}, which nobody saw"


def _move(zones: dict[Zone, tuple[Card, ...] | int], event: Event, ordered: bool) -> bool:
    """Follow an event as a client would. Say whether it could be done."""
    source, cards = zones.get(event.source, ()), event.cards
    if isinstance(source, int):
        zones[event.source], cards = source - event.count, cards[::-1]
    else:
        zones[event.source] = tuple(card for card in source if card not in cards)
    target = zones.get(event.target, ())
    if isinstance(target, int):
        zones[event.target] = target + event.count
    else:
        zones[event.target] = cards + target if ordered else tuple(sorted(cards + target))
    pools = [zones.pop(zone) for zone in list(zones) if zone.name == "pools"]
    zones.update({Zone("pools", place): pool for place, pool in enumerate(filter(None, pools))})
    if isinstance(source, int):
        return source >= event.count and len(cards) in (0, event.count)
    return len(set(cards) & set(source)) == event.count


def step_json(kit: Kit, step: Step) -> Faults:
    """An action and its events come back from JSON equal."""
    for value in (step.action, *step.events):
        if loads(dumps(value)) != value:
            yield f"{value!r} comes back from JSON changed"


OF_STATE: dict[str, Callable[[Kit, Any], Faults]] = {
    "testing.legal": legal,
    "testing.progress": progress,
    "testing.notation": notation,
    "testing.judge": judge,
    "testing.json": json,
    "testing.pickle": pickles,
    "testing.views": views,
    "testing.samples": samples,
}
OF_STEP: dict[str, Callable[[Kit, Step], Faults]] = {
    "testing.events": events,
    "testing.json": step_json,
}
