"""A chat bot for any game. Between two messages, all that it knows is in SQLite."""

import re
from collections.abc import Iterator
from sqlite3 import Connection

from cardrules import FormatError, SetupError, find_game, host, svg

SCHEMA = """CREATE TABLE IF NOT EXISTS parts (chat, number, text, PRIMARY KEY (chat, number));
CREATE TABLE IF NOT EXISTS deadlines (chat PRIMARY KEY, ms)"""
HELP = 'Say "deal GAME NAME NAME...", then "look", one of your moves, "resign" or "rematch".'
TIMING = host.Timing(window_ms=1_000, react_ms=3_000, turn_ms=120_000)
Post = tuple[str | None, str]  # who alone may see it, or None for the whole chat, and a text


def hear(db: Connection, chat: str, user: str | None, text: str, now_ms: int) -> list[Post]:
    """Answer a user's command. With no user, do what is due. The time is Unix time."""
    with db:
        db.execute("BEGIN IMMEDIATE")  # one message at a time, however many processes run
        parts = dict(db.execute("SELECT number, text FROM parts WHERE chat = ?", [chat]))
        table = host.resume(parts, keep_clock=True) if parts else None
        try:
            step = obey(table, user, text, now_ms)
        except (FormatError, SetupError) as error:
            return [(user, str(error) if isinstance(error, SetupError) else HELP)]
        for part in host.save_parts(step.table, since=table).items():
            db.execute("REPLACE INTO parts VALUES (?, ?, ?)", [chat, *part])
        db.execute("REPLACE INTO deadlines VALUES (?, ?)", [chat, step.deadline_ms])
    return [post for mail in step.mail for post in posts(mail, step.table.names, user)]


def due(db: Connection, now_ms: int) -> list[str]:
    return [chat for [chat] in db.execute("SELECT chat FROM deadlines WHERE ms <= ?", [now_ms])]


def obey(table: host.Table | None, user: str | None, text: str, now_ms: int) -> host.Step:
    if deal := re.fullmatch(r"deal +(\S+) (.+)", text, re.IGNORECASE):
        if table and table.status in (host.Status.PLAYING, host.Status.RESTING):
            raise SetupError("This game is not over. Finish it, or resign.")
        table = host.new(deal[1], names=deal[2].split(), timing=TIMING)
        seats = range(table.state.players)
        joins = [host.receive(table, seat, host.Join(), now_ms=now_ms) for seat in seats]
        mail = tuple(host.Mail(seat, joins[seat].mail[0].message) for seat in seats)
        return host.Step(joins[0].table, mail, joins[0].deadline_ms)
    if table is None:
        raise SetupError(HELP)
    if user is None:
        return host.tick(table, now_ms=now_ms)
    seat = table.names.index(user) if user in table.names else None
    numbered = re.fullmatch(r"#(\d{1,9}) (.+)", text)
    position, text = (int(numbered[1]), numbered[2]) if numbered else (table.position, text)
    said: dict[str, host.ClientMessage] = {"look": host.Join(recap=True)}
    said |= {"resign": host.Resign(position), "rematch": host.Rematch(position)}
    parse = find_game(table.state.game).parse_action
    message = said.get(text.lower()) or host.Act(position, parse(f"{seat or 0}: {text}"))
    return host.receive(table, seat, message, now_ms=now_ms)


def posts(mail: host.Mail, names: tuple[str, ...], user: str | None) -> Iterator[Post]:
    owner = None if mail.seat is None else names[mail.seat]
    to, told = user if mail.reply else owner, mail.message
    if not isinstance(told, host.Update):
        yield from [(to, told.message)] if told.message else []
        return
    if mail.reply or mail.seat is None:
        yield from ((to, line) for line in told.story[-20:])
    if to is not None:
        yield to, svg.describe(told.view, names=names)
        yield from ((to, f"#{told.position} {str(move).partition(': ')[2]}") for move in told.legal)
