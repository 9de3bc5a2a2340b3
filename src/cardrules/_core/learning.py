"""What a game tells the toolkits for learning, PettingZoo and OpenSpiel."""

from collections.abc import Callable, Collection, Iterable, Mapping, MutableSequence, Sequence
from typing import Any

import attrs

from .cards import Card
from .errors import SetupError

EXACT = 2**24
"""A ``float32`` holds every whole number up to here."""


@attrs.frozen
class Part:
    """One named piece of an observation: an array of whole numbers."""

    shape: tuple[int, ...]
    """The length of each axis."""
    high: int = 1
    """The greatest value."""
    low: int = attrs.field(default=0, kw_only=True)
    """The least value."""
    private: bool = attrs.field(default=False, kw_only=True)
    """Whether it holds what only the observer may know."""


@attrs.frozen(kw_only=True, eq=False)
class Learning:
    """What the toolkits need to know of a game, for one number of players and one set of variants.

    PettingZoo needs none of it. OpenSpiel needs ``stock``, ``deals`` and ``longest_game``.
    """

    most_actions: int | None = None
    """The most legal actions that a seat can have, not counting calls or those with a ``number``.
    They are numbered by their place in ``legal_actions``. By default 1,024, or with a race 1."""
    names: Sequence[str] = ()
    """In a game of turns, the name of each action that has a fixed number. These come first.
    OpenSpiel shows them, so they must differ."""
    number: Callable[[Any], int | None] = lambda action: None
    """An action's fixed number, which is its place in ``names``, or ``None``. If legal actions
    share one, the first gets it, and the others are numbered by place. With ``most_actions=0``
    they are left out instead, as being the same in effect."""

    parts: Mapping[str, Part] | None = None
    """The pieces of an observation, in order. By default, the zones as planes."""
    write: Callable[[Any, int, MutableSequence[float], Mapping[str, int]], None] | None = None
    """Fills in the ``parts``, given a view, the seat at which each axis of seats starts, a flat
    array of zeros, and where in it each part starts. The view may be a spectator's."""
    lines: Callable[[Any, bool], Iterable[str]] | None = None
    """A view as lines of text, given whether to add those that are private. By default, a line
    for each zone."""
    can_win: Callable[[Any], Collection[int]] | None = None
    """The seats that can still win, given an unfinished state; the others must be out of play.
    PettingZoo ends their episodes at once, unless a partner can win. By default all stay."""

    stock: str | None = None
    """The zone from whose top all cards are dealt. It is an attrs field of the state, and holds
    the rest of the deck in order."""
    deals: int | None = None
    """The most times that cards are dealt in a game, the first included."""
    longest_game: int | None = None
    """The most actions in a game."""
    shown: Callable[[Any], tuple[Iterable[Card], Iterable[Card]]] | None = None
    """The cards that an action plays, and those that it takes. By default its events tell."""

    def __attrs_post_init__(self) -> None:
        for together in (("parts", "write"), ("stock", "deals", "longest_game")):
            if len({getattr(self, name) is None for name in together}) > 1:
                raise SetupError(f"a Learning needs all of {', '.join(together)}, or none")
