"""Game records: a setup and its actions, in TOML that people can type.

>>> record = records.loads('''
... game = "snap"
... seed = 7
... dealer = 1
... actions = ["0: flip", "1: flip"]
... ''')
>>> records.replay(record).stock_sizes
(25, 25)
"""

from .._core.reprs import document_fields
from ._record import Record, replay
from ._text import dumps, loads, read, write

__all__ = ["Record", "dumps", "loads", "read", "replay", "write"]

document_fields(globals())
