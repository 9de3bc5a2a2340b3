"""An update made ready to draw, as plain data, for a client that knows no game."""

import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, lru_cache, partial
from string import Formatter
from typing import Any, Literal

from .._core.actions import CARD
from .._core.cards import DECK, Card
from .._core.definition import Definition, Stored
from .._core.english import SAY
from .._core.errors import CardRulesError
from .._core.notation import without_seat
from .._core.registry import find_definition
from .._core.scene import Option, Place, label_of, options_of, scene_of
from .._core.sentences import Sentence, Templates, pieces, say, seat_name
from .._core.values import side_of
from .._wire.reading import as_object
from .._wire.shapes import Data, Shape, mapping_of, named, or_null, shape_of
from ..narration import help_sentences, outcome_sentences
from ._messages import Status, Update

_SYMBOLS = str.maketrans("CDHS", "♣♦♥♠")
_LABELS = ("label.", "table.dealer", "words.card", "words.rank.", "words.suit.")


def scene(update: Update[Any, Any], templates: Templates | None = None) -> Data:
    """All that there is to draw of an update, as plain data, worded with any ``templates``.

    >>> table = host.new("snap", names=["Anna", "Ben"], secret=7, dealer=1)
    >>> [mail] = host.receive(table, 0, host.Join(), now_ms=0).mail
    >>> scene = host.scene(mail.message)
    >>> [(zone["id"], zone["count"]) for zone in scene["zones"] if zone["seat"] == 0]
    [('stocks[0]', 26), ('piles[0]', 0)]
    >>> [(action["label"], action["action"]) for action in scene["actions"]]
    [('flip', '0: flip')]
    """
    view, names, outcome = update.view, update.names, update.outcome
    definition, picture = find_definition(view.game), scene_of(view)
    race, layout, playing = definition.race, picture.layout, update.status is Status.PLAYING
    deciding = () if not playing else (view.turn,) if race else definition.game.to_act(view)
    resigned, bots, word = update.resigned, update.bots, partial(_word, names, templates)

    def own(id: str, **values: object) -> str:
        return word(SAY(id, **values).under(view.variants))

    def label(sentence: Sentence) -> str:
        return CARD.sub(lambda card: card[0].translate(_SYMBOLS), word(sentence))

    def seat(number: int) -> Data:
        side, bot = side_of(number, layout.sides), bots[number] if bots else None
        wins = update.totals.wins[number] if update.totals.games else 0
        notes = [
            number in layout.notes and word(layout.notes[number].under(view.variants)),
            number in layout.out and own("table.out"),
            number in resigned and own("scene.resigned"),
            len(side) > 1 and own("scene.partners", seats=[s for s in side if s != number]),
            bot and own("scene.bot", bot=bot),
            wins and own("scene.wins", count=wins),
        ]
        return {
            "name": seat_name(number, names, templates),
            "notes": [note for note in notes if note],
            "score": (outcome.scores if outcome else layout.scores or view.cards)[number],
            "side": layout.sides.index(side) if len(side) > 1 else None,
            "bot": bot,
            "dealer": number == view.dealer,
            "deciding": number in deciding,
            "out": number in layout.out or number in resigned,
            "won": outcome is not None and number in outcome.winners,
        }

    def zone(place: Place) -> Data:
        kind = place.kind
        spread = "hand" if kind.seen_by == "owner" else "spread"
        return {
            "id": str(place.zone),
            "caption": word(place.caption),
            "seat": place.zone.index if kind.per == "seat" else None,
            "order": definition.zones.index(kind),
            "shape": spread if kind.spread else "stack",
            "renumbered": kind.per == "row" and not kind.places,
            "count": place.size,
            "cards": [card and str(card) for card in place.known],
            "showing": kind.showing if place.showing else 0,
            "newest": place.newest,
            "slapped": place.zone == layout.slapped,
            "tapped": place.zone == layout.tapped and view.seat in deciding,
        }

    def action(option: Option) -> Data:
        return {
            "action": str(option.action),
            "label": label(option.label),
            "cards": list(map(str, option.cards)),
            "reason": option.reason and word(option.reason),
        }

    options = options_of(view, picture, (a for a in update.legal if not (race and race.word(a))))
    ending = len(outcome_sentences(outcome, view)) if outcome else 0 if playing else 1
    story = list(map(word, update.story_details))
    told = len(story) - ending
    seats, prompt = list(map(seat, range(view.players))), None
    if playing and view.seat is not None and seats[view.seat]["out"]:
        prompt = own("host.resigned" if view.seat in resigned else "scene.out")
    elif playing and not race and view.seat not in deciding:
        prompt = own("scene.waiting", seats=deciding)
    help = help_sentences(view)
    places = [*(place for one in picture.seats for place in one.places), *picture.middle]
    return {
        "title": word(picture.title),
        "seat": view.seat,
        "seats": seats,
        "zones": list(map(zone, places)),
        "status": list(map(word, update.status_details)),
        "story": story[:told],
        "dealt": own("scene.dealt", seat=view.dealer),
        "result": story[told:],
        "prompt": prompt,
        "actions": list(map(action, options)),
        "choices": [
            {
                "action": choice.notation,
                "label": label(label_of(choice.notation.partition(": ")[2], view)),
                "cards": list(map(str, choice.cards)),
                "sizes": list(choice.sizes),
            }
            for choice in update.choices
        ],
        "attempts": _attempts(definition, view.seat, options),
        "race": race and _race(definition, update, word),
        "movements": [
            [
                {
                    "source": str(event.source),
                    "target": str(event.target),
                    "count": event.count,
                    "cards": list(map(str, event.cards)),
                    "under": event.under,
                }
                for event in played.events
            ]
            for played in update.played
        ],
        "help": list(map(word, help) if templates else _english(help, names, view.variants)),
        "labels": _labels(templates) if templates else dict(_english_labels()),
    }


