"""The search for leaks.

For each viewer, a step is made again from a twin of its state, in which the cards that the viewer
has not seen have changed places. The viewer must be told the same of both. What it has seen comes
from the declared zones, the events and ``exposed``, and never from the game's own views.
"""

import json
import warnings
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import cached_property, reduce
from itertools import pairwise
from operator import attrgetter
from random import Random
from typing import Any

import attrs

from .. import Card, CardRulesError, Zone, dumps, host, kit, loads, narration, records
from .._core.actions import CARD, cards_in
from ._playing import near_misses, some_actions, swapped
from ._promises import IF_SHOWN, Faults, Transition, hidden, may_know, shown

_LIKENESSES = (bool, attrgetter("suit"), attrgetter("rank"), bool)
"""At each attempt any cards change places, or like ones: play may have ruled out the rest."""
_PATIENCE = 10  # steps
_NO_TWINS = (
    "cannot rearrange the hidden cards, so leaks go unchecked: a state's JSON must name them, "
    "as in 7H, and load with them in any order"
)
_MOST_TRIES = 8  # of the actions that a seat might try, to learn from their refusals
_SHUFFLED = 10
"""Two shuffles of so many cards agree by chance less than once in a million times."""


class Secrets:
    """What each viewer of one game has yet to see."""

    def __init__(self, definition: kit.Definition, setup: records.Record, first: Any) -> None:
        self._definition, self._game, self._setup = definition, definition.game, setup
        self._unseen = hidden(definition, first)
        self._actions: list[Any] = []
        self._rules = {"players": first.players, "variants": first.variants, "dealer": first.dealer}
        self._pack, self._has_twins = definition.pack_of(first), False

    def of_deal(self) -> Faults:
        """The first state has no step before it, so its twins are dealt from other decks."""
        deck, random = kit.shuffled(self._pack, repr(self._setup.seed)), Random(0)
        first = self._game.new(**self._rules, deck=deck)
        for seat, unseen in hidden(self._definition, first).items():
            for swap in _swaps(unseen, random):
                twin = self._game.new(**self._rules, deck=[swap.get(card, card) for card in deck])
                if self._course(twin, (), seat) == self._course(first, (), seat):
                    told = (self._of_position(one, seat, ()) for one in (first, twin))
                    yield from _differences(seat, *told)
                    break

    def of_step(self, step: Transition, *, with_twins: bool) -> Faults:
        """Every step must be given, in order."""
        self._actions.append(step.action)
        unseen = hidden(self._definition, step.after)
        turned = shown(self._definition, step.events)
        self._unseen = {seat: old & unseen[seat] - turned for seat, old in self._unseen.items()}
        if with_twins:
            yield from self._of_twins(step)
            is_due = len(self._actions) == _PATIENCE and len(self._unseen[None]) > _SHUFFLED
            if is_due and not self._has_twins:
                warnings.warn(_NO_TWINS, stacklevel=1)
        if shuffled := _shuffled(self._definition, step):
            yield from self._of_shuffle(step)
            for seat, cards in self._unseen.items():
                cards |= shuffled & unseen[seat]

    def _of_twins(self, step: Transition) -> Faults:
        definition, random = self._definition, Random(len(self._actions))
        misses, mail = list(near_misses(definition, step.after)), self._mail(step)
        for seat in self._unseen:
            twin = self._twin(step, seat, random)
            self._has_twins |= twin.before != step.before
            if twin is step and not definition.has_luck:
                continue
            its_mail = [] if twin is step else self._mail(twin)
            if definition.has_luck:
                twin = twin._replace(after=attrs.evolve(twin.after, luck="other"))
            tries = [one for one in misses if getattr(one, "seat", -1) == seat]
            tries = random.sample(tries, min(len(tries), _MOST_TRIES))
            real, other = (self._of_step(one, seat, tries) for one in (step, twin))
            if mail and its_mail:
                real |= _of_mail(mail, seat)
                other |= _of_mail(its_mail, seat)
            yield from _differences(seat, real, other)

    def _twin(self, step: Transition, seat: int | None, random: Random) -> Transition:
        """The step with other hidden cards, if the rules would have taken the same course.

        The cards are renamed in the state's JSON, which every game has. What a spectator's view
        repeats is left alone: if that holds a secret, it differs after the step.
        """
        game, before, course = self._game, step.before, self._course(step.after, step.events, seat)
        data, public = (json.loads(dumps(one)) for one in (before, game.view(before, None)))
        zones = [kind.name for kind in self._definition.zones]
        secret = json.dumps(
            {key: v for key, v in data.items() if key in zones or v != public.get(key)}
        )
        for swap in _swaps(self._unseen[seat], random):
            with suppress(CardRulesError):
                text = json.dumps(data | json.loads(_renamed(secret, swap)))
                state = loads(text, variants=map(type, before.variants))
                action = swapped(self._unsealed(step, seat, random), swap)
                twin = Transition(state, action, *game.step(state, action))
                if self._course(twin.after, twin.events, seat) == course:
                    return twin
        return step

    def _unsealed(self, step: Transition, seat: int | None, random: Random) -> Any:
        """While others are yet to decide, a sealed action may be any that looks the same."""
        definition, action = self._definition, step.action
        if not definition.same_decision(step.before, action, step.after):
            return action
        seen = definition.seen(action, step.events, seat)
        offers = (
            []
            if any(cards_in(action))
            else some_actions(definition, step.before, action.seat, random)
        )
        alike = [one for one in offers if definition.seen(one, step.events, seat) == seen]
        return random.choice(alike or [action])

    def _course(self, state: Any, events: Any, seat: int | None) -> object:
        """What the rules do in the open. It may well depend on hidden cards: 2C leads at Hearts."""
        definition = self._definition
        zones = definition.zones_of(state).items()
        return (
            self._game.to_act(state),
            self._game.outcome(state),
            [(event.source, event.target, event.count) for event in events],
            [cards for zone, cards in zones if may_know(definition, zone, seat)],
            set(definition.exposed(state, seat)) | shown(definition, events),
        )

    def _of_position(self, state: Any, seat: int | None, tries: Any) -> dict[str, object]:
        view = self._game.view(state, seat)
        return {
            "view": (view, repr(view)),
            "legal actions": () if seat is None else self._definition.offers(state, seat),
            "refusals": [self._game.why_illegal(state, action) for action in tries],
        }

    def _of_step(self, step: Transition, seat: int | None, tries: Any) -> dict[str, object]:
        before = self._game.view(step.before, seat)
        return {
            "events": step.events,
            "copy of the action": self._definition.seen(step.action, step.events, seat),
            **self._of_position(step.after, seat, tries),
            "story": narration.tell(step.action, step.events, before=before),
        }

    @cached_property
    def _table(self) -> host.Table:
        return host.new(self._game, **self._rules, secret=0)

    def _mail(self, step: Transition) -> list[host.Mail]:
        """What a host sends when it is asked for the step; nothing if it makes another."""
        if not hasattr(step.action, "seat"):
            return []
        table, act = attrs.evolve(self._table, state=step.before), host.Act(0, step.action)
        done = host.receive(table, step.action.seat, act, now_ms=0)
        mail = list(done.mail)
        if done.table.position == 0 and done.deadline_ms is not None:
            done = host.tick(done.table, now_ms=done.deadline_ms)
            mail += done.mail
        return mail if done.table.state == step.after else []

    def _of_shuffle(self, step: Transition) -> Faults:
        """A deck comes to light as it is played, so a shuffle needs luck of its own."""
        definition, game, seed = self._definition, self._game, self._setup.seed
        others = []
        if definition.has_luck:
            others.append(game.apply(attrs.evolve(step.before, luck="other"), step.action))
        if seed is not None:
            with suppress(CardRulesError):  # with other luck, a later action may be refused
                deck, _ = kit.deck_and_dealer(self._pack, step.before.players, None, seed, None)
                start = game.new(**self._rules, deck=deck)
                others.append(reduce(game.apply, self._actions, start))
        if definition.zones_of(step.after) in map(definition.zones_of, others):
            yield (
                f"a spectator can work out the shuffle after '{step.action}', since it follows "
                "from the deck and the actions alone: seed it with the state's 'luck'"
            )


