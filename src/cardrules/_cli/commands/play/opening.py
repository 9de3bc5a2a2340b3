"""From the options to a game with its seats filled.

A record does not say who played, so a bot's seat is named for it: ``greedy bot``, ``easy bot 2``.
"""

import argparse
import re
import secrets
from collections.abc import Sequence

import attrs

from .... import SetupError, bots, find_definition, host, records
from ...options import table_size, variant_specs
from .saving import Resumed, stamp
from .session import Session

_USUAL_GAME = "snitchems"
_BOT_NAME = re.compile(r"(\S+) bot(?: \d\d?)?")
_MAX_PACE = 10_000


def open_session(options: argparse.Namespace) -> tuple[Session, Resumed | None]:
    if not 0 <= options.pace <= _MAX_PACE:
        raise SetupError(f"--pace is from 0 to {_MAX_PACE} milliseconds, not {options.pace}")
    names = [] if options.names is None else [name.strip() for name in options.names.split(",")]
    lineup = (options.bots or "").lower().replace(",", " ").split()
    resumed = None if options.resume is None else _resumed(options)
    if resumed is None:
        people = max(1, len(names)) if options.people is None else options.people
        record = _dealt(options, people + len(lineup))
    else:
        record = resumed.record
        people = len(names) or None if options.people is None else options.people
    for bot in lineup:
        bots.find_bot(record.game, bot)
    if posing := [name for name in names if _bot_called(name, record.game)]:
        raise SetupError(f"{posing[0]!r} is a bot's name: choose another")

    seats = _seats(record, people, names, lineup)
    seated = {
        seat: bot for seat, name in enumerate(seats) if (bot := _bot_called(name, record.game))
    }
    seed = secrets.token_hex() if options.seed is None else options.seed
    record = attrs.evolve(record, names=seats)
    return Session(record, seated, seed=seed, pace_ms=options.pace), resumed


def _dealt(options: argparse.Namespace, named: int) -> records.Record:
    """Without ``--players``, the smallest table that the rules allow and that seats all named."""
    if options.encoding is not None:
        raise SetupError("--encoding is for the file of --resume")
    game = find_definition(_USUAL_GAME if options.game is None else options.game).name
    variants = variant_specs(options.variants)
    players = table_size(game, variants, options.players, least=named)
    return host.to_record(host.new(game, players=players, variants=variants, seed=options.seed))


def _resumed(options: argparse.Namespace) -> Resumed:
    for option in ("players", "variants", "seed"):
        if getattr(options, option) not in (None, []):
            raise SetupError(f"--{option} cannot go with --resume: the saved game has its own")
    path = options.resume
    resumed = Resumed(path, stamp(path), records.read(path, encoding=options.encoding))
    if options.game is not None and resumed.record.game != find_definition(options.game).name:
        raise SetupError(f"{path} holds a game of {resumed.record.game}, not {options.game}")
    return resumed


def _seats(
    record: records.Record, people: int | None, names: Sequence[str], lineup: Sequence[str]
) -> list[str]:
    """A name for each seat: the people, then the bots. What is not given is as in the record."""
    game, players = record.game, record.players
    before = record.names or ("",) * players
    were_bots = [_bot_called(name, game) for name in before]
    if people is None:
        people = were_bots.count(None) if record.names else 1
        if lineup and not any(were_bots):
            people = players - len(lineup)
        people = max(1, people)
    if not 1 <= people <= players:
        raise SetupError(f"{players} players have room for 1 to {players} people, not {people}")
    if names and len(names) != people:
        raise SetupError(f"--names gives {len(names)}, but the people number {people}")
    free = players - people
    if len(lineup) > free or 1 < len(lineup) < free:
        raise SetupError(f"--bots gives {len(lineup)}, but the seats left for bots number {free}")

    usual = bots.bot_names(game)[0] if find_definition(game).race else bots.default_bot(game)
    order = sorted(range(players), key=lambda seat: were_bots[seat] is not None)
    seats = list(before)
    for number, seat in enumerate(sorted(order[:people])):
        name = names[number] if names else "" if were_bots[seat] else before[seat]
        seats[seat] = name or ("Player" if people == 1 else f"Player {number + 1}")
    for number, seat in enumerate(sorted(order[people:])):
        bot = lineup[number % len(lineup)] if lineup else were_bots[seat] or usual
        seats[seat] = f"{bot} bot" if free == 1 else f"{bot} bot {number + 1}"
    return seats


def _bot_called(name: str, game: str) -> str | None:
    found = _BOT_NAME.fullmatch(name)
    return found[1] if found and found[1] in bots.bot_names(game) else None
