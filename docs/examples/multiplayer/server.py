"""Tables of any installed game, over WebSockets. Start with: python server.py GAME Anna Ben"""

import argparse
import asyncio
import json
import logging
import secrets
import sqlite3
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from store import Letter, Store
from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.typing import Origin

from cardrules import CardRulesError, find_definition, game_names, host, narration, svg

MAX_SIZE = 2_000  # bytes in a message
RATE, BURST = 20, 40  # messages a second from one link, and at once
REPLY_RATE = 100_000  # bytes of replies a second to one link, since a long story is slow to tell
MAX_CONNECTIONS = 20  # on one link
MAX_BACKLOG = 1_000_000  # bytes that a client may leave unread
POLL, RETRY = 0.02, 1.0  # seconds between looks at the store, and after a failure
FIRST_TABLE = "first"
FAILED = host.Refused(None, "server.failed", "The server failed, and nothing changed. Try again.")


class Link:
    """Those who hold one token: a seat, or the spectators. They share an allowance of messages."""

    def __init__(self) -> None:
        self.connections: set[ServerConnection] = set()
        self.paid_until = 0.0

    def allows_message(self) -> bool:
        now = time.monotonic()
        if self.paid_until > now + BURST / RATE:
            return False
        self.paid_until = max(self.paid_until, now) + 1 / RATE
        return True


class Server:
    """It keeps connections, and no table. A step never awaits, so steps cannot interleave."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.links: dict[tuple[str, int | None], Link] = defaultdict(Link)
        self.retry_at: dict[str, float] = {}

    async def handle(self, connection: ServerConnection) -> None:
        """The first message is a token. The rest are the host's business."""
        with suppress(ConnectionClosed, TimeoutError):
            if place := self.store.find(await asyncio.wait_for(connection.recv(decode=False), 10)):
                await self.listen(connection, *place)
            else:
                await connection.close(1008, "This link is for no table here.")

    async def listen(self, connection: ServerConnection, name: str, seat: int | None) -> None:
        link = self.links[name, seat]
        if len(link.connections) >= MAX_CONNECTIONS:
            await connection.close(1013, "Too many connections.")
            return
        link.connections.add(connection)
        try:
            async for text in connection:
                if not link.allows_message():
                    await connection.close(1013, "Too many messages.")
                    return
                letters = self.step(name, seat, text)
                link.paid_until += sum(len(one.text) for one in letters if one.reply) / REPLY_RATE
                self.send(letters, connection)
        finally:
            link.connections.remove(connection)

    async def watch(self) -> None:
        """Pass on other processes' mail, and keep the deadlines of every table."""
        while True:
            await asyncio.sleep(POLL)
            try:
                self.send(self.store.collect())
                for name in self.store.due():
                    if self.retry_at.get(name, 0) <= time.monotonic():
                        self.send(self.step(name, None, None))
                        await asyncio.sleep(0)  # clients' messages come between tables
            except Exception:
                logging.exception("The store cannot be read")
                await asyncio.sleep(RETRY)

    def step(self, name: str, seat: int | None, text: str | bytes | None) -> list[Letter]:
        try:
            return self.store.step(name, seat, text)
        except Exception:  # a full disk or a faulty house rule must not stop the other tables
            logging.exception("The table %r stays as it was", name)
            self.retry_at[name] = time.monotonic() + RETRY
            failed = Letter(name, seat, host.dumps(FAILED, format=2), reply=True)
            return [] if text is None else [failed]

    def send(self, letters: Iterable[Letter], sender: ServerConnection | None = None) -> None:
        for letter in letters:
            link = self.links[letter.name, letter.seat]
            if receivers := [sender] if letter.reply and sender else list(link.connections):
                broadcast(receivers, for_page(letter))
            for receiver in receivers:
                if receiver.transport.get_write_buffer_size() > MAX_BACKLOG:
                    receiver.transport.abort()


