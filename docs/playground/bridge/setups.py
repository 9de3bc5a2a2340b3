"""The ways to a game and its players: a filled-in form, a rematch, a record."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import attrs

from cardrules import FormatError, Sentence, SetupError, bots, find_game, narration, records

Bots: TypeAlias = tuple[str | None, ...]
"""The name of each seat's bot, or ``None`` for a person."""

MAX_BYTES = 1_000_000
MAX_ACTIONS = 30_000
"""As many as the host lets a game have, so that whatever was played here opens here."""

_PERSON = "-"
_CARD = re.compile(r"\b(?:10|[2-9AJQK])[CDHS]\b")
_SUITS = str.maketrans("CDHS", "♣♦♥♠")


class Sitting(NamedTuple):
    """A game, who plays it, and how many of its actions lead to the place on show."""

    record: records.Record
    bots: Bots | None
    """``None`` until somebody says who plays each seat."""
    at: int


def seated(
    record: records.Record, given: Sequence[str | None] | None, at: int | None = None
) -> Sitting:
    if given is not None and len(given) != record.players:
        raise SetupError(f"the game has {record.players} seats, not {len(given)}")
    for name in given or ():
        if name is not None:
            bots.find_bot(record.game, name)
    length = len(record.actions)
    return Sitting(
        record, tuple(given) if given else None, length if at is None else max(0, min(at, length))
    )


def until(record: records.Record, at: int) -> records.Record:
    """The game as it stood at a place."""
    if at == len(record.actions):
        return record
    luck_after = min(record.luck_after, at)
    return attrs.evolve(record, actions=record.actions[:at], resigned=(), luck_after=luck_after)


def say(sentences: Iterable[Sentence], record: records.Record) -> str:
    """In words, with the suits' symbols. A name stays as it is, even one that reads as a card."""

    def shown(kind: str, text: str) -> str:
        return text if kind == "name" else _CARD.sub(lambda card: card[0].translate(_SUITS), text)

    runs = (narration.pieces(sentence, record.names) for sentence in sentences)
    return " ".join("".join(shown(*piece) for piece in pieces) for pieces in runs)


def chosen(
    game: str, seats: Sequence[dict[str, Any]], variants: Sequence[dict[str, object]], seed: str
) -> Sitting:
    names = [seat["name"] for seat in seats]
    record = records.Record(game, players=len(seats), variants=variants, seed=seed, names=names)
    return seated(record, [seat["bot"] for seat in seats])


def rematch(sitting: Sitting, seed: str) -> Sitting:
    old = sitting.record
    dealer = find_game(old.game).rematch(records.replay(old, 0), seed=seed).dealer
    setup = records.Record(old.game, players=old.players, variants=old.variants, seed=seed)
    return seated(attrs.evolve(setup, dealer=dealer, names=old.names), sitting.bots)


def read(data: bytes) -> records.Record:
    if len(data) > MAX_BYTES:
        raise FormatError(f"the playground opens records of up to {MAX_BYTES:,} bytes")
    return checked(records.loads(data))


def checked(record: records.Record) -> records.Record:
    """A record that is short enough for a browser, and whose actions are all legal."""
    if len(record.actions) > MAX_ACTIONS:
        raise FormatError(f"the playground opens records of up to {MAX_ACTIONS:,} actions")
    records.replay(record)
    return record


def read_bots(line: str) -> Bots:
    return tuple(None if word == _PERSON else word for word in line.split())


def tagged(sitting: Sitting) -> records.Record:
    """The record, with tags for the seats and an earlier place, unless its author has used them."""
    record, seating, at = sitting
    tags = {"bots": " ".join(bot or _PERSON for bot in seating)} if seating else {}
    tags |= {"at": str(at)} if seating and at < len(record.actions) else {}
    return attrs.evolve(record, tags={**tags, **record.tags})


def untagged(record: records.Record) -> Sitting:
    """The reverse of :func:`tagged`. Tags that seat nobody are somebody else's, and stay."""
    tags = dict(record.tags)
    with suppress(SetupError):
        seating = read_bots(tags.pop("bots", ""))
        at = int(tags.pop("at")) if re.fullmatch("[0-9]{1,9}", tags.get("at", "")) else None
        return seated(attrs.evolve(record, tags=tags), seating, at)
    return seated(record, None)
