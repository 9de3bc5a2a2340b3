"""A table, the ways to open one, and what its owner may do to it."""

from __future__ import annotations

import hmac
import secrets
from collections.abc import Iterable, Mapping
from typing import Any, Generic, NamedTuple

import attrs

from .. import records
from .._core.cards import Cards
from .._core.checks import MAX_INT, check_count, check_list, check_seat
from .._core.definition import Definition
from .._core.errors import SetupError, show
from .._core.game import Game
from .._core.registry import check_same_game, find_definition
from .._core.resigning import outcome_with
from .._core.shuffle import seed_bytes
from .._core.values import Outcome
from .._core.variants import VariantSpec
from .._players import find_bot
from ._log import Log
from ._messages import A, Action, Judged, S, State, Status, Totals, V, View
from ._race import Grace, Referee, Timing, Window, check_timing

MAX_ACTIONS = 30_000
"""The most actions in one game. Snap with no calls never ends, and a table must stay small."""
MAX_UNANSWERED = 200
"""The most turns in a row that the host and the bots play before the table rests."""
MAX_AGE = MAX_INT // 2

_DEFAULT_TIMING = Timing()


class Resignation(NamedTuple):
    seat: int
    after: int
    """How many actions had been made."""


@attrs.frozen(repr=False)
class Thought:
    """What a bot has decided, on its way from :func:`think` to :func:`tick`. It holds secrets."""

    _position: int
    _seat: int
    _bot: str
    _sends: tuple[tuple[int, Any], ...]
    """Each shout or move that it has yet to make, after its age, soonest first."""


@attrs.frozen(repr=False, slots=False, kw_only=True)
class Table(Generic[S, V, A]):
    """One table at one moment. It is immutable, and holds every secret: never send it to a client.

    Get one from :func:`new`, :func:`from_record` or :func:`resume`, and pass it to
    :func:`receive` and :func:`tick`, which give the next.
    """

    # What lasts from game to game
    _definition: Definition = attrs.field(eq=lambda definition: definition.name)
    _timing: Timing
    _secret: bytes
    _bots: tuple[str | None, ...]
    _scenes: bool = False
    _earlier: Totals
    """The totals of the games before this one."""
    _last: Outcome | None = None
    _last_resigned: tuple[int, ...] = ()
    _unanswered: int | None = 0
    """How many turns have passed since a person acted; ``None`` if no person ever had a seat."""

    # This game
    _setup: records.Record
    """Its record, with no actions and no resignations."""
    _log: Log
    _state: Any
    _resignations: tuple[Resignation, ...] = ()

    # This position
    _position: int
    _decision: int
    """The position at which the present decision opened: an earlier one only where several seats
    decide at once."""
    _age: int = 0
    """For how many milliseconds the decision had stood when the frontend's clock read ``_now``."""
    _now: int | None = None
    """``None`` while the table's clock is stopped, until it is next told the time."""
    _window: Window | None = None
    _grace: Grace | None = None
    _thoughts: tuple[Thought, ...] = ()
    _judged: tuple[tuple[int, Judged], ...] = ()
    """Each seat's last shout that went through a window, by seat, for when it is sent again."""
    _untold: bool = False
    """Whether the owner has changed the table, and the seats have yet to hear of it."""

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
    def bots(self) -> tuple[str | None, ...]:
        """For each seat the name of its bot, or ``None`` for a person."""
        return self._bots

    @property
    def scenes(self) -> bool:
        """Whether each update carries its :func:`scene`."""
        return self._scenes

    @property
    def resigned(self) -> tuple[int, ...]:
        """The seats that have resigned from this game, in that order."""
        return tuple([one.seat for one in self._resignations])

    @property
    def status(self) -> Status:
        """How the game stands."""
        if self._state.turn is None:
            return Status.OVER
        if self._resignations and self.outcome:
            return Status.RESIGNED
        if self._log.count + len(self._bots) > MAX_ACTIONS:  # in one window every seat may act
            return Status.STOPPED
        return Status.RESTING if (self._unanswered or 0) >= MAX_UNANSWERED else Status.PLAYING

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended, with any resignations taken into account."""
        return outcome_with(self._definition, self._state, self.resigned)

    @property
    def totals(self) -> Totals:
        """The running totals, with this game once it has an outcome."""
        totals, outcome = self._earlier, self.outcome
        if outcome is None:
            return totals
        winners = () if outcome.is_draw else outcome.winners
        return Totals(
            totals.games + 1,
            [wins + (seat in winners) for seat, wins in enumerate(totals.wins)],
            map(sum, zip(totals.scores, outcome.scores, strict=True)),
        )

    @property
    def thinking(self) -> bool:
        """Whether a bot has something to :func:`think` about."""
        return bool(self._unasked) and self.status is Status.PLAYING

    @property
    def _unasked(self) -> list[int]:
        """The seats whose bots may act, and have yet to decide."""
        if not any(self._bots):
            return []
        done = (*self.resigned, *(thought._seat for thought in self._thoughts))
        deciding = self._definition.game.to_act(self._state)
        return [seat for seat in deciding if self._bots[seat] and seat not in done]

    def _is_open(self, position: int, actor: int | None) -> bool:
        """A position stays open while others make their part of a decision, but not one's own."""
        if not self._decision <= position < self._position:
            return position == self._position
        since = list(self._log)[position - self._position :]
        return all(self._definition.game.parse_action(line).seat != actor for line in since)

    @property
    def _ended(self) -> bool:
        return self.status not in (Status.PLAYING, Status.RESTING)

    @property
    def _referee(self) -> Referee | None:
        if (race := self._definition.race) is None:
            return None
        return Referee(self._definition, race, self._state, self._timing, self._window, self._grace)

    def __repr__(self) -> str:
        return f"<host.Table of {self._setup.game} at position {self._position}>"

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_definition": None}  # which holds functions that do not pickle

    def __setstate__(self, fields: dict[str, Any]) -> None:
        vars(self).update(fields, _definition=find_definition(fields["_setup"].game))


def evolve(table: Table, **changes: object) -> Table:
    """As ``attrs.evolve``, in a tenth of the time. Every step does this several times."""
    copy = object.__new__(Table)
    fields = vars(copy)
    fields.update(vars(table))
    for name, value in changes.items():
        fields[_FIELDS[name]] = value
    return copy


_FIELDS = {field.alias: field.name for field in attrs.fields(Table)}


def new(
    game: str | Game[State, View, Action],
    *,
    players: int | None = None,
    variants: Iterable[VariantSpec] = (),
    dealer: int | None = None,
    seed: int | str | None = None,
    deck: Cards | None = None,
    names: Iterable[str] = (),
    bots: Mapping[int, str | None] | None = None,
    timing: Timing = _DEFAULT_TIMING,
    scenes: bool = False,
    secret: int | str | None = None,
) -> Table[State, View, Action]:
    """Open a table for a game, given its name or module, or raise :class:`~cardrules.SetupError`.

    >>> host.new("snitchems", names=["Anna", "Robot"], bots={1: "search"}).bots
    (None, 'search')

    Without ``players``, there is one for each of the ``names``. ``bots`` names the bot of each
    seat that the host is to play. With ``scenes``, each update carries its :func:`scene`.

    The rest of the setup is that of the game's own ``new``, but for real play give neither
    ``seed`` nor ``deck``: a player could find a small seed by trying. Every deal then comes from
    the table's ``secret``, which is drawn from the operating system unless a test gives one.
    The table's clock starts at the first :func:`receive` or :func:`tick`.
    """
    key = _key(secret)
    setup = records.Record(
        game,
        players=players,
        variants=variants,
        dealer=dealer,
        seed=drawn(key, 0) if seed is None and deck is None else seed,
        deck=deck,
        names=names,
    )
    return _seated(opened(_with_luck(setup, key), timing, key), bots, scenes)


def from_record(
    record: records.Record,
    *,
    game: str | Game[State, View, Action] | None = None,
    position: int | None = None,
    totals: Totals | None = None,
    bots: Mapping[int, str | None] | None = None,
    timing: Timing = _DEFAULT_TIMING,
    scenes: bool = False,
    secret: int | str | None = None,
) -> Table[State, View, Action]:
    """Open a table where a record ends. An illegal action raises :class:`~cardrules.IllegalAction`.

    Its positions are numbered on from ``position``, by default the record's count of actions.
    ``totals`` are those of earlier games. If ``game`` is given, a record of any other raises
    :class:`~cardrules.SetupError`. The rest is as for :func:`new`.
    """
    if not isinstance(record, records.Record):
        raise SetupError(f"expected a records.Record, not {show(record)}")
    check_same_game(record.game, game, "record")
    key = _key(secret)
    table = opened(_with_luck(record, key), timing, key, totals)
    if position is not None:
        position = check_count(position, "position", 0, MAX_INT // 2)  # with room to count on
        table = evolve(table, position=position, decision=position)
    return _seated(table, bots, scenes)


def to_record(table: Table[object, object, object]) -> records.Record:
    """The present game so far. It gives away the deal, so show it only once the game has ended.

    Calls that changed nothing are left out. :attr:`Step.finished` hands over each whole game.
    """
    setup = check_table(table)._setup
    return attrs.evolve(setup, actions=tuple(table._log), resigned=table.resigned)


def change(
    table: Table[S, V, A],
    *,
    bots: Mapping[int, str | None] | None = None,
    timing: Timing | None = None,
    scenes: bool | None = None,
) -> Table[S, V, A]:
    """The table with some of its settings changed. The next :func:`tick` tells everybody.

    ``bots`` hands each seat that it lists to the bot of that name, or with ``None`` to a person,
    whose time for the turn starts afresh. So does anybody's under a new ``turn_ms``.

    >>> host.change(host.new("snap", bots={1: "hard"}), bots={0: "easy", 1: None}).bots
    ('easy', None)
    """
    seating = seating_of(check_table(table), bots)
    moved = {seat for seat, bot in enumerate(seating) if bot != table._bots[seat]}
    people = {seat for seat in moved if seating[seat] is None}
    timing = table._timing if timing is None else check_timing(timing)
    afresh = people if timing.turn_ms == table._timing.turn_ms else set(range(len(seating)))
    table = evolve(
        table,
        bots=seating,
        thoughts=tuple(thought for thought in table._thoughts if thought._seat not in moved),
        unanswered=0 if people else table._unanswered,
        timing=timing,
        scenes=table._scenes if scenes is None else bool(scenes),
        untold=True,
    )
    if (referee := table._referee) and referee.window:
        closes = min(referee.window.closes, referee.latest(table._age))
        return evolve(table, window=attrs.evolve(referee.window, closes=closes))
    if referee:  # a race's clock must run on, since claimed times are measured against it
        is_afresh = table._state.turn in afresh and not referee.race.contested(table._state)
    else:
        is_afresh = not afresh.isdisjoint(table._definition.game.to_act(table._state))
    return _restarted(table) if is_afresh else table


def take_back(table: Table[S, V, A], actions: int = 1) -> Table[S, V, A]:
    """The table before this game's last ``actions``. The next :func:`tick` tells everybody.

    Where that would leave a bot to make its action again, it goes on back to a person's. The
    position gets a new number, so no old message counts. A resignation stands, unless it ended
    the game. Nobody forgets the cards that were shown, so no client's message can ask for this.

    >>> table = host.from_record(records.Record("snap", seed=7, dealer=1, actions=["0: flip"]))
    >>> table = host.take_back(table)
    >>> table.position, host.to_record(table).actions
    (2, ())
    """
    made = to_record(table).actions
    if check_count(actions, "actions") > len(made):
        raise SetupError(f"cannot take back {actions} of the {len(made)} actions in this game")
    kept, standing = len(made) - actions, table._resignations
    if table.status is Status.RESIGNED and standing[-1].after == len(made):
        standing = standing[:-1]
    absent = {seat for seat, bot in enumerate(table._bots) if bot} | {one.seat for one in standing}
    # A tie has no seat, and may be anybody's.
    while kept and len(absent) < len(table._bots) and getattr(made[kept], "seat", None) in absent:
        kept -= 1
    setup = attrs.evolve(table._setup, luck_after=min(table._setup.luck_after, kept))
    return evolve(
        at_next_position(_restarted(table)),
        setup=setup,
        log=Log().plus(made[:kept]),
        state=records.replay(attrs.evolve(setup, actions=made[:kept])),
        resignations=tuple(Resignation(seat, min(after, kept)) for seat, after in standing),
        unanswered=table._unanswered and 0,
        untold=True,
    )


def check_table(table: object) -> Table:
    if not isinstance(table, Table):
        raise SetupError(f"expected a host.Table, not {show(table)}")
    return table


def opened(
    record: records.Record, timing: Timing, key: bytes, totals: Totals | None = None
) -> Table:
    """A table of people where a record ends."""
    count, players = len(record.actions), record.players
    if count > MAX_ACTIONS:
        raise SetupError(f"a table holds at most {MAX_ACTIONS:,} actions")
    if totals is None:
        totals = Totals(0, (0,) * players, (0,) * players)
    if not isinstance(totals, Totals):
        raise SetupError(f"totals must be a host.Totals, not {show(totals)}")
    for each in (totals.wins, totals.scores):
        check_list(each, "totals", seats=players)
    return Table(
        definition=find_definition(record.game),
        timing=check_timing(timing),
        secret=key,
        bots=(None,) * players,
        earlier=totals,
        setup=attrs.evolve(record, actions=(), resigned=()) if count or record.resigned else record,
        log=Log().plus(record.actions),
        state=records.replay(record),
        resignations=tuple(Resignation(seat, count) for seat in record.resigned),
        position=count,
        decision=count,
    )


def at_next_position(table: Table, **changes: object) -> Table:
    """The table at a new decision, where nothing waits yet."""
    position = table._position + 1
    fresh = {"age": 0, "window": None, "grace": None, "thoughts": ()}
    return evolve(table, position=position, decision=position, **fresh | changes)


def dealt_again(table: Table) -> Table:
    """The next game. No position's number comes twice at a table, so no deal does."""
    seed = drawn(table._secret, table._position + 1)
    state = table._definition.game.rematch(table._state, seed=seed)
    setup = records.Record(
        state.game,
        players=state.players,
        dealer=state.dealer,
        variants=state.variants,
        seed=seed,
        names=table.names,
    )
    return at_next_position(
        table,
        setup=setup,
        log=Log(),
        state=state,
        resignations=(),
        earlier=table.totals,
        last=table.outcome,
        last_resigned=table.resigned,
        unanswered=table._unanswered and 0,
    )


def drawn(key: bytes, purpose: object) -> str:
    """A seed from a table's secret. A record shows its seed, so none leads back to the secret."""
    return hmac.digest(key, str(purpose).encode(), "sha256").hex()


def _key(secret: int | str | None) -> bytes:
    if secret is None:
        return secrets.token_bytes(32)
    return hmac.digest(b"cardrules.host", seed_bytes(secret), "sha256")


def _with_luck(record: records.Record, key: bytes) -> records.Record:
    """Luck that came from a deck or a start could be worked out by those who see the cards."""
    if record.seed is None and record.luck is None and find_definition(record.game).has_luck:
        return attrs.evolve(record, luck=drawn(key, "luck"), luck_after=len(record.actions))
    return record


def _restarted(table: Table) -> Table:
    return evolve(table, age=0, now=None, grace=None)


def _seated(table: Table, bots: Mapping[int, str | None] | None, scenes: bool) -> Table:
    seating = seating_of(table, bots)
    return evolve(table, bots=seating, unanswered=None if all(seating) else 0, scenes=bool(scenes))


def seating_of(table: Table, bots: Mapping[int, str | None] | None) -> tuple[str | None, ...]:
    if not isinstance(bots, Mapping | None):
        raise SetupError(f"bots maps seats to names, as in {{1: 'easy'}}, not {show(bots)}")
    seating = list(table._bots)
    for seat, bot in (bots or {}).items():
        if not isinstance(bot, str | None):
            raise SetupError(
                f"a table is saved with its bots, so it takes their names, not {show(bot)}; "
                "bots.answer seats any other bot as a client"
            )
        if bot is not None:
            find_bot(table._setup.game, bot)
        seating[check_seat(seat, len(seating), "a bot's seat")] = bot
    return tuple(seating)
