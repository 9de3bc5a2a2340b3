"""Running the checks on a state, a step or a game."""

from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

import attrs

from .. import AnyState, CardRulesError, FormatError, HookError, SetupError, Variant, records
from .._core.catalog import idle_waivers
from .._core.checks import check_count
from .._core.hooks import claim_of
from .._core.registry import find_definition
from ..records import Record
from . import _promises as promises
from ._playing import Player, every_action
from ._zones import Step

S = TypeVar("S", bound=AnyState)

LEGAL = "testing.legal"
RECORD = "testing.record"


class BrokenInvariant(CardRulesError, AssertionError):
    """A check has failed. If an exception made it fail, that is its ``__cause__``."""

    invariant: str
    """The id of the invariant."""
    message: str
    """What is wrong, and where. Its wording may change."""
    record: Record | None
    """A game that ends at the fault; ``None`` from :func:`check_state` and :func:`check_step`,
    or if a hook fails at the deal."""

    def __init__(self, invariant: str, message: str, record: Record | None = None) -> None:
        super().__init__(invariant, message)
        self.invariant = invariant
        self.message = message
        self.record = record

    def __str__(self) -> str:
        summary = f"{self.invariant} is broken: {self.message}"
        if self.record is None:
            return summary
        try:
            text = records.dumps(self.record).rstrip()
        except FormatError:  # the fault may be an option that cannot be saved
            text = repr(self.record)
        return f"{summary}\n\nThis record replays it:\n\n{text}"


def check_state(state: AnyState) -> None:
    """Check every invariant of a state, or raise :class:`BrokenInvariant`.

    >>> testing.check_state(snap.position(piles=["7H", "7C 2S"]))
    """
    __tracebackhide__ = True
    check_waivers(state.variants)
    _check_state(state, None)


def check_step(state: S, action: object) -> S:
    """Apply an action, check the step and the new state, and return that state.

    Raises :class:`BrokenInvariant`, or :class:`~cardrules.IllegalAction` if the action is refused.

    >>> state = snap.new(seed=7)
    >>> testing.check_step(state, snap.Flip(state.turn)).quiet_flips
    1
    """
    __tracebackhide__ = True
    check_waivers(state.variants)
    after: S = _check_step(state, action, None)
    return after


def check_record(record: Record) -> None:
    """Check every state and step of a game, and that its record can be saved and replayed.

    Raises :class:`BrokenInvariant`, whose record stops at the first fault, or
    :class:`~cardrules.IllegalAction` if an action is refused.
    """
    __tracebackhide__ = True
    check_waivers(record.variants)
    actions = iter(record.actions)
    play_checked(record, lambda state: next(actions, None))


class Explored(NamedTuple):
    """How far :func:`explore` got."""

    states: int
    """How many different states it checked, the first included."""
    complete: bool
    """Whether those were all that can be reached."""


def explore(state: AnyState, *, budget: int = 50_000) -> Explored:
    """Check the invariants at every state that play can reach, nearest first.

    It tries every action, ties included, and stops after ``budget`` states. Two states count as
    one only if they are equal, hidden cards and all. A fault raises :class:`BrokenInvariant`, with
    the shortest record that leads to one.

    >>> testing.explore(snitchems.position(hands=["AS KD", "6H QS"], table="7H", stock=""))
    Explored(states=8, complete=True)
    """
    __tracebackhide__ = True
    check_count(budget, "budget", most=2**64)
    check_waivers(state.variants)
    definition, queue = find_definition(state.game), deque([state])
    game, paths = definition.game, dict[Any, Any]({state: ()})
    path: Any = ()  # the last action and the path before it, so that paths share their beginnings
    try:
        _check_rules(state)
        while queue:
            before = queue.popleft()
            path = paths[before]
            with _blaming(LEGAL, before):
                for action in every_action(definition, before):
                    path = (action, paths[before])
                    after = game.apply(before, action)
                    _require(game.step_violations(before, action, after), None, before)
                    if after not in paths:
                        if len(paths) == budget:
                            return Explored(budget, complete=False)
                        _check_rules(after)
                        paths[after] = path
                        queue.append(after)
    except BrokenInvariant as failure:
        actions: deque[object] = deque()
        while path:
            action, path = path
            actions.appendleft(action)
        with suppress(SetupError):  # a first state that is at fault cannot be a record's start
            failure.record = Record(state.game, start=state, actions=actions)
        raise
    return Explored(len(paths), complete=True)


