"""The ways to a game and its players: a filled-in form, a rematch, a record."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeAlias

import attrs

from cardrules import FormatError, SetupError, bots, find_definition, find_game, records

Bots: TypeAlias = tuple[str | None, ...]
"""The name of each seat's bot, or ``None`` for a person."""

MAX_BYTES = 1_000_000
MAX_ACTIONS = 30_000
"""As many as the host lets a game have, so that whatever was played here opens here."""

_TAG = "bots"
_PERSON = "-"


class Sitting(NamedTuple):
    """A game, who plays it, and how many of its actions lead to the place on show."""

    record: records.Record
    bots: Bots
    at: int


def has_hands(game: str) -> bool:
    """Whether a seat knows cards that the others do not."""
    return any(kind.seen_by == "owner" for kind in find_definition(game).zones)


def seated(record: records.Record, given: Sequence[str | None], at: int | None = None) -> Sitting:
    if len(given) != record.players:
        raise SetupError(f"the game has {record.players} seats, not {len(given)}")
    for name in given:
        if name is not None:
            bots.find_bot(record.game, name)
    if has_hands(record.game) and given.count(None) > 1:
        title = find_definition(record.game).title
        raise SetupError(f"hands are secret in {title}, so one screen seats one person at most")
    length = len(record.actions)
    return Sitting(record, tuple(given), length if at is None else max(0, min(at, length)))


def chosen(
    game: str, seats: Sequence[dict[str, Any]], variants: Sequence[dict[str, object]], seed: str
) -> Sitting:
    names = [seat["name"] for seat in seats]
    record = records.Record(game, players=len(seats), variants=variants, seed=seed, names=names)
    return seated(record, [seat["bot"] for seat in seats])


def rematch(sitting: Sitting, seed: str) -> Sitting:
    old = sitting.record
    dealer = find_game(old.game).rematch(records.replay(old, 0), seed=seed).dealer
    record = records.Record(
        old.game,
        players=old.players,
        dealer=dealer,
        variants=old.variants,
        seed=seed,
        names=old.names,
    )
    return seated(record, sitting.bots)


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
    """The record, with a tag that says who sat where, unless its author has used that tag."""
    line = " ".join(bot or _PERSON for bot in sitting.bots)
    return attrs.evolve(sitting.record, tags={_TAG: line, **sitting.record.tags})


def untagged(record: records.Record) -> tuple[records.Record, Bots | None]:
    """The reverse of :func:`tagged`. A tag that seats nobody is somebody else's, and stays."""
    with suppress(SetupError):
        found = seated(record, read_bots(record.tags.get(_TAG, ""))).bots
        others = {key: text for key, text in record.tags.items() if key != _TAG}
        return attrs.evolve(record, tags=others), found
    return record, None