def for_page(letter: Letter) -> str:
    """A message, and with an update, all that spares the page from knowing the game."""
    data = {"message": json.loads(letter.text), "reply": letter.reply}
    if isinstance(update := host.loads(letter.text), host.Update):
        view, names = update.view, update.names
        data["picture"] = svg.draw(view, names=names)
        data["rules"] = [narration.say(line, names) for line in narration.help_sentences(view)]
        data["buttons"], race = [], find_definition(view.game).race
        for action, written in zip(update.legal, data["message"]["legal"], strict=True):
            word = race.word(action) if race else None
            if word is None or (race and word in race.words(view, view.seat)):
                label = word or str(action).removeprefix(f"{view.seat}: ")
                data["buttons"].append({"action": written, "label": label, "call": bool(word)})
    return json.dumps(data)


def send_page(connection: ServerConnection, request: Request) -> Response | None:
    path = request.path.partition("?")[0]
    if path == "/play":
        return None  # go on to the WebSocket handshake
    if path != "/":
        return connection.respond(404, "Not found\n")
    response = connection.respond(200, Path(__file__).with_name("index.html").read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    return response


def open_store(file: Path) -> Store:
    """A table that was kept as JSON is copied into the database beside it, once."""
    stem = str(file).removesuffix(".db").removesuffix(".json")
    store = Store(Path(f"{stem}.db"))
    old = Path(f"{stem}.json") if file.suffix == ".db" else file
    if old.exists() and not store.tokens(FIRST_TABLE):
        try:
            saved = json.loads(old.read_bytes())
            store.add(FIRST_TABLE, host.resume(saved["table"]), saved["tokens"])
        except (ValueError, KeyError, TypeError, AttributeError) as error:
            sys.exit(f"{old} is not a saved table: {error}")
        print(f"Copied {old} into {stem}.db, where the game goes on.")
    return store


def open_table(store: Store, options: argparse.Namespace) -> None:
    if store.tokens(options.table):
        print(f"Resuming the table {options.table!r}. For a new one, name it with --table.")
        return
    timing = host.Timing(window_ms=options.window_ms, turn_ms=options.turn_ms)
    table = host.new(options.game, names=options.names, variants=options.variant, timing=timing)
    store.add(options.table, table, [secrets.token_urlsafe(24) for _ in [*table.names, None]])


def print_links(store: Store, options: argparse.Namespace, port: int) -> Origin:
    address = f"[{options.host}]" if ":" in options.host else options.host
    origin = Origin((options.origin or f"http://{address}:{port}").rstrip("/"))
    names = [*store.load(options.table).names, "Spectators"]
    for name, token in zip(names, store.tokens(options.table), strict=True):
        print(f"{origin}/#{token}  {name!r}", flush=True)
    return origin


async def main(options: argparse.Namespace) -> None:
    store = open_store(options.file)
    open_table(store, options)
    if options.no_serve:
        print_links(store, options, options.port)
        return
    server, origins = Server(store), list[Origin]()
    async with serve(
        server.handle,
        options.host,
        options.port,
        origins=origins,
        process_request=send_page,
        max_size=MAX_SIZE,
        close_timeout=1,
    ) as listener:
        port = listener.sockets[0].getsockname()[1]  # only known now, with --port 0
        origins += [Origin(f"http://{own}:{port}") for own in ("localhost", "127.0.0.1", "[::1]")]
        origins.append(print_links(store, options, port))
        await server.watch()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help=", ".join(game_names()))
    parser.add_argument("names", nargs="+", help="a name for each seat")
    parser.add_argument("--variant", action="append", default=[], help="may be given again")
    parser.add_argument("--table", default=FIRST_TABLE, help="which table to open or resume")
    parser.add_argument("--no-serve", action="store_true", help="print its links, and exit")
    parser.add_argument("--file", type=Path, default=Path("table.db"), help="where to save")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--origin", help="the page's address, if not http://HOST:PORT")
    parser.add_argument("--window-ms", type=int, default=500, help="the slowest fair round trip")
    parser.add_argument("--turn-ms", type=int, help="play for a seat that takes longer")
    options = parser.parse_args()
    try:
        asyncio.run(main(options))
    except sqlite3.Error as error:
        sys.exit(f"{options.file}: {error}")
    except (CardRulesError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass
