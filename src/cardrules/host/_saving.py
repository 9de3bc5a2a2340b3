"""A table as text: whole, to be replayed and so checked, or in parts, to be stored at each step."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Annotated, Any, overload

import attrs

from .. import records
from .._core import game as types
from .._core.cards import Card
from .._core.catalog import MAX_VARIANTS, variant_classes
from .._core.checks import MAX_INT
from .._core.definition import Between, Field, Players, Seat, Stored
from .._core.errors import FormatError, IllegalAction, RefusedText, SetupError, show
from .._core.game import Game
from .._core.race import Shout, idle_result
from .._core.registry import check_same_game, find_definition
from .._core.shuffle import exact_seed
from .._core.values import Outcome
from .._core.variants import Variant
from .._wire.reading import as_number, at, parse_json
from .._wire.shapes import (
    TEXT,
    VARIANT,
    Scope,
    either,
    find_variants,
    leaf,
    list_of,
    or_null,
    shape_of,
)
from .._wire.values import ACTION, STATE, any_of
from ..records._record import upgrade_resigned
from . import _race as race
from ._json import JUDGED, NEWEST, TOTALS, Whole
from ._limits import (
    MAX_ACTIONS,
    MAX_REACT_MS,
    MAX_SAVED,
    MAX_TURN_MS,
    MAX_UNANSWERED,
    MAX_WINDOW_MS,
)
from ._log import PAGE, Log
from ._table import AnyTable, Table, check_table, opened
from ._timing import Timing


def _seed(seed: object) -> object:
    return exact_seed(seed if type(seed) is int else as_number(seed, -MAX_INT))


SEED = either(leaf(_seed, {"type": "integer"}), {str: TEXT})
TIMING = Stored(
    Timing,
    "How long the table waits.",
    {
        "window_ms": Field(Annotated[int, Between(0, MAX_WINDOW_MS)], optional=True),
        "react_ms": Field(Annotated[int, Between(0, MAX_REACT_MS)], optional=True),
        "turn_ms": Field(Annotated[int, Between(1, MAX_TURN_MS)] | None, optional=True),
    },
)
_ACTIONS = list_of(TEXT, MAX_ACTIONS)
_Half = Annotated[int, Between(0, MAX_INT // 2)]
_SHOUT = Stored(
    Shout,
    "A shout, with the times that count.",
    {"seat": Seat, "word": str, "at_ms": Whole, "touch_ms": Field(Whole | None, optional=True)},
)
_WINDOW = Stored(
    SimpleNamespace,
    "What waits at the present position. With no move, a flip is the turn's first legal action.",
    {
        "closes_ms": Whole,
        "shouts": [_SHOUT],
        "flip": bool,
        "move": Field(or_null(ACTION), optional=True),
    },
)
_SNAPSHOT = Stored(
    SimpleNamespace,
    "Where the actions led. Those of its pages, kept as parts of their own, come first.",
    {"state": STATE, "pages": Annotated[int, Between(0, MAX_ACTIONS // PAGE)], "sha256": str},
)
_LAST_JUDGED = Stored(SimpleNamespace, "A seat's last result.", {"seat": Seat, "message": JUDGED})
SAVED = any_of(
    {
        "host.table": Stored(
            SimpleNamespace,
            "A saved table. It holds every secret.",
            {
                "game": str,
                "players": Players,
                "dealer": Seat | None,
                "variants": list_of(VARIANT, MAX_VARIANTS),
                "seed": or_null(SEED),
                "deck": tuple[Card, ...] | None,
                "start": Field(or_null(STATE), optional=True),
                "names": [str],
                "tags": Field(Mapping[str, str], optional=True),
                "resigned": Field([Seat], optional=True),
                "actions": _ACTIONS,
                "snapshot": Field(or_null(shape_of(_SNAPSHOT)), optional=True),
                "secret": str,
                "timing": TIMING,
                "position": _Half,
                "age_ms": _Half,
                "clock_ms": Field(int | None, optional=True),
                "window": or_null(shape_of(_WINDOW)),
                "judged": [_LAST_JUDGED],
                "unanswered": Field(Annotated[int, Between(0, MAX_UNANSWERED)], optional=True),
                "totals": Field(TOTALS, optional=True),
                "last_outcome": Field(Outcome | None, optional=True),
            },
        )
    },
    NEWEST,
)
_IN_FORMAT_1 = {"unanswered": 0} | dict.fromkeys(
    ("start", "tags", "snapshot", "clock_ms", "totals", "last_outcome")
)


def save(table: Table[object, object, object]) -> str:
    """The table as one line of versioned JSON, open window and all. It holds every secret."""
    return _written(check_table(table), list(table._log), None)


def save_parts(
    table: Table[object, object, object], *, since: Table[object, object, object] | None = None
) -> dict[int, str]:
    """The table in numbered parts, to store after every step however long the game grows.

    Given the table whose parts are in store, this gives only those that have changed ``since``.
    Store them all or none, each in place of any of its number. :func:`resume` takes the lot, and
    replays nothing. Part 0 is a snapshot, and each further part holds 512 actions.
    """
    log = check_table(table)._log
    if since is not None and check_table(since) == table and since._now == table._now:
        return {}
    snapshot = SimpleNamespace(state=table._state, pages=len(log.pages), sha256=_digest(table, log))
    stored = () if since is None else since._log.pages
    parts = {0: _written(table, log.latest, snapshot)}
    for number, page in enumerate(log.pages):
        if stored[number : number + 1] != (page,):
            parts[number + 1] = b64encode(page).decode()
    return parts | dict.fromkeys(range(len(log.pages) + 1, len(stored) + 1), "")


def _digest(table: AnyTable, log: Log) -> str:
    """Ties a snapshot to the deal and the actions, since it is not checked by replaying them."""
    deal = [str(table._setup.seed), *map(str, table._setup.deck or ())]
    return log.digest(json.dumps(deal))


def _written(table: AnyTable, actions: list[str], snapshot: SimpleNamespace | None) -> str:
    waiting = table._window
    saved = SimpleNamespace(
        **attrs.asdict(table._setup, recurse=False) | {"actions": actions},
        snapshot=snapshot,
        secret=table._secret.hex(),
        timing=table._timing,
        position=table._position,
        age_ms=table._age,
        clock_ms=table._now,
        window=waiting
        and SimpleNamespace(
            closes_ms=waiting.closes,
            shouts=waiting.shouts,
            flip=waiting.move is not None,
            move=waiting.move,
        ),
        judged=[SimpleNamespace(seat=seat, message=told) for seat, told in table._judged],
        unanswered=table._unanswered,
        totals=table._earlier,
        last_outcome=table._last,
    )
    return SAVED.write(saved)


@overload
def resume(
    text: str | bytes | Mapping[int, str],
    *,
    game: str | None = None,
    variants: Iterable[type[Variant]] = (),
    keep_clock: bool = False,
) -> Table: ...
@overload
def resume(
    text: str | bytes | Mapping[int, str],
    *,
    game: Game[types.S, types.V, types.A],
    variants: Iterable[type[Variant]] = (),
    keep_clock: bool = False,
) -> Table[types.S, types.V, types.A]: ...
def resume(
    text: str | bytes | Mapping[int, str],
    *,
    game: str | Game[Any, Any, Any] | None = None,
    variants: Iterable[type[Variant]] = (),
    keep_clock: bool = False,
) -> AnyTable:
    """Read what :func:`save` or :func:`save_parts` wrote, or raise :class:`~cardrules.FormatError`.

    The table's clock stands still from its last change until the next :func:`receive` or
    :func:`tick`, whose ``now_ms`` may come from another clock. With ``keep_clock`` it has run on,
    so ``now_ms`` must be by the same clock as before, such as Unix time.

    If ``game`` is given, a table of any other is refused. ``variants`` names rule classes that
    are not installed.
    """
    parts = (
        {str(key): part for key, part in text.items()} if isinstance(text, Mapping) else {"0": text}
    )
    if "0" not in parts:
        raise FormatError("part 0 of the table is missing")
    extra = variant_classes(variants)
    read = SAVED.read(parse_json(parts["0"], MAX_SAVED), Scope(extra=extra))
    saved = SimpleNamespace(**_IN_FORMAT_1 | vars(read))
    try:
        check_same_game(saved.game, game, "table")
        table = _replayed(saved, extra)
        if saved.snapshot:
            table = _from_snapshot(table, saved, parts)
        table = attrs.evolve(
            table,
            position=saved.position,
            age=saved.age_ms,
            now=saved.clock_ms,
            new_clock=not keep_clock,
            unanswered=saved.unanswered,
            last=saved.last_outcome,
            judged=tuple(sorted({one.seat: one.message for one in saved.judged}.items())),
        )
        if any(told.position >= table._position for _, told in table._judged):
            raise FormatError("judged: its position has not passed")
        if (last := table._last) and {len(last.cards), len(last.scores)} != {saved.players}:
            raise FormatError("last_outcome: expected cards and a score for each seat")
        return attrs.evolve(table, window=saved.window and _window(table, saved.window))
    except SetupError as error:
        raise RefusedText(str(error)) from None
    except IllegalAction as error:
        raise FormatError(f"actions: {error}") from None


def _replayed(saved: SimpleNamespace, extra: Iterable[type[Variant]]) -> AnyTable:
    if not re.fullmatch("[0-9a-f]{64}", saved.secret):
        raise FormatError("secret: expected 64 hexadecimal digits")
    setup = {
        key: getattr(saved, key) for key in attrs.fields_dict(records.Record) if key in vars(saved)
    }
    setup["variants"] = find_variants(find_definition(saved.game).variants, saved.variants, extra)
    if saved.snapshot:
        setup["actions"] = ()
    return opened(
        upgrade_resigned(records.Record(**setup)),
        saved.timing,
        bytes.fromhex(saved.secret),
        saved.totals,
    )


def _from_snapshot(table: AnyTable, saved: SimpleNamespace, parts: Mapping[str, Any]) -> AnyTable:
    pages, state = [], saved.snapshot.state
    for number in range(1, saved.snapshot.pages + 1):
        try:
            pages.append(b64decode(parts[str(number)], validate=True))
        except (KeyError, TypeError, ValueError):
            raise FormatError(f"part {number} of the table is missing or damaged") from None
    log = Log(tuple(pages), b"", len(pages) * PAGE).plus(saved.actions)
    if _digest(table, log) != saved.snapshot.sha256:
        raise FormatError("the table's parts are damaged, or were not saved together")
    for key in ("game", "players", "dealer", "variants"):
        if getattr(state, key) != getattr(table._state, key):
            raise FormatError(
                f"snapshot.state: {key} is {show(getattr(state, key))}, unlike the table's"
            )
    return attrs.evolve(table, state=state, log=log)


def _window(table: AnyTable, saved: SimpleNamespace) -> race.Window:
    """The window, if it is one that the host could have left open."""
    definition, state, shouts = table._definition, table._state, saved.shouts
    if definition.race is None or table._ended:
        raise FormatError("window: only a race has one")
    if len({shout.seat for shout in shouts}) < len(shouts) or not (shouts or saved.flip):
        raise FormatError("window: expected a flip or shouts, and at most one shout from each seat")
    for shout in shouts:
        if result := idle_result(definition.game, definition.race, state, shout):
            raise FormatError(f"window: this shout would not wait: it is {result}")
    legal = definition.game.legal_actions(state, state.turn)
    move = (getattr(saved, "move", None) or legal[0]) if saved.flip else None
    if move is not None and (move not in legal or definition.race.word(move) is not None):
        raise FormatError(f"window: {move} is no move of the seat in turn")
    due = race.shouts_due if shouts else race.move_due
    latest = due(definition, state, table._timing, table._age)
    return race.Window(
        at(vars(saved), "closes_ms", lambda ms: as_number(ms, 0, latest)), shouts, move
    )
