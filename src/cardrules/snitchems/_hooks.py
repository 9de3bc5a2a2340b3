"""The door through which a variant changes Snitch'ems."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

import attrs

from .._core import variants as variant
from .._core.cards import Card, CardSet
from .._core.sentences import Sentence
from .._core.values import Ending, Event
from ._actions import Explanation, Play

if TYPE_CHECKING:
    from ._state import View


@attrs.frozen(kw_only=True)
class Hooks:
    """The rules of Snitch'ems that a variant may change, with :func:`attrs.evolve`.

    A hook is pure, since its answers are cached, and returns data: the engine moves the cards.
    It is never told who holds a hidden card. But ``captures``, ``forbids_trail`` and ``value`` are
    asked about single cards, and those may come from a hand. A hook reaches the others in play
    through :attr:`View.hooks`. Later releases may add hooks, so never build this class yourself.
    """

    pairings: Callable[[CardSet], Iterable[CardSet]]
    """Given the table's cards of one rank (at least one), each choice that pairing may take."""
    captures: Callable[[Hooks, Card, CardSet], Iterable[Explanation]]
    """Given the hooks in play, a card and the table, every capture by that card. Of two with the
    same catch, :func:`explain` gives the first."""
    forbids_trail: Callable[[Card, Card], bool]
    """Given a card to trail and a card in the hand that can capture (maybe the same), whether
    the trail is refused."""
    scores: Callable[[View], tuple[int, ...]]
    """Each seat's own score, given a spectator's view. After the last card the highest wins.
    Frontends and bots also ask during play, and count cards if it has no answer yet."""
    pack: Sequence[Card]
    """The cards that are dealt: any of the 52, once each. They must deal out with none over."""
    table_sizes: Sequence[int]
    """The numbers of players allowed, from 2 to 16."""
    dealt_to_hand: Callable[[int], int]
    """How many cards each seat gets at every deal, given the number of players."""
    dealt_to_table: Callable[[int], int]
    """How many cards the table gets at the first deal, up to 20, given the number of players."""
    value: Callable[[Card], int | None]
    """What a card counts in a sum, from 1 to 1,000, in the hand or on the table; ``None`` if it
    is in no sum."""
    totals: Sequence[int]
    """The totals, from 2 to 1,000, that a card may make."""
    ending: Callable[[View, Ending | None], Ending | None]
    """How the game ends, or ``None`` if it goes on, given a spectator's view and what the other
    rules say. After the last card it must end. If it ends sooner, the cards stay where they lie."""
    sides: Callable[[int], tuple[tuple[int, ...], ...]]
    """The seats that add their scores and win together, given the number of players; or none."""
    tell: Callable[[View, Play, tuple[Event, ...]], tuple[Sentence, ...]]
    """What to say of a step, given a spectator's view before it."""
    status: Callable[[View], tuple[Sentence, ...]]
    """Lines for a frontend to keep on show, given a spectator's view."""


@attrs.frozen
class Variant(variant.Variant):
    """The base of every Snitch'ems variant. Override the methods that you need."""

    game = "snitchems"

    def replace(self, hooks: Hooks) -> Hooks:
        """Return the standard hooks with some replaced. Two variants that replace one conflict."""
        return hooks

    def wrap(self, inner: Hooks) -> Hooks:
        """Return the hooks with some wrapped. Wraps follow all replacements, in order of id."""
        return inner

    def next_tally(self, tally: tuple[int, ...], before: View, action: Play) -> tuple[int, ...]:
        """The variant's tally after a legal action, given a spectator's view before it."""
        return tally
