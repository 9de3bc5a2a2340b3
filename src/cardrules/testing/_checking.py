"""Running the checks: on a state, a step, a record, every reachable state, or random games."""

import sys
import traceback
import warnings
from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import cycle
from typing import Any, NamedTuple, TypeVar

import attrs

from .. import AnyState, CardRulesError, FormatError, Game, HookError, SetupError, Variant, records
from .._core.catalog import idle_waivers
from .._core.checks import check_count
from .._core.hooks import claim_of
from .._core.registry import add_game, find_definition
from ..kit import Definition
from ..records import Record
from . import _promises as promises
from ._playing import MAX_ACTIONS, Player, every_action, rule_sets, seeded_player, tables
from ._secrets import Secrets

S = TypeVar("S", bound=AnyState)

LEGAL = "testing.legal"
RECORD = "testing.record"
SECRETS = "testing.secrets"

# The budgets are counts. Unlike a clock, they give the same result on any machine.
_GAMES, _ACTIONS = 30, 2_000
"""By default, so many games are played, or so many actions once each table has had a game."""
_IN_FULL, _EVERY = 150, 50
"""By default, the slow checks are made at so many first steps, and then at one step in so many."""
_DEALS, _STEPS = 400, 6_000
"""For each of the two stages of shrinking. A step under a slow check counts as many."""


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
    _check_state(state, None, promises.OF_STATE)


def check_step(state: S, action: object) -> S:
    """Apply an action, check the step and the new state, and return that state.

    Raises :class:`BrokenInvariant`, or :class:`~cardrules.IllegalAction` if the action is refused.

    >>> state = snap.new(seed=7)
    >>> testing.check_step(state, snap.Flip(state.turn)).quiet_flips
    1
    """
    __tracebackhide__ = True
    check_waivers(state.variants)
    step = _make(state, action, None)
    _check_step(step, None)
    after: S = step.after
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
    if not isinstance(state, definition.state):
        raise TypeError(f"explore takes a whole state, not {type(state).__name__}")
    game, paths = definition.game, dict[Any, Any]({state: ()})
    path: Any = ()  # the last action and the path before it, so that paths share their beginnings
    try:
        _check_state(state, None, promises.QUICK)
        while queue:
            before = queue.popleft()
            path = paths[before]
            with _blaming(LEGAL, before):
                for action in every_action(definition, before):
                    path = (action, paths[before])
                    after = game.apply(before, action)
                    _require(
                        game.step_violations(before, action, after), None, before, action, after
                    )
                    if after not in paths:
                        if len(paths) == budget:
                            return Explored(budget, complete=False)
                        _check_state(after, None, promises.QUICK)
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


def check_game(
    game: Game[Any, Any, Any] | Definition | str, *, games: int | None = None, seed: int | str = 0
) -> None:
    """Play whole games, and check that a game keeps its contract and its secrets.

    Give the module or the name of a known game, or a definition, which is handed to
    :func:`~cardrules.add_game`. It is played plain at each size of table, and then in each of
    its :func:`rule_sets`. The rest is as for :func:`check_variant`.

    >>> testing.check_game(snitchems, games=1)
    """
    __tracebackhide__ = True
    if isinstance(game, Definition):
        add_game(game)
        game = game.name
    _check(_setups(find_definition(game).game, []), games, seed)


def check_variant(variant: Variant, *, games: int | None = None, seed: int | str = 0) -> None:
    """Play whole games under a variant, and check its invariants and the game's contract.

    It is played alone at each size of table, and then in each of its :func:`rule_sets`. Give a
    number of ``games`` to have every check made at every step. By default the call takes seconds:
    after 150 steps, the slow checks are made at each new kind of step, and at one in 50. The same
    ``seed`` plays the same games.

    A fault raises :class:`BrokenInvariant`, with the shortest record found that replays it. A
    variant that cannot be dealt at each table size, or waives what it may not, raises
    :class:`~cardrules.SetupError`. A game still going after 2,000 actions gives a warning.
    """
    __tracebackhide__ = True
    if not isinstance(variant, Variant) or not hasattr(variant, "game"):
        raise SetupError(
            f"check_variant takes an instance of a Variant, such as MyRule(), not {variant!r}"
        )
    try:
        _check(_setups(find_definition(variant.game).game, [variant]), games, seed)
    except HookError as error:  # at a deal, so there is no game to record
        if error.hook in ("replace", "wrap", "start_tally"):
            raise
        raise BrokenInvariant(LEGAL, str(error)) from error.__cause__ or error


