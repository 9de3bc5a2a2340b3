"""``cardrules demo`` and ``cardrules replay``: a game told move by move."""

import argparse
import json
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from .. import Card, SetupError, Variant, Zone, find_definition, find_game, narration, records
from .._core.actions import CARD
from .._core.definition import Definition
from .._core.english import SAY
from .._core.registry import BUILT_IN
from .._core.resigning import outcome_with
from .._core.sentences import Sentence, capitalized
from .console import say
from .options import add_encoding, add_variants, quick_bot, table_size, variant_specs

_NAMES = "Anna Ben Carla Dev Ella Finn Gita Hugo Ines Jun Kofi Lena Mo Nina Omar Pia"
_INDENT = " " * 6
_Zones = dict[Zone, tuple[Card, ...]]


def configure_demo(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--game", help="default: each built-in game")
    parser.add_argument("--players", type=int, metavar="N", help="default: 2, if the rules allow")
    add_variants(parser)
    parser.add_argument("--seed", default="20", help="any text or number (default: %(default)s)")
    parser.add_argument("--save", type=Path, metavar="FILE", help="save the record; needs --game")


def demo(options: argparse.Namespace) -> int:
    """Have bots play one whole game, or one of each built-in kind, and tell it move by move."""
    from .. import bots

    turns_first = sorted(BUILT_IN, key=lambda game: find_definition(game).race is not None)
    games = turns_first if options.game is None else [find_game(options.game).NAME]
    if options.save and len(games) > 1:
        raise SetupError("a record holds one game: name it with --game")
    played = []
    for game, variants in _share_out(variant_specs(options.variants), games).items():
        names = _NAMES.split()[: table_size(game, variants, options.players)]
        lineup = [quick_bot(game)] * len(names)
        played.append(
            bots.play_game(game, lineup, seed=options.seed, variants=variants, names=names)
        )
    if options.save:
        records.write(played[0], options.save)
    for number, record in enumerate(played):
        if number:
            say()
        for line in story(record):
            say(line)
    return 0


def _share_out(
    specs: list[dict[str, object]], games: list[str]
) -> dict[str, list[dict[str, object]]]:
    """Give each variant to the games that have it."""
    shares: dict[str, list[dict[str, object]]] = {game: [] for game in games}
    for spec in specs:
        errors = []
        for game in games:
            try:
                find_game(game).find_variant(str(spec["name"]))
                shares[game].append(spec)
            except SetupError as error:
                errors.append(str(error))
        if len(errors) == len(games):
            raise SetupError(" Also: ".join(errors))
    return shares


def configure_replay(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a game record in TOML")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--json", action="store_true", help="print only the result, as one object")
    add("--review", action="store_true", help="say what was luck and what was play")
    add_encoding(parser)


def replay(options: argparse.Namespace) -> int:
    """Tell a recorded game move by move.

    The exit status is 0, or 1 for an illegal action, or 2 for a file that cannot be read or a setup
    that is refused.
    """
    record = records.read(options.file, encoding=options.encoding)
    if options.review:
        from ..analysis import review

        for paragraph in review(record).paragraphs:
            say(" ".join(narration.say(sentence, record.names) for sentence in paragraph))
    elif not options.json:
        with suppress(BrokenPipeError):  # an illegal action is still to be reported
            for line in story(record):
                say(line)
    state = records.replay(record)
    if options.json:
        outcome = outcome_with(find_definition(record.game), state, record.resigned)
        result = {
            "game": record.game,
            "actions": len(record.actions),
            "over": outcome is not None,
            "winners": outcome.winners if outcome else [],
            "reason": outcome and outcome.reason,
            "cards": state.cards,
            "scores": outcome and outcome.scores,
            "sides": outcome.sides if outcome else [],
            "resigned": record.resigned,
            "tags": dict(record.tags),
        }
        print(json.dumps(result))
    return 0


def story(record: records.Record) -> Iterator[str]:
    """The lines that tell the game, secrets and all. An illegal action raises in its turn."""
    positions = record.positions()
    definition, state = find_definition(record.game), next(positions)
    game, view = definition.game, definition.game.view(state, None)
    names = [narration.seat_name(seat, record.names) for seat in range(record.players)]

    def line(start: str, sentences: Iterable[Sentence]) -> Iterator[str]:
        if told := [narration.say(one.under(record.variants), names) for one in sentences]:
            yield start + " ".join(told)

    yield from (f"{key}: {text}" for key, text in record.tags.items())
    layout, status = definition.layout(view), narration.status_sentences(view)
    sides = [SAY("story.side", seats=side) for side in layout.sides if len(side) > 1]
    yield from line("", [_heading(definition, record, state.dealer), *sides])
    zones, kind = definition.zones_of(state), definition.zone_kind
    if record.start is None:
        shown = {zone: cards for zone, cards in zones.items() if kind(zone).seen_by != "nobody"}
        yield from line(_INDENT, [*_zones(definition, shown, record.variants), *layout.status])
    else:
        for sentence in [*_zones(definition, zones, record.variants), *status]:
            yield from line(_INDENT, [sentence])

    for number, action in enumerate(record.actions, 1):
        before, state = state, next(positions)
        own = game.view(before, getattr(action, "seat", None))
        told = narration.step_sentences(action, game.step(before, action)[1], own)
        was_out, old_status, view = layout.out, status, game.view(state, None)
        layout, status = definition.layout(view), narration.status_sentences(view)
        goes_on = state.turn is not None
        news = [sentence for sentence in status if goes_on and sentence not in old_status]
        yield from line(f"{number:4}. ", [*told, *news])
        old_zones, zones = zones, definition.zones_of(state)
        dealt = _dealt(definition, old_zones, action, zones)
        yield from line(_INDENT, _zones(definition, dealt, record.variants))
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


def _dealt(definition: Definition, before: _Zones, action: object, after: _Zones) -> _Zones:
    """The hands that gained cards which the action does not name, and with them the table cards."""
    named, kind = set(map(Card.parse, CARD.findall(str(action)))), definition.zone_kind
    hands = {
        zone: cards
        for zone, cards in after.items()
        if kind(zone).seen_by == "owner" and set(cards) - named - set(before.get(zone, ()))
    }
    spread = {z: cards for z, cards in after.items() if kind(z).spread and kind(z).seen_by == "all"}
    return hands and hands | spread


def _zones(
    definition: Definition, zones: _Zones, variants: tuple[Variant, ...]
) -> Iterator[Sentence]:
    captions = definition.captions()
    hand = next((kind for kind in definition.zones if kind.seen_by == "owner"), None)
    for zone, cards in zones.items():
        kind = definition.zone_kind(zone)
        if not (cards or (kind.spread and kind.per == "table")):
            continue
        caption = capitalized(str(captions(f"{definition.name}.zone.{zone.name}").under(variants)))
        if zone.index is None:
            yield SAY("story.zone" if cards else "story.empty", zone=caption, cards=cards)
        elif kind.per == "row":
            yield SAY("story.row-zone", zone=caption, number=zone.index + 1, cards=cards)
        else:
            id = "story.hand" if kind is hand else "story.seat-zone"
            yield SAY(id, zone=caption, seat=zone.index, cards=cards)
