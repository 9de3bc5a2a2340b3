"""Tables of any installed game, in the browser. Start with: python server.py GAME Anna Ben"""

import argparse
import asyncio
import json
import secrets
import socket
import sqlite3
import sys
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

from relay import Relay
from store import Store
from websockets.asyncio.server import ServerConnection, serve
from websockets.http11 import Request, Response

from cardrules import CardRulesError, bots, game_names, host, web

FIRST_TABLE = "first"
HERE = Path(__file__).parent
FILES = {"/": HERE / "index.html", "/page.js": HERE / "page.js", "/page.css": HERE / "page.css"}
FILES |= {f"/table/{name}": path for name, path in web.FILES.items()}
TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css"}
PORTS = {"http": 80, "https": 443}


def origin(address: str) -> str:
    """An address as a browser writes it in its Origin header."""
    parts = urlsplit(address)
    if parts.scheme not in PORTS or not parts.hostname:
        raise argparse.ArgumentTypeError(f"{address!r} is no address like https://cards.example")
    name = (
        f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname.encode("idna").decode()
    )
    port = "" if parts.port in (None, PORTS[parts.scheme]) else f":{parts.port}"
    return f"{parts.scheme}://{name}{port}"


def respond(public: str | None, connection: ServerConnection, request: Request) -> Response | None:
    """Send a file, or let the WebSocket of this server's own page go ahead."""
    path = request.path.partition("?")[0]
    if path == "/play":
        own = {public, *(f"http://{name}" for name in request.headers.get_all("Host"))}
        if own.isdisjoint(request.headers.get_all("Origin")):
            return connection.respond(403, "That page is not this server's. See --origin.\n")
        return None
    if path not in FILES:
        return connection.respond(404, "Not found\n")
    response = connection.respond(200, FILES[path].read_text("utf-8"))
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = f"{TYPES[FILES[path].suffix]}; charset=utf-8"
    response.headers["Content-Security-Policy"] = "default-src 'self'; img-src data:"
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
    seating = {}
    for name, _, bot in (given.partition("=") for given in options.bot):
        if name not in options.names:
            sys.exit(f"--bot takes one of the names, as in --bot {options.names[-1]}, not {name!r}")
        seating[options.names.index(name)] = bot or bots.default_bot(options.game)
    table = host.new(
        options.game,
        names=options.names,
        variants=options.variant,
        bots=seating,
        timing=host.Timing(window_ms=options.window_ms, turn_ms=options.turn_ms),
        scenes=True,
    )
    store.add(options.table, table, [secrets.token_urlsafe(24) for _ in [*table.names, None]])


def print_links(store: Store, options: argparse.Namespace, port: int) -> None:
    name = socket.gethostname() if options.host in ("", "0.0.0.0", "::") else options.host
    address = options.origin or origin(f"http://{f'[{name}]' if ':' in name else name}:{port}")
    table = store.load(options.table)
    seats = zip([*table.names, "Spectators"], [*table.bots, None], strict=True)
    for (name, bot), token in zip(seats, store.tokens(options.table), strict=True):
        note = f", played by the bot {bot}" if bot else ""
        print(f"{address}/#{token}  {name!r}{note}", flush=True)


async def main(options: argparse.Namespace) -> None:
    store = open_store(options.file)
    open_table(store, options)
    if options.no_serve:
        print_links(store, options, options.port)
        return
    relay = Relay(store)
    listening = serve(
        relay.handle,
        options.host,
        options.port,
        process_request=partial(respond, options.origin),
        max_size=2_000,
        ping_interval=1,  # with the next two, a dead line is closed within 6 seconds
        ping_timeout=4,
        close_timeout=1,
    )
    store.start()
    async with listening as listener:
        port = next(iter(listener.sockets)).getsockname()[1]  # only known now, with --port 0
        await relay.ask(print_links, store, options, port)
        await relay.run()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("game", help=", ".join(game_names()))
    add("names", nargs="+", help="a name for each seat")
    add("--bot", action="append", default=[], metavar="NAME[=BOT]", help="a seat for a bot to play")
    add("--variant", action="append", default=[], help="may be given again, as may --bot")
    add("--table", default=FIRST_TABLE, help="which table to open or resume")
    add("--no-serve", action="store_true", help="print its links, and exit")
    add("--file", type=Path, default=Path("table.db"), help="where to save")
    add("--host", default="127.0.0.1", help="the address to listen on")
    add("--port", type=int, default=8765)
    add("--origin", type=origin, help="the page's address, if not http://HOST:PORT")
    add("--window-ms", type=int, default=500, help="the slowest fair round trip")
    add("--turn-ms", type=int, help="play for a seat that takes longer")
    options = parser.parse_args()
    sys.setswitchinterval(0.0005)  # so that a bot's thread soon gives way to the others
    try:
        asyncio.run(main(options))
    except sqlite3.Error as error:
        sys.exit(f"{options.file}: {error}")
    except (CardRulesError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        pass
