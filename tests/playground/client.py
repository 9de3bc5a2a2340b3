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
        self.game = self.token = self.deadline = self.update = None
        self.now = 0

    def __call__(self, verb, **arguments):
        reply = json.loads(self.bridge.handle(json.dumps({"do": verb, **arguments})))
        self.game, self.token = reply.get("game", self.game), reply.get("token", self.token)
        self.deadline = reply.get("deadline_ms", self.deadline)
        for letter in reply.get("mail", ()):
            self.update = letter["message"] if "scene" in letter["message"] else self.update
        return reply

    @property
    def scene(self):
        return self.update["scene"]

    def zone(self, id):
        return next(zone for zone in self.scene["zones"] if zone["id"] == id)

    def act(self, action, **times):
        act = {"type": "host.act", "position": self.update["position"], "action": action, **times}
        seat = int(action.partition(":")[0])
        return self("send", table=self.game["table"], seat=seat, message=act, now_ms=self.now)

    def wait(self):
        """Tick at each deadline, until the game changes or nothing is due."""
        reply = {}
        while self.deadline is not None and self.game["running"] and "game" not in reply:
            self.now = max(self.now, self.deadline)
            reply = self("tick", table=self.game["table"], now_ms=self.now)
        return reply

    def advance(self):
        """One action by whoever is to act in a game of turns."""
        for choice in self.scene["choices"]:
            cards = " ".join(choice["cards"][: choice["sizes"][0]])
            return self.act(choice["action"].format(cards=cards))
        return (
            self.act(self.scene["actions"][0]["action"]) if self.scene["actions"] else self.wait()
        )

    def new(self, game, bots, seed, variants=(), names=NAMES):
        seats = [{"name": name, "bot": bot} for name, bot in zip(names, bots, strict=False)]
        return self("new", game=game, seats=seats, variants=variants, seed=str(seed))

    def open(self, data):
        return self("open", base64=b64encode(data).decode())

    def record(self):
        return untagged(records.loads(self("save")["text"])).record

    def actions(self):
        return [str(action) for action in self.record().actions]
