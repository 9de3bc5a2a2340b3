"""A table, and the ways to open one."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Iterable
from typing import Any, Generic, overload

import attrs

from .. import records
from .._core import game as typed
from .._core.cards import Cards
from .._core.checks import MAX_INT, check_count, check_per_seat
from .._core.definition import Definition
from .._core.errors import SetupError, show
from .._core.game import Game
from .._core.registry import check_same_game, find_definition
from .._core.resigning import outcome_with
from .._core.shuffle import seed_bytes
from .._core.values import Outcome
from .._core.variants import VariantSpec
from ._limits import MAX_ACTIONS, MAX_UNANSWERED
from ._log import Log
from ._messages import A, Judged, S, Status, Totals, V
from ._race import Window
from ._timing import Timing

_DEFAULT_TIMING = Timing()


@attrs.frozen(repr=False)
class Table(Generic[S, V, A]):
    """One table at one moment. It is immutable, and holds every secret: never send it to a client.

    Get one from :func:`new`, :func:`from_record` or :func:`resume`; the constructor is private.
    """

    _setup: records.Record
    _log: Log
    _state: Any
    _position: int
    _timing: Timing
    _secret: bytes
    _earlier: Totals
    """The totals of the games before this one."""
    _last: Outcome | None = None
    _window: Window | None = None
    _judged: tuple[tuple[int, Judged], ...] = ()
    """Each seat's last shout that went through a window, by seat, for when it is sent again."""
    _unanswered: int = 0
    """How many turns in a row the host has played."""
    _age: int = 0
    """For how many milliseconds the position had stood when the frontend's clock read ``_now``."""
    _now: int | None = attrs.field(default=None, eq=lambda now: now is None)
    """``None`` until the table is first told the time, which is a change that must be saved."""
    _new_clock: bool = attrs.field(default=False, eq=False)
    """Whether the next time that it is told may be by another clock than ``_now``."""

    @property
    def state(self) -> S:
        """The whole game, hidden cards included."""
        state: S = self._state
        return state

    @property
    def position(self) -> int:
        """The number of the present position."""
        return self._position

    @property
    def names(self) -> tuple[str, ...]:
        """A name for each seat, or none."""
        return self._setup.names

    @property
    def timing(self) -> Timing:
        """How long the table waits."""
        return self._timing

    @property
    def status(self) -> Status:
        """How the game stands."""
        if self._state.turn is None:
            return Status.OVER
        if self._resigned and self._outcome:
            return Status.RESIGNED
        # In one window every seat may act.
        if self._log.count + self._setup.players > MAX_ACTIONS:
            return Status.STOPPED
        return Status.RESTING if self._unanswered >= MAX_UNANSWERED else Status.PLAYING

    @property
    def _ended(self) -> bool:
        return self.status not in (Status.PLAYING, Status.RESTING)

    @property
    def _definition(self) -> Definition:
        return find_definition(self._setup.game)

    @property
    def _game(self) -> Game[Any, Any, Any]:
        return self._definition.game

    @property
    def _resigned(self) -> tuple[int, ...]:
        return self._setup.resigned

    @property
    def _outcome(self) -> Outcome | None:
        return outcome_with(self._definition, self._state, self._resigned)

    @property
    def _totals(self) -> Totals:
        totals, outcome = self._earlier, self._outcome
        if outcome is None:
            return totals
        winners = () if outcome.is_draw else outcome.winners
        return Totals(
            totals.games + 1,
            tuple(wins + (seat in winners) for seat, wins in enumerate(totals.wins)),
            tuple(map(sum, zip(totals.scores, outcome.scores, strict=True))),
        )

    def __repr__(self) -> str:
        return f"<host.Table of {self._setup.game} at position {self._position}>"


AnyTable = Table[Any, Any, Any]


@overload
def new(
    game: str,
    *,
    players: int | None = None,
    variants: Iterable[VariantSpec] = (),
    dealer: int | None = None,
    seed: int | str | None = None,
    deck: Cards | None = None,
    names: Iterable[str] = (),
    timing: Timing = ...,
    secret: int | str | None = None,
) -> Table: ...
@overload
def new(
    game: Game[typed.S, typed.V, typed.A],
    *,
    players: int | None = None,
    variants: Iterable[VariantSpec] = (),
    dealer: int | None = None,
    seed: int | str | None = None,
    deck: Cards | None = None,
    names: Iterable[str] = (),
    timing: Timing = ...,
    secret: int | str | None = None,
) -> Table[typed.S, typed.V, typed.A]: ...
def new(
    game: str | Game[Any, Any, Any],
    *,
    players: int | None = None,
    variants: Iterable[VariantSpec] = (),
    dealer: int | None = None,
    seed: int | str | None = None,
    deck: Cards | None = None,
    names: Iterable[str] = (),
    timing: Timing = _DEFAULT_TIMING,
    secret: int | str | None = None,
) -> AnyTable:
    """Open a table for a game, given its name or module, or raise :class:`~cardrules.SetupError`.

    Without ``players``, there is one for each of the ``names``. The rest of the setup is that of
    the game's own ``new``, but for real play give neither ``seed`` nor ``deck``: a player could
    find a small seed by trying. The first deal then comes from the table's ``secret``, as every
    rematch does, and no deal or record tells anything of the next. The secret is drawn from the
    operating system, unless a test gives one to fix every deal.

    The table's clock starts at the first :func:`receive` or :func:`tick`.
    """
    key = _key(secret)
    setup = records.Record(
        game,
        players=players,
        variants=variants,
        dealer=dealer,
        seed=_seed(key, 0) if seed is None and deck is None else seed,
        deck=deck,
        names=names,
    )
    return opened(setup, timing, key)


