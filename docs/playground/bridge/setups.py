"""The ways to a game: the choices on offer, a filled-in form, a rematch, a record."""

import inspect
from collections.abc import Sequence
from typing import Any, TypeAlias

from cardrules import FormatError, SetupError, bots, find_game, records

Bots: TypeAlias = tuple[str | None, ...]
"""The name of each seat's bot, or ``None`` for a person."""

MAX_BYTES = 1_000_000
MAX_ACTIONS = 20_000
TITLES = {"snitchems": "Snitch'ems", "snap": "Snap"}

_NAMES = ("Anna", "Ben", "Carla", "Dev", "Elsa", "Finn")
_USUAL_BOT = {"snitchems": "search", "snap": "easy"}
_USUAL_PLAYERS = {"snitchems": 2, "snap": 3}
_MOST_PLAYERS = {"snitchems": 4, "snap": 6}
_SUGGESTED = {"within_ms": 60}  # at the default of 0, people would never see a tie


def menu() -> dict[str, object]:
    """What the form offers for each game."""
    return {
        name: {
            "title": title,
            "bots": bots.bot_names(name),
            "players": _USUAL_PLAYERS[name],
            "seats": [
                {"name": player, "bot": bot}
                for player, bot in zip(_NAMES, usual_bots(name, _MOST_PLAYERS[name]), strict=False)
            ],
            "variants": [_offer(name, variant) for variant in find_game(name).variant_names()],
        }
        for name, title in TITLES.items()
    }


def _offer(game: str, name: str) -> dict[str, object]:
    variant = find_game(game).find_variant(name)()
    defaults = variant.to_mapping()
    return {
        "name": defaults.pop("name"),
        "about": (inspect.getdoc(variant) or "").split("\n\n")[0].replace("`", ""),
        "options": {key: _SUGGESTED.get(key, value) for key, value in defaults.items()},
    }


def usual_bots(game: str, players: int) -> Bots:
    return (None, *[_USUAL_BOT[game]] * (players - 1))


def chosen(
    game: str, seats: Sequence[dict[str, Any]], variants: Sequence[dict[str, object]], seed: str
) -> tuple[records.Record, Bots]:
    names = [seat["name"] for seat in seats]
    record = records.Record(game, players=len(seats), variants=variants, seed=seed, names=names)
    return record, checked_bots(record, [seat["bot"] for seat in seats])


def checked_bots(record: records.Record, given: Sequence[str | None]) -> Bots:
    if len(given) != record.players:
        raise SetupError(f"the game has {record.players} seats, not {len(given)}")
    for name in filter(None, given):
        bots.find_bot(record.game, name)
    if record.game == "snitchems" and given.count(None) > 1:
        raise SetupError("hands are secret in Snitch'ems, so one screen seats one person at most")
    return tuple(given)


def rematch(record: records.Record, seed: str) -> records.Record:
    dealer = find_game(record.game).rematch(records.replay(record, 0), seed=seed).dealer
    return records.Record(
        record.game,
        players=record.players,
        dealer=dealer,
        variants=record.variants,
        seed=seed,
        names=record.names,
    )


def read(data: bytes) -> records.Record:
    """A record that is small enough for a browser, and whose actions are all legal."""
    if len(data) > MAX_BYTES:
        raise FormatError(f"the playground opens records of up to {MAX_BYTES:,} bytes")
    record = records.loads(data)
    if len(record.actions) > MAX_ACTIONS:
        raise FormatError(f"the playground opens records of up to {MAX_ACTIONS:,} actions")
    records.replay(record)
    return record
