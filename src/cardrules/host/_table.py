"""A table, and the ways to open one."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import attrs

from .. import records
from .._core.cards import Cards
from .._core.definition import Definition
from .._core.errors import SetupError, show
from .._core.game import Game
from .._core.games import find_definition
from .._core.shuffle import seed_bytes
from .._core.variant import VariantSpec
from ._limits import MAX_ACTIONS
from ._log import Log
from ._messages import Judged
from ._race import Window
from ._timing import Timing

if TYPE_CHECKING:
    from .. import snap, snitchems

_DEFAULT_TIMING = Timing()


@attrs.frozen(repr=False)
class Table:
    """One table at one moment. It is immutable, and holds every secret: never send it to a client.

    Get one from :func:`new`, :func:`from_record` or :func:`resume`; the constructor is private.
    """

    _setup: records.Record
    _log: Log
    _state: Any
    _position: int
    _timing: Timing
    _secret: bytes
    _window: Window | None = None
    _judged: tuple[tuple[int, Judged], ...] = ()
    """Each seat's last shout that went through a window, by seat, for when it is sent again."""
    _age: int = 0
    """For how many milliseconds the position had stood when the frontend's clock read ``_now``."""
    _now: int | None = attrs.field(default=None, eq=False)
    """``None`` until the table is first told the time. It is not saved: clocks restart."""

    @property
    def state(self) -> snap.State | snitchems.State:
        """The whole game, hidden cards included."""
        state: snap.State | snitchems.State = self._state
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
    def _game(self) -> Game[Any, Any, Any]:
        return self._definition.game

    @property
    def _definition(self) -> Definition:
        return find_definition(self._setup.game)

    @property
    def _full(self) -> bool:
        """Whether a window, in which every seat may act, could take the game past its limit."""
        return self._log.count + self._setup.players > MAX_ACTIONS

    def __repr__(self) -> str:
        return f"<host.Table of {self._setup.game} at position {self._position}>"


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
) -> Table:
    """Open a table for the game of that name, or raise :class:`~cardrules.SetupError`.

    The setup is that of the game's own ``new``, but for real play give neither ``seed`` nor
    ``deck``: a player could find a small seed by trying. The first deal then comes from the
    table's ``secret``, as every rematch does, and no deal or record tells anything of the next.
    The secret is drawn from the operating system, unless a test gives one to fix every deal.

    The table's clock starts at the first :func:`receive` or :func:`tick`.
    """
    key = _key(secret)
    setup = records.Record(
        find_definition(game).name,
        players=players,
        variants=variants,
        dealer=dealer,
        seed=_seed(key, 0) if seed is None and deck is None else seed,
        deck=deck,
        names=names,
    )
    return opened(setup, timing, key)


def from_record(
    record: records.Record, *, timing: Timing = _DEFAULT_TIMING, secret: int | str | None = None
) -> Table:
    """Open a table where a record ends, at the position numbered as its count of actions.

    An illegal action raises :class:`~cardrules.IllegalAction`. The rest is as for :func:`new`.
    """
    if not isinstance(record, records.Record):
        raise SetupError(f"expected a records.Record, not {show(record)}")
    return opened(record, timing, _key(secret))


def to_record(table: Table) -> records.Record:
    """The present game so far. It gives away the deal, so show it only once the game is over.

    Calls that changed nothing are left out. A rematch starts a new record.
    """
    return attrs.evolve(table._setup, actions=tuple(table._log))


def opened(record: records.Record, timing: Timing, key: bytes) -> Table:
    if not isinstance(timing, Timing):
        raise SetupError(f"timing must be a host.Timing, not {show(timing)}")
    if len(record.actions) > MAX_ACTIONS:
        raise SetupError(f"a table holds at most {MAX_ACTIONS:,} actions")
    state, log = records.replay(record), Log().plus(record.actions)
    return Table(attrs.evolve(record, actions=()), log, state, log.count, timing, key)


def dealt_again(table: Table) -> Table:
    position = table._position + 1
    seed = _seed(table._secret, position)
    state = table._game.rematch(table._state, seed=seed)
    setup = attrs.evolve(table._setup, dealer=state.dealer, seed=seed, deck=None)
    return attrs.evolve(table, setup=setup, log=Log(), state=state, position=position, age=0)


def _key(secret: int | str | None) -> bytes:
    if secret is None:
        return secrets.token_bytes(32)
    return hmac.digest(b"cardrules.host", seed_bytes(secret), "sha256")


def _seed(key: bytes, position: int) -> str:
    """A record shows its seed, so a seed must not lead back to the key."""
    return hmac.digest(key, b"%d" % position, "sha256").hex()
