"""The playground's Python half: a host's table behind ``<card-table>``, and the game's history.

A request is a JSON object whose ``do`` names a method of :class:`Bridge` or, once a game is on,
of ``Session``; its other keys are the arguments. A reply holds any of:

- ``mail``: the host's messages for the element, and ``deadline_ms``: when to send ``tick``;
- ``game``: who plays what and the place on show, with the ``table`` that messages must quote;
- ``token``: with each ``game``, the game as a link holds it, for the page to keep;
- ``fresh`` or ``copy``: it is another game, or one that has just left the recorded line;
- ``log``: the story so far if the table is new, and else what has been added to it;
- ``problem``: a ``message`` on what was refused, and any ``rule`` that says so.
"""

import json
from base64 import b64decode
from typing import Any

from cardrules import CardRulesError, analysis, narration, records, rule_ids

from . import links, menu, setups
from .session import Pace, Reply, Session

_SESSION = ("send", "tick", "pause", "resume", "seek", "step", "undo", "redo", "hint")
_REVIEW_ITERATIONS = 4_800
"""In all, shared among the moves: Python is slower in a browser, and some games are long."""


class Bridge:
    """Holds the game on the table, and replaces it only with one that is sound."""

    _session: Session

    def __init__(self) -> None:
        self._pace = Pace()

    def handle(self, request: str) -> str:
        arguments = json.loads(request)
        verb = arguments.pop("do")
        try:
            reply = getattr(self._session if verb in _SESSION else self, verb)(**arguments)
        except CardRulesError as error:
            message, rule = getattr(error, "message", str(error)), getattr(error, "rule", None)
            reply = {"problem": {"message": message, "rule": rule}}
        return json.dumps(reply)

    def games(self) -> Reply:
        return {"games": menu.games(), "most_bytes": setups.MAX_BYTES, "rules": [*rule_ids()]}

    def offer(self, game: str) -> Reply:
        return menu.offer(game)

    def sizes(self, game: str, variants: list[dict[str, object]]) -> Reply:
        return {"sizes": menu.sizes(game, variants)}

    def pace(self, pause_ms: int, auto_move: bool) -> Reply:
        self._pace.pause_ms, self._pace.auto_move = pause_ms, auto_move
        return self._session.repace() if hasattr(self, "_session") else {}

    def new(self, **choices: Any) -> Reply:
        return self._begin(setups.chosen(**choices))

    def rematch(self, seed: str) -> Reply:
        return self._begin(setups.rematch(self._session.sitting, seed))

    def reseat(self, bots: list[str | None]) -> Reply:
        record, _, at = self._session.sitting
        return self._begin(setups.seated(record, bots, at))

    def open(self, base64: str) -> Reply:
        return self._begin(setups.untagged(setups.read(b64decode(base64))))

    def follow(self, token: str) -> Reply:
        return self._begin(links.unpack(token))

    def save(self) -> Reply:
        record = setups.tagged(self._session.to_save())
        return {"file": f"{record.game}.toml", "text": records.dumps(record)}

    def review(self, token: str, rough: bool = False) -> Reply:
        """Another worker does it, while this one plays on. A rough one is good for its scores."""
        record, bots, _ = links.unpack(token)
        each = max(1, _REVIEW_ITERATIONS // max(48, len(record.actions)))
        effort = {"iterations": 1, "budget": 1} if rough else {"iterations": each}
        review = analysis.review(record, **effort)
        seat = bots.index(None) if bots and None in bots else 0
        marked = {move.number: move for move in (*review.mistakes, *review.turning_points)}
        return {
            "name": narration.seat_name(seat, record.names),
            "so_far": [standing.so_far[seat] for standing in review.course],
            "outlook": review.deal and [at.outlook and at.outlook[seat] for at in review.course],
            "summary": [setups.say(review.paragraphs[end], record) for end in (0, -1)],
            "moves": [
                {
                    "number": number,
                    "seat": move.action.seat,
                    "turning": move in review.turning_points,
                    "better": str(move.better),
                    "told": setups.say(move.sentences, record),
                }
                for number, move in sorted(marked.items())
            ],
        }

    def _begin(self, sitting: setups.Sitting) -> Reply:
        session = Session(sitting, self._pace)
        reply = session.seek(sitting.at) | {"fresh": True}
        self._session = session
        return reply
