"""Each game's particulars, behind one protocol."""

from collections.abc import Callable, Iterator
from random import Random
from typing import Any, Protocol

from .. import Card, Zone
from . import _snap, _snitchems


class Kit(Protocol):
    @property
    def GAME(self) -> Any:
        """The game's module."""

    @property
    def ORDERED(self) -> bool:
        """Whether face-up zones keep their order. Otherwise they are sorted."""

    def zones(self, view: Any) -> dict[Zone, tuple[Card, ...] | int]: ...
    def hidden(self, state: Any, seat: int | None) -> Iterator[Card]: ...
    def near_misses(self, state: Any) -> Iterator[Any]: ...
    def adapt(self, state: Any, action: Any) -> Any: ...
    def player(self, random: Random) -> Callable[[Any], Any]: ...


KITS: dict[str, Kit] = {"snap": _snap, "snitchems": _snitchems}
