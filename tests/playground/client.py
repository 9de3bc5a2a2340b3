"""The bridge, spoken to as the page speaks to it."""

import json
from base64 import b64encode

from cardrules import records
from docs.playground.bridge import Bridge
from docs.playground.bridge.setups import untagged

NAMES = ("Anna", "Ben", "Carla", "Dev", "E", "F", "G", "H")


class Client:
    def __init__(self):
        self.bridge = Bridge()
        self.scene = self.token = self.wake_ms = self.woken_ms = None

    def __call__(self, verb, **arguments):
        reply = json.loads(self.bridge.handle(json.dumps({"do": verb, **arguments})))
        self.scene = reply.get("scene", self.scene)
        self.token = reply.get("token", self.token)
        self.wake_ms = reply.get("wake_ms", self.wake_ms)
        return reply

    def now(self, verb, now_ms=0, **arguments):
        return self(verb, moment=self.scene["moment"], now_ms=now_ms, **arguments)

    def wait(self):
        """Wake the bridge whenever it asks, until the scene changes or it has nothing due."""
        calls, reply = [], {}
        while self.wake_ms is not None and "scene" not in reply:
            self.woken_ms = self.wake_ms
            reply = self.now("wake", self.wake_ms)
            calls += reply.get("calls", [])
        return reply | {"calls": calls}

    def advance(self):
        """One action by whoever is to act in a game of turns."""
        if plays := self.scene["plays"]:
            return self.now("play", action=plays[0]["action"])
        return self.wait()

    def new(self, game, bots, seed, variants=(), names=NAMES):
        seats = [{"name": name, "bot": bot} for name, bot in zip(names, bots, strict=False)]
        return self("new", game=game, seats=seats, variants=variants, seed=str(seed))

    def open(self, data):
        return self("open", base64=b64encode(data).decode())

    def record(self):
        return untagged(records.loads(self("save")["text"]))[0]

    def actions(self):
        return [str(action) for action in self.record().actions]
