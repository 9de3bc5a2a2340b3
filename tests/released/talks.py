"""Conversations with a room: ``[now_ms, line in, lines out, deadline]``. No line in is a tick."""

import json

from cardrules import dumps, host, records
from tests.released import house


def say(room, now_ms, line):
    return room.tick(now_ms=now_ms) if line is None else [room.feed(line, now_ms=now_ms)]


def new_room():
    return host.Room(variants=house.CLASSES)


def table_meaning(table):
    timing = table.timing
    return {
        "state": dumps(table.state),
        "position": table.position,
        "names": list(table.names),
        "timing": [timing.window_ms, timing.react_ms, timing.turn_ms],
        "actions": [str(action) for action in host.to_record(table).actions],
    }


def without_sentences(line):
    """A room's line, less its wording and its format. A save is taken by its meaning."""

    def strip(data):
        data.pop("format", None)
        match data.get("type"):
            case "host.update":
                data["story"] = bool(data["story"])
            case "host.refused" | "room.error":
                data["message"] = bool(data["message"])
            case "room.saved":
                data["saved"] = table_meaning(host.resume(data["saved"], variants=house.CLASSES))
                data["record"] = records.loads(data["record"], variants=house.CLASSES)
        return data

    return json.loads(line, object_hook=strip)


def as_it_was(now, was):
    """Today's data, less the keys that the release's does not have."""
    if isinstance(now, dict) and isinstance(was, dict):
        return {key: as_it_was(now[key], was[key]) for key in was if key in now}
    if isinstance(now, list) and isinstance(was, list) and len(now) == len(was):
        return list(map(as_it_was, now, was))
    return now
