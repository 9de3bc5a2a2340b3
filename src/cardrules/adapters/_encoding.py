"""One setup of a game in numbers: its actions, its observations and its rewards."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, MutableSequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import Any

from .._core.definition import EXACT, Definition, Learning, Part
from .._core.errors import CardRulesError, IllegalAction, SetupError, show
from .._core.registry import find_definition
from .._core.values import side_of
from .._core.variants import Variant
from ._planes import Planes, clipped

WAIT = 0
"""In a race, the number by which a seat does nothing."""
_MOST_ACTIONS = 1024


class FlatParts:
    """Named parts, laid end to end in one flat array."""

    def __init__(self, parts: Mapping[str, Part]) -> None:
        self.parts = parts
        *starts, self.size = accumulate((prod(part.shape) for part in parts.values()), initial=0)
        self.at = dict(zip(parts, starts, strict=True))

    def split(self, flat: Any) -> dict[str, Any]:
        """The named pieces of a NumPy array. They share its memory."""
        return {
            name: flat[self.at[name] :][: prod(part.shape)].reshape(part.shape)
            for name, part in self.parts.items()
        }


class Encoding:
    """What the game's ``Learning`` says, with the defaults for all that it leaves out.

    It never changes, so copies of an environment or a state share one.
    """

    def __init__(self, definition: Definition, players: int, variants: tuple[Variant, ...]) -> None:
        self.definition, self.game, self.race = definition, definition.game, definition.race
        self.players, self.variants = players, variants
        self.dealt = dealt = self.game.new(players=players, variants=variants, seed=0)
        """Any newly dealt game."""
        self.learning = learning = definition.learning(dealt)
        if not isinstance(learning, Learning):
            raise SetupError(f"{definition.name}'s learning gave {show(learning)}, not a Learning")

        # The numbers: a wait or the fixed ones, then those given by place, then any words.
        self._first = WAIT + 1 if self.race else len(learning.names)
        most = learning.most_actions
        self._most = (1 if self.race else _MOST_ACTIONS) if most is None else most
        words = self.race.words(dealt, None) if self.race else ()
        self._words = {word: n for n, word in enumerate(words, self._first + self._most)}
        self.size = self._first + self._most + len(words)

        self.planes = planes = Planes(definition, dealt)
        self.lines = learning.lines or planes.lines
        self._write = learning.write or planes.write_seen
        own = planes.seen if learning.parts is None else learning.parts
        each = Part((players,))
        parts = {"seat": each, **own, "turn": each, "dealer": each}
        if len(parts) != len(own) + 3:
            raise SetupError(f"{definition.name} cannot name a part seat, turn or dealer")
        self._tallied = [one for one in variants if hasattr(dealt, "tally") and dealt.tally(one)]
        if self._tallied:
            parts["tallies"] = Part((len(self._tallies(dealt)),), EXACT, low=-EXACT)
        self.observation = FlatParts(parts)

        sides = definition.layout(self.game.view(dealt, None)).sides
        self.sides = [side_of(seat, sides) for seat in range(players)]
        """Each seat's side."""

    def __reduce__(self) -> tuple[object, ...]:
        return _by_name, (self.definition.name, self.players, self.variants)

    def __deepcopy__(self, memo: object) -> Encoding:
        return self

    # Actions

    def choices(self, actions: Iterable[Any]) -> dict[int, Any]:
        """One seat's legal actions, by number."""
        found: dict[int, Any] = {}
        left_over = []
        if self.race:
            found[WAIT] = None
        number_of = self._call_number if self.race else self.learning.number
        for action in actions:
            number = number_of(action)
            if number is not None and number not in found:
                found[number] = action
            elif number is None or self._most:
                left_over.append(action)
        if left_over:
            if len(left_over) > self._most:
                raise CardRulesError(
                    f"the action space of {self.definition.name} is too small for these rules: "
                    f"{len(left_over):,} legal actions have no number of their own, and its "
                    f"Learning.most_actions is {self._most:,}"
                )
            found.update(enumerate(left_over, self._first))
        return found

    def _call_number(self, action: Any) -> int | None:
        return self._words.get(self.race.word(action) or "") if self.race else None

    def number(self, state: Any, action: Any) -> int:
        """The number that makes an action, or ``IllegalAction``."""
        if self.race and action is None:
            return WAIT
        if isinstance(action, self.definition.actions) and not hasattr(action, "seat"):
            raise IllegalAction("game.action", "A tie has no number: each seat makes its own call.")
        if refusal := self.game.why_illegal(state, action):
            raise refusal.error()
        if not self._most and (fixed := self.learning.number(action)) is not None:
            return fixed
        for number, listed in self.choices(self.game.legal_actions(state, action.seat)).items():
            if listed == action:
                return number
        raise IllegalAction("game.action", f"{show(action)} is not among the legal actions.")

    # Observations

    def write(self, view: Any, observer: int, out: MutableSequence[float]) -> None:
        """Fill an observation into the start of a flat array of zeros."""
        at, turn = self.observation.at, view.turn
        out[observer] = 1.0
        self._write(view, observer, out, at)
        if turn is not None:
            out[at["turn"] + (turn - observer) % self.players] = 1.0
        out[at["dealer"] + (view.dealer - observer) % self.players] = 1.0
        if self._tallied:
            for index, number in enumerate(self._tallies(view), at["tallies"]):
                out[index] = clipped(number)

    def _tallies(self, position: Any) -> list[int]:
        return [number for variant in self._tallied for number in position.tally(variant)]

    # Rewards

    def reward(self, seat: int, winners: Collection[int]) -> float:
        """Each of ``k`` sides stakes ``1 / (k - 1)``, and those that win share the pot.

        So a win is worth 1. Each seat of a smallest side gets its side's whole reward, and those
        of a larger side get less, so that the rewards of all seats add up to 0.
        """
        sides, side = set(self.sides), self.sides[seat]
        if len(sides) == 1:
            return 1.0 if winners else -1.0
        if not winners:
            return 0.0
        winning = {self.sides[winner] for winner in winners}
        share = len(sides) / len(winning) if side in winning else 0
        return (share - 1) / (len(sides) - 1) * (min(map(len, sides)) / len(side))

    def loss(self, seat: int) -> float:
        """A loser's reward, which is the same whoever wins."""
        return self.reward(seat, [n for n in range(self.players) if n not in self.sides[seat]])


encoding_of = lru_cache(maxsize=32)(Encoding)


def _by_name(game: str, players: int, variants: tuple[Variant, ...]) -> Encoding:
    return encoding_of(find_definition(game), players, variants)
