"""A chat bot for any game. Between two messages, all that it knows is in SQLite."""

import re
import sqlite3
from collections.abc import Collection, Iterator
from pathlib import Path

from cardrules import FormatError, SetupError, bots, find_game, host, records, svg

SCHEMA = """CREATE TABLE IF NOT EXISTS parts (chat, number, text, PRIMARY KEY (chat, number));
CREATE TABLE IF NOT EXISTS deadlines (chat PRIMARY KEY, ms);
CREATE TABLE IF NOT EXISTS users (chat, user, ms, PRIMARY KEY (chat, user));
CREATE TABLE IF NOT EXISTS games (chat, ms, record)"""
HELP = 'Say "deal GAME NAME NAME...", then "look", one of your moves, "resign" or "rematch".'
TIMING = host.Timing(window_ms=1_000, react_ms=3_000, turn_ms=120_000)
GONE_MS = 600_000  # a player who has been silent for so long no longer holds up a new deal
Post = tuple[str | None, str]  # who alone may see it, or None for the whole chat, and a text


def connect(path: str | Path) -> sqlite3.Connection:
    """Open the database, for one thread. It holds every secret, so only its owner may read it."""
    Path(path).touch(0o600)
    Path(path).chmod(0o600)
    db = sqlite3.connect(path, timeout=30)
    db.executescript(f"PRAGMA journal_mode = WAL; {SCHEMA}")
    return db


def hear(db: sqlite3.Connection, chat: str, user: str | None, text: str, now_ms: int) -> list[Post]:
    """Answer a user's command, which arrived at this Unix time. With no user, do what is due."""
    # A bot may think for a second, so it does that before the other chats are locked out.
    thoughts = host.think(table) if user is None and (table := load(db, chat)) else ()
    with db:
        db.execute("BEGIN IMMEDIATE")  # one message at a time, however many processes run
        if user is not None:
            db.execute("REPLACE INTO users VALUES (?, ?, ?)", [chat, user, now_ms])
        heard = dict(db.execute("SELECT user, ms FROM users WHERE chat = ? ORDER BY ms", [chat]))
        table = load(db, chat)
        try:
            if user is not None:
                step = obey(table, user, text.strip(), heard, now_ms)
            elif table and chat in due(db, now_ms):
                step = host.tick(table, now_ms=now_ms, thoughts=thoughts)
            else:
                return []
        except (FormatError, SetupError) as error:
            return [(user, str(error) if isinstance(error, SetupError) else HELP)]
        save(db, chat, host.save_parts(step.table, since=table))
        db.execute("REPLACE INTO deadlines VALUES (?, ?)", [chat, step.deadline_ms])
        if step.finished:
            game = chat, now_ms, records.dumps(step.finished)
            db.execute("INSERT INTO games VALUES (?, ?, ?)", game)
    players = players_of(step.table, heard)
    return [post for mail in step.mail for post in posts(mail, players, user)]


def due(db: sqlite3.Connection, now_ms: float) -> list[str]:
    return [chat for [chat] in db.execute("SELECT chat FROM deadlines WHERE ms <= ?", [now_ms])]


def stop_clocks(db: sqlite3.Connection) -> None:
    """Call this on starting again after an outage, so that it costs nobody a turn."""
    with db:
        db.execute("BEGIN IMMEDIATE")
        for chat in due(db, float("inf")):
            if table := load(db, chat, keep_clock=False):
                save(db, chat, host.save_parts(table))


def load(db: sqlite3.Connection, chat: str, keep_clock: bool = True) -> host.Table | None:
    parts = dict(db.execute("SELECT number, text FROM parts WHERE chat = ?", [chat]))
    return host.resume(parts, keep_clock=keep_clock) if parts else None


def save(db: sqlite3.Connection, chat: str, parts: dict[int, str]) -> None:
    db.executemany("REPLACE INTO parts VALUES (?, ?, ?)", [(chat, *part) for part in parts.items()])


def players_of(table: host.Table, users: Collection[str]) -> list[str | None]:
    """Each seat's user, or None for a bot. A name may have been typed with other capitals."""
    spellings = {user.casefold(): user for user in users if user not in table.names}
    return [
        None if bot else name if name in users else spellings.get(name.casefold(), name)
        for name, bot in zip(table.names, table.bots, strict=True)
    ]


def obey(
    table: host.Table | None, user: str, text: str, heard: dict[str, int], now_ms: int
) -> host.Step:
    players = players_of(table, heard) if table else []
    if dealing := re.fullmatch(r"deal +(\S+) (.+)", text, re.IGNORECASE):
        if table and table.status is host.Status.PLAYING:
            staying = {one for seat, one in enumerate(players) if seat not in table.resigned}
            if any(now_ms - heard[one] < GONE_MS for one in heard if one in staying - {user}):
                raise SetupError("This game is not over. Finish it, or resign.")
        # The numbers go on from the last game's, so that none of its calls can hit this one.
        dealt = deal(dealing[1].lower(), dealing[2].split(), table.position + 1 if table else 0)
        return host.tick(dealt, now_ms=now_ms, thoughts=())
    if table is None:
        raise SetupError(HELP)
    seat = players.index(user) if user in players else None
    numbered = re.fullmatch(r"#(\d{1,9}) (.+)", text)
    position, text = (int(numbered[1]), numbered[2]) if numbered else (table.position, text)
    said: dict[str, host.ClientMessage] = {"look": host.Join(recap=True)}
    said |= {"resign": host.Resign(position), "rematch": host.Rematch(position)}
    parse = find_game(table.state.game).parse_action
    message = said.get(text.lower()) or host.Act(position, parse(f"{seat or 0}: {text}"))
    return host.receive(table, seat, message, now_ms=now_ms)


def deal(game: str, words: list[str], position: int) -> host.Table:
    """Each word is a user's name, or "bot", or one such as "bot:easy"."""
    names = [word.removeprefix("@") for word in words]
    seating: dict[int, str] = {}
    for seat, word in enumerate(words):
        if bot := re.fullmatch(r"bot(?::(.+))?", word.lower()):
            names[seat], seating[seat] = f"Bot {len(seating) + 1}", bot[1] or bots.default_bot(game)
    if len({name.casefold() for name in names}) < len(names):
        raise SetupError("Name each player once.")
    record = host.to_record(host.new(game, names=names))
    return host.change(host.from_record(record, position=position, timing=TIMING), bots=seating)


def posts(mail: host.Mail, players: list[str | None], user: str | None) -> Iterator[Post]:
    """Only the spectators' story goes to the whole chat."""
    told = mail.message
    to = user if mail.reply else None if mail.seat is None else players[mail.seat]
    if to is None:
        if mail.seat is None and isinstance(told, host.Update):
            yield from ((None, line) for line in told.story)
    elif not isinstance(told, host.Update):
        yield from [(to, told.message)] if told.message else []
    else:
        yield from ((to, line) for line in told.story[-20:] if mail.reply)
        yield to, svg.describe(told.view, names=told.names)
        yield from ((to, f"#{told.position} {str(move).partition(': ')[2]}") for move in told.legal)
        for choice in told.choices:
            sizes, cards = " or ".join(map(str, choice.sizes)), " ".join(map(str, choice.cards))
            command = f"#{told.position} {choice.action('CARDS').partition(': ')[2]}"
            yield to, f'Choose {sizes} of {cards}, and tell me in private: "{command}"'
