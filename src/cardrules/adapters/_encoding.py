"""One setup of a game in numbers: its actions, its observations and its rewards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, MutableSequence, Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from random import Random
from typing import Any, NamedTuple

import attrs

from .. import narration
from .._core.actions import Choose, cards_in
from .._core.cards import DECK, Card
from .._core.definition import EXACT, Definition, Learning, Part, ZoneKind
from .._core.errors import CardRulesError, IllegalAction, SetupError, show
from .._core.registry import find_definition
from .._core.values import side_of
from .._core.variants import Variant
from .._core.zones import BaseState

CARDS = len(DECK)
WAIT = 0
"""In a race, the number by which a seat does nothing."""
DONE = CARDS
"""In a game with a ``Choose``, the number that ends a choice. Those below it are the cards."""
_MOST_ACTIONS = 1024
_TRIAL_STEPS = 300


class Picking(NamedTuple):
    """A choice of several cards that is under way."""

    choose: Choose[Any]
    cards: tuple[Card, ...] = ()
    """Those picked so far."""

    def steps(self) -> dict[int, Any]:
        """What each number leads to: the action once it is whole, or else a further picking."""
        choose, picked, found = self.choose, self.cards, {}
        most = choose.sizes[-1]
        for card in choose.cards if len(picked) < most else ():
            if picked.count(card) < choose.cards.count(card):
                more = (*picked, card)
                whole = len(more) == most
                found[card._index] = choose.action(more) if whole else Picking(choose, more)
        if len(picked) in choose.sizes:
            found[DONE] = choose.action(picked)
        return found

    def leads_to(self, action: Any) -> bool:
        return action in self.choose and Counter(self.cards) <= Counter(cards_in(action))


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

        self.picks = not (self.race or learning.names) and _has_choose(definition, dealt)
        """Whether cards have numbers, by which a ``Choose`` is picked card by card."""
        # The numbers: a wait or the fixed ones, then those given by place, then any words.
        self._first = WAIT + 1 if self.race else DONE + 1 if self.picks else len(learning.names)
        self._fixed = _card_number if self.picks else learning.number
        if self.race:
            self._fixed = self._call_number
        most = learning.most_actions
        self._most = (1 if self.race else _MOST_ACTIONS) if most is None else most
        words = self.race.words(dealt, None) if self.race else ()
        self._words = {word: n for n, word in enumerate(words, self._first + self._most)}
        self.size = self._first + self._most + len(words)

        self.planes = planes = Planes(definition, dealt, facts=self.picks)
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
        if self.picks:
            parts["picked"] = Part((CARDS,), planes.copies, private=True)
        self.observation = FlatParts(parts)

        sides = definition.layout(self.game.view(dealt, None)).sides
        self.sides = [side_of(seat, sides) for seat in range(players)]
        """Each seat's side."""

    def __reduce__(self) -> tuple[object, ...]:
        return _by_name, (self.definition.name, self.players, self.variants)

    def __deepcopy__(self, memo: object) -> Encoding:
        return self

    # Actions

    def offered(self, state: Any, seat: int) -> dict[int, Any]:
        """What a seat may do, by number. A ``Choose`` is open if nothing else needs the cards."""
        if not self.picks:
            return self.choices(self.game.legal_actions(state, seat))
        offers = self.definition.offers(state, seat)
        chooses = [Picking(one) for one in offers if isinstance(one, Choose)]
        plain = [one for one in offers if not isinstance(one, Choose)]
        if len(chooses) == 1 and all(_card_number(one) is None for one in plain):
            return self.choices(plain) | chooses[0].steps()
        return self.choices([*plain, *chooses])

    def choices(self, actions: Iterable[Any]) -> dict[int, Any]:
        """One seat's legal actions, by number."""
        found: dict[int, Any] = {WAIT: None} if self.race else {}
        left_over, number_of = [], self._fixed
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

    def number(self, state: Any, action: Any, picking: Picking | None = None) -> int:
        """The number that makes an action or leads to it, or ``IllegalAction``."""
        if self.race and action is None:
            return WAIT
        if isinstance(action, self.definition.actions) and not hasattr(action, "seat"):
            raise IllegalAction("game.action", "A tie has no number: each seat makes its own call.")
        if refusal := self.game.why_illegal(state, action):
            raise refusal.error()
        if not self._most and (fixed := self.learning.number(action)) is not None:
            return fixed
        choices = picking.steps() if picking else self.offered(state, action.seat)
        for number, listed in choices.items():
            if listed.leads_to(action) if isinstance(listed, Picking) else listed == action:
                return number
        raise IllegalAction("game.action", f"No number leads to '{action}' now.")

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
                out[index] = _clipped(number)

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


def _has_choose(definition: Definition, dealt: Any) -> bool:
    """Whether a ``Choose`` comes up in a seeded trial. One that is rarer is numbered by place."""
    game, state, random = definition.game, dealt, Random(0)
    for step in range(_TRIAL_STEPS if hasattr(game, "offers") else 0):
        if state.turn is None:
            state = game.rematch(dealt, seed=step)
            continue
        offers = definition.offers(state, state.turn)
        if any(isinstance(one, Choose) for one in offers):
            return True
        state = game.apply(state, random.choice(offers))
    return False