def _check(setups: Sequence[Record], games: int | None, seed: int | str) -> None:
    __tracebackhide__ = True
    check_waivers(setups[0].variants)
    most, made = check_count(_GAMES if games is None else games, "games"), 0
    for number, setup in zip(range(most), cycle(setups)):
        if games is None and made > _ACTIONS and number >= len(setups):
            return
        deal = attrs.evolve(setup, seed=(key := f"{seed}-{number}"))
        in_full = sys.maxsize if games else _IN_FULL - made
        try:
            last, count = play_checked(deal, seeded_player(deal.game, key), in_full=in_full)
        except BrokenInvariant as found:
            failure = found
            break
        made += count
        if last.turn is not None:
            warnings.warn(
                f"a game was given up after {MAX_ACTIONS:,} actions, at {last!r}", stacklevel=3
            )
    else:
        return
    raise _Shrinking(failure, setups).failure.with_traceback(None)


def _setups(game: Game[Any, Any, Any], variants: list[Variant]) -> list[Record]:
    """Every table: these variants alone first, and then each rule set in turn, at varying sizes."""
    alone, *combined = (tables(game, rules) for rules in rule_sets(game, variants))
    _check_sizes(find_definition(game), alone[0])
    deals = alone + [
        sizes[(place + lap) % len(sizes)]
        for lap in range(len(alone))
        for place, sizes in enumerate(combined)
        if lap < len(sizes)
    ]
    return [Record(game.NAME, players=one.players, variants=one.variants, seed=0) for one in deals]


def _check_sizes(definition: Definition, dealt: Any) -> None:
    """Each table size that the rules name can be dealt, unless a variant itself refuses it."""
    own, catalog = {type(variant).__module__ for variant in dealt.variants}, definition.variants
    for players in getattr(catalog.rules_of(dealt).hooks, "table_sizes", definition.players):
        try:
            definition.game.new(players=players, variants=dealt.variants, seed=0)
        except SetupError as error:
            frames = traceback.walk_tb(error.__traceback__)
            if own.isdisjoint(frame.f_globals["__name__"] for frame, _ in frames):
                raise SetupError(
                    f"the rules allow {players} players, but {error}. Mend that, or leave "
                    f"{players} out of the table sizes"
                ) from None


def check_waivers(variants: tuple[Variant, ...]) -> None:
    """Refuse a waiver that waives nothing. The engine only warns of one."""
    if any(variant.waives for variant in variants):
        for fault in idle_waivers(variants, find_definition(variants[0].game).invariants):
            raise SetupError(fault)


def play_checked(
    setup: Record, player: Player, only: str | None = None, in_full: int = sys.maxsize
) -> tuple[Any, int]:
    """Play from a record's deal, with every check or only one. Give the last state and the count.

    After ``in_full`` steps, the slow checks are made now and then, and at each new kind of step.
    """
    __tracebackhide__ = True
    state, played, kinds = records.replay(setup, 0), list[Any](), set[object]()
    try:
        _check_state(state, only, promises.OF_STATE)
        secrets = Secrets(find_definition(setup.game), setup, state)
        _keep(SECRETS, secrets.of_deal(), only, state)
        while (action := player(state)) is not None:
            played.append(action)
            step = _make(state, action, only)
            kind = type(action), step.after.turn is None, frozenset(e.rule for e in step.events)
            thorough = len(played) <= in_full or len(played) % _EVERY == 0 or kind not in kinds
            if thorough:
                _check_step(step, only)
            else:
                _check_state(step.after, only, promises.QUICK)
            _keep(SECRETS, secrets.of_step(step, with_twins=thorough), only, state)
            kinds.add(kind)
            state = step.after
            if setup.luck is not None and len(played) == setup.luck_after:
                state = attrs.evolve(state, luck=setup.luck)
        if only in (None, RECORD):
            _check_saved(attrs.evolve(setup, actions=played), state)
    except BrokenInvariant as failure:
        failure.record = attrs.evolve(setup, actions=played)
        raise
    return state, len(played)


def _make(before: Any, action: object, only: str | None) -> promises.Transition:
    game = find_definition(before.game).game
    if game.why_illegal(before, action):
        game.apply(before, action)  # the caller's mistake: let the engine say so
    with _blaming(LEGAL, before):
        step = promises.Transition(before, action, *game.step(before, action))
        _require(game.step_violations(before, action, step.after), only, before, action, step.after)
    return step


