"""A table without I/O, for any game and any variant.

A client's message and the time go in. The next table, addressed messages and the next deadline
come out. The frontend carries the messages, says which seat sent each, and calls :func:`tick`
at the deadline.

>>> from cardrules import host
>>> table = host.new("snitchems", seed=7, dealer=1, names=["Anna", "Ben"])
>>> step = host.receive(table, 0, host.Join(), now_ms=0)
>>> update = step.mail[0].message
>>> step = host.receive(step.table, 0, host.Act(update.position, update.legal[0]), now_ms=900)
>>> [(mail.seat, mail.message.position) for mail in step.mail]
[(0, 1), (1, 1), (None, 1)]
"""

from ._json import dumps, loads
from ._lines import schema
from ._messages import (
    Act,
    ClientMessage,
    HostMessage,
    Join,
    Judged,
    Mail,
    Played,
    Refused,
    Rematch,
    Resign,
    Status,
    Totals,
    Update,
)
from ._room import Room
from ._saving import resume, save, save_parts
from ._scene import scene
from ._step import Step, receive, tick
from ._table import Table, from_record, new, to_record
from ._timing import Timing

__all__ = [
    "Act",
    "ClientMessage",
    "HostMessage",
    "Join",
    "Judged",
    "Mail",
    "Played",
    "Refused",
    "Rematch",
    "Resign",
    "Room",
    "Status",
    "Step",
    "Table",
    "Timing",
    "Totals",
    "Update",
    "dumps",
    "from_record",
    "loads",
    "new",
    "receive",
    "resume",
    "save",
    "save_parts",
    "scene",
    "schema",
    "tick",
    "to_record",
]
