"""The playground's Python half. The page sends what people do, and draws what comes back.

A request is a JSON object whose ``do`` names a method of :class:`Bridge` or, once a game is on,
of ``Session``; its other keys are the arguments. A reply holds any of:

- ``scene``: all that the page shows, with a ``moment`` that requests about it must quote;
- ``fresh``: the scene is of a new game; ``"link"`` if the URL holds it;
- ``beats``: the movements of cards that lead to the scene;
- ``wake_ms``: when to send ``wake``, by a clock that starts as the scene appears;
- ``calls``: what became of each shout;
- ``problem``: a ``message``, and the ``rule`` if one refused. Nothing has changed.
"""

import json
from base64 import b64decode
from typing import Any

from cardrules import CardRulesError, IllegalAction, records

from . import links, setups
from .session import Pace, Reply, Session

_MOVES = ("play", "flip", "shout", "touch", "wake", "pause", "resume", "seek", "step", "undo")


class Bridge:
    """Holds the game on the table, and replaces it only with one that is sound."""

    _session: Session

    def __init__(self) -> None:
        self._pace = Pace()

    def handle(self, request: str) -> str:
        arguments = json.loads(request)
        verb = arguments.pop("do")
        try:
            reply = getattr(self._session if verb in _MOVES else self, verb)(**arguments)
        except IllegalAction as error:
            reply = {"problem": {"message": error.message, "rule": error.rule}}
        except CardRulesError as error:
            reply = {"problem": {"message": str(error)}}
        return json.dumps(reply)

    def menu(self) -> Reply:
        return {"menu": setups.menu(), "most_bytes": setups.MAX_BYTES}

    def pace(self, pause_ms: int, auto_flip: bool) -> Reply:
        self._pace.pause_ms, self._pace.auto_flip = pause_ms, auto_flip
        return {}

    def new(self, **choices: Any) -> Reply:
        return self._begin(*setups.chosen(**choices))

    def rematch(self, seed: str) -> Reply:
        old = self._session
        return self._begin(setups.rematch(old.timeline.record(), seed), old.bots)

    def open(self, base64: str) -> Reply:
        record = setups.read(b64decode(base64))
        return self._begin(record, setups.usual_bots(record.game, record.players))

    def follow(self, token: str) -> Reply:
        return self._begin(*links.unpack(token)) | {"fresh": "link"}

    def save(self) -> Reply:
        record = self._session.timeline.record()
        return {"file": f"{record.game}.toml", "text": records.dumps(record)}

    def share(self) -> Reply:
        return {"token": links.pack(self._session.timeline.record(), self._session.bots)}

    def _begin(self, record: records.Record, bots: setups.Bots) -> Reply:
        self._session = Session(record, bots, self._pace)
        return self._session.opening()
