"""The JSON of the messages."""

import json
from collections.abc import Iterable
from typing import Any

from .._core.catalog import variant_classes
from .._core.errors import FormatError, show, unknown
from .._core.race import Result
from .._core.setup import MAX_INT
from .._core.variant import Variant
from .._wire.limits import MAX_RECORD
from .._wire.reading import Node
from .._wire.shapes import Data, Extra, Scope
from .._wire.text import parse_json
from .._wire.values import ACTION, EVENT, FORMAT, HEADER, VIEW, check_format, to_data
from ._limits import MAX_MESSAGE
from ._messages import Act, Join, Judged, Played, Refused, Rematch, Update

_CLIENT_KEYS = {
    "host.join": (),
    "host.act": ("position", "action", "at_ms", "touch_ms"),
    "host.rematch": ("position",),
}
_HOST_KEYS = {
    "host.update": ("position", "view", "legal", "played", "story", "names"),
    "host.judged": ("position", "word", "result"),
    "host.refused": ("position", "rule", "message"),
}


def dumps(message: Join | Act | Rematch | Update | Judged | Refused) -> str:
    """A message's versioned JSON, on one line of ASCII.

    >>> from cardrules import host
    >>> host.dumps(host.Rematch(48))
    '{"format": 1, "type": "host.rematch", "position": 48}'
    """
    return json.dumps(write_message(message))


def loads(
    text: str | bytes, *, variants: Iterable[type[Variant]] = ()
) -> Join | Act | Rematch | Update | Judged | Refused:
    """Read any message, or raise :class:`~cardrules.FormatError`.

    ``variants`` names rule classes that are not installed. A server does not need this: it hands
    a client's text straight to :func:`receive`.
    """
    node = parse_json(text, MAX_RECORD)
    name = _type_of(node, _CLIENT_KEYS | _HOST_KEYS)
    if name in _CLIENT_KEYS:
        return read_client(node)
    if name == "host.update":
        return _read_update(node, variant_classes(variants))
    if name == "host.judged":
        return read_judged(node)
    return Refused(optional_number(node, "position"), node["rule"].text(), node["message"].text())


def write_message(message: object) -> Data:
    body: Data
    match message:
        case Join():
            name, body = "join", {}
        case Act(position, action, at_ms=at_ms, touch_ms=touch_ms):
            name, body = "act", {"position": position, "action": to_data(action)}
            body |= {"at_ms": at_ms, "touch_ms": touch_ms}
        case Rematch(position):
            name, body = "rematch", {"position": position}
        case Update():
            name, body = "update", _write_update(message)
        case Judged(position, word, result):
            name, body = "judged", {"position": position, "word": word, "result": str(result)}
        case Refused(named, rule, text):
            name, body = "refused", {"position": named, "rule": rule, "message": text}
        case _:
            raise FormatError(f"expected one of the host's six messages, not {show(message)}")
    return {"format": FORMAT, "type": f"host.{name}"} | body


def _write_update(update: Update) -> Data:
    return {
        "position": update.position,
        "view": to_data(update.view),
        "legal": list(map(to_data, update.legal)),
        "played": [
            {"action": to_data(step.action), "events": list(map(to_data, step.events))}
            for step in update.played
        ],
        "story": list(update.story),
        "names": list(update.names),
    }


def read_client_text(text: str | bytes) -> Join | Act | Rematch:
    return read_client(parse_json(text, MAX_MESSAGE))


def read_client(node: Node) -> Join | Act | Rematch:
    name = _type_of(node, _CLIENT_KEYS)
    if name == "host.join":
        return Join()
    position = node["position"].number()
    if name == "host.rematch":
        return Rematch(position)
    at_ms, touch_ms = optional_number(node, "at_ms"), optional_number(node, "touch_ms")
    return Act(position, ACTION.read(node["action"], Scope()), at_ms=at_ms, touch_ms=touch_ms)


def read_judged(node: Node) -> Judged:
    _type_of(node, {"host.judged": _HOST_KEYS["host.judged"]})
    result = node["result"].text()
    if result not in tuple(Result):
        raise node.fail(unknown("result", result, map(str, Result)))
    return Judged(node["position"].number(), node["word"].text(), Result(result))


def _read_update(node: Node, extra: Extra) -> Update:
    return Update(
        node["position"].number(),
        VIEW.read(node["view"], Scope(extra=extra)),
        tuple(ACTION.read(action, Scope()) for action in node["legal"].items(MAX_INT)),
        tuple(map(_read_played, node["played"].items())),
        tuple(line.text() for line in node["story"].items()),
        tuple(name.text() for name in node["names"].items()),
    )


def _read_played(node: Node) -> Played:
    node.allow(("action", "events"))
    events = tuple(EVENT.read(event, Scope()) for event in node["events"].items(MAX_INT))
    return Played(ACTION.read(node["action"], Scope()), events)


def _type_of(node: Node, keys: dict[str, Any]) -> str:
    check_format(node["format"])
    name = node["type"].text()
    if name not in keys:
        raise node.fail(unknown("type", name, keys))
    node.allow((*HEADER, *keys[name]))
    return name


def optional_number(node: Node, key: str) -> int | None:
    return None if node.mapping().get(key) is None else node[key].number()
