"""A table as text: whole, to be replayed and so checked, or in parts, to be stored at each step."""

import json
import re
from base64 import b64decode, b64encode
from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Annotated, Any

import attrs

from .. import records
from .._core.cards import Card
from .._core.catalog import MAX_VARIANTS, variant_classes
from .._core.checks import MAX_INT, check_list
from .._core.definition import Between, Players, Seat, Stored
from .._core.errors import FormatError, IllegalAction, RefusedText, SetupError, show
from .._core.game import Game
from .._core.race import Shout, result_alone
from .._core.registry import check_same_game, find_definition
from .._core.resigning import RESIGNED
from .._core.shuffle import exact_seed
from .._core.values import Outcome
from .._core.variants import Variant
from .._wire.reading import as_number, parse_json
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
from ._json import FORMAT, JUDGED, TOTALS, Whole, optional
from ._log import PAGE, Log
from ._messages import Action, State, View
from ._race import MAX_REACT_MS, MAX_TURN_MS, MAX_WINDOW_MS, Grace, Timing, Window
from ._table import (
    MAX_ACTIONS,
    MAX_AGE,
    MAX_UNANSWERED,
    Resignation,
    Table,
    Thought,
    check_table,
    evolve,
    opened,
    seating_of,
)

MAX_SAVED = 10_000_000
"""The most characters in a saved table, and so in a line of a room, which may carry one."""
_UNIX_MS = 10**12
"""Unix time passed this in 2001, and no clock that starts with a machine gets so far."""


def _seed(seed: object) -> object:
    return exact_seed(seed if type(seed) is int else as_number(seed, -MAX_INT))


def _object(about: str, **fields: object) -> Stored:
    return Stored(SimpleNamespace, about, fields)


