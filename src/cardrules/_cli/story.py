"""A record told move by move."""

from collections.abc import Iterable, Iterator
from typing import Any

from .. import narration, records
from .._core.definition import Definition
from .._core.english import SAY
from .._core.registry import find_definition
from .._core.resigning import outcome_with
from .._core.sentences import Sentence, capitalized

_INDENT = " " * 6


def story(record: records.Record) -> Iterator[str]:
    """The lines that tell the game, up to its first illegal action."""
    definition, state = find_definition(record.game), records.replay(record, 0)
    game, view = definition.game, definition.game.view(state, None)
    names = [narration.seat_name(seat, record.names) for seat in range(record.players)]

    def line(start: str, sentences: Iterable[Sentence]) -> Iterator[str]:
        if told := [narration.say(one.under(record.variants), names) for one in sentences]:
            yield start + " ".join(told)

    yield from (f"{key}: {text}" for key, text in record.tags.items())
    layout, status = definition.layout(view), narration.status_sentences(view)
    sides = [SAY("story.side", seats=side) for side in layout.sides if len(side) > 1]
    yield from line("", [_heading(definition, record, state.dealer), *sides])
    if record.start is None:
        shown = [kind.name for kind in definition.zones if kind.seen_by != "nobody"]
        yield from line(_INDENT, [*_zones(definition, state, shown), *layout.status])
    else:
        for sentence in [*_zones(definition, state, [k.name for k in definition.zones]), *status]:
            yield from line(_INDENT, [sentence])

    held = _held(definition, state)
    for number, action in enumerate(record.actions, 1):
        if game.why_illegal(state, action):
            return
        state, events = game.step(state, action)
        told = narration.step_sentences(action, events, view)
        was_out, old_status, view = layout.out, status, game.view(state, None)
        layout, status = definition.layout(view), narration.status_sentences(view)
        goes_on = state.turn is not None
        news = [sentence for sentence in status if goes_on and sentence not in old_status]
        yield from line(f"{number:4}. ", [*told, *news])
        was_held, held = held, _held(definition, state)
        if held - was_held:
            yield from line(_INDENT, _dealt(definition, state))
        out = [seat for seat in layout.out if goes_on and seat not in was_out]
        yield from line(_INDENT, [SAY("story.out", seat=seat) for seat in out])

    resigned = record.resigned
    yield from line(_INDENT, [SAY("host.resigns", seat=seat) for seat in resigned])
    if outcome := outcome_with(definition, state, resigned):
        yield from line("", narration.outcome_sentences(outcome, view))
    else:
        each = [SAY("result.each", seat=seat, count=n) for seat, n in enumerate(state.cards)]
        counts = SAY("result.cards", each=each)
        yield from line("", [SAY("story.not-over", seat=state.turn), counts, *status])


def _heading(definition: Definition, record: records.Record, dealer: int) -> Sentence:
    variants = [variant.name for variant in record.variants]
    id = "story.game-with" if variants else "story.game"
    game = SAY(id, title=definition.title, players=record.players, variants=variants)
    if record.start is not None:
        return SAY("story.start", game=game, dealer=dealer)
    id = "story.deck" if record.seed is None else "story.seed"
    return SAY(id, game=game, seed=record.seed, dealer=dealer)


def _hands(definition: Definition) -> list[str]:
    return [kind.name for kind in definition.zones if kind.seen_by == "owner"]


def _held(definition: Definition, state: Any) -> set[object]:
    """Each card that only its owner sees, with its place. The story shows when one is gained."""
    hands = _hands(definition)
    zones = definition.zones_of(state) if hands else {}
    return {(zone, card) for zone in zones if zone.name in hands for card in zones[zone]}


def _dealt(definition: Definition, state: Any) -> Iterator[Sentence]:
    """The hands, and what lies spread on the table."""
    spread = [kind.name for kind in definition.zones if kind.spread and kind.seen_by == "all"]
    return _zones(definition, state, [*_hands(definition), *spread])


def _zones(definition: Definition, state: Any, shown: list[str]) -> Iterator[Sentence]:
    captions, variants = definition.captions(), state.variants
    for zone, cards in definition.zones_of(state).items():
        kind = definition.zone_kind(zone)
        if zone.name not in shown or not (cards or (kind.spread and kind.per == "table")):
            continue
        caption = capitalized(str(captions(f"{definition.name}.zone.{zone.name}").under(variants)))
        if zone.index is None:
            yield SAY("story.zone" if cards else "story.empty", zone=caption, cards=cards)
        elif kind.per == "row":
            yield SAY("story.row-zone", zone=caption, number=zone.index + 1, cards=cards)
        else:
            id = "story.hand" if _hands(definition) == [zone.name] else "story.seat-zone"
            yield SAY(id, zone=caption, seat=zone.index, cards=cards)