def _card_number(action: Any) -> int | None:
    cards = () if isinstance(action, Picking) else tuple(cards_in(action))
    return cards[0]._index if len(cards) == 1 else None


class Planes:
    """The zones of one setup. Those of a row share one plane."""

    def __init__(self, definition: Definition, dealt: Any, facts: bool) -> None:
        self._definition, self._seats = definition, dealt.players
        self._kinds = {kind.name: kind for kind in definition.zones}
        pack = definition.pack_of(dealt)
        self.copies = copies = max(map(pack.count, pack))
        self.seen: dict[str, Part] = {}
        """The parts that ``write_seen`` fills."""
        self.hidden: dict[str, Part] = {}
        """The parts that ``write_hidden`` fills."""
        for name, kind in self._kinds.items():
            each, private = (self._seats,) * (kind.per == "seat"), kind.seen_by == "owner"
            if kind.seen_by != "nobody" or facts:
                self.seen[name] = Part((*each, CARDS), copies, private=private)
            if tops := _tops(kind):
                self.seen[f"{name}_tops"] = Part((*each, tops, CARDS), copies, private=private)
            self.seen[f"{name}_size"] = Part(each or (1,), len(pack))
            if kind.seen_by != "all":
                shape = (*each, CARDS) if copies == 1 else (*each, copies, CARDS)
                self.hidden[f"hidden_{name}"] = Part(shape, 1 if kind.spread else len(pack))
        self.seen["is_out"] = Part((self._seats,))
        self.seen["score"] = Part((self._seats,), EXACT, low=-EXACT)
        found = _facts(definition.game.view(dealt, 0)) if facts else ()
        self._facts = {name: part for name, part in found if name not in self.seen}
        self.seen |= self._facts

    def write_seen(
        self, view: Any, observer: int, out: MutableSequence[float], at: Mapping[str, int]
    ) -> None:
        layout = self._definition.layout(view)
        for zone, cards in layout.zones.items():
            name, kind = zone.name, self._kinds[zone.name]
            place = ((zone.index or 0) - observer) % self._seats if kind.per == "seat" else 0
            out[at[f"{name}_size"] + place] += cards if isinstance(cards, int) else len(cards)
            if isinstance(cards, int) or name not in self.seen:
                continue
            start, tops = at[name] + place * CARDS, _tops(kind)
            for depth, card in enumerate(cards):
                if card is not None:
                    out[start + card._index] += 1
                    if depth < tops:
                        out[at[f"{name}_tops"] + (place * tops + depth) * CARDS + card._index] += 1
        for seat in layout.out:
            out[at["is_out"] + (seat - observer) % self._seats] = 1.0
        for seat, score in enumerate(layout.scores or view.cards):
            out[at["score"] + (seat - observer) % self._seats] = _clipped(score)
        for name, part in self._facts.items():
            fact, size = getattr(view, name), part.shape[0]
            for seat, value in enumerate(fact if isinstance(fact, tuple) else [fact]):
                out[at[name] + (seat - observer) % size] = _clipped(value or 0)

    def write_hidden(self, state: Any, out: MutableSequence[float], at: Mapping[str, int]) -> None:
        """Each hidden card's depth in its stack, or 1. A copy takes the first row that is free."""
        for zone, cards in self._definition.zones_of(state).items():
            kind = self._kinds[zone.name]
            if kind.seen_by != "all":
                place = (zone.index or 0) if kind.per == "seat" else 0
                for depth, card in enumerate(cards, 1):
                    index = at[f"hidden_{zone.name}"] + place * self.copies * CARDS + card._index
                    while out[index]:
                        index += CARDS
                    out[index] = 1 if kind.spread else depth

    def lines(self, view: Any, private: bool) -> Iterator[str]:
        """A stack is listed top first, and cards that the viewer may not know are counted."""
        for zone, cards in self._definition.layout(view).zones.items():
            yield f"{zone}: {_spell(cards)}"
        yield f"dealer: {view.dealer}" + ("" if view.turn is None else f", next: {view.turn}")
        yield from map(str, narration.status_sentences(view))


def _facts(view: Any) -> Iterator[tuple[str, Part]]:
    """The fields of a view that the game has added, and that hold a number or one for each seat."""
    for field in attrs.fields(type(view)) if attrs.has(type(view)) else ():
        value = getattr(view, field.name)
        numbers = value if isinstance(value, tuple) and len(value) == view.players else [value]
        common = field.name in ("seat", *attrs.fields_dict(BaseState))
        if not common and all(isinstance(number, int) for number in numbers):
            yield field.name, Part((len(numbers),), EXACT, low=-EXACT)


def _tops(kind: ZoneKind) -> int:
    return 0 if kind.spread or kind.seen_by == "nobody" else kind.showing


def _spell(cards: Sequence[Card | None] | int) -> str:
    if isinstance(cards, int):
        return f"{cards} hidden" if cards else "-"
    return " ".join(str(card or "??") for card in cards) or "-"


def _clipped(number: float) -> float:
    return float(max(-EXACT, min(number, EXACT)))