def _word(names: tuple[str, ...], templates: Templates | None, sentence: Sentence) -> str:
    runs = pieces(sentence, names, templates)
    return "".join([text.translate(_SYMBOLS) if kind == "card" else text for kind, text in runs])


@lru_cache(maxsize=64)
def _english(lines: tuple[Sentence, ...], names: tuple[str, ...], variants: object) -> list[str]:
    """The variants are part of the key, since they reword sentences that stay equal."""
    return [_word(names, None, line) for line in lines]


def _attempts(definition: Definition, seat: int | None, options: list[Option]) -> list[str]:
    """How to write a pick of cards that is not offered, so that the rules can say why not."""
    if not definition.pick or seat is None:
        return [_blanked(one.action, one.cards) for one in options if len(one.cards) == 1][:1]
    attempts = []
    with suppress(CardRulesError):  # the game has no action of so many cards
        for cards in (DECK[:1], DECK[:2]):
            attempts.append(_blanked(definition.pick(seat, cards), cards))
    return attempts


def _blanked(action: object, cards: tuple[Card, ...]) -> str:
    blanks = dict(zip(map(str, cards), ["{card}", "{cards}"], strict=False))
    return CARD.sub(lambda card: blanks.get(card[0], card[0]), str(action))


def _race(
    definition: Definition, update: Update[Any, Any], word: Callable[[Sentence], str]
) -> Data:
    race, view, seat = definition.race, update.view, update.view.seat
    assert race

    def label(said: str) -> str:
        return word(SAY("scene.call", word=said).under(view.variants))

    words = () if seat is None else race.words(view, seat)
    usual = _usual_move(definition, view.players, view.variants)
    first = race.words(view, None)[:1]
    shared = all(one in race.words(view, other) for one in first for other in range(view.players))
    return {
        "calls": [
            {"word": one, "label": label(one), "action": str(race.call(seat, one))} for one in words
        ],
        "called": [
            {"seat": played.action.seat, "label": label(said)}
            for played in update.played
            if hasattr(played.action, "seat") and (said := race.word(played.action))
        ],
        "move": {"action": f"{seat}: {usual}", "label": word(label_of(usual, view))},
        "touch": race.needs_touch(view),
        "touch_word": first[0] if first and shared else None,
    }


@lru_cache(maxsize=32)
def _usual_move(definition: Definition, players: int, variants: tuple[Any, ...]) -> str:
    dealt = definition.game.new(players=players, variants=variants, seed=0)
    return without_seat(definition.game.legal_actions(dealt, dealt.turn)[0])


def _labels(templates: Templates | None) -> dict[str, str]:
    """Each value is left as a blank, such as ``{card}``, for the client to fill."""
    labels = {}
    for id, english in SAY.templates.items():
        if id.startswith(_LABELS):
            blanks = {name: f"{{{name}}}" for _, name, _, _ in Formatter().parse(english) if name}
            labels[id.partition(".")[2]] = say(SAY(id, **blanks), (), templates)
    return labels


@cache
def _english_labels() -> dict[str, str]:
    return _labels(None)


def _part(about: str, **fields: object) -> Shape:
    return shape_of(Stored(dict, about, fields))


_SEAT = _part(
    "A seat. Partners have the same side.",
    name=str, notes=[str], score=float, side=int | None, bot=str | None,
    dealer=bool, deciding=bool, out=bool, won=bool,
)  # fmt: skip
_ZONE = _part(
    "A zone. Its cards are top first, with null for an unknown one; none if all are unknown.",
    id=str, caption=str, seat=int | None, order=int, shape=Literal["hand", "spread", "stack"],
    count=int, cards=[Card | None], showing=int, renumbered=bool,
    newest=bool, slapped=bool, tapped=bool,
)  # fmt: skip
_ACTION = _part("A legal move.", action=str, label=str, cards=[Card], reason=str | None)
_CHOICE = _part("So many cards, for {cards}.", action=str, label=str, cards=[Card], sizes=[int])
_RACE = _part(
    "The buttons of a race.",
    calls=[_part("A call.", word=str, label=str, action=str)],
    called=[_part("A call that led here.", seat=int, label=str)],
    move=_part("The usual move, in turn or not.", action=str, label=str),
    touch=bool, touch_word=str | None,
)  # fmt: skip
_MOVEMENT = _part(
    "Cards that went from one zone to another, on top of it or under it.",
    source=str, target=str, count=int, cards=[Card], under=bool,
)  # fmt: skip
_SCENE = _part(
    "An update, made ready to draw.",
    title=str, seat=int | None, seats=[_SEAT], zones=[_ZONE], status=[str], story=[str], dealt=str,
    result=[str], prompt=str | None, actions=[_ACTION], choices=[_CHOICE], attempts=[str],
    race=or_null(_RACE), movements=[[_MOVEMENT]], help=[str], labels=mapping_of(shape_of(str)),
)  # fmt: skip
SCENE = named("scene", Shape(json.dumps, lambda data, _: as_object(data), _SCENE.schema))
