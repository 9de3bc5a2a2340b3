"""A table as text. It holds the deal and the actions, not the state, so loading is replaying."""

import json
import re
from collections.abc import Iterable
from typing import Any

import attrs

from .. import records
from .._core.catalog import MAX_VARIANTS
from .._core.errors import IllegalAction, RefusedText, SetupError, show
from .._core.games import find_definition
from .._core.race import Shout, idle_result
from .._core.setup import MAX_INT
from .._core.variant import Variant
from .._wire.reading import Node
from .._wire.shapes import Data, write_variant
from .._wire.text import parse_json
from .._wire.values import FORMAT, HEADER, check_format
from . import _race as race
from ._json import optional_number, read_judged, write_message
from ._limits import MAX_ACTIONS, MAX_SAVED
from ._messages import Judged
from ._race import Window
from ._table import Table, opened
from ._timing import Timing

_TYPE = "host.table"
SETUP = ("game", "players", "dealer", "variants", "seed", "deck", "names")
_REST = ("actions", "secret", "timing", "position", "age_ms", "window", "judged")


def save(table: Table) -> str:
    """The table as one line of versioned JSON, open window and all. It holds every secret."""
    if not isinstance(table, Table):
        raise SetupError(f"expected a host.Table, not {show(table)}")
    setup, window = table._setup, table._window
    data: Data = {
        "format": FORMAT,
        "type": _TYPE,
        "game": setup.game,
        "players": setup.players,
        "dealer": setup.dealer,
        "variants": list(map(write_variant, setup.variants)),
        "seed": setup.seed,
        "deck": setup.deck and list(map(str, setup.deck)),
        "names": setup.names,
        "actions": list(table._log),
        "secret": table._secret.hex(),
        "timing": attrs.asdict(table._timing),
        "position": table._position,
        "age_ms": table._age,
        "window": window and _write_window(window),
        "judged": [{"seat": seat, "message": write_message(told)} for seat, told in table._judged],
    }
    return json.dumps(data)


def _write_window(window: Window) -> Data:
    shouts = [attrs.asdict(shout) for shout in window.shouts]
    return {"closes_ms": window.closes, "shouts": shouts, "flip": window.move is not None}


def resume(text: str | bytes, *, variants: Iterable[type[Variant]] = ()) -> Table:
    """Read what :func:`save` wrote, checking all of it, or raise :class:`~cardrules.FormatError`.

    ``variants`` names rule classes that are not installed. The table's clock stands still from
    its last change until the next :func:`receive` or :func:`tick`, whose ``now_ms`` may come from
    another clock. So an open window keeps the time that it had left.
    """
    node = parse_json(text, MAX_SAVED)
    check_format(node["format"])
    if node["type"].text() != _TYPE:
        raise node["type"].fail(f"expected {_TYPE!r}, not {show(node['type'].value)}")
    node.allow((*HEADER, *SETUP, *_REST))
    if not re.fullmatch("[0-9a-f]{64}", secret := node["secret"].text()):
        raise node["secret"].fail("expected 64 hexadecimal digits")
    try:
        record = _read_record(node, variants)
        table = opened(record, read_timing(node["timing"]), bytes.fromhex(secret))
    except SetupError as error:
        raise RefusedText(str(error)) from None
    except IllegalAction as error:
        raise node["actions"].fail(error) from None
    position, age = node["position"].number(0, MAX_INT // 2), node["age_ms"].number(0, MAX_INT // 2)
    table = attrs.evolve(table, position=position, age=age)
    window = None if node["window"].value is None else _read_window(node["window"], table)
    return attrs.evolve(table, window=window, judged=_read_judged(node["judged"], table))


def _read_record(node: Node, extra: Iterable[type[Variant]]) -> records.Record:
    setup: dict[str, Any] = {key: node[key].value for key in SETUP}
    specs = [spec.mapping() for spec in node["variants"].items(MAX_VARIANTS)]
    setup["variants"] = find_definition(node["game"].text()).variants.resolve(specs, extra)
    setup["names"] = [name.text() for name in node["names"].items()]
    setup["deck"] = None if setup["deck"] is None else node["deck"].cards()
    return records.Record(**setup, actions=[a.text() for a in node["actions"].items(MAX_ACTIONS)])


def read_timing(node: Node) -> Timing:
    node.allow(attrs.fields_dict(Timing))
    given: dict[str, Any] = node.mapping()
    return Timing(**given)


def _read_window(node: Node, table: Table) -> Window:
    node.allow(("closes_ms", "shouts", "flip"))
    state = table._state
    if table._definition.race is None or state.turn is None or table._full:
        raise node.fail("only a race has one")
    shouts = tuple(_read_shout(shout, table) for shout in node["shouts"].items(state.players))
    flip = node["flip"].of_type(bool, "true or false")
    if len({shout.seat for shout in shouts}) < len(shouts) or not (shouts or flip):
        raise node.fail("expected a flip or shouts, and at most one shout from each seat")
    latest = (race.shouts_due if shouts else race.move_due)(
        table._definition, state, table._timing, table._age
    )
    move = table._game.legal_actions(state, state.turn)[0] if flip else None
    return Window(node["closes_ms"].number(0, latest), shouts, move)


def _read_shout(node: Node, table: Table) -> Shout:
    state, rules = table._state, table._definition.race
    assert rules
    node.allow(attrs.fields_dict(Shout))
    seat, word = node["seat"].seat(state.players), node["word"].text()
    at_ms, touch_ms = node["at_ms"].number(), optional_number(node, "touch_ms")
    shout = Shout(seat, word, at_ms=at_ms, touch_ms=touch_ms)
    if result := idle_result(table._game, rules, state, shout):
        raise node.fail(f"this shout would not wait: it is {result}")
    return shout


def _read_judged(node: Node, table: Table) -> tuple[tuple[int, Judged], ...]:
    found = {}
    for entry in node.items(table._state.players):
        entry.allow(("seat", "message"))
        judged = found[entry["seat"].seat(table._state.players)] = read_judged(entry["message"])
        if judged.position >= table._position:
            raise entry.fail("its position has not passed")
    return tuple(sorted(found.items()))
