"""Running the checks on a state, a step or a game."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from difflib import get_close_matches
from typing import Any, TypeVar

from .. import AnyState, SetupError, Variant, records
from ..records import Record
from . import _promises as promises
from ._failure import BrokenInvariant
from ._kits import KITS

S = TypeVar("S", bound=AnyState)

Player = Callable[[Any], Any]
"""Gives the next action in a state, or ``None`` to stop."""

LEGAL = "testing.legal"
RECORD = "testing.record"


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
    check_game(record, lambda state: next(actions, None))


def check_waivers(variants: Iterable[Variant]) -> None:
    """Refuse a waiver that waives nothing. The engine itself refuses one of conservation."""
    for variant in variants:
        if isinstance(variant.waives, str):
            raise SetupError(f"variant {variant.name!r}: waives is a tuple of ids, not one text")
        invariants = KITS[variant.game].GAME.invariants
        for name in variant.waives:
            known = [*invariants.OF_STATE, *invariants.OF_STEP]
            known.remove(f"{variant.game}.conservation")
            if name not in known:
                nearest = get_close_matches(str(name), known, 1)
                hint = f" Did you mean {nearest[0]!r}?" if nearest else ""
                raise SetupError(
                    f"variant {variant.name!r} waives {name!r}, which is not an invariant that "
                    f"can be waived.{hint} Those are: {', '.join(known)}."
                )


def check_game(setup: Record, player: Player, only: str | None = None) -> Any:
    """Play from a record's deal, with every check or only one, and return the last state."""
    __tracebackhide__ = True
    state, played = records.replay(setup, 0), []
    try:
        _check_state(state, only)
        while (action := player(state)) is not None:
            played.append(action)
            state = _check_step(state, action, only)
        if only in (None, RECORD):
            _check_saved(changed(setup, actions=played), state)
    except BrokenInvariant as failure:
        failure.record = changed(setup, actions=played)
        raise
    return state


def changed(record: Record, **changes: Any) -> Record:
    kept = ("players", "dealer", "variants", "seed", "deck", "actions", "names")
    return Record(record.game, **{key: getattr(record, key) for key in kept} | changes)


def _check_state(state: Any, only: str | None) -> None:
    game = KITS[state.game].GAME
    with _blaming(LEGAL, state):
        _require(game.violations(state), game.invariants.OF_STATE, only, state)
    _keep(promises.OF_STATE, state, only, state)


def _check_step(before: Any, action: object, only: str | None) -> Any:
    game = KITS[before.game].GAME
    if game.why_illegal(before, action):
        game.apply(before, action)  # the caller's mistake: let the engine say so
    with _blaming(LEGAL, before):
        after, events = game.step(before, action)
    _require(game.step_violations(before, action, after), game.invariants.OF_STEP, only, before)
    _check_state(after, only)
    _keep(promises.OF_STEP, promises.Step(before, action, after, events), only, before)
    return after


def _check_saved(record: Record, state: object) -> None:
    with _blaming(RECORD, state):
        classes = [type(variant) for variant in record.variants]
        copy = records.loads(records.dumps(record), variants=classes)
        if copy != record or records.replay(copy) != state:
            raise _broken(RECORD, "the saved record replays another game", state)


def _require(
    violations: Iterable[str], invariants: Mapping[str, object], only: str | None, state: object
) -> None:
    for name in violations:
        if only in (None, name):
            claim = " ".join((invariants[name].__doc__ or "").split())
            raise _broken(name, f'this does not hold: "{claim}"', state)


def _keep(checks: Mapping[str, Any], subject: object, only: str | None, state: Any) -> None:
    for name, check in checks.items():
        if only in (None, name):
            with _blaming(name, state):
                for fault in check(KITS[state.game], subject):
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
        raise _broken(name, cause, state) from error


def _broken(name: str, fault: str, state: object) -> BrokenInvariant:
    return BrokenInvariant(name, f"{fault}\nAt {state!r}")
