"""The playground's Python half. The page sends what people do, and draws what comes back.

A request is a JSON object whose ``do`` names a method of :class:`Bridge` or, once a game is on,
of ``Session``; its other keys are the arguments. A reply holds any of:

- ``scene``: all that the page shows, with a ``moment`` that requests about it must quote;
- ``token``: with each scene, the game as a link holds it, for the page to keep;
- ``fresh``: the scene is of another game, or of other seats;
- ``beats``: the movements of cards that lead to the scene;
- ``wake_ms``: when to send ``wake``, by a clock that starts as the scene appears;
- ``calls``: who has shouted, and what became of it;
- ``unseated`` and ``doubt``: of a file, that it seats nobody, and that it may have been misread;
- ``problem``: a ``message`` on what was refused or won nothing, and any ``rule`` that says so.
"""

import json
import warnings
from base64 import b64decode
from typing import Any

from cardrules import CardRulesError, IllegalAction, records

from . import links, menu, setups, words
from .clients import Pace
from .session import Reply, Session

_MOVES = ("play", "move", "shout", "touch", "wake")
_HISTORY = ("pause", "resume", "seek", "step", "undo", "redo")
_GUESSED = "the file is not UTF-8, so it was read as Windows-1252: check the players' names"


class Bridge:
    """Holds the game on the table, and replaces it only with one that is sound."""

    _session: Session

    def __init__(self) -> None:
        self._pace = Pace()

    def handle(self, request: str) -> str:
        arguments = json.loads(request)
        verb = arguments.pop("do")
        try:
            reply = getattr(self._session if verb in _MOVES + _HISTORY else self, verb)(**arguments)
        except IllegalAction as error:
            reply = {"problem": words.problem(error.message, error.rule)}
        except CardRulesError as error:
            reply = {"problem": words.problem(str(error))}
        return json.dumps(reply)

    def games(self) -> Reply:
        return {"games": menu.games(), "most_bytes": setups.MAX_BYTES}

    def offer(self, game: str) -> Reply:
        return menu.offer(game)

    def sizes(self, game: str, variants: list[dict[str, object]]) -> Reply:
        return {"sizes": menu.sizes(game, variants)}

    def pace(self, pause_ms: int, auto_move: bool) -> Reply:
        self._pace.pause_ms, self._pace.auto_move = pause_ms, auto_move
        return self._session.show() if hasattr(self, "_session") else {}

    def new(self, **choices: Any) -> Reply:
        return self._begin(setups.chosen(**choices))

    def rematch(self, seed: str) -> Reply:
        return self._begin(setups.rematch(self._session.sitting(), seed))

    def reseat(self, bots: list[str | None]) -> Reply:
        record, _, at = self._session.sitting()
        return self._begin(setups.seated(record, bots, at))

    def open(self, base64: str) -> Reply:
        """A record that does not say who sat where shows no hand, until ``reseat`` is sent."""
        with warnings.catch_warnings(record=True) as doubts:
            warnings.simplefilter("ignore")
            warnings.simplefilter("always", UnicodeWarning)
            record, bots = setups.untagged(setups.read(b64decode(base64)))
        if bots is None:
            watched = setups.seated(record, [menu.usual_bot(record.game)] * record.players)
            reply = self._begin(watched, paused=True) | {"unseated": True}
        else:
            reply = self._begin(setups.seated(record, bots))
        return reply | ({"doubt": _GUESSED} if doubts else {})

    def follow(self, token: str) -> Reply:
        return self._begin(links.unpack(token))

    def save(self) -> Reply:
        record = setups.tagged(self._session.sitting())
        return {"file": f"{record.game}.toml", "text": records.dumps(record)}

    def _begin(self, sitting: setups.Sitting, *, paused: bool = False) -> Reply:
        session = Session(sitting, self._pace, paused=paused)
        reply = session.show() | {"fresh": True}
        self._session = session
        return reply
