"""Making a failure's record short.

One action changes the meaning of all that follow, so shrinking the choices that made a game
gets little. This looks for other deals that fail sooner, and then cuts what is not needed.
"""

from collections.abc import Sequence
from contextlib import suppress
from itertools import cycle
from typing import Any

import attrs

from .. import SetupError, Variant
from .._core.registry import find_definition
from ..records import Record
from ._checking import BrokenInvariant, check_record, play_checked
from ._playing import Player, seeded_player

_DEALS = 400
_STEPS = 6_000
"""For each of the two stages. A count, unlike a clock, gives the same record anywhere."""


def shrink(failure: BrokenInvariant, setups: Sequence[Record]) -> BrokenInvariant:
    """The smallest failure of the same invariant that is found, at any of these setups."""
    search = _Search(failure)
    search.redeal(setups)
    search.cut(setups)
    return search.failure


def _size(record: Record) -> tuple[int, int, int]:
    return len(record.actions), len(record.variants), record.players


class _Search:
    def __init__(self, failure: BrokenInvariant) -> None:
        self.failure = failure
        self._steps = 0

    @property
    def _best(self) -> Record:
        assert self.failure.record is not None
        return self.failure.record

    def redeal(self, setups: Sequence[Record]) -> None:
        self._steps = _STEPS
        rules: set[Variant] = set(self._best.variants)
        simpler = [setup for setup in setups if rules.issuperset(setup.variants)]
        for seed, setup in zip(range(_DEALS), cycle(simpler)):
            if self._steps <= 0 or not self._best.actions:
                break
            player = seeded_player(setup.game, seed, len(self._best.actions))
            self._attempt(attrs.evolve(setup, seed=seed), player)

    def cut(self, setups: Sequence[Record]) -> None:
        self._steps = _STEPS
        length = len(self._best.actions)
        while length := length // 2:
            start = len(self._best.actions) - length
            while start >= 0 and self._steps > 0:
                actions = self._best.actions
                self._replay(self._best, actions[:start] + actions[start + length :])
                start = min(start, len(self._best.actions)) - length
        for setup in setups:
            best = self._best
            if setup.players <= best.players and set(setup.variants) <= set(best.variants):
                self._replay(attrs.evolve(setup, seed=best.seed), best.actions)
                with suppress(SetupError):  # the same deal needs the same table
                    self._replay(attrs.evolve(best, variants=setup.variants), best.actions)

    def _replay(self, setup: Record, actions: Sequence[object]) -> None:
        """Try the actions, less those that are no longer legal."""
        definition, left = find_definition(setup.game), iter(actions)

        def player(state: Any) -> Any:
            adapted = (definition.strategies.adapt(state, action) for action in left)
            return next(
                (one for one in adapted if not definition.game.why_illegal(state, one)), None
            )

        self._attempt(setup, player)

    def _attempt(self, setup: Record, player: Player) -> None:
        """Play with the one check, and keep a smaller failure if all the checks agree on it."""

        def counted(state: Any) -> Any:
            self._steps -= 1
            return player(state)

        try:
            play_checked(setup, counted, only=self.failure.invariant)
        except BrokenInvariant as found:
            if found.record and _size(found.record) < _size(self._best):
                self._confirm(found.record)
        except Exception:  # some other fault of the variant, met with its check turned off
            return

    def _confirm(self, record: Record) -> None:
        try:
            check_record(record)
        except BrokenInvariant as found:
            if found.invariant == self.failure.invariant:
                found.__suppress_context__ = True
                self.failure = found
        except Exception:  # a hook that is not pure may refuse what it has just allowed
            return
