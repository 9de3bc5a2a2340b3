"""What frontends rely on, whatever the game and its variants: the invariants that none may waive.

Each check yields what is wrong. It depends on its arguments alone, so a record replays it.
"""

import pickle
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any

from .. import FormatError, IllegalAction, dumps, loads, narration
from .._core.definition import Definition
from .._core.race import Race, Result, Shout
from . import _zones as zones
from ._playing import near_misses
from ._zones import Faults, Step

_ENOUGH_TO_VARY = 12
"""With so many cards hidden, samples that are all alike are no accident."""


def progress(definition: Definition, state: Any) -> Faults:
    """An unfinished game has an action. A finished one has none, and has scores."""
    game = definition.game
    result = game.outcome(state)
    going = [bool(game.legal_actions(state)), bool(game.to_act(state)), state.turn is not None]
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
    actions = game.legal_actions(state)
    listed = set(actions)
    if len(listed) < len(actions):
        yield "an action is listed twice"
    for action in dict.fromkeys((*actions, *near_misses(definition, state))):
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


def notation(definition: Definition, state: Any) -> Faults:
    """The actions of the seat in turn come back from their notation equal, and a slip of the
    finger raises nothing but ``FormatError``."""
    actions = definition.game.legal_actions(state, state.turn)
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
    game, viewer = definition.game, state.turn
    for seat in zones.viewers(state):
        view = game.view(state, seat)
        if leaked := zones.leaks(definition, state, seat):
            yield f"the view of seat {seat} names {leaked}{zones.IF_SHOWN}"
        if (game.outcome(view), game.to_act(view)) != (game.outcome(state), game.to_act(state)):
            yield f"the view of seat {seat} disagrees about who may act or who has won"
    if viewer is not None:
        view = game.view(state, viewer)
        if game.legal_actions(view) != game.legal_actions(state, viewer):
            yield f"the view of seat {viewer} lists other actions than the state"
        for action in near_misses(definition, state):
            own = getattr(action, "seat", None) == viewer
            if own and game.why_illegal(view, action) != game.why_illegal(state, action):
                yield f"the refusal of '{action}' depends on what that seat cannot see"


def samples(definition: Definition, state: Any) -> Faults:
    """A sample gives the view that it was drawn from, breaks no invariant, and follows its seed."""
    game = definition.game
    view = game.view(state, state.turn)
    sample = game.sample_state(view, seed=0)
    if game.view(sample, state.turn) != view:
        yield "a sample gives another view than the one it was drawn from"
    if broken := game.violations(sample):
        yield f"a sample breaks {', '.join(broken)}"
    yield from (f"in a sample, {fault}" for fault in zones.conservation(definition, sample))
    if game.sample_state(view, seed=0) != sample:
        yield "one seed gives two different samples"
    if len(zones.hidden(definition, state, state.turn)) >= _ENOUGH_TO_VARY and all(
        game.sample_state(view, seed=seed) == sample for seed in range(1, 9)
    ):
        yield "every seed gives the same sample"


def json(definition: Definition, state: Any) -> Faults:
    """A state and a view come back from JSON equal, and play on alike."""
    return _survives(definition, state, lambda value: _from_json(value, state))


def _from_json(value: object, state: Any) -> Any:
    return loads(dumps(value), variants=[type(variant) for variant in state.variants])


def pickles(definition: Definition, state: Any) -> Faults:
    """A state and a view come back from a pickle equal, and play on alike."""
    return _survives(definition, state, lambda value: pickle.loads(pickle.dumps(value)))


def _survives(definition: Definition, state: Any, round_trip: Callable[[Any], Any]) -> Faults:
    game = definition.game
    view, copy = game.view(state, state.turn), round_trip(state)
    if copy != state or hash(copy) != hash(state) or round_trip(view) != view:
        yield "the state or its view comes back changed"
    actions = game.legal_actions(state)
    if (game.legal_actions(copy), game.outcome(copy)) != (actions, game.outcome(state)):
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
    return (f"the sentence {one.id!r} is blank" for one in told if not str(one).strip())


def step_sentences(definition: Definition, step: Step) -> Faults:
    """Something is said of every step."""
    if not narration.tell(step.action, step.events, before=definition.game.view(step.before, None)):
        yield f"nothing is said of '{step.action}'"


def step_json(definition: Definition, step: Step) -> Faults:
    """An action and its events come back from JSON equal."""
    for value in (step.action, *step.events):
        if loads(dumps(value)) != value:
            yield f"{value!r} comes back from JSON changed"


OF_STATE: dict[str, Callable[[Definition, Any], Faults]] = {
    "testing.conservation": zones.conservation,
    "testing.legal": legal,
    "testing.progress": progress,
    "testing.notation": notation,
    "testing.judge": judge,
    "testing.json": json,
    "testing.pickle": pickles,
    "testing.views": views,
    "testing.layout": zones.layout,
    "testing.samples": samples,
    "testing.sentences": sentences,
}
OF_STEP: dict[str, Callable[[Definition, Step], Faults]] = {
    "testing.events": zones.events,
    "testing.json": step_json,
    "testing.sentences": step_sentences,
}
OF_DEAL: dict[str, Callable[[Definition, Any], Faults]] = {"testing.views": zones.deal_secrets}
