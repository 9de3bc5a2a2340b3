"""The door through which a variant changes Snap."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import TYPE_CHECKING

import attrs

from .._core import variants as variant
from .._core.cards import Card
from .._core.race import Shout
from .._core.sentences import Sentence
from .._core.values import Ending, Event, Zone
from ._actions import Action, Call
from ._values import Match, Move, Verdict

if TYPE_CHECKING:
    from ._state import Board, View


@attrs.frozen(kw_only=True)
class Hooks:
    """The rules of Snap that a variant may change, with :func:`attrs.evolve`.

    A hook is pure. It sees only what is public, and returns data: the engine moves the cards.
    It reaches the other hooks in play through :attr:`Board.hooks`. Later releases may add hooks,
    so never build this class yourself.
    """

    match_key: Callable[[Card], Hashable]
    """What two cards must share to match."""
    flip_zone: Callable[[int], Zone]
    """Where a seat's flips go: its own pile, or ``Zone("shared")``."""
    pile_matches: Callable[[Board], tuple[Match, ...]]
    """The pile matches that show, newest first."""
    words: Callable[[int], tuple[str, ...]]
    """The calls, in lower case, given the number of players."""
    may_win: Callable[[int, Match], bool]
    """Whether a seat may win a match."""
    verdict: Callable[[Board, tuple[Match, ...], Call], Verdict]
    """What a call comes to, given the matches that show."""
    penalty: Callable[[Board, int], Move]
    """What a wrong call by a seat moves."""
    seats_in: Callable[[Board, tuple[Match, ...]], tuple[int, ...]]
    """The seats still in, ascending, given the matches that show."""
    stalemate: Callable[[Board, int], bool]
    """Whether it is stalemate, given how many flips in a row have shown no match."""
    winning_time: Callable[[Shout], int | None]
    """The time that counts for a winning shout; ``None`` makes the shout void."""
    tie_window: int | None
    """How many milliseconds apart winning shouts still tie; ``None`` allows no ties."""
    scores: Callable[[Board], tuple[int, ...]]
    """Each seat's score, at the end and so far. In a stalemate the highest of those still in
    wins."""
    pack: Sequence[Card]
    """The cards that are dealt: any of the 52, with repeats if you like."""
    table_sizes: Sequence[int]
    """The numbers of players allowed, from 2 to 16."""
    penalties: Callable[[Board, int], tuple[Move, ...]]
    """All that a wrong call by a seat moves, in order. By default, just the ``penalty``."""
    taker: Callable[[Board, tuple[Shout, ...], tuple[int, ...]], int | None]
    """Who gets the match that shows, given the winning shouts, quickest first, and the seats in
    that made none, from the flipper's left. ``None`` leaves it to the quickest. It is also asked
    with no shouts. If it names a seat even then, a race waits for everybody, and is won by those
    who were before that seat. Otherwise the seat that it names wins the race."""
    ending: Callable[[Board, tuple[Match, ...], Ending | None], Ending | None]
    """How the game ends, or ``None`` if it goes on, given the matches that show and what the
    other rules say."""
    sides: Callable[[int], tuple[tuple[int, ...], ...]]
    """The seats that add their scores and win together, given the number of players; or none."""
    seat_words: Callable[[int], tuple[str, ...]]
    """The word by which the others call each seat, given the number of players; or none."""
    slapped: Zone | None
    """The pile that a caller touches. Without one, a touch is the grab of an object."""
    tell: Callable[[View, Action, tuple[Event, ...]], tuple[Sentence, ...]]
    """What to say of a step, given a spectator's view before it."""
    status: Callable[[Board], tuple[Sentence, ...]]
    """Lines for a frontend to keep on show."""


@attrs.frozen
class Variant(variant.Variant):
    """The base of every Snap variant. Override the methods that you need."""

    game = "snap"

    def replace(self, hooks: Hooks) -> Hooks:
        """Return the standard hooks with some replaced. Two variants that replace one conflict."""
        return hooks

    def wrap(self, inner: Hooks) -> Hooks:
        """Return the hooks with some wrapped. Wraps follow all replacements, in order of id."""
        return inner

    def next_tally(self, tally: tuple[int, ...], before: View, action: Action) -> tuple[int, ...]:
        """The variant's tally after a legal action, given a spectator's view before it."""
        return tally
