"""``cardrules play``: from its options to a seated table, and the loop that keeps the time.

A record does not say who played, so a bot's seat is named for it: ``greedy bot``, ``easy bot 2``.
"""

from __future__ import annotations

import argparse
import errno
import os
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING

import attrs

from .. import SetupError, find_definition, records
from .console import flush_or_drop, say
from .options import add_encoding, add_variants, table_size, variant_specs

if TYPE_CHECKING:
    from .clients import Client

_USUAL_GAME = "snitchems"
_MAX_PACE = 10_000
_TIE_MS = 20
"""Where calls can tie, the first key must not close the race on one that came with it."""
_POLL_MS = 100
"""How soon a signal or a resize is noticed. A key ends the wait at once."""
_HUNG_UP = 129


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("game", nargs="?", help="snitchems (the default), snap, or any installed game")
    add("--players", type=int, metavar="N", help="seats (default: as few as will do)")
    add("--people", type=int, metavar="N", help="at the keyboard (default: one a name, or 1)")
    add("--names", metavar="A,B", help="the people's names")
    add(
        "--bots",
        "--bot",
        metavar="A,B",
        help="one for each other seat, or one for all: such as random, greedy or search in a game "
        "of turns, and easy (the default), medium or hard in a race",
    )
    add_variants(parser)
    add("--seed", help="any text or number (default: a secret deal)")
    add("--pace", type=int, default=800, metavar="MS", help="a bot's turn takes (default: 800)")
    add("--save", type=Path, metavar="FILE", help="a new file to keep the game in, over or not")
    add("--resume", type=Path, metavar="FILE", help="go on with a saved game, or any record")
    add_encoding(parser)


def run(options: argparse.Namespace) -> int:
    """Play in the terminal, against bots or at one keyboard.

    A game is saved after every move, and leaving it prints the command that resumes it.
    """
    if not all(map(find_spec, ["filelock", "rich"])):
        raise SetupError("play needs the cli extra: pip install 'cardrules[cli]'")
    client = seated(options)
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        raise SetupError("play needs a terminal for its input and output, as 'demo' does not")
    if (term := os.environ.get("TERM", "")).lower() in ("dumb", "unknown"):
        raise SetupError(f"play needs a terminal that can move its cursor, but TERM is {term}")
    try:
        return _play(client)
    except (EOFError, OSError) as error:
        if isinstance(error, OSError) and error.errno != errno.EIO:
            raise
        return _HUNG_UP


def _play(client: Client) -> int:
    """The game's clock runs only while it waits for a key: saving and thinking cost nobody time."""
    from . import terminal
    from .screen import Look

    with terminal.Signals() as signals:
        client.begin()
        try:
            while not (client.done or signals.noted):
                with terminal.taken_over() as console, suppress(KeyboardInterrupt):
                    drawn = None
                    while not (client.done or signals.noted):
                        with signals.interruptible():
                            if drawn != (size := terminal.size()):
                                look = Look(*size, sys.stdout.encoding, client.table.names)
                                terminal.show(console, client.draw(look), *(drawn := size))
                            then, wait = monotonic(), min(client.wait_ms, _POLL_MS)
                            keys = terminal.keys_in(terminal.read(wait / 1000))
                            if client.step(round(1000 * (monotonic() - then)), keys):
                                drawn = None
                        client.keep()
                if signals.suspend_if_asked():
                    client.pause()
            return 128 + signals.noted[0] if signals.noted else 0
        finally:
            report = client.leave()
            with suppress(OSError):  # the terminal may be gone
                for line in report:
                    say(line)
            flush_or_drop()


def seated(options: argparse.Namespace) -> Client:
    """A client at the table that the options ask for. Nothing is written yet."""
    from .. import bots, host
    from .clients import RaceClient, TurnClient
    from .saving import Saver, wins_in

    if not 0 <= options.pace <= _MAX_PACE:
        raise SetupError(f"--pace is from 0 to {_MAX_PACE} milliseconds, not {options.pace}")
    names = [] if options.names is None else [name.strip() for name in options.names.split(",")]
    lineup = (options.bots or "").lower().replace(",", " ").split()
    people = len(names) or None if options.people is None else options.people
    if options.resume is not None:
        given = _resumed(options)
    elif options.encoding is not None:
        raise SetupError("--encoding is for the file of --resume")
    else:
        people = 1 if people is None else people
        game = find_definition(_USUAL_GAME if options.game is None else options.game).name
        variants = variant_specs(options.variants)
        players = table_size(game, variants, options.players, least=people + len(lineup))
        given = host.to_record(
            host.new(game, players=players, variants=variants, seed=options.seed)
        )

    race, known = find_definition(given.game).race, bots.bot_names(given.game)
    for bot in lineup:
        bots.find_bot(given.game, bot)
    if posing := [name for name in names if _bot_called(name, known)]:
        raise SetupError(f"{posing[0]!r} is a bot's name: choose another")
    usual = known[0] if race else bots.default_bot(given.game)
    record = attrs.evolve(given, names=_seats(given, people, names, lineup, known, usual))
    ties = race is not None and race.tie_ms(records.replay(record, 0)) is not None
    react_ms = max(2 * options.pace, host.Timing().react_ms)
    table = host.from_record(
        record,
        totals=wins_in(record),
        bots={seat: _bot_called(name, known) for seat, name in enumerate(record.names)},
        timing=host.Timing(window_ms=_TIE_MS * ties, react_ms=react_ms, pause_ms=options.pace),
        secret=options.seed,
    )
    goes_back = options.resume and (options.save or table.outcome is None)
    resume = (options.resume, given) if goes_back else None
    saver = Saver(host.to_record(table), options.save, resume)
    return RaceClient(table, saver, race) if race else TurnClient(table, saver)


def _resumed(options: argparse.Namespace) -> records.Record:
    for option in ("players", "variants", "seed"):
        if getattr(options, option) not in (None, []):
            raise SetupError(f"--{option} cannot go with --resume: the saved game has its own")
    record = records.read(options.resume, encoding=options.encoding)
    if options.game is not None and record.game != find_definition(options.game).name:
        raise SetupError(f"{options.resume} holds a game of {record.game}, not {options.game}")
    return record


def _seats(
    record: records.Record,
    people: int | None,
    names: Sequence[str],
    lineup: Sequence[str],
    known: Sequence[str],
    usual: str,
) -> list[str]:
    """A name for each seat: the people, then the bots. What is not given is as in the record."""
    players = record.players
    before = record.names or ("",) * players
    were_bots = [_bot_called(name, known) for name in before]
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

    order = sorted(range(players), key=lambda seat: were_bots[seat] is not None)
    seats = list(before)
    for number, seat in enumerate(sorted(order[:people])):
        name = names[number] if names else "" if were_bots[seat] else before[seat]
        seats[seat] = name or ("Player" if people == 1 else f"Player {number + 1}")
    for number, seat in enumerate(sorted(order[people:])):
        bot = lineup[number % len(lineup)] if lineup else were_bots[seat] or usual
        seats[seat] = f"{bot} bot" if free == 1 else f"{bot} bot {number + 1}"
    return seats


def _bot_called(name: str, known: Sequence[str]) -> str | None:
    found = re.fullmatch(r"(\S+) bot(?: \d\d?)?", name)
    return found[1] if found and found[1] in known else None
