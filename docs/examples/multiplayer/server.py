"""One table over WebSockets. Start it with: python server.py snap Anna Ben Carla"""

import argparse
import asyncio
import json
import os
import secrets
import sys
import time
from contextlib import suppress
from pathlib import Path

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response
from websockets.typing import Origin

from cardrules import CardRulesError, host, svg

MAX_SIZE = 2_000  # bytes in a message
RATE, BURST = 20, 40  # messages a second from one link, and at once
MAX_CONNECTIONS = 20  # on one link
MAX_BACKLOG = 1_000_000  # bytes that a client may leave unread


class Link:
    """Those who hold one token: a seat, or the spectators. They share an allowance of messages."""

    def __init__(self, token: str) -> None:
        self.token = token
        self.connections: set[ServerConnection] = set()
        self.paid_until = 0.0

    def allows_message(self) -> bool:
        now = time.monotonic()
        if self.paid_until > now + BURST / RATE:
            return False
        self.paid_until = max(self.paid_until, now) + 1 / RATE
        return True


class Server:
    def __init__(self, table: host.Table, tokens: list[str], path: Path) -> None:
        self.table, self.tokens, self.path = table, tokens, path
        seats = [*range(table.state.players), None]
        self.links = {seat: Link(token) for seat, token in zip(seats, tokens, strict=True)}
        self.timer: asyncio.TimerHandle | None = None
        self.save(table)

    async def handle(self, connection: ServerConnection) -> None:
        """The first message is a token. The rest are the host's business."""
        with suppress(ConnectionClosed, TimeoutError):
            token = await asyncio.wait_for(connection.recv(decode=False), 10)
            for seat, link in self.links.items():
                if secrets.compare_digest(token, link.token.encode()):
                    await self.listen(connection, seat, link)
                    return
            await connection.close(1008, "This link is not for this table.")

    async def listen(self, connection: ServerConnection, seat: int | None, link: Link) -> None:
        if len(link.connections) >= MAX_CONNECTIONS:
            await connection.close(1013, "Too many connections.")
            return
        link.connections.add(connection)
        try:
            async for text in connection:
                if not link.allows_message():
                    await connection.close(1013, "Too many messages.")
                    return
                self.take(host.receive(self.table, seat, text, now_ms=now_ms()), connection)
        finally:
            link.connections.remove(connection)

    def take(self, step: host.Step, sender: ServerConnection | None = None) -> None:
        """Save, send, and set the timer. Nothing here awaits, so steps cannot interleave."""
        if step.table != self.table:
            self.save(step.table)
        self.table = step.table
        for mail in step.mail:
            data = {"message": json.loads(host.dumps(mail.message))}
            if isinstance(mail.message, host.Update):
                data["picture"] = svg.draw(mail.message.view, names=mail.message.names)
            receivers = [sender] if mail.reply and sender else self.links[mail.seat].connections
            broadcast(receivers, json.dumps(data))
            for receiver in receivers:
                if receiver.transport.get_write_buffer_size() > MAX_BACKLOG:
                    receiver.transport.abort()
        if self.timer:
            self.timer.cancel()
        if step.deadline_ms is not None:
            wait = (step.deadline_ms - now_ms()) / 1000
            self.timer = asyncio.get_running_loop().call_later(wait, self.tick)

    def tick(self) -> None:
        self.take(host.tick(self.table, now_ms=now_ms()))

    def save(self, table: host.Table) -> None:
        """Write beside the file and rename: a crash leaves the old table or the new, whole."""
        scratch = f"{self.path}.tmp"
        with open(scratch, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
            json.dump({"tokens": self.tokens, "table": host.save(table)}, file)
            file.flush()
            os.fsync(file.fileno())
        os.replace(scratch, self.path)


def now_ms() -> int:
    return time.monotonic_ns() // 1_000_000


def send_page(connection: ServerConnection, request: Request) -> Response | None:
    if request.path == "/play":
        return None  # go on to the WebSocket handshake
    if request.path != "/":
        return connection.respond(404, "Not found\n")
    response = connection.respond(200, Path(__file__).with_name("index.html").read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = "text/html; charset=utf-8"
    return response


def open_table(options: argparse.Namespace) -> Server:
    if options.file.exists():
        print(f"Resuming {options.file}. For a new table, delete it or give another --file.")
        try:
            saved = json.loads(options.file.read_bytes())
            return Server(host.resume(saved["table"]), saved["tokens"], options.file)
        except (ValueError, KeyError, TypeError) as error:
            sys.exit(f"{options.file} is not a saved table: {error}")
    timing = host.Timing(window_ms=options.window_ms, turn_ms=options.turn_ms)
    names, variants = options.names, options.variant
    table = host.new(
        options.game, players=len(names), names=names, variants=variants, timing=timing
    )
    return Server(table, [secrets.token_urlsafe(24) for _ in range(len(names) + 1)], options.file)


async def main(options: argparse.Namespace) -> None:
    server = open_table(options)
    origins: list[Origin] = []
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
        origins.append(Origin((options.origin or f"http://{options.host}:{port}").rstrip("/")))
        for name, token in zip([*server.table.names, "Spectators"], server.tokens, strict=True):
            print(f"{origins[0]}/#{token}  {name!r}", flush=True)
        await listener.serve_forever()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", help="snap or snitchems")
    parser.add_argument("names", nargs="+", help="a name for each seat")
    parser.add_argument("--variant", action="append", default=[], help="may be given again")
    parser.add_argument("--file", type=Path, default=Path("table.json"), help="where to save")
    parser.add_argument("--host", default="127.0.0.1", help="the address to listen on")
    parser.add_argument("--port", type=int, default=8765)
    parser.add_argument("--origin", help="the page's address, if not http://HOST:PORT")
    parser.add_argument("--window-ms", type=int, default=500, help="the slowest fair round trip")
    parser.add_argument("--turn-ms", type=int, help="play for a seat that takes longer")
    try:
        asyncio.run(main(parser.parse_args()))
    except (CardRulesError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass
