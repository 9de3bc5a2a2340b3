"""Values to plain data and back, by the name of their type."""

from collections.abc import Callable
from typing import Any, NamedTuple

from .. import snap, snitchems
from .._core.errors import FormatError, RefusedText, SetupError, show, unknown
from .._core.values import Event
from . import common
from . import snap as snap_format
from . import snitchems as snitchems_format
from .common import Data, Extra
from .reading import Node

FORMAT = 1


class Codec(NamedTuple):
    cls: type
    write: Callable[[Any], Data]
    read: Callable[[Node, Extra], object]


CODECS = {
    "event": Codec(Event, common.write_event, common.read_event),
    "snap.state": Codec(snap.State, snap_format.write_state, snap_format.read_state),
    "snap.view": Codec(snap.View, snap_format.write_view, snap_format.read_view),
    "snap.flip": Codec(snap.Flip, snap_format.write_flip, snap_format.read_flip),
    "snap.call": Codec(snap.Call, snap_format.write_call, snap_format.read_call),
    "snap.tied": Codec(snap.Tied, snap_format.write_tied, snap_format.read_tied),
    "snitchems.state": Codec(
        snitchems.State, snitchems_format.write_state, snitchems_format.read_state
    ),
    "snitchems.view": Codec(
        snitchems.View, snitchems_format.write_view, snitchems_format.read_view
    ),
    "snitchems.play": Codec(
        snitchems.Play, snitchems_format.write_play, snitchems_format.read_play
    ),
}


def to_data(value: object) -> Data:
    for name, codec in CODECS.items():
        if isinstance(value, codec.cls):
            return {"format": FORMAT, "type": name} | codec.write(value)
    raise FormatError(f"only a state, a view, an action or an event has JSON, not {show(value)}")


def check_format(node: Node) -> None:
    if type(node.value) is not int or node.value != FORMAT:
        raise node.fail(
            f"this release of cardrules reads format {FORMAT}, not {show(node.value)}; "
            "a later format needs a later release"
        )


def from_data(node: Node, extra: Extra = ()) -> object:
    check_format(node["format"])
    name = node["type"].text()
    if name not in CODECS:
        raise node.fail(unknown("type", name, CODECS))
    try:
        return CODECS[name].read(node, extra)
    except SetupError as error:
        raise RefusedText(f"{node.path or name}: {error}") from None
