"""Between the WebSockets and the store. The event loop only notes when messages arrive, and sends.

One thread takes the steps, in order of arrival, and bots search in another. So neither a slow disk
nor a slow bot changes the time of a call.
"""

import asyncio
import json
import logging
import re
import time
from collections import defaultdict
from collections.abc import Awaitable, Callable, Collection, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeVar

from store import Job, Letter, Place, Store, now_ms
from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from cardrules import FormatError, bots, find_definition, host

MAX_CONNECTIONS = 20  # on one link
MAX_WAITING = 100  # messages from one link that the store has yet to take
MAX_BACKLOG = 1_000_000  # bytes that a client may leave unread
POLL, PULSE, RETRY = 0.02, 1.0, 1.0  # seconds between looks at the store, signs of life, and tries
FAILED = host.Refused(None, "server.failed", "The server failed, and nothing changed. Try again.")
NOT_YOURS = host.Refused(None, "server.seat", "That is for the seat's own player to choose.")

T = TypeVar("T")


class Allowance:
    """So many a second, and so many at once."""

    def __init__(self, rate: float, burst: int) -> None:
        self.cost, self.credit, self.paid_until = 1 / rate, burst / rate, 0.0

    def take(self) -> bool:
        now = time.monotonic()
        if self.paid_until > now + self.credit:
            return False
        self.paid_until = max(self.paid_until, now) + self.cost
        return True


class Link:
    """Those who hold one token: a seat, or the spectators."""

    def __init__(self) -> None:
        self.connections: set[ServerConnection] = set()
        self.waiting: set[asyncio.Task[None]] = set()
        self.messages = Allowance(20, burst=40)
        self.recaps = Allowance(0.2, burst=5)  # each replays the game


class Relay:
    """It keeps the connections, and no table."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.stepper, self.thinker = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self.links: dict[Place, Link] = defaultdict(Link)
        self.elsewhere: set[Place] = set()  # who is connected to another server
        self.ticking: dict[str, asyncio.Task[None]] = {}

    async def run(self) -> None:
        await asyncio.gather(
            repeat(self.watch, POLL), repeat(self.report, PULSE), repeat(self.pulse, PULSE)
        )

    def ask(self, method: Callable[..., T], *arguments: object) -> asyncio.Future[T]:
        """Call a method of the store, after all that were asked for before."""
        return asyncio.wrap_future(self.stepper.submit(method, *arguments))

    # Clients

    async def handle(self, connection: ServerConnection) -> None:
        """The first message is a token, which alone says whose the others are."""
        with suppress(ConnectionClosed, TimeoutError):
            token = await asyncio.wait_for(connection.recv(decode=False), 10)
            if (place := await self.ask(self.store.find, token)) is None:
                await connection.close(1008, "This link is for no table here.")
            elif len(self.links[place].connections) >= MAX_CONNECTIONS:
                await connection.close(1013, "Too many connections.")
            else:
                await self.listen(connection, place)

    async def listen(self, connection: ServerConnection, place: Place) -> None:
        link = self.links[place]
        link.connections.add(connection)
        try:
            async for text in connection:
                if not link.messages.take() or len(link.waiting) >= MAX_WAITING:
                    await connection.close(1013, "Too many messages.")
                    return
                step = self.ask(self.store.step, place[0], self.job(place, text), now_ms())
                link.waiting.add(task := asyncio.create_task(self.answer(step, place, connection)))
                task.add_done_callback(link.waiting.remove)
        finally:
            link.connections.remove(connection)

    def job(self, place: Place, text: str | bytes) -> Job:
        """The text "bot 2" hands seat 2 to a bot, and "person 2" takes it back. Players may do
        that for themselves, and find a bot for one who is away. Any other text is the host's."""
        name, seat = place
        if isinstance(text, str) and (asked := re.fullmatch("(bot|person) ([0-9]{1,2})", text)):
            other, to_a_bot = int(asked[2]), asked[1] == "bot"
            is_away = (name, other) not in {*self.connected(), *self.elsewhere}
            may = seat == other or (seat is not None and to_a_bot and is_away)

            def hand_over(table: host.Table, now: int) -> host.Step:
                if not may or other >= len(table.bots):
                    return host.Step(table, (host.Mail(seat, NOT_YOURS, True),), deadline_ms=now)
                bot = table.bots[other] or bots.default_bot(table.state.game)
                table = host.change(table, bots={other: bot if to_a_bot else None})
                return host.tick(table, now_ms=now, thoughts=())

            return hand_over
        with suppress(FormatError):
            if host.loads(text) == host.Join(recap=True) and not self.links[place].recaps.take():
                text = host.dumps(host.Join())
        return lambda table, now: host.receive(table, seat, text, now_ms=now)

    async def answer(
        self, step: asyncio.Future[list[Letter]], place: Place, sender: ServerConnection
    ) -> None:
        try:
            letters = await step
        except Exception:  # a full disk or a faulty house rule must not stop the other tables
            logging.exception("The table %r stays as it was", place[0])
            letters = [Letter(*place, host.dumps(FAILED), reply=True)]
        self.send(letters, sender)

    def send(self, letters: Iterable[Letter], sender: ServerConnection | None = None) -> None:
        for name, seat, text, reply in letters:
            receivers = [sender] if reply and sender else self.links[name, seat].connections
            post(receivers, f'{{"message": {text}, "reply": {json.dumps(reply)}}}')

    # Deadlines

    async def watch(self) -> None:
        """Pass on the other servers' mail, and keep the deadlines of every table."""
        self.send(await self.ask(self.store.collect))
        for name in await self.ask(self.store.due, now_ms()):
            if name not in self.ticking:
                self.ticking[name] = asyncio.create_task(self.tick(name))

    async def tick(self, name: str) -> None:
        try:
            table = await self.ask(self.store.load, name)
            thoughts: Iterable[host.Thought] | None = ()
            if find_definition(table.state.game).race:
                thoughts = None  # its bots only react, and must not queue behind those that search
            elif table.thinking:
                thoughts = await asyncio.wrap_future(self.thinker.submit(host.think, table))

            def job(latest: host.Table, now: int) -> host.Step:
                return host.tick(latest, now_ms=now, thoughts=thoughts)

            self.send(await self.ask(self.store.step, name, job, now_ms()))
        except Exception:
            logging.exception("The table %r stays as it was", name)
            await asyncio.sleep(RETRY)
        finally:
            del self.ticking[name]

    # Who is here

    def connected(self) -> list[Place]:
        return [place for place, link in self.links.items() if link.connections]

    async def report(self) -> None:
        self.elsewhere = await self.ask(self.store.report, self.connected())

    async def pulse(self) -> None:
        """Tell each page who is at its table. A page that hears nothing knows its line is dead."""
        here: dict[str, list[int | None]] = defaultdict(list)
        for name, seat in {*self.connected(), *self.elsewhere}:
            here[name].append(seat)
        for place in self.connected():
            post(self.links[place].connections, json.dumps({"here": here[place[0]]}))


def post(receivers: Collection[ServerConnection], text: str) -> None:
    """Send without waiting, and drop any client that has stopped reading."""
    broadcast(receivers, text)
    for receiver in receivers:
        if receiver.transport.get_write_buffer_size() > MAX_BACKLOG:
            receiver.transport.abort()


async def repeat(chore: Callable[[], Awaitable[None]], seconds: float) -> None:
    while True:
        try:
            await chore()
        except Exception:
            logging.exception("The store cannot be used")
            await asyncio.sleep(RETRY)
        await asyncio.sleep(seconds)