def _check_rules(state: Any) -> None:
    with _blaming(LEGAL, state):
        _require(find_definition(state.game).game.violations(state), None, state)
    _keep(
        {name: promises.OF_STATE[name] for name in ("testing.conservation", "testing.progress")},
        state,
        None,
        state,
    )


def check_waivers(variants: tuple[Variant, ...]) -> None:
    """Refuse a waiver that waives nothing. The engine only warns of one."""
    if any(variant.waives for variant in variants):
        for fault in idle_waivers(variants, find_definition(variants[0].game).invariants):
            raise SetupError(fault)


def play_checked(setup: Record, player: Player, only: str | None = None) -> Any:
    """Play from a record's deal, with every check or only one, and return the last state."""
    __tracebackhide__ = True
    state, played = records.replay(setup, 0), []
    try:
        _check_state(state, only)
        _keep(promises.OF_DEAL, state, only, state)
        while (action := player(state)) is not None:
            played.append(action)
            state = _check_step(state, action, only)
        if only in (None, RECORD):
            _check_saved(attrs.evolve(setup, actions=played), state)
    except BrokenInvariant as failure:
        failure.record = attrs.evolve(setup, actions=played)
        raise
    return state


def _check_state(state: Any, only: str | None) -> None:
    game = find_definition(state.game).game
    with _blaming(LEGAL, state):
        _require(game.violations(state), only, state)
    _keep(promises.OF_STATE, state, only, state)


def _check_step(before: Any, action: object, only: str | None) -> Any:
    game = find_definition(before.game).game
    if game.why_illegal(before, action):
        game.apply(before, action)  # the caller's mistake: let the engine say so
    with _blaming(LEGAL, before):
        after, events = game.step(before, action)
        _require(game.step_violations(before, action, after), only, before)
    _check_state(after, only)
    _keep(promises.OF_STEP, Step(before, action, after, events), only, before)
    return after


def _check_saved(record: Record, state: object) -> None:
    with _blaming(RECORD, state):
        classes = [type(variant) for variant in record.variants]
        copy = records.loads(records.dumps(record), variants=classes)
        if copy != record or records.replay(copy) != state:
            raise _broken(RECORD, "the saved record replays another game", state)


def _require(violations: Iterable[str], only: str | None, state: Any) -> None:
    for name in violations:
        if only in (None, name):
            known = dict(find_definition(state.game).invariants)
            for variant in state.variants:
                known |= {**variant.state_invariants(), **variant.step_invariants()}
            claim = claim_of(known.get(name)) or name
            raise _broken(name, f'this does not hold: "{claim}"', state)


def _keep(checks: Mapping[str, Any], subject: object, only: str | None, state: Any) -> None:
    for name, check in checks.items():
        if only in (None, name):
            with _blaming(name, state):
                for fault in check(find_definition(state.game), subject):
                    raise _broken(name, fault, state)


@contextmanager
def _blaming(name: str, state: object) -> Iterator[None]:
    """An exception, which is most likely a hook's, fails the check that met it."""
    try:
        yield
    except BrokenInvariant:
        raise
    except Exception as error:
        cause = ", ".join([f"{type(error).__name__}: {error}", *getattr(error, "__notes__", ())])
        raised = error.__cause__ if isinstance(error, HookError) else None
        raise _broken(name, cause, state) from raised or error


def _broken(name: str, fault: str, state: object) -> BrokenInvariant:
    return BrokenInvariant(name, f"{fault}\nAt {state!r}")