SEED = either(leaf(_seed, {"type": "integer"}), {str: TEXT})
TIMING = Stored(
    Timing,
    "How long the table waits.",
    {
        "window_ms": optional(Annotated[int, Between(0, MAX_WINDOW_MS)]),
        "react_ms": optional(Annotated[int, Between(0, MAX_REACT_MS)]),
        "turn_ms": optional(Annotated[int, Between(1, MAX_TURN_MS)] | None),
        "pause_ms": optional(Annotated[int, Between(0, MAX_TURN_MS)]),
    },
)
_Actions = Annotated[int, Between(0, MAX_ACTIONS)]
_Age = Annotated[int, Between(0, MAX_AGE)]
_SHOUT = Stored(
    Shout,
    "A call with its times.",
    {"seat": Seat, "word": str, "at_ms": int, "touch_ms": optional(int | None)},
)
_WINDOW = _object(
    "What waits at the present position. A flip with no move is the turn's first legal action.",
    closes_ms=Whole,
    shouts=[_SHOUT],
    flip=bool,
    move=optional(or_null(ACTION)),
    opened_ms=optional(_Age),
)
_GRACE = Stored(
    Grace,
    "The time after a race in which a wrong call costs nothing.",
    {
        "until": Annotated[int, Between(0, MAX_REACT_MS)],
        "flipped": bool,
        "used": [Seat],
        "race_ms": _Age,
    },
)
_SEND = _object(
    "A shout or else a move.", age_ms=Whole, shout=or_null(shape_of(_SHOUT)), move=or_null(ACTION)
)
_SNAPSHOT = _object(
    "Where the actions led. Those of its pages, kept as parts of their own, come first.",
    state=STATE,
    pages=Annotated[int, Between(0, MAX_ACTIONS // PAGE)],
    sha256=str,
)
_FIRST_KEYS = {
    "game": str,
    "players": Players,
    "dealer": Seat | None,
    "variants": list_of(VARIANT, MAX_VARIANTS),
    "seed": or_null(SEED),
    "deck": tuple[Card, ...] | None,
    "names": [str],
    "actions": list_of(TEXT, MAX_ACTIONS),
    "secret": str,
    "timing": TIMING,
    "position": Whole,
    "age_ms": _Age,
    "window": or_null(shape_of(_WINDOW)),
    "judged": [_object("A seat's last result.", seat=Seat, message=JUDGED)],
}
_LATER_KEYS: dict[str, tuple[object, object]] = {  # each with what it is in a save that lacks it
    "start": (or_null(STATE), None),
    "tags": (Mapping[str, str], None),
    "luck": (str | None, None),
    "luck_after": (_Actions, 0),
    "resigned": ([Stored(Resignation, "A resignation.", {"seat": Seat, "after": _Actions})], ()),
    "snapshot": (or_null(shape_of(_SNAPSHOT)), None),
    "decision": (Whole, None),
    "clock_ms": (int | None, None),
    "grace": (or_null(shape_of(_GRACE)), None),
    "bots": ([str | None], None),
    "thoughts": ([_object("What a bot has yet to send.", seat=Seat, sends=[_SEND])], ()),
    "scenes": (bool, False),
    "untold": (bool, False),
    "unanswered": (Annotated[int, Between(0, MAX_UNANSWERED)], 0),
    "rests": (bool, True),
    "totals": (TOTALS, None),
    "last_outcome": (Outcome | None, None),
    "last_resigned": ([Seat], ()),
}
_KEYS = _FIRST_KEYS | {key: optional(kind) for key, (kind, _) in _LATER_KEYS.items()}
SAVED = any_of({"host.table": _object("A saved table. It holds every secret.", **_KEYS)}, FORMAT)


# Writing


def save(table: Table[object, object, object]) -> str:
    """The table as one line of JSON, open race and bots included. It holds every secret."""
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
    if since is not None and check_table(since) == table:
        return {}
    snapshot = SimpleNamespace(state=table._state, pages=len(log.pages), sha256=_digest(table, log))
    stored = () if since is None else since._log.pages
    parts = {0: _written(table, log.latest, snapshot)}
    for number, page in enumerate(log.pages):
        if stored[number : number + 1] != (page,):
            parts[number + 1] = b64encode(page).decode()
    return parts | dict.fromkeys(range(len(log.pages) + 1, len(stored) + 1), "")


def _digest(table: Table, log: Log, *, with_dealer: bool = True) -> str:
    """Ties a snapshot to the deal and the actions, since it is not checked by replaying them."""
    deal = [str(table._setup.seed), *map(str, table._setup.deck or ())]
    return log.digest(json.dumps([*deal, table._setup.dealer] if with_dealer else deal))


def _written(table: Table, actions: list[str], snapshot: SimpleNamespace | None) -> str:
    def send(age: int, sent: object) -> SimpleNamespace:
        shout, move = (sent, None) if isinstance(sent, Shout) else (None, sent)
        return SimpleNamespace(age_ms=age, shout=shout, move=move)

    waiting, setup = table._window, attrs.asdict(table._setup, recurse=False)
    saved = SimpleNamespace(
        **setup | {"actions": actions, "resigned": table._resignations},
        snapshot=snapshot,
        secret=table._secret.hex(),
        timing=table._timing,
        position=table._position,
        decision=table._decision,
        age_ms=table._age,
        clock_ms=table._now,
        window=waiting
        and SimpleNamespace(
            closes_ms=waiting.closes,
            shouts=waiting.shouts,
            flip=waiting.move is not None,
            move=waiting.move,
            opened_ms=waiting.opened,
        ),
        grace=table._grace,
        judged=[SimpleNamespace(seat=seat, message=told) for seat, told in table._judged],
        bots=table._bots,
        thoughts=[
            SimpleNamespace(seat=thought._seat, sends=[send(*one) for one in thought._sends])
            for thought in table._thoughts
        ],
        scenes=table._scenes,
        untold=table._untold,
        unanswered=table._unanswered or 0,
        rests=table._unanswered is not None,
        totals=table._earlier,
        last_outcome=table._last,
        last_resigned=table._last_resigned,
    )
    if len(text := SAVED.write(saved)) > MAX_SAVED:
        raise FormatError(f"the table is larger than the limit of {MAX_SAVED:,} characters")
    return text


# Reading


def resume(
    text: str | bytes | Mapping[int, str],
    *,
    game: str | Game[State, View, Action] | None = None,
    variants: Iterable[type[Variant]] = (),
    keep_clock: bool | None = None,
) -> Table[State, View, Action]:
    """Read what :func:`save` or :func:`save_parts` wrote, or raise :class:`~cardrules.FormatError`.

    Time has run on meanwhile, as if the table had stayed in memory, so use one clock throughout,
    such as Unix time. After an outage give ``keep_clock=False``: the table's clock then stands
    still from its last change until the next :func:`receive` or :func:`tick`.

    If ``game`` is given, a table of any other is refused. ``variants`` names rule classes that
    are not installed.
    """
    parts = (
        {str(key): part for key, part in text.items()} if isinstance(text, Mapping) else {"0": text}
    )
    if "0" not in parts:
        raise FormatError("part 0 of the table is missing")
    extra = variant_classes(variants)
    read = SAVED.read(parse_json(parts["0"], MAX_SAVED), Scope(extra))
    saved = SimpleNamespace(**{key: usual for key, (_, usual) in _LATER_KEYS.items()} | vars(read))
    try:
        check_same_game(saved.game, game, "table")
        saved.variants = find_variants(find_definition(saved.game).variants, saved.variants, extra)
        table = _game_of(saved, parts)
        if saved.bots is None:
            table = _upgrade(table, saved, keep_clock)
        table = _with_the_rest(table, saved)
    except SetupError as error:
        raise RefusedText(str(error)) from None
    except IllegalAction as error:
        raise FormatError(f"actions: {error}") from None
    return evolve(table, now=None) if keep_clock is not None and not keep_clock else table


def _upgrade(table: Table, saved: SimpleNamespace, keep_clock: bool | None) -> Table:
    """Bring up to date what releases before 0.3 saved, which is known by its lack of ``bots``."""
    setup = upgrade_resigned(table._setup)
    saved.resigned = tuple(Resignation(seat, table._log.count) for seat in setup.resigned)
    saved.bots = (None,) * saved.players
    if (last := saved.last_outcome) and last.reason == RESIGNED and saved.players == 2:
        saved.last_resigned = tuple({0, 1} - set(last.winners))
    if saved.window and saved.window.shouts:
        saved.window.opened_ms = saved.age_ms
    if keep_clock is None and (saved.clock_ms or 0) < _UNIX_MS:  # its clock has ended
        saved.clock_ms = None
    return evolve(table, setup=attrs.evolve(setup, resigned=()))


def _game_of(saved: SimpleNamespace, parts: Mapping[str, Any]) -> Table:
    """The table with its game, replayed or taken from the snapshot."""
    if not re.fullmatch("[0-9a-f]{64}", saved.secret):
        raise FormatError("secret: expected 64 hexadecimal digits")
    setup = {key: getattr(saved, key) for key in attrs.fields_dict(records.Record)}
    setup |= {"resigned": (), "actions": () if saved.snapshot else saved.actions}
    table = opened(records.Record(**setup), saved.timing, bytes.fromhex(saved.secret), saved.totals)
    if not saved.snapshot:
        return table
    pages, state = [], saved.snapshot.state
    for number in range(1, saved.snapshot.pages + 1):
        try:
            pages.append(b64decode(parts[str(number)], validate=True))
        except (KeyError, TypeError, ValueError):
            raise FormatError(f"part {number} of the table is missing or damaged") from None
    log = Log(tuple(pages), b"", len(pages) * PAGE).plus(saved.actions)
    is_from_0_2 = saved.bots is None
    if _digest(table, log, with_dealer=not is_from_0_2) != saved.snapshot.sha256:
        raise FormatError("the table's parts are damaged, or were not saved together")
    for key in ("game", "players", "variants"):  # the deal may have passed on, in a match
        if getattr(state, key) != getattr(table._state, key):
            raise FormatError(
                f"snapshot.state: {key} is {show(getattr(state, key))}, unlike the table's"
            )
    return evolve(table, state=state, log=log)


def _with_the_rest(table: Table, saved: SimpleNamespace) -> Table:
    """The table with all that is not its game, if the host could have left it so."""
    bots = dict(enumerate(check_list(saved.bots, "bots", seats=saved.players)))
    table = evolve(
        table,
        position=saved.position,
        decision=saved.position if saved.decision is None else min(saved.decision, saved.position),
        age=saved.age_ms,
        now=saved.clock_ms,
        resignations=saved.resigned,
        bots=seating_of(table, bots),
        scenes=saved.scenes,
        untold=saved.untold,
        unanswered=saved.unanswered if saved.rests else None,
        last=saved.last_outcome,
        last_resigned=saved.last_resigned,
        grace=saved.grace,
        judged=tuple(sorted({one.seat: one.message for one in saved.judged}.items())),
    )
    if len(set(table.resigned)) < len(table.resigned):
        raise FormatError("resigned: a seat resigns once")
    if any(told.position >= table._position for _, told in table._judged):
        raise FormatError("judged: its position has not passed")
    if (last := table._last) and {len(last.cards), len(last.scores)} != {saved.players}:
        raise FormatError("last_outcome: expected cards and a score for each seat")
    for thought in saved.thoughts:
        table = evolve(table, thoughts=(*table._thoughts, _thought(table, thought)))
    return evolve(table, window=saved.window and _window(table, saved.window))


def _thought(table: Table, saved: SimpleNamespace) -> Thought:
    seat, race = saved.seat, table._definition.race
    if seat not in table._unasked:
        raise FormatError(f"thoughts: no bot is to act at seat {seat}")
    for send in saved.sends:
        action = race.call(send.shout.seat, send.shout.word) if race and send.shout else send.move
        _check_legal(table, seat, action, "thoughts")
    sends = tuple((send.age_ms, (race and send.shout) or send.move) for send in saved.sends)
    return Thought(table._decision, seat, table._bots[seat] or "", sends)


def _window(table: Table, saved: SimpleNamespace) -> Window:
    game, state, shouts = table._definition.game, table._state, saved.shouts
    if (referee := table._referee) is None or table._ended:
        raise FormatError("window: only a race has one")
    if len({shout.seat for shout in shouts}) < len(shouts) or not (shouts or saved.flip):
        raise FormatError("window: expected a flip or shouts, and at most one shout from each seat")
    for shout in shouts:
        result, changes = result_alone(game, referee.race, state, shout)
        if not changes:
            raise FormatError(f"window: this shout would not wait: it is {result}")
    move = None
    if saved.flip:
        move = getattr(saved, "move", None) or game.legal_actions(state, state.turn)[0]
        _check_legal(table, state.turn, move, "window")
        if referee.race.word(move) is not None:
            raise FormatError(f"window: {move} is a call, and no move")
    referee.window = Window(saved.closes_ms, shouts, move, getattr(saved, "opened_ms", 0))
    if saved.closes_ms > (latest := referee.latest(table._age)):
        raise FormatError(f"window.closes_ms: expected 0 to {latest}, not {saved.closes_ms}")
    return referee.window


def _check_legal(table: Table, seat: int, action: object, key: str) -> None:
    game = table._definition.game
    if getattr(action, "seat", None) != seat or game.why_illegal(table._state, action):
        raise FormatError(f"{key}: seat {seat} cannot make the action {show(action)}")