def _check_state(state: Any, only: str | None, checks: Mapping[str, Any]) -> None:
    definition = find_definition(state.game)
    with _blaming(LEGAL, state):
        _require(definition.game.violations(state), only, state)
    for name, check in checks.items():
        _keep(name, check(definition, state), only, state)


def _check_step(step: promises.Transition, only: str | None) -> None:
    _check_state(step.after, only, promises.OF_STATE)
    for name, check in promises.OF_STEP.items():
        _keep(name, check(find_definition(step.before.game), step), only, step.before)


def _check_saved(record: Record, state: object) -> None:
    with _blaming(RECORD, state):
        classes = [type(variant) for variant in record.variants]
        copy = records.loads(records.dumps(record), variants=classes)
        if copy != record or records.replay(copy) != state:
            raise _broken(RECORD, "the saved record replays another game", state)


def _require(violations: Iterable[str], only: str | None, state: Any, *step: object) -> None:
    """The variants' own invariants are asked too, in case the game leaves them out."""
    definition = find_definition(state.game)
    rules = definition.variants.rules_of(state)
    known = rules.step_invariants if step else rules.state_invariants
    added = [id for id in known if id not in definition.invariants and not known[id](state, *step)]
    for name in (*violations, *added):
        if only in (None, name):
            claim = claim_of({**definition.invariants, **known}.get(name)) or name
            raise _broken(name, f'this does not hold: "{claim}"', state)


def _keep(name: str, faults: promises.Faults, only: str | None, state: Any) -> None:
    if only in (None, name):
        with _blaming(name, state):
            for fault in faults:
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


def _size(record: Record) -> tuple[int, int, int]:
    return len(record.actions), len(record.variants), record.players


class _Shrinking:
    """The search for the shortest record of a failure.

    One action changes the meaning of all that follow, so shrinking the choices that made a game
    gets little. This looks for other deals that fail sooner, and then cuts what is not needed.
    """

    def __init__(self, failure: BrokenInvariant, setups: Sequence[Record]) -> None:
        self.failure = failure
        cost = {**dict.fromkeys(promises.OF_STATE, 10), SECRETS: 100}.get(failure.invariant, 1)
        for stage in (self._redeal, self._cut):
            self._steps = _STEPS // cost
            stage(setups)

    @property
    def _best(self) -> Record:
        assert self.failure.record is not None
        return self.failure.record

    def _redeal(self, setups: Sequence[Record]) -> None:
        rules: set[Variant] = set(self._best.variants)
        simpler = [setup for setup in setups if rules.issuperset(setup.variants)]
        for seed, setup in zip(range(_DEALS), cycle(simpler)):
            if self._steps <= 0 or not self._best.actions:
                break
            player = seeded_player(setup.game, seed, len(self._best.actions))
            self._attempt(attrs.evolve(setup, seed=seed), player)

    def _cut(self, setups: Sequence[Record]) -> None:
        length = len(self._best.actions)
        while length := length // 2:
            start = len(self._best.actions) - length
            while start >= 0 and self._steps > 0:
                actions = self._best.actions
                self._replay(self._best, actions[:start] + actions[start + length :])
                start = min(start, len(self._best.actions)) - length
        for setup in setups:
            best = self._best
            if setup.players <= best.players and set(setup.variants) <= set(best.variants):
                self._replay(attrs.evolve(setup, seed=best.seed), best.actions)
                with suppress(SetupError):  # the same deal needs the same table
                    self._replay(attrs.evolve(best, variants=setup.variants), best.actions)

    def _replay(self, setup: Record, actions: Sequence[object]) -> None:
        """Try the actions, less those that are no longer legal."""
        definition, left = find_definition(setup.game), iter(actions)

        def player(state: Any) -> Any:
            adapted = (definition.strategies.adapt(state, action) for action in left)
            return next(
                (one for one in adapted if not definition.game.why_illegal(state, one)), None
            )

        self._attempt(setup, player)

    def _attempt(self, setup: Record, player: Player) -> None:
        """Play with the one check, and keep a smaller failure if all the checks agree on it."""

        def counted(state: Any) -> Any:
            self._steps -= 1
            return player(state)

        # The variant may have some other fault, met here with its check turned off.
        with suppress(Exception):
            try:
                play_checked(setup, counted, only=self.failure.invariant)
            except BrokenInvariant as found:
                if found.record and _size(found.record) < _size(self._best):
                    self._confirm(found.record)

    def _confirm(self, record: Record) -> None:
        try:
            check_record(record)
        except BrokenInvariant as found:
            if found.invariant == self.failure.invariant:
                found.__suppress_context__ = True
                self.failure = found