@overload
def from_record(
    record: records.Record,
    *,
    game: str | None = None,
    position: int | None = None,
    totals: Totals | None = None,
    timing: Timing = ...,
    secret: int | str | None = None,
) -> Table: ...
@overload
def from_record(
    record: records.Record,
    *,
    game: Game[typed.S, typed.V, typed.A],
    position: int | None = None,
    totals: Totals | None = None,
    timing: Timing = ...,
    secret: int | str | None = None,
) -> Table[typed.S, typed.V, typed.A]: ...
def from_record(
    record: records.Record,
    *,
    game: str | Game[Any, Any, Any] | None = None,
    position: int | None = None,
    totals: Totals | None = None,
    timing: Timing = _DEFAULT_TIMING,
    secret: int | str | None = None,
) -> AnyTable:
    """Open a table where a record ends. An illegal action raises :class:`~cardrules.IllegalAction`.

    Its positions are numbered on from ``position``, by default the record's count of actions.
    ``totals`` are those of earlier games. If ``game`` is given, a record of any other raises
    :class:`~cardrules.SetupError`. The rest is as for :func:`new`.
    """
    if not isinstance(record, records.Record):
        raise SetupError(f"expected a records.Record, not {show(record)}")
    check_same_game(record.game, game, "record")
    table = opened(record, timing, _key(secret), totals)
    if position is None:
        return table
    return attrs.evolve(table, position=check_count(position, "position", 0, MAX_INT // 2))


def to_record(table: Table[object, object, object]) -> records.Record:
    """The present game so far. It gives away the deal, so show it only once the game has ended.

    Calls that changed nothing are left out. The tag ``resigned`` lists any seats that did, as in
    ``"2, 0"``. A rematch starts a new record, with no tags.
    """
    return attrs.evolve(check_table(table)._setup, actions=tuple(table._log))


def check_table(table: object) -> AnyTable:
    if not isinstance(table, Table):
        raise SetupError(f"expected a host.Table, not {show(table)}")
    return table


def opened(
    record: records.Record, timing: Timing, key: bytes, totals: Totals | None = None
) -> AnyTable:
    if not isinstance(timing, Timing):
        raise SetupError(f"timing must be a host.Timing, not {show(timing)}")
    if len(record.actions) > MAX_ACTIONS:
        raise SetupError(f"a table holds at most {MAX_ACTIONS:,} actions")
    if totals is None:
        totals = Totals(0, (0,) * record.players, (0,) * record.players)
    if not isinstance(totals, Totals):
        raise SetupError(f"totals must be a host.Totals, not {show(totals)}")
    for each in (totals.wins, totals.scores):
        check_per_seat(each, record.players, "totals")
    state, log = records.replay(record), Log().plus(record.actions)
    setup = attrs.evolve(record, actions=()) if record.actions else record
    return Table(setup, log, state, log.count, timing, key, totals)


def with_resignation(table: AnyTable, seat: int) -> AnyTable:
    setup = attrs.evolve(table._setup, resigned=(*table._resigned, seat))
    return attrs.evolve(table, setup=setup, unanswered=0)


def dealt_again(table: AnyTable) -> AnyTable:
    position = table._position + 1
    seed = _seed(table._secret, position)
    state = table._game.rematch(table._state, seed=seed)
    return attrs.evolve(
        table,
        setup=attrs.evolve(
            table._setup,
            dealer=state.dealer,
            seed=seed,
            deck=None,
            start=None,
            tags=None,
            resigned=(),
        ),
        log=Log(),
        state=state,
        position=position,
        earlier=table._totals,
        last=table._outcome,
        unanswered=0,
        age=0,
    )


def _key(secret: int | str | None) -> bytes:
    if secret is None:
        return secrets.token_bytes(32)
    return hmac.digest(b"cardrules.host", seed_bytes(secret), "sha256")


def _seed(key: bytes, position: int) -> str:
    """A record shows its seed, so a seed must not lead back to the key."""
    return hmac.digest(key, b"%d" % position, "sha256").hex()
