"""The bridge, spoken to as the page speaks to it."""

import json
from base64 import b64encode

from cardrules import records
from docs.playground.bridge import Bridge


class Client:
    def __init__(self):
        self.bridge = Bridge()
        self.scene = self.wake_ms = None

    def __call__(self, verb, **arguments):
        reply = json.loads(self.bridge.handle(json.dumps({"do": verb, **arguments})))
        self.scene = reply.get("scene", self.scene)
        self.wake_ms = reply.get("wake_ms", self.wake_ms)
        return reply

    def now(self, verb, **arguments):
        return self(verb, moment=self.scene["moment"], **arguments)

    def wake(self):
        return self.now("wake", now_ms=self.wake_ms)

    def new(
        self, game, bots, seed, variants=(), names=("Anna", "Ben", "Carla", "Dev", "E", "F", "G")
    ):
        seats = [{"name": name, "bot": bot} for name, bot in zip(names, bots, strict=False)]
        return self("new", game=game, seats=seats, variants=variants, seed=str(seed))

    def open(self, data):
        return self("open", base64=b64encode(data).decode())

    def record(self):
        return records.loads(self("save")["text"])

    def actions(self):
        return [str(action) for action in self.record().actions]
