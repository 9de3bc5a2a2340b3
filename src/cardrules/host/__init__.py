"""A table without I/O, for any game and any variant: it keeps the secrets, the time and the bots.

A client's message and the time go in. The next table, addressed messages and the next deadline
come out. The frontend carries the messages, says which seat sent each, and calls :func:`tick`
at the deadline.

>>> from cardrules import host
>>> table = host.new("snitchems", seed=7, dealer=1, names=["Anna", "Ben"], bots={1: "greedy"})
>>> step = host.receive(table, 0, host.Join(), now_ms=0)
>>> update = step.mail[0].message
>>> step = host.receive(step.table, 0, host.Act(update.position, update.legal[0]), now_ms=900)
>>> step = host.tick(step.table, now_ms=step.deadline_ms)  # the bot replies
>>> [(mail.seat, mail.message.position) for mail in step.mail]
[(0, 2), (1, 2), (None, 2)]
"""

from .._core.reprs import document_fields
from ._bots import think
from ._json import dumps, loads
from ._messages import (
    Act,
    Choice,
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
from ._race import Timing
from ._room import Room, schema
from ._saving import resume, save, save_parts
from ._scene import scene
from ._step import Step, receive, tick
from ._table import Table, Thought, change, from_record, new, take_back, to_record

__all__ = [
    "Act",
    "Choice",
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
    "Thought",
    "Timing",
    "Totals",
    "Update",
    "change",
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
    "take_back",
    "think",
    "tick",
    "to_record",
]

document_fields(globals())