def _swaps(cards: set[Card], random: Random) -> Iterator[dict[Card, Card]]:
    likeness: Any
    for likeness in _LIKENESSES if cards else ():
        places = sorted(sorted(cards, key=str), key=likeness)
        others = sorted(random.sample(places, len(places)), key=likeness)
        yield dict(zip(places, others, strict=True))


def _renamed(text: str, swap: Mapping[Card, Card]) -> str:
    names = {str(card): str(other) for card, other in swap.items()}
    return CARD.sub(lambda found: names.get(found[0], found[0]), text)


def _of_mail(mail: list[host.Mail], seat: int | None) -> dict[str, object]:
    messages = [one.message for one in mail if one.seat == seat]
    scenes = [host.scene(one) for one in messages if isinstance(one, host.Update)]
    return {"mail": list(map(host.dumps, messages)), "scene": scenes}


def _differences(seat: int | None, real: dict[str, object], twin: dict[str, object]) -> Faults:
    who = "a spectator" if seat is None else f"seat {seat}"
    for kind in real:
        if real[kind] != twin[kind]:
            one, other = repr(real[kind]), repr(twin[kind])
            same = next((n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), 0)
            part = slice(max(0, same - 60), same + 60)
            yield (
                f"a secret gets out to {who} in the {kind}{IF_SHOWN}.\n"
                f"As the hidden cards lie: {one[part]}\nIf they lay otherwise:   {other[part]}"
            )


def _shuffled(definition: kit.Definition, step: Transition) -> set[Card]:
    """The cards that were shuffled in a step. No event says so, but it shows in how they lie."""
    old, new = definition.zones_of(step.before), definition.zones_of(step.after)
    gained = {
        zone: set(cards).difference(old.get(zone, ()))
        for zone, cards in new.items()
        if cards != old.get(zone) and not may_know(definition, zone, None)
    }
    found: set[Card] = set()
    for zone in gained:
        if len(new[zone]) >= _SHUFFLED and _is_face_down(definition, zone):
            # A movement gives a card or two a new neighbour, and a shuffle nearly all of them.
            runs = [*old.values(), *(event.cards for event in step.events)]
            pairs = {pair for run in runs for pair in (*pairwise(run), *pairwise(run[::-1]))}
            if len(set(pairwise(new[zone])) - pairs) > max(
                2 * len(step.events), len(new[zone]) / 2
            ):
                found.update(new[zone])
    # Or the cards of several zones were each dealt out among several others.
    dealt = [
        cards
        for cards in old.values()
        if sum(not more.isdisjoint(cards) for more in gained.values()) > 1
    ]
    if len(dealt) > 1 and sum(map(len, gained.values())) >= 2 * _SHUFFLED:
        found.update(*(new[zone] for zone in gained))
    return found


def _is_face_down(definition: kit.Definition, zone: Zone) -> bool:
    kind = definition.zone_kind(zone)
    return kind.seen_by == "nobody" and not kind.spread and kind.showing > 0
