"""The built-in variants of Snap."""

from ._animals import Animals
from ._grab import Grab
from ._one_pile import OnePile
from ._owners import Owners
from ._slap import Slap
from ._tie import Tie

__all__ = ["Animals", "Grab", "OnePile", "Owners", "Slap", "Tie"]
