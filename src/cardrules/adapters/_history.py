"""A game as OpenSpiel sees it, in which no card has a place until it is dealt.

The engine fixes the whole deck at the start. Here its undealt cards are stand-ins that nobody is
shown: once chance has chosen the cards of a deal, the engine deals it again from those. A card is
its place in ``DECK``.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, MutableSequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import attrs
import numpy as np

from .._core.cards import DECK, Card, spell
from .._core.definition import Part
from .._core.errors import CardRulesError, SetupError
from .._core.values import Zone
from ._encoding import CARDS, Encoding, FlatParts

Indexes = tuple[int, ...]

_notation = lru_cache(maxsize=1 << 12, typed=True)(str)


class Packet(NamedTuple):
    """The cards that one deal put in one zone."""

    zone: Zone
    seen_by: tuple[int, ...] | None
    """The seats that saw the cards; ``None`` if they were laid face up."""
    cards: Indexes
    deal: int
    """Which deal it was, from 0."""
    after: int
    """How many actions had been made."""


@attrs.define(eq=False, getstate_setstate=False)
class History:
    """All that has happened. It is never changed once it is made, so that clones can share it.

    The last seat deals, so that seat 0 is on its left.
    """

    encoding: Encoding
    state: Any
    before: Any
    """While cards are due, the state before the action that made them so."""
    dealt: Indexes
    undealt: Indexes
    """The other cards, sorted."""
    due: int
    """How many cards chance must choose before play goes on."""
    actions: tuple[Any, ...]
    shown: Indexes
    """The cards that the actions showed, as places in an array of shape (actions, 2, 52): the
    cards played, and those taken."""
    packets: tuple[Packet, ...]
    _choices: dict[int, Any] | None = attrs.field(default=None, init=False)

    @staticmethod
    def start(encoding: Encoding) -> History:
        """The empty history, or ``SetupError`` if the game does not fit."""
        definition, stock = encoding.definition, encoding.learning.stock
        name, pack = definition.name, definition.pack_of(encoding.dealt)
        if definition.race or stock is None:
            why = "it has a race" if definition.race else "its Learning names no stock"
            raise SetupError(f"{name} cannot be an OpenSpiel game: {why}")
        if len(set(pack)) < len(pack) or len(set(encoding.sides)) < 2:
            raise SetupError(f"in OpenSpiel, {name} needs two sides and a pack without repeats")
        if tuple(definition.exposed(encoding.dealt, None)):
            raise SetupError(f"in OpenSpiel, {name} must deal a card that all see to a public zone")
        fields = getattr(definition.state, "__attrs_attrs__", ())
        if stock not in (field.alias for field in fields):
            raise SetupError(f"{name}'s stock, {stock!r}, is not an attrs field of its states")
        state = _new(encoding, pack)
        due = len(pack) - len(getattr(state, stock))
        return History(encoding, state, None, (), _indexes(pack), due, (), (), ())

    def __reduce__(self) -> tuple[object, ...]:
        return History, tuple(getattr(self, key.name) for key in attrs.fields(History) if key.init)

    def __deepcopy__(self, memo: object) -> History:
        return self  # which makes OpenSpiel's clone cost the same at any point of a game

    def choices(self) -> dict[int, Any]:
        """The legal actions, by number."""
        if self._choices is None:
            legal = (
                () if self.due else self.encoding.game.legal_actions(self.state, self.state.turn)
            )
            self._choices = self.encoding.choices(legal)
        return self._choices

    def view(self, seat: int | None) -> Any:
        """A deal is picked up once it is complete. Before the first, there is nothing to see."""
        game = self.encoding.game
        if not self.due:
            return game.view(self.state, seat)
        if not self.packets:
            return None
        stand_ins = self._packets(self.state, self._stock(self.before), 0)
        face_up = any(packet.seen_by is None for packet in stand_ins)
        return game.view(self.before if face_up else self.state, None)

    def act(self, action: Any) -> History:
        encoding, state = self.encoding, self.state
        learning, actions = encoding.learning, (*self.actions, action)
        if len(actions) > (learning.longest_game or 0):
            raise CardRulesError(f"{state.game} has outlasted its Learning.longest_game")
        if learning.shown:
            after, (played, taken) = encoding.game.apply(state, action), learning.shown(action)
        else:
            after, played, taken = self._watch(action)
        shown, start = self.shown, 2 * CARDS * len(self.actions)
        for card in played:
            shown += (start + card._index,)
        for card in taken:
            shown += (start + CARDS + card._index,)
        due = len(self.undealt) - len(self._stock(after))
        before = state if due else None
        return History(
            encoding, after, before, self.dealt, self.undealt, due, actions, shown, self.packets
        )

    def _watch(self, action: Any) -> tuple[Any, list[Card], list[Card]]:
        """The next state, the cards that left the seat's own zones, and any others that moved."""
        after, events = self.encoding.game.step(self.state, action)
        played: list[Card] = []
        taken: list[Card] = []
        for event in events:
            if event.source.name == self.encoding.learning.stock:
                continue
            if len(event.cards) < event.count:
                raise CardRulesError(f"in OpenSpiel only a deal may move cards unseen: {event}")
            (played if event.source.index == action.seat else taken).extend(event.cards)
        if self.encoding.definition.conceal(action, events) is not None:
            raise CardRulesError("in OpenSpiel all must see every action, but this one is secret")
        return after, played, taken

    def deal(self, card: int) -> History:
        encoding, state, before, packets = self.encoding, self.state, self.before, self.packets
        place = self.undealt.index(card)
        dealt, left = (*self.dealt, card), self.undealt[:place] + self.undealt[place + 1 :]
        if self.due == 1:
            count = len(dealt) if before is None else len(self._stock(before)) - len(left)
            cards = tuple([DECK[index] for index in dealt[-count:] + left])
            if before is None:
                state = _new(encoding, cards)
            else:
                restocked = attrs.evolve(before, **{str(encoding.learning.stock): cards})
                state = encoding.game.apply(restocked, self.actions[-1])
            if self._stock(state) != cards[count:]:
                raise CardRulesError(
                    "in OpenSpiel a deal must take cards from the top of the stock, and as many "
                    "whatever they are"
                )
            number = packets[-1].deal + 1 if packets else 0
            if number >= (encoding.learning.deals or 0):
                raise CardRulesError(f"{state.game} has more deals than its Learning.deals")
            before, packets = None, packets + self._packets(state, cards[:count], number)
        return History(
            encoding, state, before, dealt, left, self.due - 1, self.actions, self.shown, packets
        )

    def _stock(self, state: Any) -> tuple[Card, ...]:
        return tuple(getattr(state, str(self.encoding.learning.stock)))

    def _packets(self, state: Any, cards: Iterable[Card], deal: int) -> tuple[Packet, ...]:
        """Where these cards lie, apart from any still in the stock."""
        wanted, found = set(_indexes(cards)), []
        for kind in self.encoding.definition.zones:
            if not wanted or kind.name == self.encoding.learning.stock:
                continue
            held = getattr(state, kind.name)
            for index, lying in [(None, held)] if kind.per == "table" else enumerate(held):
                if here := [card._index for card in lying if card._index in wanted]:
                    wanted.difference_update(here)
                    owner = (index,) if kind.seen_by == "owner" and index is not None else ()
                    seen_by = None if kind.seen_by == "all" else owner
                    zone, got = Zone(kind.name, index), sorted(here) if kind.spread else here
                    found.append(Packet(zone, seen_by, tuple(got), deal, len(self.actions)))
        return tuple(found)

    def resampled_deck(self, seat: int, rng: Random) -> list[int]:
        """A deck from which the same actions would have shown the seat just what it has seen.

        It depends on what the seat knows and on ``rng`` alone.
        """
        if not self.packets:
            return rng.sample(sorted(self.dealt + self.undealt), len(self.dealt))
        definition = self.encoding.definition
        last = self.before if self.due else self.state
        sample = definition.game.sample_state(
            definition.game.view(last, seat), seed=rng.getrandbits(64)
        )
        lying = definition.zones_of(sample)
        shown_at = {index % CARDS: index // (2 * CARDS) for index in reversed(self.shown)}

        deck: dict[int, int] = {}
        unseen: dict[Zone, list[tuple[int, int]]] = {}  # places in the deck, and when dealt
        for packet in self.packets:
            places = sorted(map(self.dealt.index, packet.cards))
            if packet.seen_by is not None and seat not in packet.seen_by:
                unseen.setdefault(packet.zone, []).extend((at, packet.after) for at in places)
            elif definition.zone_kind(packet.zone).spread:
                deck.update(zip(places, rng.sample(packet.cards, len(places)), strict=True))
            else:
                deck.update((at, self.dealt[at]) for at in places)
        for zone, free in unseen.items():
            # A card that has since been shown was dealt before that, and the others are sampled.
            shown = [self.dealt[at] for at, _ in free if self.dealt[at] in shown_at]
            for time, card in sorted((shown_at[card], card) for card in shown):
                free.remove(choice := rng.choice([one for one in free if one[1] <= time]))
                deck[choice[0]] = card
            held = [card._index for card in lying.get(zone, ()) if card._index not in shown_at]
            deck.update(zip([at for at, _ in free], rng.sample(held, len(held)), strict=False))
        rest = sorted({*self.dealt, *self.undealt}.difference(deck.values()))
        rng.shuffle(rest)
        return [deck[at] if at in deck else rest.pop() for at in range(len(self.dealt))]


def _new(encoding: Encoding, deck: Iterable[Card]) -> Any:
    players = encoding.players
    return encoding.game.new(
        players=players, variants=encoding.variants, dealer=players - 1, deck=deck
    )


def _indexes(cards: Iterable[Card]) -> Indexes:
    return tuple([card._index for card in cards])


class Observer:
    """What OpenSpiel asks of ``make_py_observer``.

    An observation is a seat's view. With ``recall``, all that the seat saw before is added.
    """

    def __init__(self, encoding: Encoding, public: bool, private: bool, recall: bool) -> None:
        self._public, self._private, self._recall = public, private, recall
        parts = dict(encoding.observation.parts)
        if recall:
            deals, longest = encoding.learning.deals or 0, encoding.learning.longest_game or 0
            past = {
                "dealt": Part((deals, CARDS), private=True),
                "laid": Part((CARDS,), deals),
                "plays": Part((longest, 2, CARDS)),
            }
            parts |= {f"past_{key}" if key in parts else key: part for key, part in past.items()}
        self.whole = FlatParts(parts)
        """The public and the private parts together."""
        self._past_at = [*self.whole.at.values()][-3:]
        wanted = [name for name, part in parts.items() if (private if part.private else public)]
        shape = FlatParts({name: parts[name] for name in ("seat", *wanted)})
        self.tensor = np.zeros(shape.size, np.float32)
        self.dict = shape.split(self.tensor)
        self._scratch = self.tensor
        if shape.size < self.whole.size:
            self._scratch = np.zeros(self.whole.size, np.float32)

    def set_from(self, state: Any, player: int) -> None:
        self._scratch.fill(0)
        out: Any = self._scratch.data
        self.write(state._history, player, out)
        if self._scratch is not self.tensor:
            for name, part in self.whole.split(self._scratch).items():
                if name in self.dict:
                    self.dict[name][:] = part

    def write(self, history: History, player: int, out: MutableSequence[float]) -> None:
        """Fill in every part, in a flat array of zeros."""
        view = history.view(player if self._private else None)
        if view is None:
            out[player] = 1.0
            return
        history.encoding.write(view, player, out)
        if not self._recall:
            return
        dealt, laid, plays = self._past_at
        for _, seen_by, cards, deal, _ in history.packets:
            if seen_by is None:
                for card in cards:
                    out[laid + card] = deal + 1.0
            elif player in seen_by:
                for card in cards:
                    out[dealt + deal * CARDS + card] = 1.0
        for index in history.shown:
            out[plays + index] = 1.0

    def string_from(self, state: Any, player: int) -> str:
        """What is public reads the same for every player."""
        lines = self._past if self._recall else self._present
        return "\n".join([f"seat {player}"] * self._private + [*lines(state._history, player)])

    def _present(self, history: History, seat: int) -> Iterator[str]:
        if history.packets:
            lines, view = history.encoding.lines, history.view(seat if self._private else None)
            left_out = () if self._public else list(lines(history.view(None), False))
            yield from (line for line in lines(view, self._private) if line not in left_out)

    def _past(self, history: History, seat: int) -> Iterator[str]:
        if history.packets:
            if self._private:
                own = [one.cards for one in history.packets if seat in (one.seen_by or ())]
                yield f"dealt: {', '.join(map(_spell, own))}"
            if self._public:
                laid = [one.cards for one in history.packets if one.seen_by is None]
                yield f"laid: {', '.join(map(_spell, laid))}"
                yield from map(_notation, history.actions)


@lru_cache(maxsize=1 << 10)
def _spell(cards: tuple[int, ...]) -> str:
    return spell(DECK[card] for card in cards)
