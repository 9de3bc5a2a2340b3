"""The built-in variants of Snitch'ems. They combine freely."""

from ._any_pairs import AnyPairs
from ._free_trail import FreeTrail
from ._groups import Groups

__all__ = ["AnyPairs", "FreeTrail", "Groups"]
