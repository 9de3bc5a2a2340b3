"""The door through which a variant changes Snitch'ems."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

import attrs

from .._core import variant
from .._core.cards import Card
from .._core.cardset import CardSet
from ._actions import Explanation, Play

if TYPE_CHECKING:
    from ._state import View


@attrs.frozen(kw_only=True)
class Hooks:
    """The rules of Snitch'ems that a variant may change, with :func:`attrs.evolve`.

    A hook is pure, since its results are cached. It sees only what is public, and returns data:
    the engine moves the cards. Later releases may add hooks, so never build this class yourself.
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
    """Each seat's score, given a spectator's view after the last card. The highest wins."""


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
